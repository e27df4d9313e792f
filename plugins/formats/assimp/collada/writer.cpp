#include <osgserial/core/text.h>

#include <algorithm>

#include "assimp_formats.h"
#include "collada/output.h"
#include "export_model.h"
#include "plain_values.h"

namespace osgserial::assimp::collada {
namespace {

void addParameter(Element technique, const std::string& name, const PlainValue& value) {
    const auto add = [&](const char* type, std::string text) {
        addElement(technique, "param", {{"name", name}, {"type", type}}, std::move(text));
    };
    if (const auto* text = std::get_if<std::string>(&value)) add("string", *text);
    if (const auto* flag = std::get_if<bool>(&value)) add("bool", *flag ? "true" : "false");
    if (const auto* whole = std::get_if<std::int32_t>(&value)) add("int", std::to_string(*whole));
    if (const auto* number = std::get_if<double>(&value)) add("double", textOfNumbers(std::array{*number}));
    if (const auto* vector = std::get_if<Vec3d>(&value))
        add("float3", textOfNumbers(std::array{vector->x, vector->y, vector->z}));
}

struct SinkWriter final : pugi::xml_writer {
    explicit SinkWriter(Destination& given) : destination(given) {}
    void write(const void* data, std::size_t size) override {
        destination.sink.append({static_cast<const std::uint8_t*>(data), size});
    }
    Destination& destination;
};

class Writer {
public:
    Writer(exchange::Model& model, const Registry& registry, Losses& losses)
        : model_(model), registry_(registry), losses_(losses), isBone_(prepareBones(model)) {}

    void write(Destination& destination) {
        addMorphShapes();
        const Bytes exported =
            exportMeshes(exchange::mapped(model_.meshes, [](const auto& mesh) { return &mesh; }), "collada");
        if (!xml_.load_buffer(exported.data(), exported.size()))
            throw Error(ErrorCode::Unsupported, "assimp wrote damaged XML");
        root_ = xml_.document_element();
        const Element geometries = root_.child("library_geometries");
        removeChildren([&](Element child) { return child != geometries; });
        mendGeometries(geometries);
        addAsset();
        addMaterials(model_, root_, destination, losses_);
        controllers_ = addElement(root_, "library_controllers");
        addAnimations();
        addNodes(addElement(addElement(root_, "library_visual_scenes"), "visual_scene", {{"id", "scene"}}));
        addElement(addElement(root_, "scene"), "instance_visual_scene", {{"url", "#scene"}});
        removeChildren([](Element child) { return !child.first_child(); });  // A library must not be empty.
        replaceForbiddenCharacters(root_, losses_);
        Element declaration = xml_.prepend_child(pugi::node_declaration);
        declaration.append_attribute("version") = "1.0";
        declaration.append_attribute("encoding") = "utf-8";
        SinkWriter writer(destination);
        xml_.save(writer, "  ", pugi::format_default, pugi::encoding_utf8);
    }

private:
    void removeChildren(const std::function<bool(Element)>& isUnwanted) {
        while (root_.remove_child(root_.find_child(isUnwanted))) {
        }
    }

    /// A morph target is a whole mesh.
    void addMorphShapes() {
        std::vector<exchange::ModelMesh> shapes;
        for (const exchange::ModelMesh& mesh : model_.meshes) {
            firstShapes_.push_back(model_.meshes.size() + shapes.size());
            exchange::ModelNode pure;
            for (const exchange::MorphTarget& target : mesh.morphTargets) {
                pure.morphWeights.assign(pure.morphWeights.size(), 0);
                pure.morphWeights.push_back(1);
                exchange::ModelMesh& shape = shapes.emplace_back(posed(mesh, pure, {}));
                shape.name = target.name;
                shape.morphTargets.clear();
            }
        }
        std::ranges::move(shapes, std::back_inserter(model_.meshes));
    }

