#include "particles/domains.h"

#include <osgserial/math/box_probes.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::gl {
namespace {

using DomainType = particle::Domain::Type;

Vec3d normalOfDomain(const particle::Domain& domain) { return {domain.plane.a, domain.plane.b, domain.plane.c}; }

double heightOverDomain(const particle::Domain& domain, const Vec3d& point) {
    return dot(normalOfDomain(domain), point) + domain.plane.d;
}

/// `point` lies in the domain's plane.
bool isWithinOutline(const particle::Domain& domain, const Vec3d& point) {
    const Vec3d offset = point - inDoubles(domain.vertex1);
    const double u = dot(offset, inDoubles(domain.basis1)), v = dot(offset, inDoubles(domain.basis2));
    switch (domain.type) {
        case DomainType::Plane: return true;
        case DomainType::Triangle: return u >= 0 && v >= 0 && u + v <= 1;
        case DomainType::Rectangle: return u >= 0 && v >= 0 && u <= 1 && v <= 1;
        case DomainType::Disk: return lengthOf(offset) <= domain.radius1 && lengthOf(offset) >= domain.radius2;
        default: return false;
    }
}

}  // namespace

bool domainHolds(const particle::Domain& domain, const Vec3d& point) {
    constexpr double thickness = 1e-6;
    const Vec3d first = inDoubles(domain.vertex1), second = inDoubles(domain.vertex2);
    switch (domain.type) {
        case DomainType::Point: return lengthOf(point - first) <= thickness;
        case DomainType::Line:
            return lengthOf(point - first) + lengthOf(point - second) <= lengthOf(second - first) + thickness;
        case DomainType::Plane: return heightOverDomain(domain, point) >= 0;
        case DomainType::Sphere: return lengthOf(point - first) <= domain.radius1;
        case DomainType::Box: return meets(BoundingBoxd{first, second}, BoundingBoxd{point, point});
        default: return std::abs(heightOverDomain(domain, point)) <= thickness && isWithinOutline(domain, point);
    }
}

std::optional<Vec3d> normalOfImpact(const particle::Domain& domain, const Vec3d& from, const Vec3d& move) {
    if (domain.type == DomainType::Sphere) {
        if (domainHolds(domain, from) == domainHolds(domain, from + move)) return std::nullopt;
        return normalized(from - inDoubles(domain.vertex1));
    }
    const double before = heightOverDomain(domain, from), after = heightOverDomain(domain, from + move);
    if (!(before * after < 0) || !isWithinOutline(domain, from + move * (before / (before - after))))
        return std::nullopt;
    return normalized(normalOfDomain(domain));
}

}  // namespace osgserial::gl
