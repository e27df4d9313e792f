// Height fields and terrain tiles as triangles.

#include <osgserial/meaning/array_view.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial {
namespace {

class GridTessellator {
public:
    explicit GridTessellator(const GroundGrid& grid) : grid_(grid) {}

    Surface run() && {
        forEachSample([&](std::uint32_t column, std::uint32_t row) { addSample(column, row); });
        forEachSample([&](std::uint32_t column, std::uint32_t row) { addNormal(column, row); });
        forEachSample([&](std::uint32_t column, std::uint32_t row) { addCell(column, row); });
        if (grid_.skirtHeight != 0) addSkirt();
        return std::move(surface_);
    }

private:
    static constexpr std::uint32_t hole = UINT32_MAX;

    void forEachSample(const auto& visit) const {
        for (std::uint32_t row = 0; row < grid_.rows; ++row) {
            for (std::uint32_t column = 0; column < grid_.columns; ++column) visit(column, row);
        }
    }

    /// Also a hole beyond the edges, which -1 wraps round to.
    std::uint32_t vertexAt(std::uint32_t column, std::uint32_t row) const {
        return column < grid_.columns && row < grid_.rows ? vertices_[std::size_t{row} * grid_.columns + column] : hole;
    }

    std::uint32_t addVertex(const Vec3d& point, float elevation) {
        surface_.positions.push_back(inFloats(grid_.place(point)));
        surface_.texCoords.push_back({static_cast<float>(point.x), static_cast<float>(point.y)});
        surface_.elevations.push_back(elevation);
        return static_cast<std::uint32_t>(surface_.positions.size() - 1);
    }

    void addSample(std::uint32_t column, std::uint32_t row) {
        const std::optional<float> height = grid_.heightAt(column, row);
        const double across = column / (grid_.columns - 1.0);
        vertices_.push_back(height ? addVertex({across, row / (grid_.rows - 1.0), *height}, *height) : hole);
    }

    void addNormal(std::uint32_t column, std::uint32_t row) {
        const std::uint32_t middle = vertexAt(column, row);
        if (middle == hole) return;
        const auto near = [&](std::uint32_t x, std::uint32_t y) {
            return inDoubles(surface_.positions[vertexAt(x, y) == hole ? middle : vertexAt(x, y)]);
        };
        const Vec3d east = near(column + 1, row) - near(column - 1, row);
        const Vec3d north = near(column, row + 1) - near(column, row - 1);
        const Vec3d normal = normalized(cross(east, north));
        surface_.normals.push_back(normal == Vec3d() ? Vec3f{0, 0, 1} : inFloats(normal));
    }

    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (a != hole && b != hole && c != hole) surface_.indices.insert(surface_.indices.end(), {a, b, c});
    }

    void addCell(std::uint32_t column, std::uint32_t row) {
        const std::uint32_t a = vertexAt(column, row), b = vertexAt(column + 1, row);
        const std::uint32_t c = vertexAt(column + 1, row + 1), d = vertexAt(column, row + 1);
        const auto agreement = [&](std::uint32_t first, std::uint32_t second) {
            if (first == hole || second == hole) return -2.0F;
            return grid_.followsCurvature ? dot(surface_.normals[first], surface_.normals[second]) : 0.0F;
        };
        if (agreement(a, c) >= agreement(b, d)) {
            addTriangle(d, a, c);
            addTriangle(a, b, c);
        } else {
            addTriangle(d, a, b);
            addTriangle(b, c, d);
        }
    }

    std::uint32_t addVertexBelow(std::uint32_t top) {
        const Vec2f at = surface_.texCoords[top];
        const float elevation = surface_.elevations[top];
        surface_.normals.push_back(surface_.normals[top]);
        return addVertex({at.x, at.y, elevation - grid_.skirtHeight}, elevation);
    }

    void addSkirt() {
        const auto hang = [&](std::uint32_t from, std::uint32_t to) {
            if (from == hole || to == hole) return;
            const std::uint32_t belowFrom = addVertexBelow(from), belowTo = addVertexBelow(to);
            addTriangle(from, belowFrom, to);
            addTriangle(belowFrom, belowTo, to);
        };
        for (std::uint32_t column = 0; column + 1 < grid_.columns; ++column) {
            hang(vertexAt(column, 0), vertexAt(column + 1, 0));
            hang(vertexAt(column + 1, grid_.rows - 1), vertexAt(column, grid_.rows - 1));
        }
        for (std::uint32_t row = 0; row + 1 < grid_.rows; ++row) {
            hang(vertexAt(grid_.columns - 1, row), vertexAt(grid_.columns - 1, row + 1));
            hang(vertexAt(0, row + 1), vertexAt(0, row));
        }
    }

