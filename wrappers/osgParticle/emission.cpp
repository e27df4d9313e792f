// Counters, placers and shooters.

#include <osgserial/core/registry.h>
#include <osgserial/scene/particle/emission.h>
#include <osgserial/wrappers/layouts.h>

#include "osgParticle/families.h"

namespace osgserial::particle {
namespace {

constexpr auto bothEnds = [](auto& io, auto& range) { io.line(range.from, range.to); };
constexpr auto onOneLine = [](auto& io, auto& vertices) { io.numbers(vertices, vertices.size()); };

OSGSERIAL_WRAPPER(counterWrapper, Counter, "osgParticle::Counter", "osg::Object osgParticle::Counter");

OSGSERIAL_WRAPPER(constantRateCounterWrapper, ConstantRateCounter, "osgParticle::ConstantRateCounter",
    "osg::Object osgParticle::Counter osgParticle::ConstantRateCounter",
    OSGSERIAL_INT(MinimumNumberOfParticlesToCreate, minimumPerFrame),
    OSGSERIAL_DOUBLE(NumberOfParticlesPerSecondToCreate, particlesPerSecond));

OSGSERIAL_WRAPPER(variableRateCounterWrapper, VariableRateCounter, "osgParticle::VariableRateCounter",
    "osg::Object osgParticle::Counter osgParticle::VariableRateCounter",
    OSGSERIAL_USER(RateRange, rateRange, bothEnds).always());

OSGSERIAL_WRAPPER(randomRateCounterWrapper, RandomRateCounter, "osgParticle::RandomRateCounter",
    "osg::Object osgParticle::Counter osgParticle::VariableRateCounter osgParticle::RandomRateCounter");

OSGSERIAL_WRAPPER(placerWrapper, Placer, "osgParticle::Placer", "osg::Object osgParticle::Placer");

OSGSERIAL_WRAPPER(centeredPlacerWrapper, CenteredPlacer, "osgParticle::CenteredPlacer",
    "osg::Object osgParticle::Placer osgParticle::CenteredPlacer",
    OSGSERIAL_VEC3F(Center, center));

OSGSERIAL_WRAPPER(pointPlacerWrapper, PointPlacer, "osgParticle::PointPlacer",
    "osg::Object osgParticle::Placer osgParticle::CenteredPlacer osgParticle::PointPlacer");

OSGSERIAL_WRAPPER(boxPlacerWrapper, BoxPlacer, "osgParticle::BoxPlacer",
    "osg::Object osgParticle::Placer osgParticle::CenteredPlacer osgParticle::BoxPlacer",
    OSGSERIAL_USER(XRange, xRange, bothEnds).always(),
    OSGSERIAL_USER(YRange, yRange, bothEnds).always(),
    OSGSERIAL_USER(ZRange, zRange, bothEnds).always());

OSGSERIAL_WRAPPER(sectorPlacerWrapper, SectorPlacer, "osgParticle::SectorPlacer",
    "osg::Object osgParticle::Placer osgParticle::CenteredPlacer osgParticle::SectorPlacer",
    OSGSERIAL_USER(RadiusRange, radiusRange, bothEnds).always(),
    OSGSERIAL_USER(PhiRange, phiRange, bothEnds).always());

OSGSERIAL_WRAPPER(segmentPlacerWrapper, SegmentPlacer, "osgParticle::SegmentPlacer",
    "osg::Object osgParticle::Placer osgParticle::SegmentPlacer",
    OSGSERIAL_VEC3F(VertexA, vertexA),
    OSGSERIAL_VEC3F(VertexB, vertexB));

OSGSERIAL_WRAPPER(multiSegmentPlacerWrapper, MultiSegmentPlacer, "osgParticle::MultiSegmentPlacer",
    "osg::Object osgParticle::Placer osgParticle::MultiSegmentPlacer",
    OSGSERIAL_USER(Vertices, vertices, onOneLine));

OSGSERIAL_WRAPPER(compositePlacerWrapper, CompositePlacer, "osgParticle::CompositePlacer",
    "osg::Object osgParticle::Placer osgParticle::CompositePlacer",
    OSGSERIAL_USER(Placers, placers, layouts::list));

OSGSERIAL_WRAPPER(shooterWrapper, Shooter, "osgParticle::Shooter", "osg::Object osgParticle::Shooter");

OSGSERIAL_WRAPPER(radialShooterWrapper, RadialShooter, "osgParticle::RadialShooter",
    "osg::Object osgParticle::Shooter osgParticle::RadialShooter",
    OSGSERIAL_USER(ThetaRange, thetaRange, bothEnds).always(),
    OSGSERIAL_USER(PhiRange, phiRange, bothEnds).always(),
    OSGSERIAL_USER(InitialSpeedRange, initialSpeedRange, bothEnds).always(),
    OSGSERIAL_USER(InitialRotationalSpeedRange, initialRotationalSpeedRange, bothEnds).always());

}  // namespace

void addEmissionWrappers(Registry& registry) {
    registry.add({counterWrapper, constantRateCounterWrapper, variableRateCounterWrapper, randomRateCounterWrapper,
                  placerWrapper, centeredPlacerWrapper, pointPlacerWrapper, boxPlacerWrapper, sectorPlacerWrapper,
                  segmentPlacerWrapper, multiSegmentPlacerWrapper, compositePlacerWrapper, shooterWrapper,
                  radialShooterWrapper});
}

}  // namespace osgserial::particle
