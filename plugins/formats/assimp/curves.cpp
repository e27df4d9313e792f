#include "curves.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace osgserial::assimp {
namespace {

constexpr double curveTolerance = 1e-3;

double bezier(double a, double b, double c, double d, double share) {
    const double rest = 1 - share;
    return rest * rest * (rest * a + 3 * share * b) + share * share * (3 * rest * c + share * d);
}

double bezierAt(const Curve::Key& from, const Curve::Key& to, double time) {
    double low = 0;
    double high = 1;
    for (int step = 0; step < 30; ++step) {
        const double middle = (low + high) / 2;
        (bezier(from.time, from.time + from.out.x, to.time + to.in.x, to.time, middle) < time ? low : high) = middle;
    }
    return bezier(from.value, from.value + from.out.y, to.value + to.in.y, to.value, low);
}

/// Whether the axes of two matrices differ by more than this share of their length.
bool axesDiffer(const Matrix& a, const Matrix& b, double share) {
    const auto left = axesOf(a);
    const auto right = axesOf(b);
    return std::max({lengthOf(left[0] - right[0]), lengthOf(left[1] - right[1]), lengthOf(left[2] - right[2])}) >
           share * largestScaleOf(a);
}

void appendFloats(std::vector<float>& values, std::initializer_list<double> numbers) {
    for (const double number : numbers) values.push_back(static_cast<float>(number));
}

}  // namespace

void Curve::add(const Key& key) {
    if (!std::isfinite(key.time) || !std::isfinite(key.value) || !isFinite(key.in) || !isFinite(key.out))
        throw Error(ErrorCode::Malformed, "an animation has a key that is not a finite number");
    if (!keys.empty() && key.time < keys.back().time)
        throw Error(ErrorCode::Malformed, "the keys of an animation are not in the order of their times");
    keys.push_back(key);
}

double Curve::at(double time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
    if (next == keys.begin()) return next->value;
    const Key& key = *(next - 1);
    if (next == keys.end() || time == key.time || key.interpolation == Interpolation::Step) return key.value;
    if (key.interpolation == Interpolation::StepToNext) return next->value;
    if (key.interpolation == Interpolation::Bezier) return bezierAt(key, *next, time);
    return std::lerp(key.value, next->value, (time - key.time) / (next->time - key.time));
}

bool Curve::varies() const {
    return std::ranges::any_of(keys, [&](const Key& key) { return key.value != keys.front().value; });
}

double holdBefore(double time) { return std::max(1e-4, 1e-6 * std::abs(time)); }

ClipSampler::ClipSampler(exchange::Model& model, const Limits& limits, Losses& losses)
    : model_(model), losses_(losses), keysLeft_(limits.maxInflatedBytes / 1024) {}

void ClipSampler::startClip(std::string name, double start, double end) {
    nextName_ = std::move(name);
    start_ = end > start ? start : 0;
    end_ = end > start ? std::optional(end) : std::nullopt;
}

