#include "page_mesh.h"

#include <meshoptimizer.h>
#include <osgserial/assets/image_files.h>
#include <osgserial/math/boxes.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

namespace osgserial::overview {
namespace {

/// Two triangles for each cell with a covered texel. Positions count from the map's corner.
class GridMesh {
public:
    /// `filled` is the map without gaps.
    GridMesh(const HeightMap& map, const HeightMap& filled) : map_(map), filled_(filled) {
        const int columns = (map.columns + step_ - 1) / step_;
        std::vector<std::uint32_t> lower(static_cast<std::size_t>(columns) + 1, none), upper = lower;
        for (int y = 0; y < map.rows; y += step_) {
            for (int x = 0; x < map.columns; x += step_) {
                if (!hasCell(x, y)) continue;
                const auto vertex = [&](int east, int north) {
                    std::uint32_t& number = (north == 0 ? lower : upper)[static_cast<std::size_t>((x + east) / step_)];
                    if (number == none) number = add(positionAt(x + east, y + north));
                    return number;
                };
                const std::uint32_t a = vertex(0, 0), b = vertex(step_, 0), c = vertex(step_, step_),
                                    d = vertex(0, step_);
                indices.insert(indices.end(), {a, b, c, a, c, d});
                if (!hasCell(x, y - step_)) outline_.emplace_back(a, b);
                if (!hasCell(x + step_, y)) outline_.emplace_back(b, c);
                if (!hasCell(x, y + step_)) outline_.emplace_back(c, d);
                if (!hasCell(x - step_, y)) outline_.emplace_back(d, a);
            }
            lower = std::exchange(upper, std::vector(upper.size(), none));
        }
    }

    /// Keeps the outline. Returns the error, as PageMesh has it.
    double simplify() {
        constexpr std::size_t mostTriangles = 16384;
        const float scale = meshopt_simplifyScale(&points.front().x, points.size(), sizeof(Vec3f));
        const auto reduce = [&](std::size_t triangles, float tolerance) {
            float error = 0;
            indices.resize(meshopt_simplify(indices.data(), indices.data(), indices.size(), &points.front().x,
                                            points.size(), sizeof(Vec3f), 3 * triangles, tolerance,
                                            meshopt_SimplifyLockBorder, &error));
            return error * scale;
        };
        const float unseen = reduce(0, static_cast<float>(map_.texelSize / 4) / scale);
        const std::size_t budget = mostTriangles + outline_.size();
        return step_ * map_.texelSize + unseen + (indices.size() > 3 * budget ? reduce(budget, 1) : 0);
    }

    /// Walls below the outline hide the step to a neighbour that shows another level.
    void addSkirts() {
        std::map<std::uint32_t, std::uint32_t> feet;
        const auto footOf = [&](std::uint32_t top) {
            const auto [foot, isNew] = feet.try_emplace(top);
            if (isNew) foot->second = add(belowSurroundings(points[top]));
            return foot->second;
        };
        for (const auto& [from, to] : outline_)
            indices.insert(indices.end(), {from, footOf(from), to, to, footOf(from), footOf(to)});
    }

    void dropUnusedPoints() {
        points.resize(meshopt_optimizeVertexFetch(points.data(), indices.data(), indices.size(), points.data(),
                                                  points.size(), sizeof(Vec3f)));
    }

    std::vector<Vec3f> points;
    std::vector<std::uint32_t> indices;

private:
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    std::uint32_t add(const Vec3f& point) {
        points.push_back(point);
        return static_cast<std::uint32_t>(points.size() - 1);
    }

    /// Visits the covered texels of a square, until `visit` returns true. Returns whether it has.
    bool anyCovered(int west, int south, int side, const auto& visit) const {
        for (int y = std::max(south, 0); y < std::min(south + side, map_.rows); ++y) {
            for (int x = std::max(west, 0); x < std::min(west + side, map_.columns); ++x)
                if (map_.at(x, y).coverage != 0 && visit(x, y)) return true;
        }
        return false;
    }

    bool hasCell(int x, int y) const {
        return anyCovered(x, y, step_, [](int, int) { return true; });
    }

