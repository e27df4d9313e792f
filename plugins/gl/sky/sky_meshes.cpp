#include "sky/sky_meshes.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

namespace osgserial::gl {
namespace {

constexpr float halfTurnOfSky = std::numbers::pi_v<float>;

struct SkyVertex {
    Vec3f position;
    Vec2f texCoord = {};
    Vec4f color{1, 1, 1, 1};
};

/// Calls `vertexAt` with two shares from 0 to 1.
Ref<Geometry> skyGrid(std::uint32_t cells, const auto& vertexAt) {
    std::vector<Vec3f> positions;
    std::vector<Vec2f> texCoords;
    std::vector<Vec4f> colors;
    std::vector<std::uint32_t> indices;
    const auto share = [&](std::uint32_t step) { return static_cast<float>(step) / static_cast<float>(cells); };
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const SkyVertex vertex = vertexAt(share(column), share(row));
            positions.push_back(vertex.position);
            texCoords.push_back(vertex.texCoord);
            colors.push_back(vertex.color);
            const std::uint32_t here = row * (cells + 1) + column, above = here + cells + 1;
            if (row < cells && column < cells)
                indices.insert(indices.end(), {here, here + 1, above + 1, here, above + 1, above});
        }
    }
    auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3Array>(std::move(positions));
    geometry->colorArray = make<Vec4Array>(std::move(colors));
    geometry->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
    geometry->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(indices))};
    return geometry;
}

/// `around` runs clockwise from -y, and `upward` from the nadir to the zenith.
Vec3f skyDirection(float around, float upward) {
    const float azimuth = (around < 1 ? 2 * around - 1 : -1) * halfTurnOfSky;  // The seam's two sides must be equal.
    const float elevation = (upward - 0.5F) * halfTurnOfSky;
    return {std::sin(azimuth) * std::cos(elevation), std::cos(azimuth) * std::cos(elevation), std::sin(elevation)};
}

constexpr std::uint32_t cellsOfSkyBall = 48;

Ref<Geometry> skyBoxFace(std::size_t face) {
    constexpr Vec3f x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    constexpr std::array forwards{x, -x, y, -y, z, -z}, ups{z, z, z, z, -y, y};
    if (face >= forwards.size()) return nullptr;
    const Vec3f forward = forwards[face], up = ups[face];
    return skyGrid(1, [&](float u, float v) {
        return SkyVertex{forward + cross(forward, up) * (2 * u - 1) + up * (2 * v - 1), {u, v}};
    });
}

Ref<Geometry> skyPlane(const Sky& sky) {
    constexpr float height = 0.1F;  // Of the radius, which leaves the last six degrees above the horizon free.
    const float tilesPerUnit = sky.planeDistance / sky.tileSize / height;
    if (!std::isfinite(tilesPerUnit)) return nullptr;
    return skyGrid(cellsOfSkyBall / 2, [&](float around, float radius) {
        const Vec3f out = skyDirection(around, 0.5F) * radius;
        return SkyVertex{{out.x, out.y, height},
                         {0.5F + out.x * tilesPerUnit, 0.5F - out.y * tilesPerUnit},
                         {1, 1, 1, std::min(1.5F * (1 - radius), 1.0F)}};
    });
}

}  // namespace

Ref<Geometry> skyGradientOf(const Sky& sky) {
    return skyGrid(cellsOfSkyBall, [&](float around, float upward) {
        const Vec3f direction = skyDirection(around, upward);
        const Vec3f& pole = direction.z > 0 ? sky.zenithColor : sky.nadirColor;
        const float haze = std::pow(1 - std::abs(direction.z), 3.0F);
        const Vec3f color = pole + (sky.horizonColor - pole) * haze;
        return SkyVertex{.position = direction, .color = {color.x, color.y, color.z, 1}};
    });
}

Ref<Geometry> skySurfaceFor(const Sky& sky, std::size_t image) {
    if (sky.shape == Sky::Shape::Box) return skyBoxFace(image);
    if (image > 0) return nullptr;
    if (sky.shape == Sky::Shape::Plane) return skyPlane(sky);
    return skyGrid(cellsOfSkyBall, [](float u, float v) { return SkyVertex{skyDirection(u, v), {u, v}}; });
}

}  // namespace osgserial::gl
