// Choosing the one operation between a system and the Earth, and refusing those that give a wrong place.

#include <osgserial/core/error.h>
#include <osgserial/core/text.h>
#include <osgserial/spatial/vectors.h>
#include <proj_experimental.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "crs.h"

namespace osgserial::proj {
namespace {

constexpr const char* earthCentred = "EPSG:4978";
constexpr double radiansPerDegree = std::numbers::pi / 180, kilometresPerDegree = 111.2;

/// Surveys often reach into the next zone, or use one zone for a whole country. Mistakes land further away.
constexpr double doubtfulKilometres = 200, impossibleKilometres = 800;
/// The datums of most countries are tied to WGS 84 within this, in metres.
constexpr double usualAccuracy = 4;

Vec3d converted(const Crs& crs, const Handle& operation, Towards direction, const Vec3d& point) {
    proj_errno_reset(operation.get());
    if (direction == Towards::Map)
        return crs.fromProj(proj_trans(operation.get(), PJ_INV, proj_coord(point.x, point.y, point.z, HUGE_VAL)));
    const auto [x, y, z] = proj_trans(operation.get(), PJ_FWD, crs.toProj(point)).xyz;
    return {x, y, z};
}

class Operation final : public CoordinateOperation {
public:
    Operation(const Crs& crs, Handle operation) : crs_(crs), operation_(std::move(operation)) {}

