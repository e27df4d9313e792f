#pragma once

// Any motion as the keys of tracks, which can only step or go straight.

#include <functional>
#include <span>

#include <exchange/model.h>

namespace osgserial::exchange {

struct Motion {
    /// What happens between two of its times.
    enum class Kind { Stepped, Straight, Curved };

    struct Value {
        Pose pose = {};
        std::vector<double> weights = {};
    };

    std::function<Value(double)> at;
    std::vector<double> times;  ///< In any order. A jump needs its time, and justBefore() that.
    Kind kind = Kind::Straight;
    double secondsPerUnit = 1;
};

double justBefore(double time);

constexpr std::array poseProperties{Track::Property::Translation, Track::Property::Rotation, Track::Property::Scale};

/// A curved motion gets keys until its tracks stray by no more than about 1/10,000 of its size. Keys that are not
/// finite are left out, and so is a track that then has none.
std::vector<Track> tracksOf(Motion motion, std::size_t node, std::span<const Track::Property> properties);

}  // namespace osgserial::exchange
