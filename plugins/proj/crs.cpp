#include "crs.h"

#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

namespace osgserial::proj {
namespace {

[[noreturn]] void refuseSystem(const std::string& text, const std::string& cause) {
    throw Error(ErrorCode::Malformed, "the reference system " + inQuotes(text) + " is not understood (" + cause +
                                          "); give one with --srs, such as EPSG:32633");
}

/// `4547`, `EPSG: 4547 + 5773` and Metashape's `EPSG::4547` as codes, and a PROJ string as a system.
std::string spelledForProj(std::string text) {
    text.erase(0, text.size() - withoutLeadingSpace(text).size());
    // PROJ would do without a missing grid whose name starts with @. Web Mercator is told by its @null.
    for (std::size_t at = 0; (at = text.find('@', at + 1)) != std::string::npos;) {
        if (text.compare(at, 5, "@null") != 0) text.erase(at, 1);
    }
    if (contains(text, "[") || contains(text, "{")) return text;
    if (contains(text, "=")) return contains(text, "type=crs") ? text : text + " +type=crs";
    const bool isBareCode = text.find_first_not_of("0123456789+ ") == std::string::npos;
    if (!isBareCode && !lowerCase(text).starts_with("epsg")) return text;
    std::erase(text, ' ');
    for (std::size_t at = 0; (at = text.find("::")) != std::string::npos;) text.erase(at, 1);
    return isBareCode ? "EPSG:" + text : text;
}

Handle createCrs(const Context& context, const std::string& text) {
    if (proj_context_get_database_path(context) == nullptr)
        throw Error(ErrorCode::Io, "PROJ's database proj.db cannot be opened; install proj-data, or correct PROJ_DATA");
    context.takeError();
    const std::string spelled = spelledForProj(text);
    Handle crs(proj_create(context, spelled.c_str()));
    if (const std::string error = context.takeError(); !crs)
        refuseSystem(text, error.starts_with("proj_create: ") ? error.substr(error.find(' ') + 1) : error);
    // PROJ takes any other words for part of a name, and finds something.
    const bool isName = spelled.find_first_of(":=[{") == std::string::npos;
    if (isName && lowerCase(textOf(proj_get_name(crs.get()))) != lowerCase(spelled))
        refuseSystem(text, "no system has this name");
    if (proj_is_crs(crs.get()) == 0 || contains(text, "proj=pipeline"))
        refuseSystem(text, "it is no coordinate reference system");
    return crs;
}

struct Axis {
    std::string name, direction, unit = "metre";
    double metres = 1;
};

std::vector<Axis> axesOfCrs(const Context& context, const Handle& crs) {
    const Handle system(proj_crs_get_coordinate_system(context, crs.get()));
    std::vector<Axis> axes;
    for (int i = 0; system && i < proj_cs_get_axis_count(context, system.get()); ++i) {
        const char *name = nullptr, *direction = nullptr, *unit = nullptr;
        double metres = 1;
        proj_cs_get_axis_info(context, system.get(), i, &name, nullptr, &direction, &metres, &unit, nullptr, nullptr);
        axes.push_back({lowerCase(textOf(name)), textOf(direction), textOf(unit), metres});
    }
    return axes;
}

std::optional<SystemKind> kindOf(const Handle& crs) {
    switch (proj_get_type(crs.get())) {
        case PJ_TYPE_PROJECTED_CRS: return SystemKind::Projected;
        case PJ_TYPE_GEOGRAPHIC_2D_CRS:
        case PJ_TYPE_GEOGRAPHIC_3D_CRS: return SystemKind::Geographic;
        case PJ_TYPE_GEOCENTRIC_CRS: return SystemKind::Geocentric;
        case PJ_TYPE_ENGINEERING_CRS: return SystemKind::Local;
        default: return std::nullopt;
    }
}

bool isUnnamed(const std::string& name) { return name.empty() || name.starts_with("unknown") || name == "unnamed"; }

class Module final : public ProjModule {
public:
    std::shared_ptr<const ReferenceSystem> parse(const std::string& text) const override {
        const Context context;
        // Every tile of a survey asks for the same few. Like the context, this is never destroyed.
        static auto& known = *new std::map<std::string, std::shared_ptr<const Crs>>;
        if (known.size() > 64) known.clear();
        std::shared_ptr<const Crs>& crs = known[text];
        if (!crs) crs = std::make_shared<Crs>(text);
        return crs;
    }
};

}  // namespace

std::string numberText(double number) {
    std::array<char, 400> digits;
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr};
}

std::string projStringOf(const Context& context, const Handle& crs) {
    const std::string text = textOf(proj_as_proj_string(context, crs.get(), PJ_PROJ_5, nullptr));
    return text.substr(0, text.find(" +no_defs"));
}

