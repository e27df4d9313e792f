#include "from_scene/clips.h"

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/updaters.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::exchange {
namespace {

using animation::NumberCurve;
using Property = Track::Property;
/// The curves of one target, by the names of their channels.
using Curves = std::map<std::string, NumberCurve>;

template <class... Types>
bool isKindOf(const Object& object) {
    return (dynamic_cast<const Types*>(&object) || ...);
}

/// Whether it does nothing by itself, or only what a viewer of a model does anyway.
bool goesWithoutSaying(const Callback& callback) {
    using namespace animation;
    const bool isEmpty = typeid(callback) == typeid(Callback) || typeid(callback) == typeid(NodeCallback);
    return (isEmpty && !callback.described && !callback.provenance.standsFor) ||
           isKindOf<UpdateSkeleton, UpdateRigGeometry, UpdateMorphGeometry, UpdateMorph, ClusterCullingCallback>(
               callback);
}

animation::ChannelValues valuesAt(const Curves& curves, double time) {
    animation::ChannelValues values;
    for (const auto& [name, curve] : curves) values[name] = {curve.at(time), curve.width};
    return values;
}

/// The times of all keys, and more between them where a straight line would not do.
std::vector<double> sampleTimes(const Curves& curves, bool drivesAngles) {
    constexpr double samplesPerSecond = 30;
    constexpr double mostBetweenKeys = 256;
    std::vector<double> times;
    for (const auto& [name, curve] : curves) {
        const bool isCurved = curve.kind == NumberCurve::Kind::Bezier || (drivesAngles && curve.width == 1);
        times.push_back(curve.times.front());
        for (std::size_t i = 1; i < curve.times.size(); ++i) {
            const double span = curve.times[i] - curve.times[i - 1];
            const auto steps = static_cast<int>(isCurved ? std::min(span * samplesPerSecond, mostBetweenKeys) : 1);
            for (int step = 1; step < steps; ++step) times.push_back(curve.times[i - 1] + span * step / steps);
            if (curve.kind == NumberCurve::Kind::Step) times.push_back(curve.times[i] - span / 1000);
            times.push_back(curve.times[i]);
        }
    }
    std::ranges::sort(times);
    return times;
}

/// Passes over a key that is not finite, or not later than the last.
void addKey(Track& track, double time, const std::vector<double>& values) {
    const auto isSmall = [](double number) { return std::abs(number) < 1e37; };
    const auto rounded = static_cast<float>(std::max(time, 0.0));
    if (!isSmall(time) || !std::ranges::all_of(values, isSmall) ||
        (!track.times.empty() && rounded <= track.times.back()))
        return;
    track.times.push_back(rounded);
    for (const double value : values) track.values.push_back(static_cast<float>(value));
}

void addPoseTracks(Clip& clip, std::size_t node, const std::vector<std::pair<double, Pose>>& keys) {
    std::array<Track, 3> tracks{{{node, Property::Translation}, {node, Property::Rotation}, {node, Property::Scale}}};
    for (const auto& [time, pose] : keys) {
        const Quat turn = normalized(pose.rotation);
        addKey(tracks[0], time, {pose.translation.x, pose.translation.y, pose.translation.z});
        addKey(tracks[1], time, {turn.x, turn.y, turn.z, turn.w});
        addKey(tracks[2], time, {pose.scale.x, pose.scale.y, pose.scale.z});
    }
    for (Track& track : tracks) {
        if (!track.times.empty()) clip.tracks.push_back(std::move(track));
    }
}

Track morphTrack(std::size_t node, const std::vector<float>& restWeights, const Curves& curves) {
    Track track{node, Property::MorphWeights};
    for (const double time : sampleTimes(curves, false)) {
        std::vector<double> weights(restWeights.begin(), restWeights.end());
        animation::setMorphWeights(valuesAt(curves, time), weights);
        addKey(track, time, weights);
    }
    return track;
}

std::vector<std::pair<double, Pose>> keysOfPath(const AnimationPathCallback& callback) {
    const std::vector<AnimationPath::ControlPoint>& points = callback.animationPath->controlPoints;
    std::vector<std::pair<double, Pose>> keys = mapped(points, [&](const AnimationPath::ControlPoint& point) {
        Pose pose{point.position, normalized(point.rotation), point.scale};
        if (callback.useInverseMatrix) pose = poseOf(inverseOf(matrixOf(pose)).value_or(Matrix()));
        return std::pair((point.time - points.front().time) / callback.timeMultiplier, pose);
    });
    if (callback.animationPath->loopMode == AnimationPath::LoopMode::Swing) {
        const double end = 2 * keys.back().first;
        for (std::size_t i = points.size() - 1; i-- > 0;) keys.emplace_back(end - keys[i].first, Pose(keys[i].second));
    }
    return keys;
}

}  // namespace

std::size_t ClipCollector::takeCallbacksOf(const Node& node) {
    const std::size_t own = model_.nodes.size() - 1;
    std::size_t forChildren = own;
    bool isFree = isKindOf<MatrixTransform, PositionAttitudeTransform>(node);
    for (const Callback* callback : callbacksIn(node.updateCallback.get())) {
        const auto* path = dynamic_cast<const AnimationPathCallback*>(callback);
        const auto* updater = dynamic_cast<const animation::UpdateMatrixTransform*>(callback);
        if (const auto* manager = dynamic_cast<const animation::AnimationManagerBase*>(callback)) {
            for (const Ref<animation::Animation>& each : manager->animations) {
                if (each && std::ranges::count(animations_, each) == 0) animations_.push_back(each);
            }
        } else if (isFree && path != nullptr && path->animationPath && !path->animationPath->controlPoints.empty() &&
                   !path->paused && path->timeMultiplier > 0) {
            forChildren = followPath(*path, own);
            isFree = false;
        } else if (isFree && updater != nullptr) {
            if (!updater->stackedTransforms.empty()) model_.nodes[own].matrix = matrixOfStack(*updater);
            transforms_.emplace(updater->name, std::pair(own, updater));
            isFree = false;
        } else if (!goesWithoutSaying(*callback)) {
            losses_.addClassOf(*callback, registry_);
        }
    }
    return forChildren;
}

void ClipCollector::reportCallbacksOf(const Node& node) {
    const bool isDrawable = isKindOf<Drawable>(node);
    for (const Callback* first :
         {isDrawable ? node.updateCallback.get() : nullptr, node.eventCallback.get(), node.cullCallback.get()}) {
        for (const Callback* callback : callbacksIn(first)) {
            if (!goesWithoutSaying(*callback)) losses_.addClassOf(*callback, registry_);
        }
    }
}

void ClipCollector::takeMorphUpdatersOf(const Node& holder, std::size_t node) {
    for (const std::string_view name : animation::morphUpdaterNamesOf(holder)) morphs_.emplace(name, node);
}

std::size_t ClipCollector::followPath(const AnimationPathCallback& callback, std::size_t node) {
    std::vector<std::pair<double, Pose>> keys = keysOfPath(callback);
    if (callback.timeOffset != 0) losses_.add(callback, "time offsets of animation paths");

    // Keys are floats, so a far place goes in a node of its own.
    const Vec3d origin = originFor(mapped(keys, [](const auto& key) { return key.second.translation; }));
    if (origin != Vec3d()) {
        for (auto& key : keys) key.second.translation = key.second.translation - origin;
        model_.nodes[node].matrix = Matrix::translation(origin);
        node = model_.addNode(node);
    }
    model_.nodes[node].pose = keys.front().second;
    model_.nodes[node].matrix = matrixOf(keys.front().second);

    // Paths of one length can loop together.
    const auto duration = static_cast<float>(std::min(1e37, std::max(0.0, keys.back().first)));
    const auto [clip, isNew] = pathClipsByDuration_.try_emplace(duration, model_.clips.size());
    if (isNew) model_.clips.push_back({"path " + std::to_string(pathClipsByDuration_.size()), {}, true});
    addPoseTracks(model_.clips[clip->second], node, keys);
    return callback.pivotPoint == Vec3d() ? node : model_.addNode(node, {}, Matrix::translation(-callback.pivotPoint));
}

void ClipCollector::addClips() {
    for (const Ref<animation::Animation>& each : animations_) addClip(*each);
    std::erase_if(model_.clips, [](const Clip& clip) { return clip.tracks.empty(); });
}

void ClipCollector::addClip(const animation::Animation& animation) {
    std::map<std::string, Curves> targets;
    std::map<std::size_t, Curves> morphedNodes;
    for (const animation::Channel& channel : animation.channels) {
        NumberCurve curve(channel.curve);
        if (curve.times.empty()) continue;
        if (!transforms_.contains(channel.targetName) && !morphs_.contains(channel.targetName))
            losses_.add("animation channels that move no node and no mesh", 1, channel.targetName);
        for (auto [each, end] = morphs_.equal_range(channel.targetName); each != end; ++each)
            morphedNodes[each->second].emplace(channel.name, curve);
        targets[channel.targetName].emplace(channel.name, std::move(curve));
    }
    Clip clip{animation.name};
    for (const auto& target : targets) {
        const Curves& curves = target.second;
        for (auto [each, end] = transforms_.equal_range(target.first); each != end; ++each) {
            const auto& moved = each->second;
            ModelNode& node = model_.nodes[moved.first];
            node.pose = poseOf(node.matrix);
            addPoseTracks(clip, moved.first, mapped(sampleTimes(curves, true), [&](double time) {
                              return std::pair(time, poseOf(matrixOfStack(*moved.second, valuesAt(curves, time))));
                          }));
        }
    }
    for (const auto& [node, curves] : morphedNodes) {
        Track track = morphTrack(node, model_.nodes[node].morphWeights, curves);
        if (!track.values.empty()) clip.tracks.push_back(std::move(track));
    }
    if (!clip.tracks.empty() && animation.playMode != animation::Animation::PlayMode::Loop)
        losses_.add(animation, "play modes of clips that do not loop", animation.name);
    model_.clips.push_back(std::move(clip));
}

}  // namespace osgserial::exchange
