#include "export_model.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "curves.h"

namespace osgserial::assimp {
namespace {

using exchange::Track;

/// With the rotation's shorter way round.
std::vector<double> trackAt(const Track& track, double time) {
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const std::size_t from = next > 0 ? next - 1 : 0;
    const std::size_t to = track.isStepped ? from : std::min(next, track.times.size() - 1);
    const double share = to == from ? 0 : (time - track.times[from]) / (track.times[to] - track.times[from]);
    const float* a = &track.values[from * track.width()];
    const float* b = &track.values[to * track.width()];
    if (track.property == Track::Property::Rotation) {
        const Quat turn =
            slerp(normalized(Quat{a[0], a[1], a[2], a[3]}), normalized(Quat{b[0], b[1], b[2], b[3]}), share);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<double> values(track.width());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = std::lerp(double{a[i]}, double{b[i]}, share);
    return values;
}

/// Into how many pieces the time from one key of a rotation to the next is cut.
unsigned piecesOf(const Track& track, std::size_t key) {
    const float* a = &track.values[4 * key];
    const Quat turn = normalized(conjugate(Quat{a[0], a[1], a[2], a[3]}) * Quat{a[4], a[5], a[6], a[7]});
    const double degrees = axisAngleOf(turn).radians * 180 / std::numbers::pi;
    const double frames = 30.0 * (track.times[key + 1] - track.times[key]);
    return static_cast<unsigned>(std::ceil(std::clamp(frames - 0.01, degrees / 20, degrees / 2)));
}

void addTimesOf(const Track& track, std::vector<double>& times) {
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        const double time = track.times[key];
        times.push_back(time);
        if (key + 1 == track.times.size()) break;
        const double next = track.times[key + 1];
        if (track.isStepped) times.push_back(std::max(time, next - holdBefore(next)));
        const unsigned pieces =
            !track.isStepped && track.property == Track::Property::Rotation ? piecesOf(track, key) : 1;
        for (unsigned i = 1; i < pieces; ++i) times.push_back(std::lerp(time, next, static_cast<double>(i) / pieces));
    }
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
}

void applyTrack(const Track& track, Motion& motion) {
    if (track.property == Track::Property::MorphWeights) {
        motion.weights.assign(track.width(), {});
        for (const double time : motion.morphTimes) {
            const std::vector<double> weights = trackAt(track, time);
            for (std::size_t i = 0; i < weights.size(); ++i) motion.weights[i].push_back(weights[i]);
        }
        return;
    }
    for (std::size_t i = 0; i < motion.times.size(); ++i) {
        const std::vector<double> n = trackAt(track, motion.times[i]);
        exchange::Pose& pose = motion.poses[i];
        if (track.property == Track::Property::Rotation) {
            pose.rotation = {n[0], n[1], n[2], n[3]};
        } else {
            (track.property == Track::Property::Scale ? pose.scale : pose.translation) = {n[0], n[1], n[2]};
        }
    }
}

exchange::ModelMesh preparedMesh(exchange::ModelMesh mesh, const Vec4f& tint, bool holdsLines, Losses& losses) {
    constexpr std::size_t mostSets = 8;
    losses.add("points", std::exchange(mesh.points, {}).size());
    if (!holdsLines) losses.add("lines", std::exchange(mesh.lines, {}).size() / 2);
    for (const exchange::CustomAttribute& each : mesh.customAttributes) losses.add("vertex attributes", 1, each.name);
    losses.add("sets of texture coordinates beyond eight", mesh.texCoordSets.size() > mostSets);
    mesh.texCoordSets.resize(std::min(mesh.texCoordSets.size(), mostSets));
    for (std::vector<Vec2f>& set : mesh.texCoordSets) set.resize(mesh.positions.size());
    for (Vec4f& color : mesh.colors) color = {color.x * tint.x, color.y * tint.y, color.z * tint.z, color.w};
    return mesh;
}

}  // namespace

void prepareMeshes(exchange::Model& model, bool holdsLines, Losses& losses) {
    std::vector<exchange::ModelMesh> meshes;
    std::map<std::pair<exchange::Part, const exchange::ModelNode*>, std::optional<std::size_t>> known;
    for (exchange::ModelNode& node : model.nodes) {
        const bool deforms = !node.joints.empty() || !node.morphWeights.empty();
        for (const exchange::Part& part : std::exchange(node.parts, {})) {
            const auto [position, isNew] = known.try_emplace({part, deforms ? &node : nullptr});
            if (isNew) {
                exchange::ModelMesh mesh =
                    preparedMesh(model.meshes[part.mesh], model.materials[part.material].color, holdsLines, losses);
                if (!mesh.isEmpty()) position->second = meshes.size();
                if (!mesh.isEmpty()) meshes.push_back(std::move(mesh));
            }
            if (position->second) node.parts.push_back({*position->second, part.material});
        }
    }
    model.meshes = std::move(meshes);
}

std::vector<bool> prepareBones(exchange::Model& model) {
    std::vector<bool> isBone(model.nodes.size());
    std::map<std::size_t, std::size_t> standIns;
    // NOLINTNEXTLINE(modernize-loop-convert): nodes are added meanwhile
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        std::vector<exchange::Joint> joints = std::move(model.nodes[i].joints);
        std::set<std::size_t> above{0};
        for (std::size_t node = i; node != 0 && !joints.empty(); node = model.nodes[node].parent) above.insert(node);
        std::set<std::size_t> tops;
        for (exchange::Joint& joint : joints) {
            if (above.contains(joint.node)) {
                const auto [standIn, isNew] = standIns.try_emplace(joint.node, model.nodes.size());
                if (isNew) model.addNode(joint.node, "unweighted");
                joint.node = standIn->second;
            }
            tops.insert(joint.node);
        }
        isBone.resize(model.nodes.size());
        for (const std::size_t joint : tops) isBone[joint] = true;
        // Parents come first, so the last node of a set is never above another.
        while (tops.size() > 1) {
            const std::size_t last = tops.extract(std::prev(tops.end())).value();
            isBone[last] = true;
            tops.insert(model.nodes[last].parent);
        }
        model.nodes[i].joints = std::move(joints);
    }
    return isBone;
}