Crs::Crs(const std::string& text) {
    const Context context;
    Handle withoutHeights;  // With any datum shift of its own.
    whole = createCrs(context, text);
    horizontal.reset(proj_clone(context, whole.get()));
    while (horizontal) {
        if (const PJ_TYPE type = proj_get_type(horizontal.get()); type == PJ_TYPE_BOUND_CRS) {
            statesDatumShift = true;
            horizontal.reset(proj_get_source_crs(context, horizontal.get()));
        } else if (type == PJ_TYPE_COMPOUND_CRS) {
            vertical.reset(proj_crs_get_sub_crs(context, horizontal.get(), 1));
            horizontal.reset(proj_crs_get_sub_crs(context, horizontal.get(), 0));
            withoutHeights.reset(proj_clone(context, horizontal.get()));
        } else {
            break;
        }
    }
    if (vertical && proj_get_type(vertical.get()) == PJ_TYPE_BOUND_CRS)
        vertical.reset(proj_get_source_crs(context, vertical.get()));
    const std::optional<SystemKind> kind = horizontal ? kindOf(horizontal) : std::nullopt;
    if (!kind) refuseSystem(text, "it is not projected, geographic, geocentric or local");
    description.kind = *kind;
    description.name = textOf(proj_get_name(whole.get()));
    if (isUnnamed(description.name) && !contains(text, "[")) description.name = text;
    describeAxes(text);
    if (!withoutHeights) return;

    // Without a system of their own, heights would take the unit of the eastings.
    const Vec3d& unit = description.metresPerUnit;
    const bool hasOwnUnit = unit.z != (description.kind == SystemKind::Geographic ? 1 : unit.x);
    description.horizontalPart = hasOwnUnit
                                     ? projStringOf(context, withoutHeights) + " +vto_meter=" + numberText(unit.z)
                                     : textOf(proj_as_wkt(context, withoutHeights.get(), PJ_WKT2_2019, nullptr));
}

void Crs::describeAxes(const std::string& text) {
    const Context context;
    std::vector<Axis> axes = axesOfCrs(context, horizontal);
    if (vertical) std::ranges::copy(axesOfCrs(context, vertical), std::back_inserter(axes));
    if (description.kind == SystemKind::Local && axes.size() == 1) axes.push_back(axes[0]);
    if (axes.size() < 2 || std::ranges::any_of(axes, [](const Axis& axis) { return !(axis.metres > 0); }))
        refuseSystem(text, "it lacks an axis or a unit");

    const auto runsNorth = [](const Axis& axis) { return axis.direction == "north" || axis.direction == "south"; };
    // Near a pole both axes do.
    isNorthingFirst_ = runsNorth(axes[0]) && (!runsNorth(axes[1]) || axes[0].name.starts_with("northing"));

    // A mesh has one unit unless its system says otherwise, whereas PROJ would take such heights for metres.
    const bool isProjString = !contains(text, "[") && contains(text, "proj=");
    const bool statesHeightUnit =
        isProjString ? contains(text, "vunits") || contains(text, "vto_meter") : axes.size() > 2;
    if (!statesHeightUnit) {
        const double metresInProj = axes.size() > 2 ? axes[2].metres : 1;
        axes.resize(3);
        axes[2] = description.kind == SystemKind::Geographic ? Axis() : axes[0];
        heightScale_ = axes[2].metres / metresInProj;
    }
    axes.resize(3);
    description.metresPerUnit = {axes[0].metres, axes[1].metres, axes[2].metres};

    std::string& reference = description.heightReference;
    if (description.kind != SystemKind::Local) reference = "the ellipsoid";
    if (vertical) reference = textOf(proj_get_name(vertical.get()));
    if (isUnnamed(reference)) reference = "the geoid";
    if (axes[2].metres != 1 && !reference.ends_with(')')) reference += ", unit: " + axes[2].unit;
}

PJ_COORD Crs::toProj(const Vec3d& point) const {
    return proj_coord(isNorthingFirst_ ? point.y : point.x, isNorthingFirst_ ? point.x : point.y,
                      point.z * heightScale_, HUGE_VAL);
}

Vec3d Crs::fromProj(const PJ_COORD& coordinate) const {
    const auto [x, y, z] = coordinate.xyz;
    return {isNorthingFirst_ ? y : x, isNorthingFirst_ ? x : y, z / heightScale_};
}

bool Crs::isSameAs(const ReferenceSystem& other) const {
    // Two local systems can be spelled alike and still have nothing in common.
    if (description.kind == SystemKind::Local) return false;
    const Context context;
    const Handle first(proj_normalize_for_visualization(context, whole.get()));
    const Handle second(proj_normalize_for_visualization(context, static_cast<const Crs&>(other).whole.get()));
    return first && second &&
           proj_is_equivalent_to_with_ctx(context, first.get(), second.get(),
                                          PJ_COMP_EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS) != 0;
}

}  // namespace osgserial::proj

OSGSERIAL_MODULE(osgserial::ProjModule, osgserial::proj::Module)
