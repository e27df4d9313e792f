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

    BoundingBoxd bounds() const override { return bounds_; }
    std::optional<Hit> intersect(const Ray& ray) const override;
    bool anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const override;

private:
    struct Face {
        std::array<std::uint32_t, 3> corners;
        float sortKey = 0;
    };

    struct Branch {
        std::uint32_t first = 0;  ///< Its first face, or once it is split, its fork.
        std::uint32_t count = 0;  ///< 0 once it is split.
    };

    static constexpr std::uint32_t forkWidth = 4;
    /// No half has over three quarters of the faces, so 32-bit counts lie at most 40 forks deep.
    static constexpr std::size_t mostWaiting = 40 * forkWidth;

    /// It fills two cache lines, and its boxes lie side by side so that a ray is tested against all at once.
    struct alignas(64) Fork {
        void setBox(std::size_t branch, const BoundingBoxd& box);
        BoundingBoxd boxOf(std::size_t branch) const;

        std::array<std::array<float, forkWidth>, 3> lows, highs;  ///< By axis; rounded outwards.
        std::array<Branch, forkWidth> branches;
    };

    void addFace(const std::array<std::int64_t, 3>& corners);
    void plant();
    Triangle triangleAt(std::uint32_t face) const;
    BoundingBoxd boxOfFaces(const Branch& branch) const;
    std::array<Branch, 2> halvesOf(const Branch& whole) const;
    /// Splits the branch if it has too many faces to test. Returns null for a leaf.
    Fork* open(Branch& branch) const;
    void split(Branch& branch) const;
    void prefetch(const Branch& branch) const;

    std::vector<Vec3d> vertices_;
    BoundingBoxd bounds_;
    mutable std::vector<Face> faces_;
    mutable Branch trunk_;
    mutable std::vector<Fork> forks_;  ///< Room for all is reserved, so they never move.
};

}  // namespace osgserial
