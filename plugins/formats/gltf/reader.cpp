#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "conventions.h"
#include "gltf.h"
#include "instancing.h"
#include "json_values.h"
#include "loading.h"
#include "material_reader.h"
#include "primitive_reader.h"
#include "track_reader.h"
#include "unread_parts.h"
#include "user_values.h"

namespace osgserial::gltf {
namespace {

using exchange::Part;

Matrix matrixIn(const double* n) {
    return {{{{n[0], n[1], n[2], n[3]},
              {n[4], n[5], n[6], n[7]},
              {n[8], n[9], n[10], n[11]},
              {n[12], n[13], n[14], n[15]}}}};
}

exchange::Pose poseIn(const tinygltf::Node& node, int position) {
    const auto has = [&](const std::vector<double>& numbers, std::size_t count, const std::string& name) {
        if (!numbers.empty() && numbers.size() != count)
            failOn("nodes", position, "its " + name + " needs " + std::to_string(count) + " numbers");
        return !numbers.empty();
    };
    if (has(node.matrix, 16, "matrix")) return exchange::poseOf(matrixIn(node.matrix.data()));
    exchange::Pose pose;
    if (has(node.translation, 3, "translation"))
        pose.translation = {node.translation[0], node.translation[1], node.translation[2]};
    if (has(node.rotation, 4, "rotation"))
        pose.rotation = {node.rotation[0], node.rotation[1], node.rotation[2], node.rotation[3]};
    if (has(node.scale, 3, "scale")) pose.scale = {node.scale[0], node.scale[1], node.scale[2]};
    return pose;
}

/// A hint that the mesh had these coordinates in its vertices, and not in its node.
Vec3d removedOriginOf(const tinygltf::Mesh& mesh) {
    const std::vector<double> origin = numbersOr(memberOf(mesh.extras, exchange::hintsKey), {0, 0, 0});
    return {origin[0], origin[1], origin[2]};
}

/// Without those that mean something to this reader.
Json extrasOfMesh(const tinygltf::Mesh& mesh) {
    Json extras = parseExtras(mesh.extras_json_string);
    if (!extras.is_object()) return extras;
    extras.erase(exchange::hintsKey);
    if (memberOf(mesh.extras, "targetNames").IsArray()) extras.erase("targetNames");
    return extras;
}

/// Whether floats hold the mesh exactly with that origin added. After an edit they may round it, and a skin or a morph
/// target cannot follow the origin.
bool canTakeBack(const exchange::ModelMesh& mesh, const Vec3d& origin) {
    return mesh.influences.empty() && mesh.morphTargets.empty() &&
           std::ranges::all_of(mesh.positions, [&](const Vec3f& each) {
               return inFloats(inDoubles(inFloats(inDoubles(each) + origin)) - origin) == each;
           });
}

class ModelReader {
public:
    ModelReader(const LoadedFile& file, const ReadOptions& options, Losses& losses)
        : loaded_(file),
          file_(file.model),
          losses_(losses),
          buffers_(file, options, losses),
          materials_(file_, options, buffers_, model_, losses) {}

    exchange::Model read() {
        for (const tinygltf::Animation& animation : file_.animations) {
            for (const tinygltf::AnimationChannel& channel : animation.channels) animated_.insert(channel.target_node);
        }
        for (const tinygltf::Skin& skin : file_.skins) joints_.insert(skin.joints.begin(), skin.joints.end());
        addNodes();
        for (const auto& [position, node] : nodes_) addContent(position, node);
        materials_.finish();
        for (const tinygltf::Animation& animation : file_.animations) addClip(animation);
        addLossesOfUnreadParts(loaded_, exchange::mapped(nodes_, [](const auto& each) { return each.first; }), losses_);
        return std::move(model_);
    }

private:
    struct ReadMesh {
        std::vector<Part> parts;
        Vec3d addedOrigin;
    };

    /// Those of the default scene, or without one all that are no children.
    tinygltf::Scene sceneToShow() const {
        if (!file_.scenes.empty()) return entryOf(file_.scenes, std::max(file_.defaultScene, 0), "scenes");
        std::set<int> children;
        for (const tinygltf::Node& node : file_.nodes) children.insert(node.children.begin(), node.children.end());
        tinygltf::Scene scene;
        for (int i = 0; i < std::ssize(file_.nodes); ++i) {
            if (!children.contains(i)) scene.nodes.push_back(i);
        }
        return scene;
    }

    /// The file's own values go on the root, which is the scene's only node if that can be.
    void addRoot(const tinygltf::Scene& scene) {
        rootExtras_ = {{"file", parseExtras(file_.extras_json_string)},
                       {"asset", parseExtras(file_.asset.extras_json_string)},
                       {"scene", parseExtras(scene.extras_json_string)}};
        if (!file_.asset.copyright.empty()) rootExtras_["copyright"] = file_.asset.copyright;
        if (scene.nodes.size() == 1 && !animated_.contains(scene.nodes[0]) && !joints_.contains(scene.nodes[0])) {
            const tinygltf::Node& only = entryOf(file_.nodes, scene.nodes[0], "nodes");
            if (rootExtras_["scene"].empty() || only.extras_json_string.empty()) {
                // Blender gives every scene that name.
                if (!scene.name.empty() && scene.name != "Scene" && scene.name != only.name)
                    rootExtras_["sceneName"] = scene.name;
                return;
            }
        }
        model_.nodes[model_.addNode(0, scene.name)].userValues = userValuesOf(rootExtras_);
    }

