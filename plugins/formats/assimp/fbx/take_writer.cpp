#include <algorithm>

#include "export_model.h"
#include "fbx/node_transform.h"
#include "fbx/output.h"

namespace osgserial::assimp::fbx {
namespace {

struct NamedCurve {
    const char* component;
    std::vector<double> values;
};

/// Returns the curve node.
Id addCurves(const char* name, const std::vector<double>& times, const std::vector<NamedCurve>& curves, Id layer,
             Output& output) {
    constexpr std::int32_t linear = 0x104;
    Record& holder = output.add("AnimationCurveNode", "AnimCurveNode", name);
    for (const NamedCurve& curve : curves)
        setProperty(holder, curve.component, "Number", "", "A", {curve.values.front()});
    const Id id = output.lastId();
    output.connect(id, layer);
    for (const auto& [component, values] : curves) {
        output.add("AnimationCurve", "AnimCurve", "").children = {
            {"Default", {values.front()}},
            {"KeyVer", {4008}},
            {"KeyTime", {exchange::mapped(times, ticksOf)}},
            {"KeyValueFloat", {exchange::mapped(values, [](double value) { return static_cast<float>(value); })}},
            {"KeyAttrFlags", {std::vector{linear}}},
            {"KeyAttrDataFloat", {std::vector<float>(4)}},
            {"KeyAttrRefCount", {std::vector{static_cast<std::int32_t>(times.size())}}}};
        output.connect(output.lastId(), id, component);
    }
    return id;
}

void addMotion(const Motion& motion, const AnimatedObjects& target, Id layer, Output& output) {
    Vec3d angles;
    const auto keys = exchange::mapped(motion.poses, [&](const exchange::Pose& pose) {
        angles = eulerAnglesOf(pose.rotation, angles);
        return LocalValues{pose.translation, angles, pose.scale};
    });
    constexpr std::array names{"T", "R", "S"};
    for (std::size_t i = 0; i < names.size() && !keys.empty(); ++i) {
        const auto along = [&](double Vec3d::*axis) {
            return exchange::mapped(keys, [&](const LocalValues& key) { return key[i].*axis; });
        };
        output.connect(
            addCurves(names[i], motion.times,
                      {{"d|X", along(&Vec3d::x)}, {"d|Y", along(&Vec3d::y)}, {"d|Z", along(&Vec3d::z)}}, layer, output),
            target.node, localProperties[i]);
    }
    for (const std::vector<Id>& channels : target.channels) {
        for (std::size_t i = 0; i < std::min(channels.size(), motion.weights.size()); ++i) {
            const auto percents = exchange::mapped(motion.weights[i], [](double weight) { return 100 * weight; });
            output.connect(
                addCurves("DeformPercent", motion.morphTimes, {{"d|DeformPercent", percents}}, layer, output),
                channels[i], "DeformPercent");
        }
    }
}

}  // namespace

double addTakes(const exchange::Model& model, const std::vector<AnimatedObjects>& targets, Output& output) {
    std::set<std::string> names;
    double longest = 0;
    for (const exchange::Clip& clip : model.clips) {
        const std::string name = exchange::takeFreeName(clip.name.empty() ? "animation" : clip.name, names);
        Record& stack = output.add("AnimationStack", "AnimStack", name);
        for (const char* property : {"LocalStop", "ReferenceStop"})
            setProperty(stack, property, "KTime", "Time", "", {ticksOf(durationOf(clip))});
        const Id stackId = output.lastId();
        const Id layer = idOf(output.add("AnimationLayer", "AnimLayer", name));
        output.connect(layer, stackId);
        for (const Motion& motion : motionsOf(model, clip)) addMotion(motion, targets[motion.node], layer, output);
        longest = std::max(longest, durationOf(clip));
    }
    return longest;
}

}  // namespace osgserial::assimp::fbx
