// osgSim: the nodes, light points and records of simulation databases.

#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/sim/records.h>
#include <osgserial/scene/sim/sector.h>

#include "layouts.h"

namespace osgserial::ive {
namespace {

constexpr auto jointFields = [](Reader& in, sim::DofTransform& joint) {
    in(joint.putMatrix, joint.minimumRotation, joint.maximumRotation, joint.rotationIncrement, joint.rotation,
       joint.minimumTranslation, joint.maximumTranslation, joint.translationIncrement, joint.translation,
       joint.minimumScale, joint.maximumScale, joint.scaleIncrement, joint.scale,
       since(11, stored<std::uint8_t>(joint.rotationOrder)), joint.limitationFlags, joint.animationOn);
};

constexpr auto multiSwitchFields = [](Reader& in, sim::MultiSwitch& node) {
    in(node.newChildDefaultValue, node.activeSwitchSet);
    const std::uint32_t sets = in.takeCount(node.children.size());
    in.claim(sets * sizeof(std::vector<bool>));  // Without children they take no bytes.
    node.switchSets.resize(sets);
    for (std::vector<bool>& values : node.switchSets) in(flags(values, node.children.size()));
};

constexpr auto lightPointFields = [](Reader& in, sim::LightPointNode& node) {
    const auto lightPoint = [&](sim::LightPoint& light) {
        in.expectTag(0x100006, "a light point");
        in(light.on, light.position, light.color, light.intensity, light.radius, opt(light.sector),
           opt(light.blinkSequence), light.blending);
    };
    in(node.minimumPixelSize, node.maximumPixelSize, node.maximumVisibleDistanceSquared,
       since(24, node.usesPointSprites), list(node.lightPoints, lightPoint));
};

constexpr auto blinkFields = [](Reader& in, sim::BlinkSequence& blink) {
    double baseTime = 0;
    in(list(blink.pulses, [&](sim::BlinkSequence::Pulse& pulse) { in(pulse.seconds, pulse.color); }), blink.phaseShift,
       baseTime);
    if (baseTime == 0) return;
    blink.sequenceGroup = make<sim::SequenceGroup>();
    blink.sequenceGroup->baseTime = baseTime;
};

constexpr auto angleRangeFields = [](Reader& in, auto& sector) {
    const auto range = [&](sim::AngleRange& angles) { in(angles.minimum, angles.maximum, angles.fade); };
    if constexpr (requires { sector.elevation; }) range(sector.elevation);
    if constexpr (requires { sector.azimuth; }) range(sector.azimuth);
};

constexpr auto shapeAttributeFields = [](Reader& in, sim::ShapeAttributeList& row) {
    in(list(row.attributes, [&](sim::ShapeAttribute& column) {
        in(column.name);
        switch (in.get<std::int32_t>()) {
            case 1: return in(column.value.emplace<std::int32_t>());
            case 2: return in(column.value.emplace<double>());
            case 3: return in(opt(column.value.emplace<std::string>()));
            default: return;
        }
    }));
};

}  // namespace

Family simRecords() {
    using namespace sim;
    static constexpr Record records[] = {
        record<Impostor, LOD>(0x18, "osgSim::Impostor").with([](Reader& in, Impostor& node) { in(node.threshold); }),
        record<DofTransform, Transform>(0x22, "osgSim::DOFTransform").with(jointFields),
        record<BlinkSequence>(0x100001, "osgSim::BlinkSequence").with(blinkFields),
        record<AzimuthElevationSector, void>(0x100002, "osgSim::AzimElevationSector").with(angleRangeFields),
        record<ElevationSector, void>(0x100003, "osgSim::ElevationSector").with(angleRangeFields),
        record<AzimuthSector, void>(0x100004, "osgSim::AzimSector").with(angleRangeFields),
        record<ConeSector, void>(0x100005, "osgSim::ConeSector").with([](Reader& in, ConeSector& cone) {
            in(cone.axis, cone.spread.angle, cone.spread.fade);
        }),
        record<LightPointNode, Node>(0x100007, "osgSim::LightPointNode").with(lightPointFields),
        record<MultiSwitch, Group>(0x100008, "osgSim::MultiSwitch").with(multiSwitchFields),
        record<VisibilityGroup, Group>(0x100009, "osgSim::VisibilityGroup")
            .with([](Reader& in, VisibilityGroup& group) {
                in(group.visibilityVolume, group.volumeIntersectionMask, group.segmentLength);
            }),
        record<DirectionalSector, void>(0x10000A, "osgSim::DirectionalSector")
            .with([](Reader& in, DirectionalSector& lobe) {
                in(lobe.direction, lobe.horizontalLobeAngle, lobe.verticalLobeAngle, lobe.lobeRollAngle,
                   lobe.fadeAngle);
            }),
        record<ShapeAttributeList, void>(0x10000B, "osgSim::ShapeAttributeList").with(shapeAttributeFields),
    };
    return records;
}

}  // namespace osgserial::ive
