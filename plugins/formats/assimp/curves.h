#pragma once

// FBX and COLLADA animate single numbers, such as one angle. A model has tracks of whole poses.

#include <exchange/model.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/losses.h>

#include <functional>

namespace osgserial::assimp {

struct Curve {
    enum class Interpolation { Linear, Step, StepToNext, Bezier };

    struct Key {
        double time = 0;
        double value = 0;
        Interpolation interpolation = Interpolation::Linear;  ///< From here to the next key.
        Vec2d in = {};                                        ///< Bézier control points, as offsets of time and value.
        Vec2d out = {};
    };

    std::vector<Key> keys;  ///< At least one.

    /// Throws Error if the key is not finite, or earlier than the last.
    void add(const Key& key);
    double at(double time) const;
    bool varies() const;
};

using Curves = std::vector<const Curve*>;

/// How long before a step the old value is repeated, where only linear keys can be had.
double holdBefore(double time);

/// Samples curves into clips. It adds keys wherever a straight line between those of the file would stray.
class ClipSampler {
public:
    ClipSampler(exchange::Model& model, const Limits& limits, Losses& losses);

    /// The clip runs from `start` to `end` in the curves' time, or if that is no span, as long as they do.
    void startClip(std::string name, double start, double end);
    /// `keepsKeys` is for curves of whole matrices, which mean nothing between their keys.
    void addMotion(std::size_t node, const Curves& curves, const std::function<Matrix(double)>& matrixAt,
                   bool keepsKeys = false);
    void addMorphing(std::size_t node, const Curves& curves,
                     const std::function<std::vector<float>(double)>& weightsAt);

private:
    /// Whether the value at a share of the way between two times is off the straight line.
    using Strays = std::function<bool(double from, double to, double share)>;

    std::vector<double> keyTimesOf(const Curves& curves) const;
    std::vector<double> refined(const std::vector<double>& times, const Strays& strays);
    void addTrack(exchange::Track track, const std::vector<double>& times);

    exchange::Model& model_;
    Losses& losses_;
    std::uint64_t keysLeft_;
    std::optional<std::string> nextName_;  ///< A clip is added with its first track.
    double start_ = 0;
    std::optional<double> end_;
};

}  // namespace osgserial::assimp
