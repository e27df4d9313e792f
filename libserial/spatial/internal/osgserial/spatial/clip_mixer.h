#pragma once

#include <osgserial/scene/animation/animation.h>
#include <osgserial/spatial/animator.h>
#include <osgserial/spatial/curves.h>

#include <deque>
#include <functional>
#include <unordered_map>

#pragma GCC visibility push(default)
namespace osgserial::animation {

/// A time, and the clips that play at it.
struct Playhead {
    double time = 0;
    const ClipChoices& clips;
};

/// The clips of a scene's managers, and the values that they give to their targets.
class ClipMixer {
public:
    struct Clip {
        const Animation* source = nullptr;
        std::string name;
        Animation::PlayMode playMode = Animation::PlayMode::Loop;
        double keySpan = 0;  ///< From the first key to the last.
        double seconds = 0;  ///< What playing that span takes.
        std::unordered_map<std::string_view, std::map<std::string_view, NumberCurve>> curvesByTarget = {};
    };

    /// The clips that reach a node: those of the nearest manager at or above it, and of the managers above that.
    struct Scope {
        const std::vector<const Clip*>* clips = nullptr;
        const Scope* outer = nullptr;
    };

    const Scope* enter(const AnimationManagerBase& manager, const Scope* outer);

    const std::vector<ClipSummary>& summaries() const { return summaries_; }
    /// Of the longest that plays; there and back for one that swings.
    double duration(const ClipChoices& choices) const;

    /// Blended from all clips that play. `scope` may be null.
    static ChannelValues valuesFor(std::string_view target, const Scope* scope, const Playhead& playhead);
    /// A zero for each channel that any clip has for the target, whether it plays or not.
    static ChannelValues zerosFor(std::string_view target, const Scope* scope);
    /// Calls `visit` for each clip that has channels for the target.
    static void forEachClipFor(std::string_view target, const Scope* scope,
                               const std::function<void(const Clip&)>& visit);
    /// Those of all managers, in the order that they were met.
    const std::deque<Clip>& clips() const { return clips_; }

private:
    std::vector<const Clip*> clipsOf(const AnimationManagerBase& manager);

    std::deque<Clip> clips_;
    std::unordered_map<const Animation*, Clip*> clipsBySource_;
    std::unordered_map<const AnimationManagerBase*, std::vector<const Clip*>> managers_;
    std::deque<Scope> scopes_;
    std::vector<ClipSummary> summaries_;
    std::unordered_map<std::string, std::size_t> summaryPositions_;
};

}  // namespace osgserial::animation
#pragma GCC visibility pop
