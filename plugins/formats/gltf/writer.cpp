#include <osgserial/core/versions.h>

#include <algorithm>
#include <cmath>

#include <exchange/hints.h>
#include "conventions.h"
#include "gltf.h"
#include "gltf_output.h"
#include "material_writer.h"
#include "primitive_writer.h"
#include "user_values.h"

namespace osgserial::gltf {
namespace {

/// Whole ones have no fraction.
Json listOf(std::initializer_list<double> numbers) {
    return exchange::mapped(numbers, [](double each) {
        return each == std::trunc(each) && std::abs(each) < 0x1p53 ? Json(static_cast<std::int64_t>(each)) : Json(each);
    });
}

void setPose(Json& node, const exchange::Pose& pose) {
    const auto& [translation, rotation, scale] = pose;
    if (translation != Vec3d()) node["translation"] = listOf({translation.x, translation.y, translation.z});
    if (rotation != Quat()) node["rotation"] = listOf({rotation.x, rotation.y, rotation.z, rotation.w});
    if (scale != Vec3d{1, 1, 1}) node["scale"] = listOf({scale.x, scale.y, scale.z});
}

Json entryNamed(const std::string& name) { return name.empty() ? Json::object() : Json{{"name", name}}; }

/// Empty if none has a name. Blender fails on an empty name among them.
Json targetNamesOf(const exchange::ModelMesh& mesh) {
    Json names = Json::array();
    if (std::ranges::all_of(mesh.morphTargets, [](const auto& target) { return target.name.empty(); })) return names;
    for (const exchange::MorphTarget& target : mesh.morphTargets)
        names.push_back(target.name.empty() ? "target " + std::to_string(names.size()) : target.name);
    return names;
}

/// The rotation that must be a node of its own, if the node shears. `matrix` is then the rest.
std::optional<Quat> innerRotationOf(const exchange::ModelNode& node, Matrix& matrix) {
    matrix = node.matrix;
    return node.pose ? std::nullopt : exchange::takeOutShear(matrix);
}

class ModelWriter {
public:
    ModelWriter(exchange::Model& model, bool isBinary, const Registry& registry, const WriteOptions& options,
                Losses& losses)
        : model_(model),
          isBinary_(isBinary),
          registry_(registry),
          options_(options),
          losses_(losses),
          output_(isBinary, options.meshCompression == MeshCompression::Meshopt),
          primitiveWriter_(model, registry, options, output_, losses) {}

    void write(Destination& destination) {
        output_.json.top()["asset"] = {{"generator", generatorName + std::string(libraryVersion())},
                                       {"version", "2.0"}};
        addMaterials(model_, isBinary_ || destination.path.empty() ? nullptr : &destination, output_, registry_,
                     options_, losses_);
        addNodes();
        for (const exchange::Clip& clip : model_.clips) addAnimation(clip);
        model_ = {};
        isBinary_ ? output_.writeGlb(destination.sink) : output_.writeGltf(destination);
    }

private:
    /// Writes them at the mesh's first use, and frees its vertices.
    Json primitivesOf(std::size_t position) {
        std::string& text = primitives_[position];
        if (!text.empty()) return Json::parse(text);
        exchange::ModelMesh& mesh = model_.meshes[position];
        Json primitives = primitiveWriter_.add(position);
        text = primitives.dump();
        mesh.positions = std::vector<Vec3f>();
        mesh.normals = std::vector<Vec3f>();
        return primitives;
    }

    int meshFor(const exchange::ModelNode& node, const Json& extras) {
        const auto [entry, isNew] = meshes_.try_emplace(
            {node.parts, extras.is_null() ? "" : extras.dump(-1, ' ', false, Json::error_handler_t::replace)});
        if (!isNew) return entry->second;
        const exchange::ModelMesh& first = model_.meshes[node.parts.front().mesh];
        Json mesh = entryNamed(first.name);
        if (!node.morphWeights.empty()) mesh["weights"] = node.morphWeights;
        if (!extras.is_null()) mesh["extras"] = extras;
        if (extras.is_null() || extras.is_object()) {
            if (!first.morphTargets.empty()) {
                if (Json names = targetNamesOf(first); !names.empty()) mesh["extras"]["targetNames"] = std::move(names);
            } else if (const Vec3d origin = first.removedOrigin; origin != Vec3d() && node.joints.empty()) {
                mesh["extras"][exchange::hintsKey] = {origin.x, origin.y, origin.z};
            }
        }
        for (const exchange::Part& part : node.parts) {
            for (Json& primitive : primitivesOf(part.mesh)) {
                primitive["material"] = part.material;
                mesh["primitives"].push_back(std::move(primitive));
            }
        }
        return entry->second = output_.json.add("meshes", mesh);
    }

    int skinFor(const std::vector<exchange::Joint>& joints) {
        if (joints.size() > UINT16_MAX)
            throw Error(ErrorCode::Unsupported, "a skeleton in a glTF cannot have more than 65535 bones");
        std::vector<std::size_t> nodes;
        std::vector<float> matrices;
        for (const exchange::Joint& joint : joints) {
            nodes.push_back(joint.node);
            for (std::size_t i = 0; i < 4; ++i) {
                const Vec4d& row = joint.inverseBind.rows[i];
                for (const double number : {row.x, row.y, row.z})
                    matrices.push_back(std::abs(number) < 1e37 ? static_cast<float>(number) : 0);
                matrices.push_back(i == 3 ? 1 : 0);
            }
        }
        const auto [entry, isNew] = skins_.try_emplace({nodes, matrices});
        if (!isNew) return entry->second;
        return entry->second = output_.json.add(
                   "skins", {{"joints", nodes}, {"inverseBindMatrices", output_.addAccessor(matrices, 16)}});
    }

