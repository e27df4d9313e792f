// osgSim: light points, with their sectors and blink sequences.

#include <osgserial/core/registry.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/wrappers/layouts.h>

#include "osgSim/families.h"

namespace osgserial {
namespace {

using namespace sim;
using AnimationState = LightPointSystem::AnimationState;

constexpr auto animationStates = names<AnimationState>({
    {"ANIMATION_ON", AnimationState::On},
    {"ANIMATION_OFF", AnimationState::Off},
    {"ANIMATION_RANDOM", AnimationState::Random},
});

constexpr auto angleRange = [](auto& io, auto& range) { io.line(range.minimum, range.maximum, range.fade); };

constexpr auto coneSpread = [](auto& io, auto& spread) { io.line(spread.angle, spread.fade); };

constexpr auto pulseList = [](auto& io, auto& pulses) {
    io.list(pulses, [&](auto& pulse) { io.line(pulse.seconds, pulse.color); });
};

// Without an object, the line goes on after the flag.
void optionalObject(auto& io, const char* label, auto& object) {
    io.items(label);
    if (io.flag(object != nullptr)) layouts::inBlock(io, object);
}

constexpr auto lightPointList = [](auto& io, auto& points) {
    io.list(points, [&](auto& point) {
        io.items("LightPoint");
        io.block([&] {
            io.line("Position", point.position);
            io.line("Color", point.color);
            io.line("Attributes", point.on, number(point.blending), point.intensity, point.radius);
            optionalObject(io, "Sector", point.sector);
            optionalObject(io, "BlinkSequence", point.blinkSequence);
        });
    });
};

OSGSERIAL_WRAPPER(sectorWrapper, Sector, "osgSim::Sector", "osg::Object osgSim::Sector");

OSGSERIAL_WRAPPER(azimuthSectorWrapper, AzimuthSector, "osgSim::AzimSector",
    "osg::Object osgSim::Sector osgSim::AzimSector",
    OSGSERIAL_USER(AzimRange, azimuth, angleRange).always());

OSGSERIAL_WRAPPER(elevationSectorWrapper, ElevationSector, "osgSim::ElevationSector",
    "osg::Object osgSim::Sector osgSim::ElevationSector",
    OSGSERIAL_USER(ElevationRange, elevation, angleRange).always());

OSGSERIAL_WRAPPER(azimuthElevationSectorWrapper, AzimuthElevationSector, "osgSim::AzimElevationSector",
    "osg::Object osgSim::Sector osgSim::AzimElevationSector",
    OSGSERIAL_USER(AzimRange, azimuth, angleRange).always(),
    OSGSERIAL_USER(ElevationRange, elevation, angleRange).always());

OSGSERIAL_WRAPPER(coneSectorWrapper, ConeSector, "osgSim::ConeSector", "osg::Object osgSim::Sector osgSim::ConeSector",
    OSGSERIAL_VEC3F(Axis, axis),
    OSGSERIAL_USER(Angle, spread, coneSpread).always());

OSGSERIAL_WRAPPER(directionalSectorWrapper, DirectionalSector, "osgSim::DirectionalSector",
    "osg::Object osgSim::Sector osgSim::DirectionalSector",
    OSGSERIAL_VEC3F(Direction, direction),
    OSGSERIAL_FLOAT(LobeRollAngle, lobeRollAngle),
    OSGSERIAL_FLOAT(HorizLobeAngle, horizontalLobeAngle),
    OSGSERIAL_FLOAT(VertLobeAngle, verticalLobeAngle),
    OSGSERIAL_FLOAT(FadeAngle, fadeAngle).always());  // Narrowing a lobe changes it in OpenSceneGraph.

// Where text leaves the time out, OpenSceneGraph picks one at random.
OSGSERIAL_WRAPPER(sequenceGroupWrapper, SequenceGroup, "osgSim::SequenceGroup", "osg::Object osgSim::SequenceGroup",
    OSGSERIAL_DOUBLE(BaseTime, baseTime).always());

OSGSERIAL_WRAPPER(blinkSequenceWrapper, BlinkSequence, "osgSim::BlinkSequence", "osg::Object osgSim::BlinkSequence",
    OSGSERIAL_DOUBLE(PhaseShift, phaseShift),
    OSGSERIAL_USER(PulseData, pulses, pulseList),
    OSGSERIAL_OBJECT(SequenceGroup, sequenceGroup));

OSGSERIAL_WRAPPER(lightPointSystemWrapper, LightPointSystem, "osgSim::LightPointSystem",
    "osg::Object osgSim::LightPointSystem",
    OSGSERIAL_FLOAT(Intensity, intensity),
    OSGSERIAL_ENUM(AnimationState, animationState, animationStates));

OSGSERIAL_WRAPPER(lightPointNodeWrapper, LightPointNode, "osgSim::LightPointNode",
    "osg::Object osg::Node osgSim::LightPointNode",
    OSGSERIAL_USER(LightPointList, lightPoints, lightPointList),
    OSGSERIAL_FLOAT(MinPixelSize, minimumPixelSize),
    OSGSERIAL_FLOAT(MaxPixelSize, maximumPixelSize),
    OSGSERIAL_FLOAT(MaxVisibleDistance2, maximumVisibleDistanceSquared),
    OSGSERIAL_OBJECT(LightPointSystem, lightPointSystem),
    OSGSERIAL_BOOL(PointSprite, usesPointSprites));

}  // namespace

void addSimLightPointWrappers(Registry& registry) {
    registry.add({sectorWrapper, azimuthSectorWrapper, elevationSectorWrapper, azimuthElevationSectorWrapper,
                  coneSectorWrapper, directionalSectorWrapper, sequenceGroupWrapper, blinkSequenceWrapper,
                  lightPointSystemWrapper, lightPointNodeWrapper});
}

}  // namespace osgserial
