#include "track_reader.h"

#include <algorithm>
#include <cmath>

namespace osgserial::gltf {
namespace {

/// One stretch of one number of a cubic spline, as a Bézier curve.
struct Stretch {
    double start = 0;
    double out = 0;
    double in = 0;
    double end = 0;

    double at(double done) const {
        const double left = 1 - done;
        return left * left * (left * start + 3 * done * out) + done * done * (3 * left * in + done * end);
    }

    /// The largest second derivative.
    double bend() const { return 6 * std::max(std::abs(start - 2 * out + in), std::abs(out - 2 * in + end)); }
};

class KeyReader {
public:
    KeyReader(const tinygltf::AnimationSampler& sampler, std::size_t width, BufferReader& buffers,
              exchange::Track& track)
        : sampler_(sampler),
          times_(buffers.elements(sampler.input, 1).numbers),
          numbers_(buffers.elements(sampler.output, 1).numbers),
          width_(width),
          buffers_(buffers),
          track_(track) {}

    void read() {
        const bool isSpline = sampler_.interpolation == "CUBICSPLINE";
        const std::size_t valuesPerKey = isSpline ? 3 : 1;  // A spline has the slopes before and after the value.
        if (numbers_.size() < times_.size() * valuesPerKey * width_)
            failOn("accessors", sampler_.output, "it has too few values for its times");
        track_.isStepped = sampler_.interpolation == "STEP";
        const double tolerance = isSpline ? 1e-4 * sizeOfSpline() : 0;
        for (std::size_t key = 0; key < times_.size(); ++key) {
            if (key > 0 && times_[key] < times_[key - 1]) failOn("accessors", sampler_.input, "its times go backwards");
            const double* value = &numbers_[(key * valuesPerKey + valuesPerKey / 2) * width_];
            addKey(times_[key], [&](std::size_t i) { return value[i]; });
            if (isSpline && key + 1 < times_.size()) addKeysAfter(key, tolerance);
        }
    }

private:
    bool isRotation() const { return track_.property == exchange::Track::Property::Rotation; }

    Stretch stretchAfter(std::size_t key, std::size_t i) const {
        const double* value = &numbers_[(3 * key + 1) * width_ + i];
        const double third = (times_[key + 1] - times_[key]) / 3;
        return {value[0], value[0] + third * value[width_], value[3 * width_] - third * value[2 * width_],
                value[3 * width_]};
    }

    double sizeOfSpline() const {
        double size = 0;
        for (std::size_t key = 0; key + 1 < times_.size(); ++key) {
            for (std::size_t i = 0; i < width_; ++i) {
                const auto [start, out, in, end] = stretchAfter(key, i);
                const double first = numbers_[width_ + i];
                for (const double each : {start, out, in, end})
                    size = std::max({size, std::abs(each - first), 1e-3 * std::abs(each)});
            }
        }
        return size;
    }

    void addKeysAfter(std::size_t key, double tolerance) {
        double needed = 1;
        for (std::size_t i = 0; i < width_ && tolerance > 0; ++i) {
            const Stretch stretch = stretchAfter(key, i);
            needed = std::max(needed, std::sqrt(stretch.bend() / (8 * tolerance)));
            // A straight piece of a rotation is played along an arc.
            if (isRotation()) needed = std::max(needed, 16 * std::abs(stretch.end - stretch.start));
        }
        const auto pieces = static_cast<int>(std::ceil(std::min(needed, 256.0)));
        for (int piece = 1; piece < pieces; ++piece) {
            const double done = static_cast<double>(piece) / pieces;
            const double time = std::lerp(times_[key], times_[key + 1], done);
            if (static_cast<float>(time) > track_.times.back())
                addKey(time, [&](std::size_t i) { return stretchAfter(key, i).at(done); });
        }
    }

    template <class NumberAt>
    void addKey(double time, const NumberAt& numberAt) {
        buffers_.allow(1 + width_, 2 * sizeof(float), "accessors", sampler_.output);
        // Exporters write a jump as two keys at one time.
        const float earliest = track_.times.empty() ? -HUGE_VALF : std::nextafter(track_.times.back(), HUGE_VALF);
        track_.times.push_back(std::max(static_cast<float>(time), earliest));
        const double length =
            isRotation() ? std::hypot(std::hypot(numberAt(0), numberAt(1)), numberAt(2), numberAt(3)) : 1;
        const double factor = length > 0 && std::abs(length - 1) > 1e-6 ? 1 / length : 1;
        for (std::size_t i = 0; i < width_; ++i) track_.values.push_back(static_cast<float>(numberAt(i) * factor));
    }

    const tinygltf::AnimationSampler& sampler_;
    const std::vector<double>& times_;
    const std::vector<double>& numbers_;
    std::size_t width_;
    BufferReader& buffers_;
    exchange::Track& track_;
};

}  // namespace

void readKeys(const tinygltf::AnimationSampler& sampler, std::size_t width, BufferReader& buffers,
              exchange::Track& track) {
    KeyReader(sampler, width, buffers, track).read();
}

}  // namespace osgserial::gltf
