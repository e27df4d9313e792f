#pragma once

#include <osgserial/scene/switch.h>

namespace osgserial::animation {

/// Which child of a Sequence is shown when.
class SequenceTimeline {
public:
    explicit SequenceTimeline(const Sequence& sequence);

    /// Seconds until it repeats or ends; 0 if it does not run.
    double duration() const;
    std::vector<bool> shownAt(double time) const;

private:
    /// The time at which so many frames have been shown.
    double endOf(std::uint64_t frameCount) const;

    std::vector<std::size_t> frames_;  ///< The children of one round, in their order.
    std::vector<double> starts_{0};    ///< Of each of those, and of the next round.
    std::optional<double> end_;        ///< Empty if it repeats for ever.
    std::size_t finalFrame_ = 0;
    double finalStart_ = 0;
    bool clearsAtEnd_ = false;
};

}  // namespace osgserial::animation
