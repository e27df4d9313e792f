#pragma once

// What tessellating and measuring share.

#include <osgserial/spatial/tessellation.h>

#include <functional>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

struct HeightField;

/// Ground that is sampled on a grid of at least 2 by 2.
struct GroundGrid {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    float skirtHeight = 0;
    /// Splits each cell along the diagonal that follows the ground best, and not always along the same one.
    bool followsCurvature = false;
    /// Empty for a hole.
    std::function<std::optional<float>(std::uint32_t column, std::uint32_t row)> heightAt = {};
    /// From a point of the unit square, with its height, to the surface's coordinates.
    std::function<Vec3d(const Vec3d&)> place = {};
};

/// With the field's size, skirt and heights, but no `place`.
GroundGrid gridOf(const HeightField& field);

Surface tessellateGrid(const GroundGrid& grid);

/// The shape and, if it is a composite, all the shapes in it, each once.
std::vector<const Shape*> partsOf(const Shape* root);

/// From a point of a tile's unit square, with its height, to the tile's coordinates.
Vec3d locate(const terrain::Locator& locator, const Vec3d& point);

}  // namespace osgserial
#pragma GCC visibility pop
