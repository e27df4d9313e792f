#include "patch_mesh.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>

namespace osgserial::land {
namespace {

using SampleTriangle = std::array<Vec2i, 3>;

/// A value for each sample of a patch.
template <class T>
class PerSample {
public:
    explicit PerSample(const Patch& patch) : corner_(patch.corner), side_(static_cast<std::size_t>(patch.cells) + 1) {}

    T& operator[](const Vec2i& at) {
        if (values_.empty()) values_.resize(side_ * side_);
        return values_[static_cast<std::size_t>(at.y - corner_.y) * side_ + static_cast<std::size_t>(at.x - corner_.x)];
    }

private:
    Vec2i corner_;
    std::size_t side_;
    std::vector<T> values_;
};

/// Gathers triangles into as few geometries as 16-bit indices allow.
class Batches {
public:
    /// Whether a new batch had to be started for so many more vertices.
    bool makeRoomFor(std::size_t count) {
        if (vertices_.size() + count <= UINT16_MAX) return false;
        close();
        return true;
    }
    std::uint16_t add(const Vec3d& vertex) {
        vertices_.push_back(inFloats(vertex));
        return static_cast<std::uint16_t>(vertices_.size() - 1);
    }
    void use(std::uint16_t vertex) { indices_.push_back(vertex); }

    std::vector<Ref<Geometry>> finish() {
        close();
        return std::move(closed_);
    }

private:
    void close() {
        if (indices_.empty()) return;
        Geometry& batch = *closed_.emplace_back(make<Geometry>());
        batch.useDisplayList = false;
        batch.vertexArray = make<Vec3Array>(vertices_);
        batch.primitiveSets = {make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, indices_)};
        vertices_.clear();
        indices_.clear();
    }

    std::vector<Vec3f> vertices_;
    std::vector<std::uint16_t> indices_;
    std::vector<Ref<Geometry>> closed_;
};

class PatchMesher {
public:
    PatchMesher(const Surface& surface, const Patch& patch, int stride)
        : surface_(surface), tile_(surface.tile), patch_(patch), stride_(stride), isCorner_(patch) {}

    PatchMesh run() {
        const double error = triangulate();
        return {batchesOf(ground_), batchesOf(lids_), skirts_.finish(), error};
    }

    SeamlessMesh runSeamless() {
        keepsBorder_ = true;
        SeamlessMesh mesh{{}, triangulate()};
        for (const SampleTriangle& triangle : ground_) {
            for (const Vec2i& at : triangle)
                mesh.indices.push_back(static_cast<std::uint32_t>(at.y * tile_.layout.size + at.x));
        }
        return mesh;
    }

private:
    /// Returns the error.
    double triangulate() {
        divide(patch_);
        for (const Patch& square : squares_) triangulate(square);
        double error = 0;
        if (stride_ > 1) {
            for (const SampleTriangle& triangle : ground_) error = std::max(error, errorOf(triangle));
        }
        return error;
    }

    static std::array<Vec2i, 4> cornersOf(const Patch& square) {
        const auto [x, y] = square.corner;
        return {{{x, y}, {x + square.cells, y}, {x + square.cells, y + square.cells}, {x, y + square.cells}}};
    }
    static Vec2i stepFrom(const Vec2i& from, const Vec2i& to) {
        return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
    }

    double heightOf(const Vec2i& at) const { return tile_.height(at.x, at.y); }
    Vec3d pointOf(const Vec2i& at) const {
        return {at.x * tile_.layout.spacing, at.y * tile_.layout.spacing, heightOf(at)};
    }

    bool touchesARim(const Patch& square) const {
        const auto [x, y] = square.corner;
        if (keepsBorder_ && (std::min(x, y) == 0 || std::max(x, y) + square.cells == patch_.cells)) return true;
        if (surface_.isAllGround()) return false;
        const Cover cover = surface_.coverOf(x, y);
        for (int row = y - 1; row <= y + square.cells; ++row) {
            for (int column = x - 1; column <= x + square.cells; ++column) {
                if (surface_.coverOf(column, row) != cover) return true;
            }
        }
        return false;
    }

    void divide(const Patch& square) {
        if (square.cells > stride_ || (square.cells > 1 && touchesARim(square))) {
            for (int which = 0; which < 4; ++which) divide(square.quarter(which));
            return;
        }
        if (surface_.coverOf(square.corner.x, square.corner.y) == Cover::Nothing) return;
        squares_.push_back(square);
        for (const Vec2i& corner : cornersOf(square)) isCorner_[corner] = 1;
    }

    /// Its own corners and those of smaller neighbours, anticlockwise.
    void traceOutline(const Patch& square) {
        outline_.clear();
        const std::array<Vec2i, 4> corners = cornersOf(square);
        for (std::size_t side = 0; side < 4; ++side) {
            const Vec2i &end = corners[(side + 1) % 4], step = stepFrom(corners[side], end);
            for (Vec2i at = corners[side]; at != end; at = {at.x + step.x, at.y + step.y}) {
                if (isCorner_[at] != 0) outline_.push_back(at);
            }
        }
    }

