#pragma once

#include <osgserial/assets/proj_module.h>

#include "context.h"

namespace osgserial::proj {

std::string numberText(double number);
std::string projStringOf(const Context& context, const Handle& crs);

/// A coordinate reference system, taken apart. Use its handles only while holding a Context.
class Crs final : public ReferenceSystem {
public:
    /// Throws Error.
    explicit Crs(const std::string& text);

    bool isSameAs(const ReferenceSystem& other) const override;
    std::unique_ptr<CoordinateOperation> operationFor(Towards direction, const Vec3d& point) const override;

    /// Between easting, northing and height, and the order and units in which PROJ takes them.
    PJ_COORD toProj(const Vec3d& point) const;
    Vec3d fromProj(const PJ_COORD& coordinate) const;

    Handle whole;
    Handle horizontal;              ///< Without its heights, and without a datum shift of its own.
    Handle vertical;                ///< Null if heights are above the ellipsoid.
    bool statesDatumShift = false;  ///< With TOWGS84, +towgs84 or +nadgrids.

private:
    void describeAxes(const std::string& text);

    bool isNorthingFirst_ = false;
    double heightScale_ = 1;
    mutable Handle candidates_;  ///< All operations to the Earth; finding them takes most of the time.
};

}  // namespace osgserial::proj