std::vector<double> ClipSampler::keyTimesOf(const Curves& curves) const {
    std::vector<double> times{start_, end_.value_or(start_)};
    for (const Curve* curve : curves) {
        for (std::size_t i = 0; i < curve->keys.size(); ++i) {
            const Curve::Key& key = curve->keys[i];
            times.push_back(key.time);
            if (i + 1 == curve->keys.size() || curve->keys[i + 1].value == key.value) continue;
            const double next = curve->keys[i + 1].time;
            if (key.interpolation == Curve::Interpolation::Step) times.push_back(next - holdBefore(next));
            if (key.interpolation == Curve::Interpolation::StepToNext) times.push_back(key.time + holdBefore(next));
        }
    }
    std::erase_if(times, [&](double time) { return end_ && (time < start_ || time > *end_); });
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<double> ClipSampler::refined(const std::vector<double>& times, const Strays& strays) {
    constexpr double longestFrame = 1.0 / 20;  // Keys that lie closer were sampled already.
    std::vector<double> result{times.front()};
    for (std::size_t i = 1; i < times.size(); ++i) {
        const double span = times[i] - times[i - 1];
        const double shortest = span < longestFrame ? span : std::max(1.0 / 120, span / 4096);
        for (std::vector ends{times[i]}; !ends.empty();) {
            const double from = result.back();
            const double to = ends.back();
            // The middle alone would miss two full turns, and a curve that eases in and out.
            if (to - from > shortest && (strays(from, to, 0.5) || strays(from, to, 0.2137))) {
                ends.push_back((from + to) / 2);
                continue;
            }
            if (keysLeft_-- == 0)
                throw Error(ErrorCode::LimitExceeded, "the animations grow too large, which is the limit \"inflated\"");
            if (static_cast<float>(to - start_) > static_cast<float>(from - start_)) {
                result.push_back(to);
            } else {
                result.back() = to;
            }
            ends.pop_back();
        }
    }
    return result;
}

void ClipSampler::addTrack(exchange::Track track, const std::vector<double>& times) {
    track.times = exchange::mapped(times, [&](double time) { return static_cast<float>(time - start_); });
    const std::size_t width = track.width();
    if (times.size() > 2 && std::ranges::equal(std::span(track.values).subspan(width),
                                               std::span(track.values).first(track.values.size() - width))) {
        track.times = {track.times.front(), track.times.back()};
        track.values.resize(2 * width);
    }
    if (nextName_) model_.clips.push_back({*std::exchange(nextName_, {})});
    model_.clips.back().tracks.push_back(std::move(track));
}

void ClipSampler::addMotion(std::size_t node, const Curves& curves, const std::function<Matrix(double)>& matrixAt,
                            bool keepsKeys) {
    using exchange::Pose;
    using exchange::poseOf;
    using Property = exchange::Track::Property;
    const std::vector<double> times = refined(keyTimesOf(curves), [&](double from, double to, double share) {
        if (keepsKeys) return false;
        const Pose a = poseOf(matrixAt(from));
        const Pose b = poseOf(matrixAt(to));
        const Pose truth = poseOf(matrixAt(std::lerp(from, to, share)));
        const Pose line{lerp(a.translation, b.translation, share), slerp(a.rotation, b.rotation, share),
                        lerp(a.scale, b.scale, share)};
        return axesDiffer(matrixOf(truth), matrixOf(line), curveTolerance) ||
               lengthOf(truth.translation - line.translation) >
                   curveTolerance * lengthOf(b.translation - a.translation) + 1e-7 * lengthOf(a.translation) + 1e-9;
    });

    exchange::Track translations{node, Property::Translation};
    exchange::Track rotations{node, Property::Rotation};
    exchange::Track scales{node, Property::Scale};
    Quat last;
    bool shears = false;
    bool losesDigits = false;
    for (const double time : times) {
        const Matrix matrix = matrixAt(time);
        const auto [place, turn, scale] = poseOf(matrix);
        shears |= axesDiffer(matrix, matrixOf(Pose{place, turn, scale}), 10 * curveTolerance);
        losesDigits |= lengthOf(inDoubles(inFloats(place)) - place) > 0.01;
        const bool flips = turn.x * last.x + turn.y * last.y + turn.z * last.z + turn.w * last.w < 0;
        last = flips ? Quat{-turn.x, -turn.y, -turn.z, -turn.w} : turn;
        appendFloats(translations.values, {place.x, place.y, place.z});
        appendFloats(rotations.values, {last.x, last.y, last.z, last.w});
        appendFloats(scales.values, {scale.x, scale.y, scale.z});
    }
    exchange::ModelNode& moved = model_.nodes[node];
    moved.pose = poseOf(moved.matrix);
    losses_.add("the shear of animated nodes", shears, moved.name);
    losses_.add("the last digits of large coordinates", losesDigits, moved.name);
    for (exchange::Track* track : {&translations, &rotations, &scales}) addTrack(std::move(*track), times);
}

void ClipSampler::addMorphing(std::size_t node, const Curves& curves,
                              const std::function<std::vector<float>(double)>& weightsAt) {
    const std::vector<double> times = refined(keyTimesOf(curves), [&](double from, double to, double share) {
        const std::vector<float> a = weightsAt(from);
        const std::vector<float> b = weightsAt(to);
        const std::vector<float> truth = weightsAt(std::lerp(from, to, share));
        for (std::size_t i = 0; i < truth.size(); ++i) {
            if (std::abs(truth[i] - std::lerp(a[i], b[i], static_cast<float>(share))) > curveTolerance) return true;
        }
        return false;
    });
    exchange::Track track{node, exchange::Track::Property::MorphWeights};
    for (const double time : times) {
        for (const float weight : weightsAt(time)) track.values.push_back(weight);
    }
    addTrack(std::move(track), times);
}

}  // namespace osgserial::assimp