    void triangulate(const Patch& square) {
        traceOutline(square);
        const bool isGround = surface_.coverOf(square.corner.x, square.corner.y) == Cover::Ground;
        std::vector<SampleTriangle>& triangles = isGround ? ground_ : lids_;
        const bool isFan = outline_.size() > 4;
        if (!isFan) {
            triangles.push_back({outline_[0], outline_[1], outline_[2]});
            triangles.push_back({outline_[0], outline_[2], outline_[3]});
        }
        Vec2i from = outline_.back();
        for (const Vec2i& to : outline_) {
            if (isFan) triangles.push_back({square.quarter(3).corner, from, to});
            if (isGround && isOnBorder(from, to)) hangSkirt(from, to);
            from = to;
        }
    }

    bool isOnBorder(const Vec2i& from, const Vec2i& to) const {
        const int across = from.x == to.x ? from.x - patch_.corner.x : from.y - patch_.corner.y;
        return across == 0 || across == patch_.cells;
    }

    /// Of the edges that pass through a sample at any level, along one axis.
    double lowestEdgeAt(const Vec2i& at, int Vec2i::*axis) const {
        double lowest = heightOf(at);
        for (int length = 2; length < 1 << tile_.layout.levelCount(); length *= 2) {
            const int along = at.*axis % length;
            if (along == 0) continue;
            Vec2i start = at, end = at;
            start.*axis -= along;
            end.*axis += length - along;
            lowest = std::min(lowest, std::lerp(heightOf(start), heightOf(end), 1.0 * along / length));
        }
        return lowest;
    }

    void hangSkirt(const Vec2i& from, const Vec2i& to) {
        const Vec2i step = stepFrom(from, to);
        const int length = std::abs(to.x - from.x + to.y - from.y);
        double gap = 0;
        for (int i = 0; i <= length; ++i) {
            const double own = std::lerp(heightOf(from), heightOf(to), 1.0 * i / length);
            const Vec2i at{from.x + i * step.x, from.y + i * step.y};
            gap = std::max(gap, own - lowestEdgeAt(at, step.x != 0 ? &Vec2i::x : &Vec2i::y));
        }
        // Rounding opens cracks even between level edges. The hem is flared, to close them when seen from above.
        const double margin = length * tile_.layout.spacing / 4;
        const Vec3d along = Vec3d{1.0 * step.x, 1.0 * step.y, 0} * (margin / 16);
        const Vec3d toHem{along.y, -along.x, -gap - margin};
        skirts_.makeRoomFor(4);
        const std::array corners{skirts_.add(pointOf(from)), skirts_.add(pointOf(from) + toHem - along),
                                 skirts_.add(pointOf(to) + toHem + along), skirts_.add(pointOf(to))};
        for (const std::size_t corner : {0U, 1U, 2U, 0U, 2U, 3U}) skirts_.use(corners[corner]);
    }

    double errorOf(const SampleTriangle& triangle) const {
        const auto& [a, b, c] = triangle;
        const auto areaOf = [](const Vec2i& p, const Vec2i& q, const Vec2i& r) {
            return (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
        };
        const Vec3d heights = Vec3d{heightOf(a), heightOf(b), heightOf(c)} * (1.0 / areaOf(a, b, c));
        const auto [west, east] = std::minmax({a.x, b.x, c.x});
        const auto [south, north] = std::minmax({a.y, b.y, c.y});
        double error = 0;
        for (Vec2i at{west, south}; at.y <= north; ++at.y) {
            for (at.x = west; at.x <= east; ++at.x) {
                const Vec3i weights{areaOf(b, c, at), areaOf(c, a, at), areaOf(a, b, at)};
                if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0)
                    error = std::max(error, std::abs(dot(inDoubles(weights), heights) - heightOf(at)));
            }
        }
        return error;
    }

    std::vector<Ref<Geometry>> batchesOf(const std::vector<SampleTriangle>& triangles) const {
        Batches batches;
        PerSample<std::optional<std::uint16_t>> vertices(patch_);
        for (const SampleTriangle& triangle : triangles) {
            if (batches.makeRoomFor(3)) vertices = decltype(vertices)(patch_);
            for (const Vec2i& at : triangle) {
                std::optional<std::uint16_t>& vertex = vertices[at];
                if (!vertex) vertex = batches.add(pointOf(at));
                batches.use(*vertex);
            }
        }
        return batches.finish();
    }

    const Surface& surface_;
    const Tile& tile_;
    Patch patch_;
    int stride_;
    bool keepsBorder_ = false;
    std::vector<Patch> squares_;
    PerSample<std::uint8_t> isCorner_;
    std::vector<Vec2i> outline_;
    std::vector<SampleTriangle> ground_, lids_;
    Batches skirts_;
};

}  // namespace

PatchMesh meshOf(const Surface& surface, const Patch& patch, int stride) {
    return PatchMesher(surface, patch, stride).run();
}

SeamlessMesh seamlessMeshOf(const Surface& surface, int stride) {
    return PatchMesher(surface, {{}, surface.tile.layout.cells()}, stride).runSeamless();
}

}  // namespace osgserial::land
