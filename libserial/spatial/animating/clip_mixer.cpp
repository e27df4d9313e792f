#include <osgserial/spatial/clip_mixer.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace osgserial::animation {
namespace {

using PlayMode = Animation::PlayMode;

ClipMixer::Clip clipOf(const Animation& animation, std::string name) {
    ClipMixer::Clip clip{&animation, std::move(name), animation.playMode};
    double first = std::numeric_limits<double>::max(), last = -first;
    for (const Channel& channel : animation.channels) {
        NumberCurve curve(channel.curve);
        if (curve.times.empty()) continue;
        first = std::min(first, curve.times.front());
        last = std::max(last, curve.times.back());
        clip.curvesByTarget[channel.targetName].emplace(channel.name, std::move(curve));
    }
    clip.keySpan = std::isnormal(last - first) ? last - first : 0;
    clip.seconds = animation.duration > 0 && std::isfinite(animation.duration) ? animation.duration : clip.keySpan;
    return clip;
}

double weightOfClip(const ClipMixer::Clip& clip, bool playsByDefault, const ClipChoices& choices) {
    if (!choices) return playsByDefault ? 1 : 0;
    const auto choice = std::ranges::find(*choices, clip.name, &ClipChoice::name);
    return choice != choices->end() && std::isfinite(choice->weight) ? choice->weight : 0;
}

/// As in OpenSceneGraph, it runs from 0 for the span of the keys, even if the first key is later.
double timeAmongKeys(const ClipMixer::Clip& clip, double time) {
    double rounds = time / clip.seconds;
    if (!std::isfinite(rounds) || rounds < 0) return 0;
    if (clip.playMode == PlayMode::Loop && rounds > 1) rounds -= std::floor(rounds);
    if (clip.playMode == PlayMode::PingPong) rounds = std::abs(std::remainder(rounds, 2));
    return std::min(rounds, 1.0) * clip.keySpan;
}

/// Moves a value that share of the way to what the curve says.
void blendInto(ChannelValue& value, const NumberCurve& curve, double time, double share) {
    const NumberCurve::Numbers given = curve.at(time);
    const bool takesOtherSign =
        curve.isRotation && std::inner_product(given.begin(), given.end(), value.numbers.begin(), 0.0) < 0;
    for (std::size_t i = 0; i < curve.width; ++i)
        value.numbers[i] = value.numbers[i] * (1 - share) + given[i] * (takesOtherSign ? -share : share);
    value.width = curve.width;
}

/// Calls `visit(clip, isFirstInManager, curvesByChannel)`.
void forEachClipDriving(std::string_view target, const ClipMixer::Scope* scope, const auto& visit) {
    constexpr int mostManagers = 16;
    for (int i = 0; scope != nullptr && i < mostManagers; ++i, scope = scope->outer) {
        for (const ClipMixer::Clip* clip : *scope->clips) {
            const auto curves = clip->curvesByTarget.find(target);
            if (curves != clip->curvesByTarget.end()) visit(*clip, clip == scope->clips->front(), curves->second);
        }
    }
}

}  // namespace

const ClipMixer::Scope* ClipMixer::enter(const AnimationManagerBase& manager, const Scope* outer) {
    const auto [known, isNew] = managers_.try_emplace(&manager);
    if (isNew) known->second = clipsOf(manager);
    return &scopes_.emplace_back(Scope{&known->second, outer});
}

std::vector<const ClipMixer::Clip*> ClipMixer::clipsOf(const AnimationManagerBase& manager) {
    std::vector<const Clip*> clips;
    std::unordered_set<std::string_view> names;
    for (const Ref<Animation>& animation : manager.animations) {
        if (!animation) continue;
        const auto [known, isNew] = clipsBySource_.try_emplace(animation.get());
        if (isNew) known->second = &clips_.emplace_back();
        Clip& clip = *known->second;
        if (isNew) {
            const std::string number = " " + std::to_string(clips.size() + 1);
            clip = clipOf(*animation, animation->name.empty() ? "clip" + number : animation->name);
            while (names.contains(clip.name)) clip.name += number;
        }
        if (!names.insert(clip.name).second) continue;

        const auto [position, isNewName] = summaryPositions_.try_emplace(clip.name, summaries_.size());
        if (isNewName) summaries_.push_back({clip.name});
        ClipSummary& summary = summaries_[position->second];
        summary.seconds = std::max(summary.seconds, clip.seconds);
        summary.isFirst = summary.isFirst || clips.empty();
        clips.push_back(&clip);
    }
    return clips;
}

double ClipMixer::duration(const ClipChoices& choices) const {
    double longest = 0;
    for (const auto& [manager, clips] : managers_) {
        for (const Clip* clip : clips) {
            if (weightOfClip(*clip, clip == clips.front(), choices) > 0)
                longest = std::max(longest, clip->seconds * (clip->playMode == PlayMode::PingPong ? 2 : 1));
        }
    }
    return longest;
}

ChannelValues ClipMixer::valuesFor(std::string_view target, const Scope* scope, const Playhead& playhead) {
    constexpr double afterItsEnd = 1e-9;  // A clip that has stopped leaves its pose until another drives the value.
    ChannelValues values;
    std::map<std::string_view, double> totalWeights;
    forEachClipDriving(target, scope, [&](const Clip& clip, bool isFirst, const auto& curves) {
        double weight = weightOfClip(clip, isFirst && playhead.time > 0, playhead.clips);
        if (clip.playMode == PlayMode::Once && playhead.time > clip.seconds) weight *= afterItsEnd;
        if (weight <= 0) return;
        for (const auto& [name, curve] : curves) {
            totalWeights[name] += weight;
            blendInto(values[name], curve, timeAmongKeys(clip, playhead.time), weight / totalWeights[name]);
        }
    });
    return values;
}

void ClipMixer::forEachClipFor(std::string_view target, const Scope* scope,
                               const std::function<void(const Clip&)>& visit) {
    forEachClipDriving(target, scope, [&](const Clip& clip, bool /*isFirst*/, const auto& /*curves*/) { visit(clip); });
}

ChannelValues ClipMixer::zerosFor(std::string_view target, const Scope* scope) {
    ChannelValues values;
    forEachClipDriving(target, scope, [&](const Clip& /*clip*/, bool /*isFirst*/, const auto& curves) {
        for (const auto& [name, curve] : curves) values[name].width = curve.width;
    });
    return values;
}

}  // namespace osgserial::animation
