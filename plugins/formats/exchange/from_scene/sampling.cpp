#include "from_scene/sampling.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace osgserial::exchange {
namespace {

struct MotionKey {
    double time = 0;
    Motion::Value value;
};

double cosineOf(const Quat& a, const Quat& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

/// About the angle between them, in radians.
double angleBetween(const Quat& a, const Quat& b) { return std::sqrt(8 * std::max(1 - std::abs(cosineOf(a, b)), 0.0)); }

class Sampler {
public:
    explicit Sampler(const Motion& motion) : motion_(motion) {}

    std::vector<MotionKey> keys() {
        std::vector<MotionKey> given = mapped(motion_.times, [&](double time) { return keyAt(time); });
        if (motion_.kind != Motion::Kind::Curved) return given;
        for (std::size_t i = 1; i < given.size(); ++i) {
            measure(given.front(), given[i]);
            for (const double share : probes)
                measure(given.front(), keyAt(std::lerp(given[i - 1].time, given[i].time, share)));
        }
        keys_ = {given.front()};
        for (const MotionKey& key : std::span(given).subspan(1)) reach(key, mostHalvings);
        return std::move(keys_);
    }

private:
    /// No simple fractions, at which whole turns would look like standing still.
    static constexpr std::array probes{0.2361, 0.4142, 0.7321};
    static constexpr int mostHalvings = 10;
    static constexpr double tolerance = 1e-4;

    MotionKey keyAt(double time) const {
        MotionKey key{time, motion_.at(time)};
        key.value.pose.rotation = normalized(key.value.pose.rotation);
        return key;
    }

    void measure(const MotionKey& first, const MotionKey& key) {
        const Pose& pose = key.value.pose;
        travel_ = std::max(
            {travel_, lengthOf(pose.translation - first.value.pose.translation), 1e-3 * lengthOf(pose.translation)});
        size_ = std::max(size_, lengthOf(pose.scale));
    }

    bool strays(const MotionKey& from, const MotionKey& to, double share) const {
        const Motion::Value real = keyAt(std::lerp(from.time, to.time, share)).value;
        for (std::size_t i = 0; i < real.weights.size(); ++i) {
            if (std::abs(std::lerp(from.value.weights[i], to.value.weights[i], share) - real.weights[i]) > tolerance)
                return true;
        }
        const Pose& a = from.value.pose;
        const Pose& b = to.value.pose;
        // Blender blends quaternions linearly, which is only right for small turns.
        return angleBetween(a.rotation, b.rotation) > 0.3 ||
               angleBetween(slerp(a.rotation, b.rotation, share), real.pose.rotation) > tolerance ||
               lengthOf(lerp(a.translation, b.translation, share) - real.pose.translation) > tolerance * travel_ ||
               lengthOf(lerp(a.scale, b.scale, share) - real.pose.scale) > tolerance * size_;
    }

    void reach(const MotionKey& to, int halvings) {
        const double start = keys_.back().time;
        if (halvings == 0 || start >= justBefore(to.time) ||
            std::ranges::none_of(probes, [&](double share) { return strays(keys_.back(), to, share); }))
            return keys_.push_back(to);
        reach(keyAt(std::midpoint(start, to.time)), halvings - 1);
        reach(to, halvings - 1);
    }

    const Motion& motion_;
    double travel_ = 0;
    double size_ = 0;
    std::vector<MotionKey> keys_;
};

std::vector<double> numbersOf(const Motion::Value& value, Track::Property property) {
    const auto& [translation, rotation, scale] = value.pose;
    switch (property) {
        case Track::Property::Translation: return {translation.x, translation.y, translation.z};
        case Track::Property::Rotation: return {rotation.x, rotation.y, rotation.z, rotation.w};
        case Track::Property::Scale: return {scale.x, scale.y, scale.z};
        case Track::Property::MorphWeights: break;
    }
    return value.weights;
}

void addKey(Track& track, double time, std::vector<double> numbers) {
    const auto isSmall = [](double number) { return std::abs(number) < 1e37; };
    if (!isSmall(time) || !std::ranges::all_of(numbers, isSmall)) return;
    if (!track.times.empty()) {
        if (static_cast<float>(time) <= track.times.back()) return;
        // q and -q are one rotation, and not every viewer takes the short way between them.
        if (track.property == Track::Property::Rotation &&
            std::inner_product(numbers.begin(), numbers.end(), track.values.end() - 4, 0.0) < 0)
            std::ranges::transform(numbers, numbers.begin(), [](double each) { return 0 - each; });
    }
    track.times.push_back(static_cast<float>(time));
    for (const double number : numbers) track.values.push_back(static_cast<float>(number));
}

}  // namespace

// Far enough for floats to tell the two apart.
double justBefore(double time) { return time - std::max(1e-4, time * 0x1p-21); }

std::vector<Track> tracksOf(Motion motion, std::size_t node, std::span<const Track::Property> properties) {
    std::erase_if(motion.times, [](double time) { return !(time >= 0); });
    if (motion.times.empty()) return {};
    std::ranges::sort(motion.times);
    const std::vector<MotionKey> keys = Sampler(motion).keys();
    std::vector<Track> tracks;
    for (const Track::Property property : properties) {
        Track track{node, property, motion.kind == Motion::Kind::Stepped};
        for (const MotionKey& key : keys)
            addKey(track, key.time * motion.secondsPerUnit, numbersOf(key.value, property));
        if (!track.values.empty()) tracks.push_back(std::move(track));
    }
    return tracks;
}

}  // namespace osgserial::exchange
