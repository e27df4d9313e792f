#include "fbx/take.h"

#include <algorithm>
#include <bit>

namespace osgserial::assimp::fbx {
namespace {

/// The bits of KeyAttrFlags.
enum KeyFlag : std::uint32_t {
    Constant = 0x2,
    Cubic = 0x8,
    ConstantNext = 0x100,
    WeightedRight = 0x100'0000,
    WeightedNextLeft = 0x200'0000,
};

/// `data` has the slopes after this key and before the next, and then both their weights in the bits of one float.
void setInterpolation(Curve::Key& key, Curve::Key& next, std::uint32_t flags, std::span<const double> data) {
    using enum Curve::Interpolation;
    if ((flags & Constant) != 0) key.interpolation = (flags & ConstantNext) != 0 ? StepToNext : Step;
    if ((flags & Cubic) == 0 || !std::isfinite(data[0]) || !std::isfinite(data[1])) return;
    const auto weights = std::bit_cast<std::uint32_t>(static_cast<float>(data[2]));
    const double span = next.time - key.time;
    const double right = span * ((flags & WeightedRight) != 0 ? (weights & 0xFFFF) / 9999.0 : 1.0 / 3);
    const double left = span * ((flags & WeightedNextLeft) != 0 ? (weights >> 16) / 9999.0 : 1.0 / 3);
    key.interpolation = Bezier;
    key.out = {right, right * data[0]};
    next.in = {-left, -left * data[1]};
}

Curve curveFrom(const Record& record) {
    const std::vector<double> times = record.child("KeyTime").numbers();
    const std::vector<double> values = record.child("KeyValueFloat").numbers();
    if (times.size() != values.size())
        throw Error(ErrorCode::Malformed, "an animation curve does not have a value for each time");
    Curve curve;
    for (std::size_t i = 0; i < times.size(); ++i) curve.add({times[i] / ticksPerSecond, values[i]});

    // Each set of attributes holds for a run of keys.
    const std::vector<double> flags = record.child("KeyAttrFlags").numbers();
    const std::vector<double> data = record.child("KeyAttrDataFloat").numbers(true);
    const std::vector<double> runs = record.child("KeyAttrRefCount").numbers();
    std::size_t key = 0;
    for (std::size_t run = 0; run < std::min({flags.size(), data.size() / 4, runs.size()}); ++run) {
        const auto bits = static_cast<std::uint32_t>(std::llround(flags[run]));
        for (auto left = std::llround(runs[run]); left > 0 && key + 1 < times.size(); --left, ++key)
            setInterpolation(curve.keys[key], curve.keys[key + 1], bits, std::span(data).subspan(4 * run));
    }
    return curve;
}

bool isKept(const Objects::Link& target) {
    return target.object.name == "Model" ? std::ranges::count(localProperties, target.property) > 0
                                         : target.object.name == "Deformer" && target.property == "DeformPercent";
}

}  // namespace

Take::Take(const Objects& objects, const Record& stack, Losses& losses) {
    for (const Objects::Link& layer : objects.sourcesOf(idOf(stack), "AnimationLayer")) {
        if (objects.number(layer.object, "Mute") != 0) continue;
        const bool isBase = curves_.empty();
        for (const Objects::Link& curveNode : objects.sourcesOf(idOf(layer.object), "AnimationCurveNode")) {
            const auto links = objects.sourcesOf(idOf(curveNode.object), "AnimationCurve");
            if (!isBase && !links.empty()) {
                losses.add("animation layers beyond the first", 1, nameOf(layer.object));
                break;
            }
            std::array<Curve, 3> curves;
            for (const auto& [curve, component] : links)
                curves[component == "d|Y" ? 1 : component == "d|Z" ? 2 : 0] = curveFrom(curve);
            for (const Objects::Link& target : objects.targetsOf(idOf(curveNode.object))) {
                // The curve of a morph target leads to its mesh too.
                if (target.property.empty() || links.empty() || target.object.name == "Geometry") continue;
                if (isKept(target)) {
                    curves_[{idOf(target.object), target.property}] = curves;
                } else {
                    losses.add("animations of other properties", std::ranges::any_of(curves, &Curve::varies),
                               target.property);
                }
            }
        }
    }
}

Take::Components Take::curvesOf(Id object, std::string_view property) const {
    Components components{};
    const auto found = curves_.find({object, property});
    for (std::size_t i = 0; i < components.size() && found != curves_.end(); ++i) {
        if (!found->second[i].keys.empty()) components[i] = &found->second[i];
    }
    return components;
}

Vec3d valueAt(const Take::Components& curves, const Vec3d& rest, double time) {
    const auto at = [&](std::size_t i, double otherwise) {
        return curves[i] != nullptr ? curves[i]->at(time) : otherwise;
    };
    return {at(0, rest.x), at(1, rest.y), at(2, rest.z)};
}

}  // namespace osgserial::assimp::fbx
