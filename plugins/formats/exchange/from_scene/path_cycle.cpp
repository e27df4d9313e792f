#include "from_scene/path_cycle.h"

#include <algorithm>
#include <cmath>

#include "from_scene/sampling.h"

namespace osgserial::exchange {

PathCycle::PathCycle(const AnimationPathCallback& callback) {
    const AnimationPath& path = *callback.animationPath;
    const double speed = callback.timeMultiplier;
    std::vector<double> onPath = mapped(path.controlPoints, [](const auto& point) { return point.time; });
    std::erase_if(onPath, [](double time) { return !std::isfinite(time); });
    if (onPath.empty()) return;
    std::ranges::sort(onPath);
    if (speed < 0) std::ranges::reverse(onPath);
    std::vector<Passing> lap = mapped(onPath, [&](double time) { return Passing{(time - onPath[0]) / speed, time}; });
    const double oneWay = lap.back().time;
    const double start = callback.timeOffset + onPath[0] / speed;
    if (!std::isnormal(oneWay) || !std::isfinite(start)) return;

    if (path.loopMode == AnimationPath::LoopMode::NoLooping) {
        length_ = std::max(start + oneWay, 0.0);
        addLap(lap, start);
        return;
    }
    if (path.loopMode == AnimationPath::LoopMode::Swing) {
        for (std::size_t i = lap.size() - 1; i-- > 0;) lap.push_back({2 * oneWay - lap[i].time, lap[i].onPath});
    }
    length_ = lap.back().time;
    const double phase = start - std::floor(start / length_) * length_;
    if (std::min(phase, length_ - phase) > 1e-6 * length_) {
        jump_ = phase;
        addLap(lap, phase - length_);
        passings_.back().time = phase;  // Without the rounding.
    }
    addLap(lap, jump_);
    if (path.loopMode == AnimationPath::LoopMode::Swing) jump_ = 0;
}

void PathCycle::addLap(const std::vector<Passing>& lap, double start) {
    for (const Passing& each : lap) passings_.push_back({start + each.time, each.onPath});
}

std::vector<double> PathCycle::times() const {
    if (length_ == 0) return {0};
    std::vector<double> times{0, length_, justBefore(jump_)};
    for (const Passing& each : passings_) {
        if (each.time > 0 && each.time < length_) times.push_back(each.time);
    }
    return times;
}

double PathCycle::timeOnPath(double time) const {
    const auto next = std::ranges::upper_bound(passings_, time, {}, &Passing::time);
    if (next == passings_.begin()) return next->onPath;
    const Passing& last = next[-1];
    if (next == passings_.end()) return last.onPath;
    return std::lerp(last.onPath, next->onPath, (time - last.time) / (next->time - last.time));
}

}  // namespace osgserial::exchange
