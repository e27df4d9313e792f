#include "animating/sequence_timeline.h"

#include <algorithm>
#include <cmath>

namespace osgserial::animation {
namespace {

std::vector<std::size_t> framesOfOnePass(const Sequence& sequence) {
    const auto clamped = [&](std::int32_t frame) {
        return std::min(static_cast<std::size_t>(frame), sequence.children.size() - 1);
    };
    const std::size_t last = clamped(sequence.end);
    std::vector<std::size_t> frames{clamped(sequence.begin)};
    while (frames.back() != last) frames.push_back(frames.back() < last ? frames.back() + 1 : frames.back() - 1);
    if (sequence.speed < 0 && sequence.loopMode == Sequence::LoopMode::Loop)
        std::reverse(frames.begin() + 1, frames.end());
    return frames;
}

}  // namespace

SequenceTimeline::SequenceTimeline(const Sequence& sequence) : clearsAtEnd_(sequence.clearOnStop) {
    if (sequence.children.empty()) return;
    frames_ = framesOfOnePass(sequence);
    finalFrame_ = frames_.front();
    const bool isStopped = sequence.mode == Sequence::Mode::Stop || sequence.numRepeats == 0;
    if (isStopped || sequence.mode == Sequence::Mode::Pause || !std::isnormal(sequence.speed)) {
        clearsAtEnd_ = clearsAtEnd_ && isStopped;
        end_ = 0;
        return;
    }

    // A swing's passes share the frames at which it turns.
    const std::size_t pass = frames_.size();
    const bool swings = sequence.loopMode == Sequence::LoopMode::Swing && pass > 1;
    for (std::size_t i = swings ? pass - 2 : 0; i > 0; --i) frames_.push_back(frames_[i]);
    const auto played = [&](double seconds) {
        return seconds > 0 && std::isfinite(seconds) ? seconds / std::abs(sequence.speed) : 0;
    };
    for (const std::size_t frame : frames_) {
        const bool hasTime = frame < sequence.frameTimes.size();
        starts_.push_back(starts_.back() + played(hasTime ? sequence.frameTimes[frame] : sequence.defaultTime));
    }
    if (sequence.numRepeats < 0) return;

    const auto passes = static_cast<std::uint64_t>(sequence.numRepeats);
    const std::uint64_t beforeFinal = swings ? passes * (pass - 1) : passes * pass - 1;
    finalFrame_ = frames_[beforeFinal % frames_.size()];
    finalStart_ = endOf(beforeFinal);
    end_ = sequence.lastFrameTime > 0 ? finalStart_ + played(sequence.lastFrameTime) : endOf(beforeFinal + 1);
}

double SequenceTimeline::endOf(std::uint64_t frameCount) const {
    const std::uint64_t rounds = frameCount / frames_.size();
    return static_cast<double>(rounds) * starts_.back() + starts_[frameCount % frames_.size()];
}

double SequenceTimeline::duration() const { return end_.value_or(starts_.back()); }

std::vector<bool> SequenceTimeline::shownAt(double time) const {
    time = std::max(time, 0.0);
    if (frames_.empty() || (clearsAtEnd_ && end_ && time >= *end_)) return {};
    std::size_t frame = finalFrame_;
    if (time == 0) {
        frame = frames_.front();  // However short it is.
    } else if (const double inRound = std::fmod(time, starts_.back()); inRound >= 0 && (!end_ || time < finalStart_)) {
        frame = frames_[static_cast<std::size_t>(std::ranges::upper_bound(starts_, inRound) - starts_.begin()) - 1];
    }
    std::vector<bool> shown(frame + 1);
    shown.back() = true;
    return shown;
}

}  // namespace osgserial::animation
