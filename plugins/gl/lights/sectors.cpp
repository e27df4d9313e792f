#include "lights/sectors.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::gl {
namespace {

/// 1 up to the angle `full`, and from there in step with the cosine down to 0.
double shareAtCosine(double cosine, double full, double fade) {
    const auto cosineOf = [](double angle) { return std::cos(std::min(angle, std::numbers::pi)); };
    const double inner = cosineOf(full), outer = cosineOf(full + fade);
    return cosine >= inner ? 1 : cosine <= outer ? 0 : (cosine - outer) / (inner - outer);
}

double shareByAzimuth(const sim::AngleRange& range, const Vec3d& direction) {
    const double offMiddle = std::atan2(direction.x, direction.y) - (range.minimum + range.maximum) / 2;
    return shareAtCosine(std::cos(offMiddle), std::abs(range.maximum - range.minimum) / 2, range.fade);
}

double shareByElevation(const sim::AngleRange& range, const Vec3d& direction) {
    constexpr double rightAngle = std::numbers::pi / 2;
    return std::min(shareAtCosine(direction.z, rightAngle - range.minimum, range.fade),
                    shareAtCosine(-direction.z, rightAngle + range.maximum, range.fade));
}

double shareInLobe(const sim::DirectionalSector& lobe, const Vec3d& direction) {
    const Vec3d ahead = normalized(inDoubles(lobe.direction));
    const double heading = std::atan2(ahead.x, ahead.y), roll = lobe.lobeRollAngle;
    const Vec3d level{std::cos(heading), -std::sin(heading), 0};
    const Vec3d side = level * std::cos(roll) - cross(level, ahead) * std::sin(roll);
    const auto shareAcross = [&](const Vec3d& axis, double width) {
        const double angle = std::atan2(dot(direction, axis), dot(direction, ahead));
        return shareAtCosine(std::cos(angle), width / 2, lobe.fadeAngle);
    };
    return shareAcross(side, lobe.horizontalLobeAngle) * shareAcross(cross(side, ahead), lobe.verticalLobeAngle);
}

}  // namespace

double shareSentTowards(const sim::Sector& sector, const Vec3d& direction) {
    if (const auto* fan = dynamic_cast<const sim::AzimuthSector*>(&sector))
        return shareByAzimuth(fan->azimuth, direction);
    if (const auto* band = dynamic_cast<const sim::ElevationSector*>(&sector))
        return shareByElevation(band->elevation, direction);
    if (const auto* both = dynamic_cast<const sim::AzimuthElevationSector*>(&sector))
        return std::min(shareByAzimuth(both->azimuth, direction), shareByElevation(both->elevation, direction));
    if (const auto* cone = dynamic_cast<const sim::ConeSector*>(&sector))
        return shareAtCosine(dot(direction, normalized(inDoubles(cone->axis))), cone->spread.angle, cone->spread.fade);
    const auto* lobe = dynamic_cast<const sim::DirectionalSector*>(&sector);
    return lobe != nullptr ? shareInLobe(*lobe, direction) : 1;
}

}  // namespace osgserial::gl
