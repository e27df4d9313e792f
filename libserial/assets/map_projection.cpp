#include <osgserial/assets/map_projection.h>
#include <osgserial/assets/proj_module.h>
#include <osgserial/core/module.h>
#include <osgserial/core/text.h>
#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "interpolated_map.h"
#include "origin_text.h"

namespace osgserial {
namespace {

constexpr std::string_view enuPrefix = "enu:";

/// Letter case and white space say nothing about a reference system.
std::string compactSystem(const std::string& system) {
    std::string text = lowerCase(system);
    std::erase_if(text, [](char each) { return each == ' ' || each == '\t' || each == '\r' || each == '\n'; });
    return text;
}

bool isCalledLocal(std::string_view compact) {
    return compact.empty() || compact == "local" || compact.starts_with("local:") ||
           compact.starts_with("localcoordinate");
}

/// Null for the systems that need no PROJ.
std::shared_ptr<const ReferenceSystem> parsedByProj(const std::string& system) {
    const std::string compact = compactSystem(system);
    if (isCalledLocal(compact) || compact.starts_with(enuPrefix)) return nullptr;
    static const auto& module = loadModule<ProjModule>("proj", "map coordinates");
    return module.parse(system);
}

std::shared_ptr<const ReferenceSystem> parsedIfUnderstood(const std::string& system) try {
    return parsedByProj(system);
} catch (const Error& error) {
    if (error.code() != ErrorCode::Malformed) throw;
    return nullptr;
}

/// Where the plane of `ENU:latitude,longitude` touches. Some programs add a height.
Geodetic tangentPointOf(const std::string& system) {
    try {
        const std::string_view numbers = std::string_view(system).substr(system.find(':') + 1);
        const auto [latitude, longitude, height] = parseOrigin(numbers);
        if (!withoutLeadingSpace(numbers).empty() && std::abs(latitude) <= 90 && std::abs(longitude) <= 360)
            return {latitude, longitude, height};
    } catch (const Error&) {
        // Its message is about SRSOrigin.
    }
    throw Error(ErrorCode::Malformed, "the reference system " + inQuotes(system) +
                                          " must give latitude and then longitude in degrees, as ENU:22.5,113.4 "
                                          "does; give the right one with --srs");
}

[[noreturn]] void refuseWithoutPlace(const std::string& cause) {
    throw Error(ErrorCode::Unsupported, cause + "; give its place on the Earth with --srs and --origin");
}

}  // namespace

struct MapProjection::State {
    explicit State(Georeference given) : georeference(std::move(given)), system(parsedByProj(georeference.system)) {
        if (system) {
            description = system->description;
        } else if (compactSystem(georeference.system).starts_with(enuPrefix)) {
            tangent = tangentPointOf(georeference.system);
            const std::string degrees = eastNorthUpReference(tangent).system.substr(enuPrefix.size());
            description = {SystemKind::EastNorthUp, "east, north and up of " + degrees, "the ellipsoid"};
            setFrame(Matrix::translation(georeference.origin) * eastNorthUpAt(tangent));
        }
    }

    void setFrame(const Matrix& frame) {
        frameToEarth = frame;
        earthToFrame = inverseOf(frame).value_or(Matrix());
    }

    /// Chooses the operation, unless that is done. `first` is the point that is about to be converted.
    void prepare(Towards direction = Towards::Earth, const Vec3d& first = {}) {
        if (description.kind == SystemKind::Local) refuseWithoutPlace("its reference system is local");
        const std::lock_guard lock(mutex);
        if (!system || operation) return;
        if (refusal) throw Error(*refusal);
        const Vec3d& origin = georeference.origin;
        const bool isInDegrees = description.kind == SystemKind::Geographic;
        if (isInDegrees && origin.x == 0 && origin.y == 0) {
            throw Error(ErrorCode::Malformed, inQuotes(description.name) +
                                                  " is in degrees and the origin is 0,0; give the longitude, latitude "
                                                  "and height of the scene's zero with --origin");
        }
        if (!isInDegrees && std::hypot(origin.x, origin.y) < 10000) {
            operation = system->operationFor(direction, direction == Towards::Earth ? origin + first : first);
            return;
        }
        try {
            operation = system->operationFor(Towards::Earth, origin);
        } catch (const Error& error) {
            refusal = error;
            throw;
        }
        if (isInDegrees) setFrame(eastNorthUpAt(geodeticOf(exactly(Towards::Earth, origin))));
    }

    Vec3d exactly(Towards direction, Vec3d point) const {
        operation->apply(direction, {&point, 1});
        return point;
    }

    void convert(Towards direction, std::span<Vec3d> points) {
        const auto first = std::ranges::find_if(points, isFinite<Vec3d>);
        if (first == points.end() && description.kind != SystemKind::Local) return;
        prepare(direction, first == points.end() ? Vec3d() : *first);
        const bool isToEarth = direction == Towards::Earth;
        if (isToEarth && description.kind == SystemKind::EastNorthUp) requireOriginInPlane(*first);
        if (description.kind == SystemKind::EastNorthUp || description.kind == SystemKind::Geographic) {
            for (Vec3d& point : points) point = transformPoint(point, isToEarth ? frameToEarth : earthToFrame);
            return;
        }
        const auto finite = std::ranges::count_if(points, isFinite<Vec3d>);
        (isToEarth ? sceneToEarth : earthToScene).apply(points);
        if (std::ranges::count_if(points, isFinite<Vec3d>) < finite) refuseFarPoint();
    }

