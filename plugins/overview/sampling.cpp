#include "sampling.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/editing/editing.h>
#include <osgserial/math/boxes.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/meaning/levels.h>
#include <osgserial/meaning/primitives.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "paint.h"

namespace osgserial::overview {
namespace {

/// Draws meshes into a map, where the highest surface hides the others.
class Rasterizer {
public:
    explicit Rasterizer(HeightMap map) : map_(std::move(map)) {}

    void draw(const Shown& mesh, const Paint& paint, const PointMap& move) {
        const std::vector<Vec3d> points = pointsOf(mesh, move);
        Corner corner;
        const auto exists = [&](std::int64_t number) {
            const auto position = static_cast<std::size_t>(number);
            return position < points.size() && isFinite(inFloats(points[position]));
        };
        const auto vertexAt = [&](std::int64_t number) {
            corner.vertex = static_cast<std::size_t>(number);
            return Vertex{points[corner.vertex], paint.at(corner)};
        };
        for (const Ref<PrimitiveSet>& set : mesh.geometry.primitiveSets) {
            for (const PrimitiveRun& run : set ? runsOf(*set) : std::vector<PrimitiveRun>()) {
                // A run may claim any number of vertices.
                const std::uint64_t most = run.indices ? run.count : points.size();
                for (std::uint64_t i = 0; i < std::min(run.triangleCount(), most); ++i) {
                    const auto [a, b, c] = run.triangle(i);
                    if (exists(a) && exists(b) && exists(c)) fill(vertexAt(a), vertexAt(b), vertexAt(c), paint);
                }
                for (std::uint64_t i = 0; i < std::min(run.pointCount(), most); ++i) {
                    if (exists(run.vertex(i))) plot(vertexAt(run.vertex(i)), paint);
                }
                corner.primitive += run.primitiveCount();
            }
            ++corner.set;
        }
    }

    /// The points of a cloud grow until they meet.
    HeightMap finish() const {
        HeightMap map = map_.cropped();
        if (points_ > filled_) {
            constexpr double widestGap = 16;
            const double spacing = std::sqrt(static_cast<double>(map.texels.size()) / static_cast<double>(points_));
            map.dilate(static_cast<int>(std::min(2 * spacing, widestGap)));
        }
        return map;
    }

private:
    struct Vertex {
        Vec3d point;  ///< Its x and y count texels.
        Paint::Sample sample;
    };

    std::vector<Vec3d> pointsOf(const Shown& mesh, const PointMap& move) const {
        const VertexPositions positions(mesh.geometry);
        std::vector<Vec3d> points;
        std::vector<std::size_t> numbers;
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const std::optional<Vec3d> point = positions.find(static_cast<std::int64_t>(i));
            if (!point || !isFinite(*point)) continue;
            points.push_back(transformPoint(*point, mesh.toWorld));
            numbers.push_back(i);
        }
        move(points);
        std::vector<Vec3d> all(positions.size(), Vec3d{HUGE_VAL, 0, 0});
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3d inTexels = (points[i] - map_.corner()) / map_.texelSize;
            all[numbers[i]] = {inTexels.x, inTexels.y, points[i].z};
        }
        return all;
    }

    /// Returns whether the texel was empty before.
    bool put(int x, int y, double height, const std::optional<Vec3ub>& color) {
        HeightMap::Texel& texel = map_.at(x, y);
        const bool wasEmpty = texel.coverage == 0;
        if (color && (wasEmpty || height > texel.height)) texel = {static_cast<float>(height), *color, HeightMap::full};
        return wasEmpty;
    }

    static int texelOf(double coordinate, int size) {
        return static_cast<int>(std::clamp(coordinate, 0.0, size - 1.0));
    }

    void plot(const Vertex& vertex, const Paint& paint) {
        const auto& [x, y, height] = vertex.point;
        if (put(texelOf(x, map_.columns), texelOf(y, map_.rows), height, paint.colorOf(vertex.sample, 1))) ++points_;
    }

