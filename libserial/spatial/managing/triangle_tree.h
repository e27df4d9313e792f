#pragma once

#include <osgserial/spatial/world_geometry.h>

#include <cstdint>

namespace osgserial {

struct Geometry;
struct Surface;

/// A hierarchy of boxes over a mesh. A branch is split when a search first enters it, so one ray into a large mesh
/// costs a few passes over it, and not a whole build.
class TriangleTree final : public Collider {
public:
    /// Both leave out triangles with a vertex that is missing or not finite.
    explicit TriangleTree(const Geometry& geometry);
    explicit TriangleTree(const Surface& surface);

    BoundingBoxd bounds() const override { return branches_.front().box; }
    std::optional<Hit> intersect(const Ray& ray) const override;
    bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const override;

private:
    struct Face {
        std::array<std::uint32_t, 3> corners;
        float sortKey = 0;
    };

    struct Branch {
        BoundingBoxd box;
        std::uint32_t first = 0;  ///< Its first face, or once it is split, the first of its two branches.
        std::uint32_t count = 0;  ///< 0 once it is split.
    };

    /// Halving 32-bit counts leaves at most this many branches waiting.
    static constexpr std::size_t deepest = 34;

    void addFace(const std::array<std::int64_t, 3>& corners);
    void addBranch(std::uint32_t first, std::uint32_t count) const;
    /// The branch, split if it has too many faces to test.
    Branch open(std::uint32_t position) const;
    Triangle triangleAt(std::uint32_t face) const;

    std::vector<Vec3d> vertices_;
    mutable std::vector<Face> faces_;
    mutable std::vector<Branch> branches_;
};

}  // namespace osgserial