std::size_t topBoneOf(const exchange::Model& model, const std::vector<bool>& isBone, std::size_t bone) {
    while (isBone[model.nodes[bone].parent]) bone = model.nodes[bone].parent;
    return bone;
}

std::string nameOfTexCoords(std::size_t set) { return "UVMap" + (set == 0 ? "" : std::to_string(set + 1)); }

std::vector<Motion> motionsOf(const exchange::Model& model, const exchange::Clip& clip) {
    std::map<std::size_t, std::vector<const Track*>> tracks;
    for (const Track& track : clip.tracks) tracks[track.node].push_back(&track);
    std::vector<Motion> motions;
    for (const auto& [node, own] : tracks) {
        Motion& motion = motions.emplace_back(Motion{node});
        for (const Track* track : own)
            addTimesOf(*track, track->property == Track::Property::MorphWeights ? motion.morphTimes : motion.times);
        motion.poses.assign(motion.times.size(), model.nodes[node].pose.value_or(exchange::Pose()));
        for (const Track* track : own) applyTrack(*track, motion);
    }
    return motions;
}

double durationOf(const exchange::Clip& clip) {
    float duration = 0;
    for (const Track& track : clip.tracks) duration = std::max(duration, track.times.back());
    return duration;
}

void addCommonLossesOf(const std::vector<exchange::Clip>& clips, Losses& losses) {
    for (const exchange::Clip& clip : clips)
        losses.add("paths that play together, which become separate clips", clip.isPath && clips.size() > 1);
}

void addCommonLossesOf(const exchange::ModelMaterial& material, Losses& losses) {
    const Vec3f white{1, 1, 1};
    const bool tintsEmission = material.maps.contains(exchange::MapKind::Emission) && material.emission != white;
    losses.add("colours that tint a texture",
               (material.texture && vectorCast<Vec3f>(material.color) != white) || tintsEmission, material.name);
    losses.add("alpha tests, which become blending", material.alphaCutoff.has_value(), material.name);
}

}  // namespace osgserial::assimp
