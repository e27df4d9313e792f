#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "assimp_formats.h"
#include "fbx/mesh_import.h"
#include "fbx/take.h"
#include "plain_values.h"

namespace osgserial::assimp::fbx {
namespace {

/// The file says which of its axes point right, up and to the viewer. In a scene those are x, z and -y.
Matrix turnToZUp(const Objects& objects, const Record& settings) {
    const auto direction = [&](const std::string& name, double usual) {
        const double axis = objects.number(settings, name, usual);
        const double sign = objects.number(settings, name + "Sign") < 0 ? -1 : 1;
        return Vec3d{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
    };
    const Vec3d right = direction("CoordAxis", 0);
    const Vec3d up = direction("UpAxis", 1);
    const Vec3d back = Vec3d() - direction("FrontAxis", 2);
    const Matrix turn{
        {{{right.x, back.x, up.x, 0}, {right.y, back.y, up.y, 0}, {right.z, back.z, up.z, 0}, {0, 0, 0, 1}}}};
    return inverseOf(turn) ? turn : exchange::matrixOf({{}, rotationBetween(up, {0, 0, 1})});
}

std::optional<PlainValue> userValueOf(const Record& property) {
    if (property.values.size() <= firstPropertyValue) return std::nullopt;
    const Value& value = property.values[firstPropertyValue];
    const std::string type = lowerCase(property.text(1));
    if (value.type() == 'S') return std::string(value.stored());
    if (property.values.size() >= firstPropertyValue + 3 && (type.starts_with("vector") || type.starts_with("color")))
        return vectorOf(property);
    if (type == "bool") return value.number() != 0;
    if (type.starts_with("int") || type == "enum" || type == "short") return static_cast<std::int32_t>(value.integer());
    return value.number();
}

class Reader {
public:
    Reader(const File& file, const ReadOptions& options, Losses& losses)
        : root_(file.root),
          objects_(file.root),
          assembler_(options, losses),
          meshes_(objects_, assembler_, losses),
          sampler_(assembler_.model, options.limits, losses),
          losses_(losses) {}

    exchange::FileModel read() {
        const Record& settings = root_.child("GlobalSettings");
        assembler_.metresPerUnit = objects_.number(settings, "UnitScaleFactor", 100) / 100;
        if (!(assembler_.metresPerUnit > 0) || !std::isfinite(assembler_.metresPerUnit))
            throw Error(ErrorCode::Malformed, "the file's UnitScaleFactor is not a positive number");
        for (std::size_t i = 0; i < nodes_.size(); ++i) addChildrenOf(i);
        for (std::size_t i = 1; i < nodes_.size(); ++i) addMeshesOf(i);
        for (const Record& object : objects_.all()) {
            if (object.name == "AnimationStack") addClip(object);
            addLossesOf(object);
        }
        for (const Record& entry : root_.child("FBXHeaderExtension").child("SceneInfo").child("MetaData").children) {
            if (entry.value().type() == 'S' && !entry.text().empty())
                addUserValue(assembler_.model.nodes.front(), lowerCase(entry.name), std::string(entry.text()));
        }
        return {std::move(assembler_.model), turnToZUp(objects_, settings), assembler_.metresPerUnit};
    }

private:
    /// In the order of the model's nodes.
    struct Node {
        Id id = rootId;
        NodeTransform transform = {};
    };

    void addChildrenOf(std::size_t parent) {
        const bool isLod = !objects_.sourcesOf(nodes_[parent].id, "NodeAttribute", "LodGroup").empty();
        bool isFirst = true;
        for (const auto& [object, property] : objects_.sourcesOf(nodes_[parent].id, "Model")) {
            // A node has one parent.
            if (!property.empty() || places_.contains(idOf(object))) continue;
            if (isLod && !std::exchange(isFirst, false)) {
                losses_.add("coarser levels of detail", 1, nameOf(object));
                continue;
            }
            const NodeTransform transform(objects_, object, nodes_[parent].transform);
            const std::size_t node = assembler_.addNode(
                parent, nameOf(object), transform.matrix(transform.rest, nodes_[parent].transform.rest[2]));
            nodes_.push_back({idOf(object), transform});
            places_.emplace(idOf(object), node);
            for (const Record& each : object.child("Properties70").children) {
                if (each.text(3).find('U') == std::string_view::npos) continue;
                if (const auto value = userValueOf(each))
                    addUserValue(assembler_.model.nodes[node], each.text(), *value);
            }
        }
    }

    void addMeshesOf(std::size_t i) {
        const Record& object = *objects_.find(nodes_[i].id);
        const auto geometries = objects_.sourcesOf(nodes_[i].id, "Geometry");
        losses_.add("the hiding of meshes", !geometries.empty() && objects_.number(object, "Visibility", 1) == 0,
                    nameOf(object));
        for (const Objects::Link& geometry : geometries) {
            // A node has one skin and one set of morph weights.
            const std::size_t node = geometries.size() == 1 ? i : assembler_.addNode(i, {}, {});
            MeshNode added = meshes_.addMeshes(geometry.object, object, node, nodes_[i].transform.geometric, places_);
            if (!added.shapes.empty()) morphed_.push_back(std::move(added));
        }
    }

    void addClip(const Record& stack) {
        const Take take(objects_, stack, losses_);
        sampler_.startClip(nameOf(stack), objects_.number(stack, "LocalStart") / ticksPerSecond,
                           objects_.number(stack, "LocalStop") / ticksPerSecond);
        for (std::size_t i = 1; i < nodes_.size(); ++i) addMotion(take, i);
        for (const MeshNode& node : morphed_) addMorphing(take, node);
    }

    static Curves curvesIn(const std::vector<Take::Components>& properties) {
        Curves curves;
        for (const Take::Components& each : properties) curves.insert(curves.end(), each.begin(), each.end());
        std::erase(curves, nullptr);
        return curves;
    }

    void addMotion(const Take& take, std::size_t i) {
        const NodeTransform& transform = nodes_[i].transform;
        const Node& parent = nodes_[assembler_.model.nodes[i].parent];
        auto properties =
            exchange::mapped(localProperties, [&](const char* name) { return take.curvesOf(nodes_[i].id, name); });
        properties.push_back(transform.dependsOnParentScale() ? take.curvesOf(parent.id, localProperties[2])
                                                              : Take::Components());
        const Curves curves = curvesIn(properties);
        if (curves.empty()) return;
        sampler_.addMotion(i, curves, [&](double time) {
            LocalValues values;
            for (std::size_t k = 0; k < values.size(); ++k) values[k] = valueAt(properties[k], transform.rest[k], time);
            return transform.matrix(values, valueAt(properties.back(), parent.transform.rest[2], time));
        });
    }

    void addMorphing(const Take& take, const MeshNode& node) {
        const auto percents = exchange::mapped(
            node.shapes, [&](const Shape& shape) { return take.curvesOf(idOf(*shape.channel), "DeformPercent"); });
        const Curves curves = curvesIn(percents);
        if (curves.empty()) return;
        sampler_.addMorphing(node.position, curves, [&](double time) {
            std::vector<float> weights(percents.size());
            for (std::size_t i = 0; i < weights.size(); ++i)
                weights[i] = node.shapes[i].weightAt(valueAt(percents[i], {node.shapes[i].restPercent, 0, 0}, time).x);
            return weights;
        });
    }

    void addLossesOf(const Record& object) {
        const std::string_view subclass = subclassOf(object);
        const auto add = [&](const char* kind, bool isLost) { losses_.add(kind, isLost, nameOf(object)); };
        add("cameras", object.name == "Model" && subclass == "Camera");
        add("lights", object.name == "Model" && subclass == "Light");
        add("constraints", object.name == "Constraint");
        add("sounds", object.name == "Audio");
        add("vertex caches", object.name == "Cache");
        add("curves and surfaces",
            object.name == "Geometry" && subclass != "Mesh" && subclass != "Shape" && subclass != "Line");
        add("edge creases", object.name == "Geometry" && !object.child("LayerElementEdgeCrease").children.empty());
        add("smoothing groups of meshes without normals",
            object.name == "Geometry" && object.child("LayerElementNormal").children.empty() &&
                std::ranges::any_of(object.child("LayerElementSmoothing").child("Smoothing").numbers(),
                                    [](double group) { return group != 0; }));
        add("user data of meshes", object.name == "Geometry" && !object.child("LayerElementUserData").children.empty());
        add("user properties of materials",
            object.name == "Material" &&
                std::ranges::any_of(object.child("Properties70").children, [](const Record& each) {
                    return each.text(3).find('U') != std::string_view::npos;
                }));
    }

    const Record& root_;
    Objects objects_;
    ModelAssembler assembler_;
    MeshImport meshes_;
    ClipSampler sampler_;
    Losses& losses_;
    std::vector<Node> nodes_ = std::vector<Node>(1);
    std::map<Id, std::size_t> places_;
    std::vector<MeshNode> morphed_;
};

}  // namespace
}  // namespace osgserial::assimp::fbx

namespace osgserial::assimp {

exchange::FileModel readFbx(ByteView file, const ReadOptions& options, Losses& losses) {
    const fbx::File records = fbx::parseFile(file, options.limits);
    const std::int64_t version = records.root.child("FBXHeaderExtension").child("FBXVersion").value().integer();
    if (version > 0 && version < 7100) {
        throw Error(ErrorCode::Unsupported, "this is FBX version " + std::to_string(version) +
                                                ", and the oldest that is read is 7100; save it as FBX 2011 or later");
    }
    return fbx::Reader(records, options, losses).read();
}

}  // namespace osgserial::assimp
