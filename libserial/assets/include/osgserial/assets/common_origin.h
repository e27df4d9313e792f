#pragma once

// From the coordinates of one scene on the map to those of another. See docs/surveys.md.

#include <osgserial/assets/georeference.h>
#include <osgserial/core/error.h>
#include <osgserial/math/point_map.h>

#include <functional>
#include <optional>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Empty if no translation does it: the reference systems differ, or the origins do and are in degrees.
std::optional<Vec3d> offsetBetween(const Georeference& from, const Georeference& to);

/// The exact map. Making one can take milliseconds, and threads may share it. Throws Error if it is no translation and
/// one of the two is not on the Earth; so does the map, for what MapProjection::toEarth() refuses.
PointMap mapBetween(const Georeference& from, const Georeference& to);

/// The translation, or else the affine map that fits what lies in the box.
Matrix placementOf(const BoundingBoxd& box, const Georeference& from, const Georeference& to);

/// The node below a new transform, which keeps normals at their length; for the identity, the node itself.
Ref<Node> belowTransform(Ref<Node> node, const Matrix& matrix);

/// Puts scenes into the coordinates of the first of them that has a georeference. One without stays where it is. All
/// members throw as mapBetween() does.
class CommonOrigin {
public:
    /// How far a part that is placed as a whole may stray before that is reported.
    static constexpr double allowedError = 0.02;

    explicit CommonOrigin(std::optional<Georeference> first = {}) : georeference(std::move(first)) {}

    /// The exact map, or an empty function if a translation does it.
    PointMap reprojectionFrom(const std::optional<Georeference>& own);
    /// For what lies in the box.
    AffineFit fitFor(const BoundingBoxd& box, const std::optional<Georeference>& own);
    /// The node, below the transform that fits its bounds unless that changes nothing.
    Ref<Node> place(Ref<Node> node, const std::optional<Georeference>& own);

    /// Warns if `largestError` is more than both `allowed` and allowedError, and passes on PROJ's doubts about the
    /// systems that were used.
    void report(const std::function<void(const Warning&)>& onWarning, double allowed = allowedError) const;

    std::optional<Georeference> georeference;
    double largestError = 0;  ///< Of all that place() has placed.

private:
    /// One of the two is set.
    struct Way {
        Georeference from;
        std::optional<Vec3d> offset;
        PointMap move = {};
    };

    const Way* wayFrom(const std::optional<Georeference>& own);

    std::vector<Way> ways_;
};

}  // namespace osgserial
#pragma GCC visibility pop