    void apply(Towards direction, std::span<Vec3d> points) const override {
        const Context context;
        for (Vec3d& point : points) point = converted(crs_, operation_, direction, point);
    }

private:
    const Crs& crs_;
    Handle operation_;
};

/// In degrees.
struct Area {
    double west = -180, south = -90, east = 180, north = 90;
};

std::optional<Area> statedAreaOf(const Context& context, const Handle& object) {
    Area area;
    const int hasArea =
        proj_get_area_of_use(context, object.get(), &area.west, &area.south, &area.east, &area.north, nullptr);
    return hasArea != 0 && area.west >= -180 ? std::optional(area) : std::nullopt;
}

Area areaOfUse(const Context& context, const Crs& crs) {
    if (const std::optional<Area> area = statedAreaOf(context, crs.horizontal)) return *area;
    const PJ* const horizontal = crs.horizontal.get();
    // WKT seldom states an area, but a transverse Mercator projection serves only near its meridian.
    if (crs.description.kind != SystemKind::Projected) return {};
    const Handle conversion(proj_crs_get_coordoperation(context, horizontal));
    const Handle primeMeridian(proj_get_prime_meridian(context, horizontal));
    const char* method = nullptr;
    proj_coordoperation_get_method_info(context, conversion.get(), &method, nullptr, nullptr);
    const int index = proj_coordoperation_get_param_index(context, conversion.get(), "Longitude of natural origin");
    if (!textOf(method).starts_with("Transverse Mercator") || index < 0) return {};
    double longitude = 0, unit = 0, prime = 0, primeUnit = 0;
    proj_coordoperation_get_param(context, conversion.get(), index, nullptr, nullptr, nullptr, &longitude, nullptr,
                                  &unit, nullptr, nullptr, nullptr, nullptr);
    proj_prime_meridian_get_parameters(context, primeMeridian.get(), &prime, &primeUnit, nullptr);
    const double meridian = (longitude * unit + prime * primeUnit) / radiansPerDegree;
    return {meridian - 3, -90, meridian + 3, 90};
}

/// Infinite for a point that has no place.
double kilometresOutside(const Area& area, const Vec3d& earthPoint) {
    if (!isFinite(earthPoint)) return HUGE_VAL;
    const Geodetic place = geodeticOf(earthPoint);
    const double halfWidth = (area.east - area.west + (area.east < area.west ? 360 : 0)) / 2;
    const double across = std::abs(std::remainder(place.longitude - area.west - halfWidth, 360)) - halfWidth;
    const double along = std::max({area.south - place.latitude, place.latitude - area.north, 0.0});
    const double degrees = std::hypot(std::max(across, 0.0) * std::cos(place.latitude * radiansPerDegree), along);
    return std::hypot(degrees * kilometresPerDegree, place.height / 1000);
}

std::string nameOf(const Handle& object) { return textOf(proj_get_name(object.get())); }

Handle datumOf(const Context& context, const Crs& crs) {
    const Handle geodetic(proj_crs_get_geodetic_crs(context, crs.horizontal.get()));
    return Handle(proj_crs_get_datum_forced(context, geodetic.get()));
}

/// EPSG has no transformation from CGCS2000, and PROJ searches for 0.2 s before it keeps latitude and longitude as they
/// are. To a datum with no name it does the same at once.
Handle targetCrsOf(const Context& context, const Crs& crs) {
    if (crs.statesDatumShift || nameOf(datumOf(context, crs)) != "China 2000")
        return Handle(proj_create(context, earthCentred));
    return Handle(proj_create_geocentric_crs(context, "unknown", "unknown", "WGS 84", 6378137, 298.257223563, nullptr,
                                             0, nullptr, 0, nullptr, 0));
}

/// Throws Error if the system cannot hold the point, and gives a warning if it hardly can.
std::optional<std::string> checkAreaOfUse(const Context& context, const Crs& crs, const Vec3d& mapPoint,
                                          const Vec3d& earthPoint) {
    const Area area = areaOfUse(context, crs);
    // A scene that was never given an origin lies at the map's zero, which in UTM is only 170 km outside the zone.
    const bool isAtZero = crs.description.kind == SystemKind::Projected && std::hypot(mapPoint.x, mapPoint.y) < 10000;
    const double allowed = isAtZero ? doubtfulKilometres / 4 : doubtfulKilometres;
    if (kilometresOutside(area, earthPoint) < allowed) return std::nullopt;

    // Once more without heights or a datum shift, since a missing grid may be the cause.
    const Handle centred(proj_create_geocentric_crs_from_datum(context, "", datumOf(context, crs).get(), "metre", 1));
    const Handle projection(
        proj_create_crs_to_crs_from_pj(context, crs.horizontal.get(), centred.get(), nullptr, nullptr));
    const auto distanceOf = [&](const Vec3d& point) {
        return projection ? kilometresOutside(area, converted(crs, projection, Towards::Earth, point)) : 0;
    };
    const double distance = distanceOf(mapPoint);
    if (distance < allowed) return std::nullopt;

    if (crs.description.kind == SystemKind::Geocentric) {
        throw Error(ErrorCode::Malformed,
                    "the middle of the scene lies " + numberText(std::round(distance)) +
                        " km from the ground; correct --srs or --origin, or take a part if it spans the globe");
    }
    const auto rounded = [](double number) { return numberText(std::round(number * 1000) / 1000); };
    std::string message = "the place " + rounded(mapPoint.x) + "," + rounded(mapPoint.y) + " lies " +
                          (distance < 20000 ? numberText(std::round(distance)) + " km" : "far") +
                          " outside the area of " + inQuotes(crs.description.name);
    if (isAtZero)
        throw Error(ErrorCode::Malformed,
                    message + "; give the easting and northing of the scene's zero with --origin");
    if (distanceOf({mapPoint.y, mapPoint.x, mapPoint.z}) < doubtfulKilometres) {
        message += crs.description.kind == SystemKind::Geographic ? "; the longitude must come first"
                                                                  : "; the easting must come first";
        throw Error(ErrorCode::Malformed, message + ", so swap the two with --origin");
    }
    message += "; check the zone, and any zone number before the easting, and correct them with --srs or --origin";
    if (distance < impossibleKilometres) return message;
    throw Error(ErrorCode::Malformed, message);
}

std::vector<std::string> missingGridsOf(const Context& context, const Handle& operation) {
    std::vector<std::string> missing;
    for (int i = 0; i < proj_coordoperation_get_grid_used_count(context, operation.get()); ++i) {
        const char *name = nullptr, *path = nullptr;
        proj_coordoperation_get_grid_used(context, operation.get(), i, &name, &path, nullptr, nullptr, nullptr, nullptr,
                                          nullptr);
        if (textOf(path).empty() && !textOf(name).ends_with("null")) missing.emplace_back(name);
    }
    return missing;
}

/// PROJ calls it a ballpark transformation when it knows none, and leaves the numbers as they are.
bool skipsGeoid(const Context& context, const Crs& crs, const Handle& operation) {
    return crs.vertical && (contains(nameOf(operation), "ballpark vertical") ||
                            proj_coordoperation_get_grid_used_count(context, operation.get()) == 0);
}

/// A datum on the ellipsoid of GPS, such as CGCS2000, is within a metre or two of WGS 84 as it is. Older ones are tens
/// or hundreds of metres from it. Cities enlarge that ellipsoid to their own height, and keep its flattening.
bool lacksDatumShift(const Context& context, const Crs& crs, const Handle& operation, const Vec3d& earthPoint) {
    const Handle ellipsoid(proj_get_ellipsoid(context, crs.horizontal.get()));
    double radius = 0, inverseFlattening = 0;
    proj_ellipsoid_get_parameters(context, ellipsoid.get(), &radius, nullptr, nullptr, &inverseFlattening);
    if (crs.statesDatumShift || std::abs(radius - 6378137) < 1.5 || std::abs(inverseFlattening - 298.257223) < 1e-5)
        return false;
    // Where it has no shift for the place, PROJ may take that of another region.
    const std::optional<Area> area = statedAreaOf(context, operation);
    if (area && isFinite(earthPoint) && kilometresOutside(*area, earthPoint) > doubtfulKilometres) return true;
    return contains(nameOf(operation), "Ballpark geo") ||
           proj_coordoperation_get_accuracy(context, operation.get()) == 0;
}

/// The fewest grids that would have to be installed for a true operation. Empty if none would help.
std::vector<std::string> gridsToInstall(const Context& context, const Crs& crs, const Vec3d& earthPoint) {
    const std::unique_ptr<PJ_OPERATION_FACTORY_CONTEXT, void (*)(PJ_OPERATION_FACTORY_CONTEXT*)> search(
        proj_create_operation_factory_context(context, nullptr), proj_operation_factory_context_destroy);
    proj_operation_factory_context_set_grid_availability_use(context, search.get(), PROJ_GRID_AVAILABILITY_IGNORED);
    proj_operation_factory_context_set_spatial_criterion(context, search.get(),
                                                         PROJ_SPATIAL_CRITERION_PARTIAL_INTERSECTION);
    if (isFinite(earthPoint)) {
        const auto [latitude, longitude, height] = geodeticOf(earthPoint);
        proj_operation_factory_context_set_area_of_interest(context, search.get(), longitude - 1e-6, latitude - 1e-6,
                                                            longitude + 1e-6, latitude + 1e-6);
    }
    const Handle earth(proj_create(context, earthCentred));
    const std::unique_ptr<PJ_OBJ_LIST, void (*)(PJ_OBJ_LIST*)> found(
        proj_create_operations(context, crs.whole.get(), earth.get(), search.get()), proj_list_destroy);
    std::vector<std::string> fewest;
    for (int i = 0; found && i < proj_list_get_count(found.get()); ++i) {
        const Handle operation(proj_list_get(context, found.get(), i));
        if (skipsGeoid(context, crs, operation) || lacksDatumShift(context, crs, operation, earthPoint)) continue;
        std::vector<std::string> missing = missingGridsOf(context, operation);
        if (!missing.empty() && (fewest.empty() || missing.size() < fewest.size())) fewest = std::move(missing);
    }
    return fewest;
}

[[noreturn]] void refuseOperation(const Context& context, const Crs& crs, const Vec3d& earthPoint, bool lacksShift) {
    const std::vector<std::string> grids = gridsToInstall(context, crs, earthPoint);
    std::string message = inQuotes(crs.description.name);
    if (!grids.empty()) {
        message += " needs the grid " + join(grids, " and ") + ", which is not installed; put it in " +
                   dataFolders().front().string() + ", or ";
    } else if (lacksShift) {
        message +=
            " has a datum for which PROJ knows no shift to WGS 84 here, and would lie tens of metres off or more; ";
    } else if (crs.vertical) {
        message += " has heights for which PROJ has no geoid grid here; ";
    } else {
        throw Error(ErrorCode::Unsupported, "PROJ cannot put " + message + " on the Earth; give another with --srs");
    }
    message += lacksShift || !crs.vertical
                   ? "give your surveyor's shift with --srs \"" + projStringOf(context, crs.horizontal) +
                         " +towgs84=X,Y,Z\" (0,0,0 does without)"
                   : "give the geoid's height above the ellipsoid as --height-offset";
    throw Error(ErrorCode::Unsupported, message);
}

/// The steps that are no mere conversions, as `OSGB36 to WGS 84 (6)`.
std::string shiftsIn(const Context& context, const Handle& operation) {
    std::vector<std::string> names;
    const bool hasSteps = proj_get_type(operation.get()) == PJ_TYPE_CONCATENATED_OPERATION;
    for (int i = 0; i < (hasSteps ? proj_concatoperation_get_step_count(context, operation.get()) : 1); ++i) {
        const Handle step(hasSteps ? proj_concatoperation_get_step(context, operation.get(), i)
                                   : proj_clone(context, operation.get()));
        const std::string name = nameOf(step);
        if (proj_get_type(step.get()) != PJ_TYPE_CONVERSION && !name.starts_with("axis order") &&
            !name.starts_with("Ballpark") && !name.starts_with("Null"))
            names.push_back(name);
    }
    return join(names, " + ");
}

}  // namespace

std::unique_ptr<CoordinateOperation> Crs::operationFor(Towards direction, const Vec3d& point) const {
    const Context context;
    if (!candidates_) {
        const Handle earth = targetCrsOf(context, *this);
        candidates_.reset(proj_create_crs_to_crs_from_pj(context, whole.get(), earth.get(), nullptr, nullptr));
    }
    const bool isOnMap = direction == Towards::Earth;
    const Vec3d result = candidates_ ? converted(*this, candidates_, direction, point) : Vec3d{HUGE_VAL, 0, 0};
    const Vec3d &mapPoint = isOnMap ? point : result, &earthPoint = isOnMap ? result : point;
    const auto doubt = isFinite(mapPoint) ? checkAreaOfUse(context, *this, mapPoint, earthPoint) : std::nullopt;

    Handle chosen(isFinite(result) ? proj_trans_get_last_used_operation(candidates_.get()) : nullptr);
    const bool lacksShift = chosen && lacksDatumShift(context, *this, chosen, earthPoint);
    if (!chosen || lacksShift || skipsGeoid(context, *this, chosen) || !missingGridsOf(context, chosen).empty())
        refuseOperation(context, *this, earthPoint, lacksShift);

    std::string shift = shiftsIn(context, chosen);
    const double accuracy = proj_coordoperation_get_accuracy(context, chosen.get());
    if (!shift.empty() && accuracy > 0) shift += ", good to " + numberText(std::round(accuracy * 100) / 100) + " m";
    auto operation = std::make_unique<Operation>(*this, std::move(chosen));
    operation->datumShift = shift;
    if (doubt) operation->warnings.push_back(*doubt);
    if (accuracy > usualAccuracy)
        operation->warnings.push_back("the datum shift is " + shift + "; give a better one as +towgs84 in --srs");
    return operation;
}

}  // namespace osgserial::proj