    void addNodes() {
        const tinygltf::Scene scene = sceneToShow();
        addRoot(scene);
        std::vector<std::pair<int, std::size_t>> waiting;
        const auto queue = [&](const std::vector<int>& children, std::size_t parent) {
            std::for_each(children.rbegin(), children.rend(), [&](int child) { waiting.emplace_back(child, parent); });
        };
        for (queue(scene.nodes, 0); !waiting.empty();) {
            const auto [position, parent] = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = entryOf(file_.nodes, position, "nodes");
            const exchange::Pose pose = poseIn(node, position);
            const std::size_t added =
                model_.addNode(parent, node.name, node.matrix.empty() ? matrixOf(pose) : matrixIn(node.matrix.data()));
            if (!nodes_.emplace(position, added).second)
                failOn("nodes", position, "it has two parents, or lies within itself");
            queue(node.children, added);
        }
        // The centre of a 3D Tiles model has Z up already.
        const std::vector<double> center =
            numbersOr(memberOf(extensionIn(file_.extensions, "CESIUM_RTC"), "center"), {0, 0, 0});
        model_.nodes.front().matrix =
            model_.nodes.front().matrix * Matrix::translation({center[0], center[2], -center[1]});
    }

    void addContent(int position, std::size_t own) {
        const tinygltf::Node& given = entryOf(file_.nodes, position, "nodes");
        Json extras = own == 0 ? rootExtras_ : Json::object();
        extras["node"] = parseExtras(given.extras_json_string);
        if (given.mesh >= 0) addMesh(given, position, own, extras);
        model_.nodes[own].userValues = userValuesOf(extras);
    }

    /// The mesh gets nodes of its own where it needs them. Otherwise its extras join those of its node.
    void addMesh(const tinygltf::Node& given, int position, std::size_t own, Json& extras) {
        const tinygltf::Mesh& mesh = entryOf(file_.meshes, given.mesh, "meshes");
        const auto [read, isNew] = meshes_.try_emplace(given.mesh);
        if (isNew) read->second = readMesh(mesh, given.mesh);
        const Vec3d origin = read->second.addedOrigin;
        buffers_.allow(mesh.extras_json_string.size(), 8, "nodes", position);
        Json meshExtras = extrasOfMesh(mesh);

        std::vector<Matrix> instances = instancesOf(given, position, buffers_, losses_);
        const bool isLeaf = given.children.empty() && !joints_.contains(position);
        if (instances.empty() && (origin != Vec3d() || !meshExtras.empty()) &&
            (!isLeaf || animated_.contains(position)))
            instances.emplace_back();
        std::vector<std::size_t>& holders = meshNodes_[position];
        const Ref<UserDataContainer> values = instances.empty() ? nullptr : userValuesOf({{"mesh", meshExtras}});
        for (const Matrix& matrix : instances) {
            holders.push_back(model_.addNode(own, {}, matrix));
            model_.nodes.back().userValues = values;
        }
        if (instances.empty()) {
            holders = {own};
            extras["mesh"] = std::move(meshExtras);
        }
        for (const std::size_t holder : holders) {
            exchange::ModelNode& node = model_.nodes[holder];
            node.matrix = Matrix::translation(-origin) * node.matrix;
            node.parts = read->second.parts;
            addDeformation(given, position, node);
        }
    }

    void addDeformation(const tinygltf::Node& given, int position, exchange::ModelNode& node) {
        buffers_.allow(node.parts.size(), sizeof(Part), "nodes", position);
        std::size_t targetCount = 0;
        std::size_t jointCount = 0;
        for (const Part& part : node.parts) {
            const exchange::ModelMesh& each = model_.meshes[part.mesh];
            targetCount = std::max(targetCount, each.morphTargets.size());
            if (given.skin >= 0) jointCount = std::max(jointCount, jointsNeededBy(each));
            // Each such node gets copies of its own.
            if (given.skin >= 0 || !each.morphTargets.empty())
                buffers_.allow(each.positions.size() + each.triangles.size(),
                               (1 + each.morphTargets.size()) * sizeof(Vec3f), "nodes", position);
        }
        const std::vector<double>& weights =
            given.weights.empty() ? entryOf(file_.meshes, given.mesh, "meshes").weights : given.weights;
        node.morphWeights = exchange::mapped(weights, [](double weight) { return static_cast<float>(weight); });
        node.morphWeights.resize(targetCount);
        if (jointCount > 0) node.joints = readJoints(given.skin, jointCount);
    }

    static std::size_t jointsNeededBy(const exchange::ModelMesh& mesh) {
        std::size_t count = 0;
        for (const auto& ofVertex : mesh.influences) {
            for (const exchange::Influence& influence : ofVertex)
                count = std::max(count, std::size_t{influence.joint} + 1);
        }
        return count;
    }