    const GroundGrid& grid_;
    std::vector<std::uint32_t> vertices_;  ///< By sample.
    Surface surface_;
};

bool isValidSample(const terrain::Layer& layer, float value) {
    if (!layer.validity) return true;
    if (const auto* gap = std::get_if<terrain::NoDataValue>(&*layer.validity)) return value != gap->value;
    const auto* range = std::get_if<terrain::ValidRange>(&*layer.validity);
    return range == nullptr || (value >= range->minimum && value <= range->maximum);
}

GroundGrid groundOf(const terrain::TerrainTile& tile) {
    const auto layer = as<terrain::HeightFieldLayer>(tile.elevationLayer);
    if (!layer || !layer->heightField) {
        constexpr std::uint32_t samples = 20;  // A tile without heights still curves with the planet.
        return {.columns = samples, .rows = samples, .heightAt = [](std::uint32_t, std::uint32_t) { return 0.0F; }};
    }
    GroundGrid grid = gridOf(*layer->heightField);
    grid.heightAt = [layer, sample = grid.heightAt](std::uint32_t column, std::uint32_t row) {
        const std::optional<float> height = sample(column, row);
        return height && isValidSample(*layer, *height) ? height : std::nullopt;
    };
    return grid;
}

}  // namespace

GroundGrid gridOf(const HeightField& field) {
    const ArrayView heights = viewOf(field.heights.get()).value_or(ArrayView());
    const std::size_t columns = std::max(field.size.columns, 1U);
    return {.columns = field.size.columns,
            .rows = static_cast<std::uint32_t>(std::min<std::size_t>(field.size.rows, heights.size / columns)),
            .skirtHeight = field.skirtHeight,
            .heightAt = [heights, columns](std::uint32_t column, std::uint32_t row) {
                const auto height = static_cast<float>(heights.number(row * columns + column));
                return std::isfinite(height) ? std::optional(height) : std::nullopt;
            }};
}

Surface tessellateGrid(const GroundGrid& grid) {
    return grid.columns < 2 || grid.rows < 2 ? Surface() : GridTessellator(grid).run();
}

Vec3d locate(const terrain::Locator& locator, const Vec3d& point) {
    const Vec3d placed = transformPoint(point, locator.transform);
    if (locator.coordinateSystemType != terrain::Locator::CoordinateSystemType::Geocentric) return placed;

    static const EllipsoidModel earth;
    const EllipsoidModel& planet = locator.ellipsoidModel ? *locator.ellipsoidModel : earth;
    const auto& [longitude, latitude, height] = placed;
    const double flatness = planet.radiusPolar / planet.radiusEquator;
    const double normalLength = planet.radiusEquator / std::hypot(std::cos(latitude), flatness * std::sin(latitude));
    const double fromAxis = (normalLength + height) * std::cos(latitude);
    return {fromAxis * std::cos(longitude), fromAxis * std::sin(longitude),
            (normalLength * flatness * flatness + height) * std::sin(latitude)};
}

const terrain::Locator* locatorOf(const terrain::TerrainTile& tile) {
    if (tile.elevationLayer && tile.elevationLayer->locator) return tile.elevationLayer->locator.get();
    if (tile.locator) return tile.locator.get();
    for (const auto& color : tile.colorLayers) {
        if (color.layer && color.layer->locator) return color.layer->locator.get();
    }
    return nullptr;
}

Surface tessellate(const terrain::TerrainTile& tile, const terrain::Terrain* terrain) {
    const terrain::Locator* locator = locatorOf(tile);
    if (locator == nullptr) return {};
    const double scale = terrain != nullptr ? terrain->verticalScale : 1;
    const Vec3d origin = locate(*locator, {0.5, 0.5, 0});
    GroundGrid grid = groundOf(tile);
    grid.followsCurvature = true;
    grid.place = [&](const Vec3d& point) { return locate(*locator, {point.x, point.y, point.z * scale}) - origin; };
    Surface surface = tessellateGrid(grid);
    surface.origin = origin;
    return surface;
}

}  // namespace osgserial
