#pragma once

#include <osgserial/core/math.h>
#include <osgserial/core/object.h>

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace osgserial {

/// What triangles cover in x and y, counting overlaps once. It holds the covered stretches of evenly spaced rows.
class Footprint {
public:
    /// For content within these boxes, which get about a thousand rows in all.
    explicit Footprint(std::span<const BoundingBoxd> boxes);

    /// What the scene shows at its finest level. Throws as forEachShown() does.
    void add(const Ref<Object>& scene, const Matrix& placement);
    /// The other must have been made for the same boxes.
    void add(const Footprint& other);

    double area();

private:
    struct Stretch {
        double from, to;
    };
    struct Row {
        std::vector<Stretch> stretches;
        std::size_t mergedCount = 0;
    };

    void addTriangle(Vec3d low, Vec3d middle, Vec3d high);
    void addStretch(Row& row, const Stretch& stretch) const;
    void merge(Row& row) const;

    BoundingBoxd bounds_;
    double spacing_ = 0;
    std::map<std::int64_t, Row> rows_;
};

}  // namespace osgserial
