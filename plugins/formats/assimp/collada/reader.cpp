#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "assimp_formats.h"
#include "collada/channels.h"
#include "collada/mesh_import.h"
#include "plain_values.h"

namespace osgserial::assimp::collada {
namespace {

/// One of a node's transforms.
struct Step {
    Element element;
    std::array<double, 16> numbers = {};
};

Matrix matrixOfStep(const Step& step) {
    const auto vector = [&](std::size_t i) { return Vec3d{step.numbers[i], step.numbers[i + 1], step.numbers[i + 2]}; };
    const std::string_view tag = tagOf(step.element);
    if (tag == "translate") return Matrix::translation(vector(0));
    if (tag == "scale") return scalingMatrix(vector(0));
    if (tag == "rotate")
        return exchange::matrixOf({{}, rotationAbout(vector(0), step.numbers[3] * std::numbers::pi / 180)});
    if (tag == "matrix") return matrixOfNumbers(step.numbers);
    const Vec3d eye = vector(0);
    const Vec3d z = normalized(eye - vector(3));
    const Vec3d x = normalized(cross(vector(6), z));
    const Vec3d y = cross(z, x);
    return {{{{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {z.x, z.y, z.z, 0}, {eye.x, eye.y, eye.z, 1}}}};
}

std::vector<Step> stepsOf(Element node) {
    constexpr std::pair<std::string_view, std::size_t> sizes[] = {
        {"translate", 3}, {"scale", 3}, {"rotate", 4}, {"lookat", 9}, {"matrix", 16}};
    std::vector<Step> steps;
    for (const Element child : node.children()) {
        for (const auto& [tag, size] : sizes) {
            if (tag != tagOf(child)) continue;
            const std::vector<double> numbers = numbersIn(child);
            if (numbers.size() < size)
                throw Error(ErrorCode::Malformed,
                            "<" + std::string(tag) + "> of " + inQuotes(nameOf(node)) + " has too few numbers");
            std::copy_n(numbers.begin(), size, steps.emplace_back(Step{child}).numbers.begin());
        }
    }
    return steps;
}

Matrix matrixAt(const std::vector<Step>& steps, const Channels& channels = {}, double time = 0) {
    Matrix matrix;
    for (Step step : steps) {
        channels.apply(step.element, time, step.numbers);
        matrix = matrixOfStep(step) * matrix;
    }
    return matrix;
}

Matrix turnToZUp(std::string_view upAxis) {
    if (upAxis == "Z_UP") return {};
    if (upAxis == "X_UP") return {{{{0, 0, 1, 0}, {-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}}};  // Right is -y.
    return {{{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}}};
}

double metresOf(Element asset) {
    const double metres = numberOf(asset.child("unit").attribute("meter"), 1);
    if (!(metres > 0) || !std::isfinite(metres))
        throw Error(ErrorCode::Malformed, "the file's unit is not a positive number of metres");
    return metres;
}

PlainValue valueOfExtra(Element element) {
    const std::string_view type = attributeOf(element, "type");
    if (type == "bool") return element.text().as_bool();
    if (type == "int") return element.text().as_int();
    if (type == "float" || type == "double") return numberIn(element, 0);
    if (type != "float3") return std::string(element.child_value());
    std::vector<double> numbers = numbersIn(element);
    numbers.resize(3);
    return Vec3d{numbers[0], numbers[1], numbers[2]};
}

class Reader {
public:
    Reader(ByteView file, const ReadOptions& options, Losses& losses)
        : document_(file),
          assembler_(options, losses),
          meshes_(document_, assembler_, losses),
          sampler_(assembler_.model, options.limits, losses),
          losses_(losses) {}

    exchange::FileModel read() {
        assembler_.metresPerUnit = metresOf(asset());
        elements_ = {sceneElement()};
        countNodes(elements_.front(), 1);
        assembler_.model.nodes.front().name = attributeOf(elements_.front(), "name");
        for (std::size_t i = 0; i < elements_.size(); ++i) addContentOf(i);
        for (auto& [instance, node] : instances_) {
            // A node has one skin and one set of morph weights.
            const bool isDeformed = instance.skin || instance.morph;
            if (isDeformed && counts_[node] > 1) node = assembler_.addNode(node, {}, {});
            node = meshes_.addMeshes(instance, node, [this, element = instance.element](const std::string& name) {
                return jointOf(element, name);
            });
        }
        addClips();
        addAuthorship();
        for (const Element scene : document_.allIn("library_visual_scenes", "visual_scene"))
            losses_.add("scenes besides the default one", !nodeCounts_.contains(scene));
        losses_.add("physics", document_.allIn("library_physics_models", "physics_model").size());
        losses_.add("kinematics", document_.allIn("library_kinematics_models", "kinematics_model").size());
        return {std::move(assembler_.model), turnToZUp(asset().child_value("up_axis")), assembler_.metresPerUnit};
    }

private:
    Element asset() const { return document_.root().child("asset"); }

    Element sceneElement() {
        const std::vector<Element> scenes = document_.allIn("library_visual_scenes", "visual_scene");
        if (scenes.empty()) throw Error(ErrorCode::Malformed, "the file has no <visual_scene>");
        const Element named = document_.find(
            "visual_scene", attributeOf(document_.root().child("scene").child("instance_visual_scene"), "url"));
        return named ? named : scenes.front();
    }

    /// Empty unless the element is a node, or an instance of one or of a whole scene.
    Element nodeOf(Element element) const {
        if (tagOf(element) != "instance_node") return tagOf(element) == "node" ? element : Element();
        const Element node = document_.find("node", attributeOf(element, "url"));
        return node ? node : document_.find("visual_scene", attributeOf(element, "url"));
    }

    /// A small file can hold a billion instances, so they are counted before any is made.
    std::uint64_t countNodes(Element element, unsigned depth) {
        if (const auto known = nodeCounts_.find(element); known != nodeCounts_.end()) return known->second;
        std::uint64_t count = 1;
        for (const Element child : element.children()) {
            assembler_.requireRoom(count, depth);
            if (const Element node = nodeOf(child)) count += countNodes(node, depth + 1);
        }
        assembler_.requireRoom(count, depth);
        return nodeCounts_[element] = count;
    }

    void addContentOf(std::size_t node) {
        const Element element = elements_[node];
        for (const Element child : element.children()) {
            const std::string_view tag = tagOf(child);
            if (const Element given = nodeOf(child)) {
                addNode(node, given);
            } else if (tag == "instance_node") {
                losses_.add("nodes that are missing or in other files", 1, attributeOf(child, "url"));
            }
            if (tag == "extra") addExtra(node, child);
            if (tag == "instance_geometry" || tag == "instance_controller") {
                const MeshInstance instance = meshes_.instanceOf(child);
                if (instance.geometry) instances_.emplace_back(instance, node);
                ++counts_[node];
            }
            const auto add = [&](const char* kind, bool isLost) {
                if (isLost) losses_.add(kind, 1, nameOf(element));
            };
            add("cameras", tag == "instance_camera");
            add("lights", tag == "instance_light");
            add("skews", tag == "skew");
            add("units and axes of single nodes",
                tag == "asset" && ((child.child("unit") && metresOf(child) != metresOf(asset())) ||
                                   (child.child("up_axis") && turnToZUp(child.child_value("up_axis")) !=
                                                                  turnToZUp(asset().child_value("up_axis")))));
        }
    }

    void addNode(std::size_t parent, Element element) {
        const std::size_t node = assembler_.addNode(parent, nameOf(element), matrixAt(stepsOf(element)));
        elements_.push_back(element);
        for (const char* key : {"sid", "id", "name"}) {
            if (element.attribute(key)) byName_[{key, element.attribute(key).value()}].push_back(node);
        }
    }

    /// Each element that holds text becomes a user value.
    void addExtra(std::size_t node, Element extra) {
        exchange::ModelNode& holder = assembler_.model.nodes[node];
        const std::string type(attributeOf(extra, "type"));
        if (extra.find_child_by_attribute("technique", "profile", "OpenSceneGraph") && !type.empty() && type != "Node")
            losses_.add("OpenSceneGraph's " + printable(type) + " nodes, which become groups", 1, holder.name);
        extra.find_node([&](Element each) {
            const bool isParameter = tagOf(each) == "param" && each.attribute("name");
            if (tagOf(each) == "Description") {
                addDescription(holder, each.child_value());
            } else if (isParameter || *each.child_value() != '\0') {
                addUserValue(holder, isParameter ? attributeOf(each, "name") : tagOf(each), valueOfExtra(each));
            }
            return false;
        });
    }

    /// By `sid` below one of the instance's skeletons, or else anywhere by `sid`, identifier or name.
    std::optional<std::size_t> jointOf(Element instance, const std::string& name) {
        std::set<Element> skeletons;
        for (const Element each : instance.children("skeleton"))
            skeletons.insert(document_.find("node", each.child_value()));
        for (const std::size_t node : byName_[{"sid", name}]) {
            for (std::size_t above = node; above != 0; above = assembler_.model.nodes[above].parent) {
                if (skeletons.contains(elements_[above])) return node;
            }
        }
        for (const char* key : {"id", "sid", "name"}) {
            if (const std::vector<std::size_t>& nodes = byName_[{key, name}]; !nodes.empty()) return nodes.front();
        }
        return std::nullopt;
    }

    void addClips() {
        std::set<Element> played;
        for (const Element clip : document_.allIn("library_animation_clips", "animation_clip")) {
            Channels channels;
            for (const Element instance : clip.children("instance_animation")) {
                const Element animation = document_.find("animation", attributeOf(instance, "url"));
                channels.add(document_, animation, losses_);
                for (Element each = animation; tagOf(each) == "animation"; each = each.parent()) played.insert(each);
            }
            sampler_.startClip(nameOf(clip), numberOf(clip.attribute("start"), 0), numberOf(clip.attribute("end"), 0));
            addTracks(channels);
        }
        std::vector<Element> others = document_.allIn("library_animations", "animation");
        std::erase_if(others, [&](Element each) { return played.contains(each); });
        Channels channels;
        for (const Element animation : others) channels.add(document_, animation, losses_);
        sampler_.startClip(others.size() == 1 && !nameOf(others.front()).empty() ? nameOf(others.front()) : "animation",
                           0, 0);
        if (!others.empty()) addTracks(channels);
    }

    void addTracks(const Channels& channels) {
        for (std::size_t node = 1; node < elements_.size(); ++node) {
            Curves curves;
            bool hasMatrices = false;
            for (const Element child : elements_[node].children()) {
                const std::size_t before = curves.size();
                channels.collect(child, curves);
                hasMatrices |= curves.size() - before == 16;
            }
            if (curves.empty()) continue;
            const std::vector<Step> steps = stepsOf(elements_[node]);
            sampler_.addMotion(
                node, curves, [&](double time) { return matrixAt(steps, channels, time); }, hasMatrices);
        }
        for (const auto& [instance, node] : instances_) {
            const Element source = document_.inputOf(instance.morph.child("targets"), "MORPH_WEIGHT");
            const std::vector<float>& rest = assembler_.model.nodes[node].morphWeights;
            Curves curves;
            channels.collect(source, curves);
            if (curves.empty() || rest.empty()) continue;
            sampler_.addMorphing(node, curves, [&](double time) {
                std::vector<double> weights(rest.begin(), rest.end());
                channels.apply(source, time, weights);
                return exchange::mapped(weights, [](double weight) { return static_cast<float>(weight); });
            });
        }
    }

    /// The program and the dates describe the file, and not the model.
    void addAuthorship() {
        std::map<std::string_view, std::string> values;
        asset().find_node([&](Element each) {
            constexpr std::array tags{"author",    "author_email", "author_website", "comments",
                                      "copyright", "keywords",     "revision",       "subject",
                                      "title",     "longitude",    "latitude",       "altitude"};
            if (std::ranges::count(tags, tagOf(each)) == 0 || *each.child_value() == '\0') return false;
            std::string& value = values[tagOf(each)];
            value.append(value.empty() ? "" : "\n").append(each.child_value());
            return false;
        });
        for (const auto& [name, value] : values) addUserValue(assembler_.model.nodes.front(), name, value);
    }

    Document document_;
    ModelAssembler assembler_;
    MeshImport meshes_;
    ClipSampler sampler_;
    Losses& losses_;
    std::vector<Element> elements_;  ///< For each of the model's nodes, but for those added last for meshes.
    std::map<std::pair<std::string_view, std::string>, std::vector<std::size_t>> byName_;
    std::vector<std::pair<MeshInstance, std::size_t>> instances_;
    std::map<Element, std::uint64_t> nodeCounts_;
    std::map<std::size_t, std::size_t> counts_;  ///< Of each node's instances of meshes.
};

}  // namespace
}  // namespace osgserial::assimp::collada

namespace osgserial::assimp {

exchange::FileModel readCollada(ByteView file, const ReadOptions& options, Losses& losses) {
    return collada::Reader(file, options, losses).read();
}

}  // namespace osgserial::assimp
