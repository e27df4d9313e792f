#include <osgserial/land/tile.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <limits>

#include "patch_mesh.h"

namespace osgserial::land {

Ref<Node> Tile::finestDrawing() const {
    requireValid(*this);
    const Surface ground{*this};
    const Ref<Image>& map = colorMap ? colorMap : compositeMap;
    const int size = layout.size;
    // The middles of a map's outer texels lie on the tile's border.
    const auto along = [&](int sample, int texels) {
        return static_cast<float>((0.5 + (texels - 1.0) * sample / (size - 1)) / std::max(texels, 1));
    };
    std::vector<Vec3d> positions;
    std::vector<Vec3f> normals;
    std::vector<Vec2f> texCoords;
    std::vector<std::uint32_t> indices;
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            positions.push_back(ground.origin() +
                                Vec3d{column * layout.spacing, row * layout.spacing, height(column, row)});
            normals.push_back(inFloats(ground.normalAt(column, row)));
            texCoords.push_back(map ? Vec2f{along(column, map->width), along(row, map->height)} : Vec2f());
            if (std::max(column, row) == size - 1 || ground.coverOf(column, row) != Cover::Ground) continue;
            for (const int step : {0, 1, size + 1, 0, size + 1, size})
                indices.push_back(static_cast<std::uint32_t>(row * size + column + step));
        }
    }

    auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3dArray>(std::move(positions));
    geometry->normalArray = make<Vec3Array>(std::move(normals));
    geometry->colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 1, 1, 1}}, Array::Binding::Overall);
    geometry->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
    geometry->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(indices))};
    if (map) {
        const Ref<Texture2D> texture = setTexture(stateSetOf(*geometry), map);
        texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
        texture->maxAnisotropy = 16;
        texture->resizeNonPowerOfTwoHint = false;
    }
    return geometry;
}

Ref<Node> Tile::plainLevels(double pixelError) const {
    constexpr float unlimited = std::numeric_limits<float>::max();
    const Ref<Geometry> finest = as<Geometry>(finestDrawing());
    auto levels = make<LOD>();
    levels->children = {finest};
    levels->ranges = {{0, unlimited}};
    double error = 0;
    for (int stride = 4; stride <= layout.cells() / (layout.minBatch - 1); stride *= 4) {
        SeamlessMesh mesh = seamlessMeshOf({*this}, stride);
        const auto coarser = make<Geometry>(*finest);
        coarser->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(mesh.indices))};
        // Even level ground loses its shading with its vertices.
        error = std::max(
            {2 * error, stride * layout.spacing, mesh.error * usualScreenSpaceError / std::max(pixelError, 1.0)});
        const auto distance = static_cast<float>(std::min(measureAtError(levels->rangeMode, error, 0), 1e30));
        levels->ranges.back().maximum = distance;
        levels->ranges.push_back({distance, unlimited});
        levels->children.push_back(coarser);
    }
    return levels;
}

}  // namespace osgserial::land