    void fill(const Vertex& a, const Vertex& b, const Vertex& c, const Paint& paint) {
        const Vec3d ab = b.point - a.point, ac = c.point - a.point;
        const Vec3d normal = cross(ab, ac);
        if (normal.z == 0) return;
        const auto facing =
            static_cast<float>(std::abs(normalized(Vec3d{normal.x, normal.y, normal.z * map_.texelSize}).z));
        const auto [low, high] = boxAround(std::array{a.point, b.point, c.point});
        for (int y = texelOf(low.y, map_.rows), top = texelOf(high.y, map_.rows); y <= top; ++y) {
            for (int x = texelOf(low.x, map_.columns), right = texelOf(high.x, map_.columns); x <= right; ++x) {
                constexpr double overlap = 1e-9;  // So that no texel falls between two triangles.
                const double east = x + 0.5 - a.point.x, north = y + 0.5 - a.point.y;
                const double u = (east * ac.y - north * ac.x) / normal.z, v = (north * ab.x - east * ab.y) / normal.z;
                if (!(u > -overlap && v > -overlap && u + v < 1 + overlap)) continue;
                const auto mix = [s = static_cast<float>(u), t = static_cast<float>(v)](auto p, auto q, auto r) {
                    return p + (q - p) * s + (r - p) * t;
                };
                const Paint::Sample sample{mix(a.sample.color, b.sample.color, c.sample.color),
                                           mix(a.sample.texCoord, b.sample.texCoord, c.sample.texCoord)};
                if (put(x, y, a.point.z + u * ab.z + v * ac.z, paint.colorOf(sample, facing))) ++filled_;
            }
        }
    }

    HeightMap map_;
    std::size_t points_ = 0;  ///< The texels that points have covered, and below those that triangles have.
    std::size_t filled_ = 0;
};

/// The greatest geometric error among the levels that the file draws itself.
double errorOfCoarsestLevel(const Document& scene, const Limits& limits) {
    double error = 0;
    Extents extents;
    forEachShownNode(scene.root, {.limits = limits}, [&](const ShownNode& item) {
        const auto* lod = dynamic_cast<const LOD*>(&item.node);
        if (lod == nullptr) return;
        const DetailLevels levels(*lod);
        for (const DetailLevel& level : levels.all()) {
            if (!level.child || contentOfLevel(lod->children[*level.child]) != LevelContent::Drawn) continue;
            const auto [minimum, maximum] = lod->ranges[level.slot];
            const float end = lod->rangeMode == LOD::RangeMode::PixelSizeOnScreen ? maximum : minimum;
            const double own = geometricErrorAt(lod->rangeMode, end, extents.of(item.path.back()).sphere.radius);
            error = std::max(error, own * largestScaleOf(item.toWorld));
        }
    });
    return error;
}

/// `error` becomes that of the level, in the root's own units.
Document readCoarsestLevel(const Registry& registry, const std::filesystem::path& file, const OverviewOptions& options,
                           double& error) {
    const auto takeIn = [&](Document& scene, const std::filesystem::path& itsFile) {
        if (options.onScene) options.onScene(scene, itsFile);
        error = std::max(error, errorOfCoarsestLevel(scene, options.reading.limits));
    };
    Document root = readDocument(registry, file, options.reading);
    takeIn(root, file);
    return edit::pickLevel(registry, std::move(root),
                           {.level = 0, .allowHoles = true, .read = options.reading, .onScene = takeIn}, file);
}

}  // namespace

BoundingSphered measureRoot(const Registry& registry, const std::filesystem::path& file,
                            const OverviewOptions& options) {
    double error = 0;
    return Extents().of(as<Node>(readCoarsestLevel(registry, file, options, error).root)).sphere;
}

Surface sampleRoot(const Registry& registry, const std::filesystem::path& file, const PointMap& move, double unit,
                   const OverviewOptions& options) {
    Surface surface;
    const Document scene = readCoarsestLevel(registry, file, options, surface.error);
    const BoundingBoxd own = worldBounds(NodeGraph(scene.root), BoundsOf::Content);
    if (isEmpty(own)) return {};
    const Matrix roughly = affineWithin(own, move).matrix;
    const BoundingBoxd box = transformBox(own, roughly);
    if (!isFinite(inFloats(box.minimum)) || !isFinite(inFloats(box.maximum)))
        throw Error(ErrorCode::Unsupported, "its coordinates are too large for the coarser levels");

    constexpr double samples = 256;
    const Vec3d size = box.maximum - box.minimum;
    const double side = std::max({size.x, size.y, 1e-6 * (1 + lengthOf(box.minimum))});
    const double texelSize = std::ldexp(unit, static_cast<int>(std::ceil(std::log2(side / samples / unit))));
    const Vec3d margin = Vec3d{2, 2, 0} * texelSize;
    Rasterizer rasterizer(HeightMap::over({box.minimum - margin, box.maximum + margin}, texelSize));
    Pictures pictures(registry, scene, options.reading);
    forEachShown(scene.root, {.limits = options.reading.limits}, [&](const Shown& mesh) {
        rasterizer.draw(mesh, Paint(mesh, pictures), move);
        surface.isLit = surface.isLit || mesh.state.isOn(GlEnum::Lighting);
    });
    dismantle(registry, scene.root);
    surface.map = rasterizer.finish().halved();
    surface.error *= largestScaleOf(roughly);
    return surface;
}

}  // namespace osgserial::overview
