#include "to_scene/callbacks.h"

#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::exchange {
namespace {

constexpr std::array<const char*, 3> elementNames{"translate", "quaternion", "scale"};

/// One word, since text files do not quote it.
std::string morphTargetName(std::size_t node) { return "morph:" + std::to_string(node); }

Vec3f vectorAt(const Track& track, std::size_t key) {
    return {track.values[3 * key], track.values[3 * key + 1], track.values[3 * key + 2]};
}

Quat rotationAt(const Track& track, std::size_t key) {
    const float* numbers = &track.values[4 * key];
    return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

/// Whether its tracks come in threes that each make a pose, and last as long as the clip: a path loops by itself.
bool isWholePath(const Clip& clip) {
    for (std::size_t i = 0; i < clip.tracks.size(); ++i) {
        const Track& track = clip.tracks[i];
        const Track& first = clip.tracks[i - i % 3];
        if (track.property != static_cast<Track::Property>(i % 3) || track.node != first.node ||
            track.times != first.times || track.isStepped || track.times.front() != 0 ||
            track.times.back() != clip.tracks.front().times.back())
            return false;
    }
    return clip.isPath && clip.tracks.size() % 3 == 0;
}

Ref<Callback> pathCallbackOf(const Track& translation, const Track& rotation, const Track& scale, bool loops) {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    if (!loops) callback->animationPath->loopMode = AnimationPath::LoopMode::NoLooping;
    for (std::size_t key = 0; key < translation.times.size(); ++key) {
        callback->animationPath->controlPoints.push_back({translation.times[key], inDoubles(vectorAt(translation, key)),
                                                          rotationAt(rotation, key), inDoubles(vectorAt(scale, key))});
    }
    return callback;
}

template <class ValueAt>
animation::Curve curveOf(const Track& track, const ValueAt& valueAt) {
    using Value = decltype(valueAt(track, 0));
    std::vector<animation::Keyframe<Value>> keys;
    keys.reserve(track.times.size());
    for (std::size_t key = 0; key < track.times.size(); ++key) keys.push_back({track.times[key], valueAt(track, key)});
    if (track.isStepped) return animation::StepCurve<Value>{std::move(keys)};
    return animation::LinearCurve<Value>{std::move(keys)};
}

void addChannels(const Track& track, const std::string& targetName, std::vector<animation::Channel>& channels) {
    if (track.property != Track::Property::MorphWeights) {
        channels.push_back(
            {elementNames.at(static_cast<std::size_t>(track.property)), targetName,
             track.property == Track::Property::Rotation ? curveOf(track, rotationAt) : curveOf(track, vectorAt)});
        return;
    }
    for (std::size_t target = 0; target < track.width(); ++target) {
        const auto weightAt = [&](const Track& each, std::size_t key) {
            return each.values[key * each.width() + target];
        };
        channels.push_back({std::to_string(target), morphTargetName(track.node), curveOf(track, weightAt)});
    }
}

/// OpenSceneGraph plays a clip from time 0 for the span of its keys, so a late one would lose its end.
void startAtZero(Clip& clip) {
    Track& first = *std::ranges::min_element(clip.tracks, {}, [](const Track& track) { return track.times.front(); });
    const float start = first.times.front();
    if (start > 0) {
        const std::vector<float> held(first.values.data(), first.values.data() + first.width());
        first.values.insert(first.values.begin(), held.begin(), held.end());
        first.times.insert(first.times.begin(), 0);
        return;
    }
    for (Track& track : clip.tracks) {
        for (float& time : track.times) time -= start;
    }
}

}  // namespace

std::map<std::size_t, Ref<Callback>> takePathCallbacks(std::vector<Clip>& clips,
                                                       const std::function<bool(std::size_t)>& isBone) {
    std::map<std::size_t, std::size_t> trackCounts;
    for (const Clip& clip : clips) {
        for (const Track& track : clip.tracks)
            trackCounts[track.node] += track.property != Track::Property::MorphWeights;
    }
    // Viewers start the first clip, so what remains of the paths goes last.
    const auto paths = std::stable_partition(clips.begin(), clips.end(), std::not_fn(isWholePath));
    std::map<std::size_t, Ref<Callback>> callbacks;
    for (Clip& clip : std::span(paths, clips.end())) {
        for (std::size_t i = 0; i < clip.tracks.size(); i += 3) {
            if (const std::size_t node = clip.tracks[i].node; trackCounts[node] == 3 && !isBone(node))
                callbacks[node] = pathCallbackOf(clip.tracks[i], clip.tracks[i + 1], clip.tracks[i + 2], clip.loops);
        }
        std::erase_if(clip.tracks, [&](const Track& track) { return callbacks.contains(track.node); });
    }
    std::erase_if(clips, [](const Clip& clip) { return clip.tracks.empty(); });
    return callbacks;
}

void completeClips(Model& model) {
    // There a morph weight that any clip drives rests at 0, so the other clips must hold it.
    std::set<std::size_t> morphed;
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) {
            if (track.property == Track::Property::MorphWeights &&
                std::ranges::any_of(model.nodes[track.node].morphWeights, [](float weight) { return weight != 0; }))
                morphed.insert(track.node);
        }
    }
    for (Clip& clip : model.clips) {
        startAtZero(clip);
        std::set<std::size_t> held = morphed;
        for (const Track& track : clip.tracks) {
            if (track.property == Track::Property::MorphWeights) held.erase(track.node);
        }
        for (const std::size_t node : held)
            clip.tracks.push_back({node, Track::Property::MorphWeights, false, {0}, model.nodes[node].morphWeights});
    }
}

Ref<Callback> animationManagerOf(const std::vector<Clip>& clips, const std::vector<std::string>& targetNames) {
    const auto manager = make<animation::BasicAnimationManager>();
    manager->animations = mapped(clips, [&](const Clip& clip) {
        auto animation = make<animation::Animation>();
        animation->name = clip.name;
        if (!clip.loops) animation->playMode = animation::Animation::PlayMode::Stay;
        for (const Track& track : clip.tracks) addChannels(track, targetNames[track.node], animation->channels);
        return animation;
    });
    return manager;
}

Ref<Callback> transformUpdaterOf(const ModelNode& node, const std::string& targetName, bool isBone, bool travels) {
    using namespace animation;
    const Ref<UpdateMatrixTransform> updater = isBone ? make<UpdateBone>() : make<UpdateMatrixTransform>();
    updater->name = targetName;
    const auto push = [&]<class Element, class Value>(Value Element::*member, const Value& value, const char* name) {
        const auto element = make<Element>();
        element->name = name;
        (*element).*member = value;
        updater->stackedTransforms.push_back(element);
    };
    if (node.pose) {
        const Vec3d& place = node.pose->translation;
        if (travels || lengthOf(inDoubles(inFloats(place)) - place) < 1e-4) {
            push(&StackedTranslateElement::translation, inFloats(place), elementNames[0]);
        } else {
            push(&StackedMatrixElement::matrix, Matrix::translation(place), "place");  // It keeps the digits.
        }
        push(&StackedQuaternionElement::quaternion, node.pose->rotation, elementNames[1]);
        push(&StackedScaleElement::scale, inFloats(node.pose->scale), elementNames[2]);
    } else {
        push(&StackedMatrixElement::matrix, node.matrix, "matrix");
    }
    return updater;
}

Ref<Callback> morphUpdaterOf(std::size_t node) {
    const auto updater = make<animation::UpdateMorph>();
    updater->name = morphTargetName(node);
    updater->targetNames = {updater->name};
    return updater;
}

}  // namespace osgserial::exchange
