#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "conventions.h"
#include "gltf.h"
#include "json_values.h"
#include "loading.h"
#include "material_reader.h"
#include "primitive_reader.h"
#include "track_reader.h"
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
    ModelReader(const tinygltf::Model& file, const ReadOptions& options, Losses& losses)
        : file_(file), losses_(losses), buffers_(file, options.limits), materials_(file, options, buffers_, model_, losses) {}

    exchange::Model read() {
        for (const tinygltf::Animation& animation : file_.animations) {
            for (const tinygltf::AnimationChannel& channel : animation.channels) animated_.insert(channel.target_node);
        }
        for (const tinygltf::Skin& skin : file_.skins) joints_.insert(skin.joints.begin(), skin.joints.end());
        addNodes();
        for (const auto& [position, node] : nodes_) addContent(position, node);
        materials_.finish();
        for (const tinygltf::Animation& animation : file_.animations) addClip(animation);
        losses_.add("cameras", file_.cameras.size());
        losses_.add("lights", file_.lights.size());
        losses_.add("further scenes", std::max<std::size_t>(file_.scenes.size(), 1) - 1);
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

    void addNodes() {
        const tinygltf::Scene scene = sceneToShow();
        const Ref<UserDataContainer> sceneValues = userValuesOf(scene.extras_json_string);
        if (scene.nodes.size() != 1 || sceneValues || animated_.contains(scene.nodes.front()))
            model_.nodes[model_.addNode(0, scene.name)].userValues = sceneValues;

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
            model_.nodes[added].userValues = userValuesOf(node.extras_json_string);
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
        if (given.mesh < 0) return;
        const tinygltf::Mesh& mesh = entryOf(file_.meshes, given.mesh, "meshes");
        const auto [read, isNew] = meshes_.try_emplace(given.mesh);
        if (isNew) read->second = readMesh(mesh, given.mesh);
        const Vec3d origin = read->second.addedOrigin;
        if (origin != Vec3d() &&
            (!given.children.empty() || animated_.contains(position) || joints_.contains(position)))
            own = model_.addNode(own);
        exchange::ModelNode& node = model_.nodes[own];
        node.matrix = Matrix::translation(-origin) * node.matrix;
        node.parts = read->second.parts;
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
        const std::vector<double>& weights = given.weights.empty() ? mesh.weights : given.weights;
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
        for (std::size_t i = 0; i < needed; ++i) {
            if (!nodes_.contains(skin.joints[i])) failOn("skins", position, "a joint is not in the scene");
            joints.push_back(
                {nodes_[skin.joints[i]], matrices != nullptr ? matrixIn(&matrices->numbers[16 * i]) : Matrix()});
        }
        return joints;
    }

    ReadMesh readMesh(const tinygltf::Mesh& given, int position) {
        buffers_.forget();
        const tinygltf::Value& targetNames = memberOf(given.extras, "targetNames");
        const Vec3d origin = removedOriginOf(given);
        losses_.add("extras of meshes", std::ssize(given.extras.Keys()) > targetNames.IsArray() + (origin != Vec3d()));
        std::vector<Part> parts;
        for (const tinygltf::Primitive& primitive : given.primitives) {
            exchange::ModelMesh mesh = readPrimitive(primitive, position, buffers_);
            if (mesh.isEmpty()) continue;
            mesh.name = given.name;
            for (std::size_t i = 0; i < std::min(mesh.morphTargets.size(), targetNames.ArrayLen()); ++i)
                mesh.morphTargets[i].name = targetNames.Get(static_cast<int>(i)).Get<std::string>();
            parts.push_back({model_.meshes.size(), materials_.materialFor(primitive.material, mesh)});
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
        exchange::Clip clip{animation.name, {}, memberOf(animation.extras, exchange::hintsKey).IsString()};
        if (clip.name.empty()) clip.name = "animation " + std::to_string(model_.clips.size() + 1);
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const auto property =
                static_cast<std::size_t>(std::ranges::find(propertyNames, channel.target_path) - propertyNames.begin());
            if (property == propertyNames.size() || !nodes_.contains(channel.target_node)) {
                losses_.add("animation channels that move no node of the scene");
                continue;
            }
            exchange::Track track{nodes_[channel.target_node], static_cast<exchange::Track::Property>(property)};
            exchange::ModelNode& node = model_.nodes[track.node];
            const std::size_t width = std::array<std::size_t, 4>{3, 4, 3, node.morphWeights.size()}[property];
            if (width > 0)
                readKeys(entryOf(animation.samplers, channel.sampler, "animations/samplers"), width, buffers_, track);
            if (track.times.empty()) continue;
            if (track.property != exchange::Track::Property::MorphWeights)
                node.pose = poseIn(entryOf(file_.nodes, channel.target_node, "nodes"), channel.target_node);
            clip.tracks.push_back(std::move(track));
        }
        if (!clip.tracks.empty()) model_.clips.push_back(std::move(clip));
    }

    const tinygltf::Model& file_;
    Losses& losses_;
    BufferReader buffers_;
    exchange::Model model_;
    MaterialReader materials_;

    // By their positions in the file.
    std::set<int> animated_;
    std::set<int> joints_;
    std::map<int, std::size_t> nodes_;
    std::map<int, ReadMesh> meshes_;
};

}  // namespace

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses) {
    return ModelReader(load(file, options, losses), options, losses).read();
}

}  // namespace osgserial::gltf