    void mendGeometries(Element library) {
        for (const Element geometry : library.children("geometry")) geometries_.push_back(geometry);
        if (geometries_.size() != model_.meshes.size())
            throw Error(ErrorCode::Unsupported, "this version of assimp does not write all meshes");
        for (std::size_t i = 0; i < geometries_.size(); ++i) {
            const exchange::ModelMesh& mesh = model_.meshes[i];
            if (!mesh.name.empty()) setAttribute(geometries_[i], "name", mesh.name);
            losses_.add("the alpha of vertex colours",
                        std::ranges::any_of(mesh.colors, [](const Vec4f& each) { return each.w < 1; }), mesh.name);
            // Programs read <triangles> best, and assimp's polygons are all triangles.
            Element polygons = geometries_[i].child("mesh").child("polylist");
            polygons.set_name("triangles");
            polygons.remove_child("vcount");
            // assimp leaves out the offsets of a line's attributes, which are required.
            for (Element input : geometries_[i].child("mesh").child("lines").children("input")) {
                if (!input.attribute("offset")) input.append_attribute("offset") = 0;
            }
        }
    }

    void addAsset() {
        const Element asset = root_.prepend_child("asset");
        const Element contributor = addElement(asset, "contributor");
        rootValues_ = plainValuesOf(model_.nodes.front(), registry_, losses_);
        const auto moveValue = [&](Element parent, const char* tag) {
            std::erase_if(rootValues_.named, [&](const auto& each) {
                const auto* text = std::get_if<std::string>(&each.second);
                return each.first == tag && text != nullptr && !parent.child(tag) && addElement(parent, tag, {}, *text);
            });
        };
        moveValue(contributor, "author");
        addElement(contributor, "authoring_tool", {}, "osgserial");
        for (const char* tag : {"comments", "copyright"}) moveValue(contributor, tag);
        // The dates are required. With fixed ones, the same model gives the same bytes.
        addElement(asset, "created", {}, "1970-01-01T00:00:00Z");
        moveValue(asset, "keywords");
        addElement(asset, "modified", {}, "1970-01-01T00:00:00Z");
        for (const char* tag : {"revision", "subject", "title"}) moveValue(asset, tag);
        addElement(asset, "unit", {{"name", "meter"}, {"meter", "1"}});
        addElement(asset, "up_axis", {}, "Z_UP");
    }

    void addNodes(Element scene) {
        std::vector<Element> elements;
        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            const exchange::ModelNode& node = model_.nodes[i];
            const std::string id = idOf("node", i);
            const Element element = elements.emplace_back(addElement(i == 0 ? scene : elements[node.parent], "node",
                                                                     {{"id", id},
                                                                      {"sid", id},
                                                                      {"name", node.name.empty() ? id : node.name},
                                                                      {"type", isBone_[i] ? "JOINT" : "NODE"}}));
            std::vector<double> numbers;
            appendNumbers(numbers, node.matrix);
            addElement(element, "matrix", {{"sid", "transform"}}, textOfNumbers(numbers));
            for (const exchange::Part& part : node.parts) addInstance(element, node, part);
        }
        // They come after a node's children.
        for (std::size_t i = 0; i < elements.size(); ++i)
            addExtras(elements[i], i == 0 ? rootValues_ : plainValuesOf(model_.nodes[i], registry_, losses_));
    }

    static void addExtras(Element node, const PlainValues& values) {
        if (!values.descriptions.empty()) {
            const Element technique =
                addElement(addElement(node, "extra", {{"type", "Node"}}), "technique", {{"profile", "OpenSceneGraph"}});
            const Element list = addElement(technique, "Descriptions");
            for (const std::string& each : values.descriptions) addElement(list, "Description", {}, each);
        }
        if (values.named.empty()) return;
        const Element technique = addElement(addElement(node, "extra"), "technique", {{"profile", "osgserial"}});
        for (const auto& [name, value] : values.named) addParameter(technique, name, value);
    }