    /// A vertex on the outline moves in to the covered texels, but for half a texel by which neighbours overlap.
    Vec3f positionAt(int column, int row) const {
        const Vec3d wanted = vectorCast<Vec3d>(Vec3i{column, row, 0});
        Vec2i first{map_.columns, map_.rows}, last;
        anyCovered(column - step_, row - step_, 2 * step_, [&](int x, int y) {
            first = {std::min(first.x, x), std::min(first.y, y)};
            last = {std::max(last.x, x), y};
            return false;
        });
        const auto along = [&](double position, int low, int high) {
            const double kept = position <= low ? low - 0.5 : position > high ? high + 1.5 : position;
            return static_cast<float>(kept * map_.texelSize);
        };
        return {along(wanted.x, first.x, last.x), along(wanted.y, first.y, last.y),
                filled_.at(std::clamp(column, first.x, last.x), std::clamp(row, first.y, last.y)).height};
    }

    Vec3f belowSurroundings(Vec3f point) const {
        const auto texelOf = [&](float position) { return static_cast<int>(position / map_.texelSize) - step_; };
        anyCovered(texelOf(point.x), texelOf(point.y), 2 * step_ + 1, [&](int x, int y) {
            point.z = std::min(point.z, map_.at(x, y).height);
            return false;
        });
        point.z -= static_cast<float>(2 * map_.texelSize);
        return point;
    }

    const HeightMap& map_;
    const HeightMap& filled_;
    const int step_ = std::min(std::max(map_.columns, map_.rows) / 256 + 1, 4);  ///< Texels along the side of a cell.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> outline_;
};

Ref<StateSet> stateWithColorsOf(const Registry& registry, const HeightMap& map, bool isLit) {
    constexpr int quality = 80;
    Raster raster{.width = map.columns, .height = map.rows, .channels = 3};
    raster.bytes.reserve(3 * map.texels.size());
    for (const HeightMap::Texel& texel : map.texels) {
        for (const std::uint8_t channel : {texel.color.x, texel.color.y, texel.color.z})
            raster.bytes.push_back(static_cast<Bytes::value_type>(channel));
    }
    const auto texture = make<Texture2D>();
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->resizeNonPowerOfTwoHint = false;
    texture->image = make<Image>();
    texture->image->fileName = "overview.jpg";  // OpenSceneGraph chooses its decoder by the extension.
    texture->image->storage = Image::Storage::EmbeddedFile;
    texture->image->data = encodeImage(registry, raster, ImageFormat::Jpeg, quality);

    const auto white = make<Material>();
    white->ambient = white->diffuse = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    const auto state = make<StateSet>();
    state->attributes = {{white}};
    if (!isLit) state->modes = {{GlEnum::Lighting, StateFlags::off}};
    state->textureModes = {{{GlEnum::Texture2D}}};
    state->textureAttributes = {{{texture}}};
    return state;
}

}  // namespace

PageMesh meshOfMap(const Registry& registry, const HeightMap& map, bool isLit) {
    HeightMap filled = map;  // Filtering and JPEG would draw the colour of a gap into what lies beside it.
    filled.dilate(map.columns + map.rows);
    GridMesh mesh(map, filled);
    PageMesh page{.node = {}, .box = {}, .error = mesh.simplify()};
    mesh.addSkirts();
    mesh.dropUnusedPoints();

    std::vector<Vec2f> texCoords;
    for (const Vec3f& point : mesh.points) {
        const Vec3d inTexels = inDoubles(point) / map.texelSize, placed = inDoubles(point) + map.corner();
        texCoords.push_back(vectorCast<Vec2f>(Vec2d{inTexels.x / map.columns, inTexels.y / map.rows}));
        enclose(page.box, {placed, placed});
    }
    const auto geometry = make<Geometry>();
    constexpr auto triangles = PrimitiveSet::Mode::Triangles;
    if (mesh.points.size() < std::numeric_limits<std::uint16_t>::max()) {
        geometry->primitiveSets = {
            make<DrawElementsUShort>(triangles, std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()))};
    } else {
        geometry->primitiveSets = {make<DrawElementsUInt>(triangles, std::move(mesh.indices))};
    }
    geometry->vertexArray = make<Vec3Array>(std::move(mesh.points));
    geometry->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
    geometry->stateSet = stateWithColorsOf(registry, filled, isLit);

    const auto geode = make<Geode>();
    geode->drawables = {geometry};
    const auto transform = make<MatrixTransform>();
    transform->dataVariance = DataVariance::Static;
    transform->matrix = Matrix::translation(map.corner());
    transform->children = {geode};
    page.node = transform;
    return page;
}

}  // namespace osgserial::overview