    std::vector<exchange::Joint> readJoints(int position, std::size_t needed) {
        const tinygltf::Skin& skin = entryOf(file_.skins, position, "skins");
        const Elements* matrices =
            skin.inverseBindMatrices < 0 ? nullptr : &buffers_.elements(skin.inverseBindMatrices, 16);
        if (skin.joints.size() < needed || (matrices != nullptr && matrices->count < needed))
            failOn("skins", position, "its mesh needs " + std::to_string(needed) + " joints, with their matrices");
        std::vector<exchange::Joint> joints;
        buffers_.allow(skin.joints.size(), sizeof(exchange::Joint), "skins", position);
        for (std::size_t i = 0; i < std::min(skin.joints.size(), matrices != nullptr ? matrices->count : SIZE_MAX);
             ++i) {
            if (!nodes_.contains(skin.joints[i])) {
                if (i < needed) failOn("skins", position, "a joint is not in the scene");
                continue;
            }
            joints.push_back(
                {nodes_[skin.joints[i]], matrices != nullptr ? matrixIn(&matrices->numbers[16 * i]) : Matrix()});
        }
        return joints;
    }

    ReadMesh readMesh(const tinygltf::Mesh& given, int position) {
        buffers_.forget();
        const tinygltf::Value& targetNames = memberOf(given.extras, "targetNames");
        const Vec3d origin = removedOriginOf(given);
        std::vector<Part> parts;
        for (const Entry& primitive : loaded_.primitivesOf(position)) {
            exchange::ModelMesh mesh = readPrimitive(primitive, buffers_, losses_);
            if (mesh.isEmpty()) continue;
            mesh.name = given.name;
            for (std::size_t i = 0; i < std::min(mesh.morphTargets.size(), targetNames.ArrayLen()); ++i)
                mesh.morphTargets[i].name = targetNames.Get(static_cast<int>(i)).Get<std::string>();
            parts.push_back({model_.meshes.size(), materials_.materialFor(primitive.reference("material"), mesh)});
            model_.meshes.push_back(std::move(mesh));
        }
        const auto fits = [&](const Part& part) { return canTakeBack(model_.meshes[part.mesh], origin); };
        if (origin != Vec3d() && !std::ranges::all_of(parts, fits)) return {parts, {}};
        for (const Part& part : parts) {
            for (Vec3f& each : model_.meshes[part.mesh].positions) each = inFloats(inDoubles(each) + origin);
        }
        return {parts, origin};
    }

    void addClip(const tinygltf::Animation& animation) {
        buffers_.forget();
        const std::string& hint = memberOf(animation.extras, exchange::hintsKey).Get<std::string>();
        exchange::Clip clip{animation.name, {}, hint.starts_with(pathHint), !hint.ends_with(onceHint)};
        if (clip.name.empty()) clip.name = "animation " + std::to_string(model_.clips.size() + 1);
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const auto property =
                static_cast<std::size_t>(std::ranges::find(propertyNames, channel.target_path) - propertyNames.begin());
            if (property == propertyNames.size() || !nodes_.contains(channel.target_node)) {
                losses_.add("animation channels that move no node of the scene");
                continue;
            }
            addTracks(channel.target_node, static_cast<exchange::Track::Property>(property),
                      entryOf(animation.samplers, channel.sampler, "animations/samplers"), clip);
        }
        if (!clip.tracks.empty()) model_.clips.push_back(std::move(clip));
    }

    void addTracks(int position, exchange::Track::Property property, const tinygltf::AnimationSampler& sampler,
                   exchange::Clip& clip) {
        using Property = exchange::Track::Property;
        if (sampler.interpolation != "LINEAR" && sampler.interpolation != "STEP" &&
            sampler.interpolation != "CUBICSPLINE")
            losses_.add("unknown interpolations, which become linear", 1, sampler.interpolation);
        const bool morphs = property == Property::MorphWeights;
        for (const std::size_t moved : morphs ? meshNodes_[position] : std::vector{nodes_[position]}) {
            exchange::ModelNode& node = model_.nodes[moved];
            const std::size_t width = morphs ? node.morphWeights.size() : property == Property::Rotation ? 4 : 3;
            exchange::Track track{moved, property};
            if (width > 0) readKeys(sampler, width, buffers_, track);
            if (track.times.empty()) continue;
            if (!morphs) node.pose = poseIn(entryOf(file_.nodes, position, "nodes"), position);
            clip.tracks.push_back(std::move(track));
        }
    }

    const LoadedFile& loaded_;
    const tinygltf::Model& file_;
    Losses& losses_;
    BufferReader buffers_;
    exchange::Model model_;
    Json rootExtras_;
    MaterialReader materials_;

    // By their positions in the file.
    std::set<int> animated_;
    std::set<int> joints_;
    std::map<int, std::size_t> nodes_;
    std::map<int, std::vector<std::size_t>> meshNodes_;
    std::map<int, ReadMesh> meshes_;
};

}  // namespace

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses) {
    return ModelReader(load(file, options, losses), options, losses).read();
}

}  // namespace osgserial::gltf