    bool isMorphed(const exchange::ModelNode& node, const exchange::Part& part) const {
        return !node.morphWeights.empty() && !model_.meshes[part.mesh].morphTargets.empty();
    }

    std::string geometryId(std::size_t mesh) const { return std::string(attributeOf(geometries_[mesh], "id")); }

    void addInstance(Element parent, const exchange::ModelNode& node, const exchange::Part& part) {
        const exchange::ModelMesh& mesh = model_.meshes[part.mesh];
        const bool isSkinned = !node.joints.empty() && !mesh.influences.empty();
        std::string id = geometryId(part.mesh);
        if (isMorphed(node, part)) id = addMorph(node, part.mesh);
        if (isSkinned) id = addSkin(node, part.mesh, id);
        const Element instance =
            addElement(parent, isSkinned || isMorphed(node, part) ? "instance_controller" : "instance_geometry",
                       {{"url", "#" + id}});
        std::set<std::size_t> skeletons;
        for (const exchange::Joint& joint : node.joints) {
            const std::size_t top = topBoneOf(model_, isBone_, joint.node);
            if (isSkinned && skeletons.insert(top).second)
                addElement(instance, "skeleton", {}, "#" + idOf("node", top));
        }
        const Element primitive =
            geometries_[part.mesh].find_node([](Element each) { return !each.attribute("material").empty(); });
        const Element binding = addElement(
            addElement(addElement(instance, "bind_material"), "technique_common"), "instance_material",
            {{"symbol", primitive.attribute("material").value()}, {"target", "#" + idOf("material", part.material)}});
        for (std::size_t set = 0; set < mesh.texCoordSets.size(); ++set)
            addElement(binding, "bind_vertex_input",
                       {{"semantic", nameOfTexCoords(set)},
                        {"input_semantic", "TEXCOORD"},
                        {"input_set", std::to_string(set)}});
    }

    std::string addMorph(const exchange::ModelNode& node, std::size_t mesh) {
        std::string id = idOf("morph", mesh);
        const Element morph = addElement(addElement(controllers_, "controller", {{"id", id}}), "morph",
                                         {{"source", "#" + geometryId(mesh)}, {"method", "NORMALIZED"}});
        std::vector<float> weights = node.morphWeights;
        weights.resize(model_.meshes[mesh].morphTargets.size());
        std::vector<std::string> shapes(weights.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) shapes[i] = geometryId(firstShapes_[mesh] + i);
        const Element targets = addElement(morph, "targets");
        addSource(targets, id + "-targets", "MORPH_TARGET", "MORPH_TARGET", "IDREF", join(shapes, " "));
        addSource(targets, id + "-weights", "MORPH_WEIGHT", "MORPH_WEIGHT", "float", textOfNumbers(weights));
        return id;
    }

    std::string addSkin(const exchange::ModelNode& node, std::size_t mesh, const std::string& source) {
        std::string id = idOf("skin", mesh);
        const Element skin =
            addElement(addElement(controllers_, "controller", {{"id", id}}), "skin", {{"source", "#" + source}});
        std::vector<double> numbers;
        appendNumbers(numbers, Matrix());
        addElement(skin, "bind_shape_matrix", {}, textOfNumbers(std::exchange(numbers, {})));
        for (const exchange::Joint& joint : node.joints) appendNumbers(numbers, joint.inverseBind);
        const Element joints = addElement(skin, "joints");
        const auto names =
            exchange::mapped(node.joints, [](const exchange::Joint& joint) { return idOf("node", joint.node); });
        const Element namesInput = addSource(joints, id + "-joints", "JOINT", "JOINT", "name", join(names, " "));
        addSource(joints, id + "-binds", "INV_BIND_MATRIX", "TRANSFORM", "float4x4", textOfNumbers(numbers));

        std::vector<float> weights;
        std::string counts;
        std::string pairs;
        for (const std::vector<exchange::Influence>& influences : model_.meshes[mesh].influences) {
            counts += std::to_string(influences.size()) + " ";
            for (const auto& [joint, weight] : influences) {
                pairs += std::to_string(joint) + " " + std::to_string(weights.size()) + " ";
                weights.push_back(weight);
            }
        }
        const Element weightsInput =
            addSource(joints, id + "-weights", "WEIGHT", "WEIGHT", "float", textOfNumbers(weights));
        Element list =
            addElement(skin, "vertex_weights", {{"count", std::to_string(model_.meshes[mesh].influences.size())}});
        list.append_copy(namesInput).append_attribute("offset") = 0;
        list.append_move(weightsInput).append_attribute("offset") = 1;
        addElement(list, "vcount", {}, std::move(counts));
        addElement(list, "v", {}, std::move(pairs));
        return id;
    }