    /// Each keeps its position in the list. One that shears needs a second node above it, which goes at the end.
    void addNodes() {
        const std::size_t count = model_.nodes.size();
        std::vector<std::vector<std::size_t>> children(count);
        std::vector<std::size_t> roots;
        std::vector<std::size_t> shearing;
        Matrix matrix;
        for (std::size_t i = 0; i < count; ++i) {
            const bool shears = innerRotationOf(model_.nodes[i], matrix).has_value();
            (i == 0 ? roots : children[model_.nodes[i].parent]).push_back(shears ? count + shearing.size() : i);
            if (shears) shearing.push_back(i);
        }
        // A root that moves has had a node put above it.
        const std::size_t root = !model_.nodes[0].userValues && children[0].size() == 1 ? 1 : 0;
        for (std::size_t i = 0; i < count; ++i) addNode(i, children[i], i == root);
        for (const std::size_t inner : shearing) {
            Json outer{{"children", Json::array({inner})}};
            innerRotationOf(model_.nodes[inner], matrix);
            setPose(outer, exchange::poseOf(matrix));
            output_.json.add("nodes", outer);
        }
        scene_["nodes"] = roots;
        output_.json.top()["scene"] = output_.json.add("scenes", scene_);
    }

    void addNode(std::size_t position, const std::vector<std::size_t>& children, bool isRoot) {
        const exchange::ModelNode& given = model_.nodes[position];
        Json node = entryNamed(given.name);
        Matrix matrix;
        const std::optional<Quat> turn = innerRotationOf(given, matrix);
        setPose(node, turn ? exchange::Pose{{}, *turn} : given.pose ? *given.pose : exchange::poseOf(matrix));
        if (!children.empty()) node["children"] = children;
        Json meshExtras;
        if (given.userValues) {
            const auto takesMeshExtras = [&](std::size_t child) {
                return child < model_.nodes.size() && !model_.nodes[child].parts.empty() &&
                       !model_.nodes[child].userValues;
            };
            const bool hasMesh = !given.parts.empty() || std::ranges::any_of(children, takesMeshExtras);
            meshExtras = placeExtras(extrasOf(*given.userValues, {hasMesh, isRoot}, registry_, losses_), node);
            if (given.parts.empty() && !meshExtras.is_null()) meshExtras_[position] = meshExtras;
        } else if (const auto above = meshExtras_.find(given.parent); above != meshExtras_.end()) {
            meshExtras = above->second;
        }
        if (!given.parts.empty()) node["mesh"] = meshFor(given, meshExtras);
        if (!given.joints.empty()) node["skin"] = skinFor(given.joints);
        output_.json.add("nodes", node);
    }

    /// Returns those of the mesh.
    Json placeExtras(Json extras, Json& node) {
        const auto place = [&](const char* owner, Json& entry, const char* member) {
            if (extras.contains(owner)) entry[member] = std::move(extras[owner]);
        };
        place("node", node, "extras");
        place("scene", scene_, "extras");
        place("sceneName", scene_, "name");
        place("file", output_.json.top(), "extras");
        place("asset", output_.json.top()["asset"], "extras");
        place("copyright", output_.json.top()["asset"], "copyright");
        return std::move(extras["mesh"]);
    }

    void addAnimation(const exchange::Clip& clip) {
        Json animation = entryNamed(clip.name);
        if (clip.isPath || !clip.loops)
            animation["extras"][exchange::hintsKey] = clip.loops    ? pathHint
                                                      : clip.isPath ? pathHint + std::string(" ") + onceHint
                                                                    : onceHint;
        for (const exchange::Track& track : clip.tracks) {
            const auto [times, isNew] = times_.try_emplace(track.times);
            if (isNew) times->second = output_.addAccessor(track.times, 1, GltfOutput::Range::Stated);
            const std::size_t width = track.property == exchange::Track::Property::MorphWeights ? 1 : track.width();
            const Json target{{"node", track.node},
                              {"path", propertyNames.at(static_cast<std::size_t>(track.property))}};
            const std::size_t sampler = animation["samplers"].size();
            animation["samplers"].push_back(
                {{"input", times->second}, {"output", output_.addAccessor(track.values, width)}});
            if (track.isStepped) animation["samplers"].back()["interpolation"] = "STEP";
            animation["channels"].push_back({{"sampler", sampler}, {"target", target}});
        }
        output_.json.add("animations", animation);
    }

    exchange::Model& model_;
    bool isBinary_;
    const Registry& registry_;
    const WriteOptions& options_;
    Losses& losses_;
    GltfOutput output_;
    PrimitiveWriter primitiveWriter_;
    std::vector<std::string> primitives_{model_.meshes.size()};                  ///< By the model's mesh, as JSON.
    std::map<std::pair<std::vector<exchange::Part>, std::string>, int> meshes_;  ///< With their extras.
    std::map<std::pair<std::vector<std::size_t>, std::vector<float>>, int> skins_;
    std::map<std::size_t, Json> meshExtras_;  ///< By a node whose children have its mesh.
    Json scene_;
    std::map<std::vector<float>, int> times_;
};

}  // namespace

void writeModel(exchange::Model model, bool isBinary, Destination& destination, const Registry& registry,
                const WriteOptions& options, Losses& losses) {
    ModelWriter(model, isBinary, registry, options, losses).write(destination);
}

}  // namespace osgserial::gltf