    /// Refuses an origin in map coordinates, or one that repeats the degrees. A far one is fine if the scene leads
    /// back.
    void requireOriginInPlane(const Vec3d& scenePoint) const {
        const auto isFar = [](const Vec3d& point) { return std::hypot(point.x, point.y) > 100'000; };
        const Vec3d& origin = georeference.origin;
        const auto repeats = [&](double x, double y) {
            return std::hypot(x, y) > 1 && std::hypot(origin.x - x, origin.y - y) < 0.01;
        };
        if ((isFar(origin) && isFar(origin + scenePoint)) || repeats(tangent.longitude, tangent.latitude) ||
            repeats(tangent.latitude, tangent.longitude)) {
            throw Error(ErrorCode::Malformed,
                        "the origin " + formatOrigin(origin) + " must be metres " + description.name +
                            ", but looks like map coordinates or degrees; correct it with --origin, "
                            "or the system with --srs");
        }
    }

    [[noreturn]] void refuseFarPoint() const {
        throw Error(ErrorCode::Unsupported, "a point lies outside what " + inQuotes(description.name) +
                                                " or its grids cover; check --srs and --origin");
    }

    const Georeference georeference;
    const std::shared_ptr<const ReferenceSystem> system;
    SystemDescription description;
    Geodetic tangent;  ///< Of an `ENU:` system.

    std::mutex mutex;  ///< For choosing the operation, and with it the frame.
    std::unique_ptr<CoordinateOperation> operation;
    std::optional<Error> refusal;
    Matrix frameToEarth, earthToFrame;  ///< For a scene in metres east, north and up.

    InterpolatedMap sceneToEarth{[this](std::span<Vec3d> points) {
        for (Vec3d& point : points) point += georeference.origin;
        operation->apply(Towards::Earth, points);
    }};
    InterpolatedMap earthToScene{[this](std::span<Vec3d> points) {
        operation->apply(Towards::Map, points);
        for (Vec3d& point : points) point -= georeference.origin;
    }};
};

MapProjection::MapProjection(Georeference georeference) : state_(std::make_shared<State>(std::move(georeference))) {}

const Georeference& MapProjection::georeference() const { return state_->georeference; }
SystemKind MapProjection::kind() const { return state_->description.kind; }
std::string MapProjection::name() const { return state_->description.name; }
std::string MapProjection::heightReference() const { return state_->description.heightReference; }

Vec3d MapProjection::metresPerUnit() const {
    return kind() == SystemKind::Geographic ? Vec3d{1, 1, 1} : state_->description.metresPerUnit;
}

MapProjection MapProjection::withoutGeoid() const {
    const std::string& horizontal = state_->description.horizontalPart;
    return horizontal.empty() ? *this : MapProjection({horizontal, georeference().origin});
}

Vec3d MapProjection::toMap(const Vec3d& scenePoint) const {
    if (kind() != SystemKind::Geographic) return scenePoint + georeference().origin;
    state_->prepare();
    return state_->exactly(Towards::Map, transformPoint(scenePoint, state_->frameToEarth));
}

Vec3d MapProjection::fromMap(const Vec3d& mapPoint) const {
    if (kind() != SystemKind::Geographic) return mapPoint - georeference().origin;
    state_->prepare();
    const Vec3d earthPoint = state_->exactly(Towards::Earth, mapPoint);
    if (!isFinite(earthPoint)) state_->refuseFarPoint();
    return transformPoint(earthPoint, state_->earthToFrame);
}

void MapProjection::toEarth(std::span<Vec3d> points) const { state_->convert(Towards::Earth, points); }
void MapProjection::fromEarth(std::span<Vec3d> points) const { state_->convert(Towards::Map, points); }

Geodetic MapProjection::toGeodetic(const Vec3d& scenePoint) const {
    Vec3d point = scenePoint;
    toEarth({&point, 1});
    return geodeticOf(point);
}

std::string MapProjection::datumShift() const {
    state_->prepare();
    return state_->operation ? state_->operation->datumShift : "";
}

std::vector<std::string> MapProjection::warnings() const {
    state_->prepare();
    return state_->operation ? state_->operation->warnings : std::vector<std::string>();
}

MapProjection requirePlaceOnEarth(const std::optional<Georeference>& georeference, const std::optional<Vec3d>& middle) {
    if (!georeference) refuseWithoutPlace("no metadata.xml says where it lies");
    MapProjection projection(*georeference);
    if (!projection.isOnEarth()) refuseWithoutPlace("its reference system is local");
    if (middle) projection.toGeodetic(*middle);
    return projection;
}

bool isSameSystem(const std::string& first, const std::string& second) {
    const std::string one = compactSystem(first), other = compactSystem(second);
    if (one == other || (isCalledLocal(one) && isCalledLocal(other))) return true;
    if (one.starts_with(enuPrefix) && other.starts_with(enuPrefix))
        return earthPointOf(tangentPointOf(first)) == earthPointOf(tangentPointOf(second));
    const auto firstSystem = parsedIfUnderstood(first), secondSystem = parsedIfUnderstood(second);
    return firstSystem && secondSystem && firstSystem->isSameAs(*secondSystem);
}

bool isGeographic(const std::string& system) {
    const auto parsed = parsedIfUnderstood(system);
    return parsed && parsed->description.kind == SystemKind::Geographic;
}

Georeference eastNorthUpReference(const Geodetic& place) {
    const std::string numbers = formatOrigin({place.latitude, place.longitude, 0});
    return {"ENU:" + numbers.substr(0, numbers.rfind(',')), {0, 0, place.height}};
}

}  // namespace osgserial