    void addAnimations() {
        const Element animations = addElement(root_, "library_animations");
        const Element clips = addElement(root_, "library_animation_clips");
        std::size_t count = 0;
        for (std::size_t i = 0; i < model_.clips.size(); ++i) {
            const exchange::Clip& given = model_.clips[i];
            const Element clip =
                addElement(clips, "animation_clip",
                           {{"id", idOf("clip", i)},
                            {"name", given.name.empty() ? idOf("clip", i) : given.name},
                            {"start", "0"},
                            {"end", textOfNumbers(std::array{static_cast<float>(durationOf(given))})}});
            const auto addChannel = [&](const std::string& target, const std::vector<double>& times,
                                        const std::vector<double>& values) {
                const std::string id = idOf("animation", count++);
                const Element animation = addElement(animations, "animation", {{"id", id}});
                const Element sampler = addElement(animation, "sampler", {{"id", id + "-sampler"}});
                const bool isMatrix = values.size() > times.size();
                addSource(sampler, id + "-times", "INPUT", "TIME", "float",
                          textOfNumbers(exchange::mapped(times, [](double time) { return static_cast<float>(time); })));
                addSource(sampler, id + "-values", "OUTPUT", isMatrix ? "TRANSFORM" : "X",
                          isMatrix ? "float4x4" : "float", textOfNumbers(values));
                addSource(sampler, id + "-kinds", "INTERPOLATION", "INTERPOLATION", "name",
                          join(std::vector<std::string>(times.size(), "LINEAR"), " "));
                addElement(animation, "channel", {{"source", "#" + id + "-sampler"}, {"target", target}});
                addElement(clip, "instance_animation", {{"url", "#" + id}});
            };
            for (const Motion& motion : motionsOf(model_, given)) {
                std::vector<double> matrices;
                for (const exchange::Pose& pose : motion.poses) appendNumbers(matrices, matrixOf(pose));
                if (!matrices.empty()) addChannel(idOf("node", motion.node) + "/transform", motion.times, matrices);
                const exchange::ModelNode& node = model_.nodes[motion.node];
                for (const exchange::Part& part : node.parts) {
                    for (std::size_t k = 0; k < motion.weights.size() && isMorphed(node, part); ++k)
                        addChannel(idOf("morph", part.mesh) + "-weights(" + std::to_string(k) + ")", motion.morphTimes,
                                   motion.weights[k]);
                }
            }
        }
    }

    exchange::Model& model_;
    const Registry& registry_;
    Losses& losses_;
    std::vector<bool> isBone_;
    std::vector<std::size_t> firstShapes_;  ///< For each mesh, where its morph targets are among the meshes.
    pugi::xml_document xml_;
    Element root_;
    Element controllers_;
    std::vector<Element> geometries_;
    PlainValues rootValues_;
};

}  // namespace
}  // namespace osgserial::assimp::collada

namespace osgserial::assimp {

void writeCollada(exchange::Model model, Destination& destination, const Registry& registry, Losses& losses) {
    prepareMeshes(model, true, losses);
    addCommonLossesOf(model.clips, losses);
    collada::Writer(model, registry, losses).write(destination);
}

}  // namespace osgserial::assimp
