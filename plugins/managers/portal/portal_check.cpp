#include "portal_check.h"

#include <osgserial/core/error.h>
#include <osgserial/portal/zones.h>
#include <osgserial/spatial/vectors.h>

#include <set>

namespace osgserial::portal {
namespace {

bool hasExtent(const Figure& figure) {
    const auto isPositive = [](double size) { return size > 0 && std::isfinite(size); };
    if (const auto* quad = std::get_if<Quad>(&figure))
        return isPositive(lengthOf(cross((*quad)[2] - (*quad)[0], (*quad)[3] - (*quad)[1])));
    if (const auto* sphere = std::get_if<BoundingSphered>(&figure))
        return isFinite(sphere->center) && isPositive(sphere->radius);
    const auto& box = std::get<BoundingBoxd>(figure);
    const Vec3d size = box.maximum - box.minimum;
    return isPositive(size.x) && isPositive(size.y) && isPositive(size.z);
}

void checkFigure(const Node& node, const Figure& figure, CheckContext& context) {
    if (!hasExtent(figure)) context.addProblem("bad-figure", node, "its figure is empty or not finite");
}

}  // namespace

void PortalCheck::check(CheckContext& context) const {
    std::set<std::string_view> zones;
    for (const Zone* zone : context.index.all<Zone>()) {
        zones.insert(zone->name);
        if (!zone->enclosure) continue;
        if (std::holds_alternative<Quad>(*zone->enclosure)) {
            context.addProblem("bad-figure", *zone, "its enclosure is a quad, not a box or a sphere");
        } else {
            checkFigure(*zone, *zone->enclosure, context);
        }
    }
    for (const AntiPortal* hider : context.index.all<AntiPortal>()) checkFigure(*hider, hider->figure, context);

    const std::vector<const Portal*> portals = context.index.all<Portal>();
    std::set<std::string_view> portalNames;
    std::set<std::array<std::string_view, 4>> links;
    for (const Portal* each : portals) {
        portalNames.insert(each->name);
        links.insert({each->name, each->twin, each->zone, each->target});
    }
    for (const Portal* each : portals) {
        const auto isAmong = [&](const std::set<std::string_view>& known, const std::string& name,
                                 const std::string& role, std::string_view kind) {
            if (!name.empty() && known.contains(name)) return true;
            context.addProblem(kind, *each,
                               name.empty() ? "it has no " + role
                                            : "its " + role + " " + context.index.quoted(name) + " is not found");
            return false;
        };
        checkFigure(*each, each->figure, context);
        const bool hasZone = isAmong(zones, each->zone, "zone", "portal-without-zone");
        const bool hasTarget = isAmong(zones, each->target, "target", "portal-without-target");
        const bool hasTwin = isAmong(portalNames, each->twin, "twin", "portal-without-twin");
        if (hasZone && hasTarget && hasTwin && !links.contains({each->twin, each->name, each->target, each->zone})) {
            context.addProblem("portal-without-twin", *each,
                               "its twin " + context.index.quoted(each->twin) + " does not lead back to it");
        }
    }
}

}  // namespace osgserial::portal
