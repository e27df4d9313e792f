#include <osgserial/scene/geometry.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "collecting/own_state.h"
#include "collecting/substitutes.h"

namespace osgserial::gl {
namespace {

using SegmentIndices = std::vector<std::uint32_t>;

/// The points of the surface, row by row, and then the centre.
class SegmentPoints {
public:
    explicit SegmentPoints(const sim::SphereSegment& segment)
        : cells_(static_cast<std::uint32_t>(std::clamp(segment.density, 1, 128))) {
        const sim::SphereSegment::Area& area = segment.area;
        const auto share = [&](std::uint32_t step) { return static_cast<float>(step) / static_cast<float>(cells_); };
        for (std::uint32_t row = 0; row <= cells_; ++row) {
            const float elevation = std::lerp(area.minimumElevation, area.maximumElevation, share(row));
            for (std::uint32_t column = 0; column <= cells_; ++column) {
                const float azimuth = std::lerp(area.minimumAzimuth, area.maximumAzimuth, share(column));
                normals_->elements.push_back({std::sin(azimuth) * std::cos(elevation),
                                              std::cos(azimuth) * std::cos(elevation), std::sin(elevation)});
            }
        }
        normals_->elements.emplace_back();
        for (const Vec3f& normal : normals_->elements)
            positions_->elements.push_back(segment.center + normal * segment.radius);
    }

    SegmentIndices surface() const {
        SegmentIndices indices;
        for (std::uint32_t row = 0; row < cells_; ++row) {
            for (std::uint32_t column = 0; column < cells_; ++column) {
                const std::uint32_t low = at(column, row), high = at(column, row + 1);
                indices.insert(indices.end(), {low, high, low + 1, high, high + 1, low + 1});
            }
        }
        return indices;
    }

    SegmentIndices spokes() const {
        return {center(), at(0, 0), center(), at(cells_, 0), center(), at(0, cells_), center(), at(cells_, cells_)};
    }

    SegmentIndices edge() const {
        SegmentIndices indices;
        for (std::uint32_t i = 0; i < cells_; ++i) indices.push_back(at(i, 0));
        for (std::uint32_t i = 0; i < cells_; ++i) indices.push_back(at(cells_, i));
        for (std::uint32_t i = cells_; i > 0; --i) indices.push_back(at(i, cells_));
        for (std::uint32_t i = cells_; i > 0; --i) indices.push_back(at(0, i));
        return indices;
    }

    SegmentIndices sides() const {
        SegmentIndices indices = edge();
        indices.insert(indices.begin(), center());
        indices.push_back(at(0, 0));
        return indices;
    }

    Ref<Geometry> geometry(PrimitiveSet::Mode mode, SegmentIndices indices, const Vec4f& color) const {
        auto part = make<Geometry>();
        part->vertexArray = positions_;
        part->normalArray = normals_;
        part->colorArray = make<Vec4Array>(std::vector{color}, Array::Binding::Overall);
        part->primitiveSets = {make<DrawElementsUInt>(mode, std::move(indices))};
        part->stateSet = make<StateSet>();
        if (mode != PrimitiveSet::Mode::Triangles) part->stateSet->modes = {{GlEnum::Lighting, StateFlags::off}};
        if (color.w != 1) {
            part->stateSet->modes.push_back({GlEnum::Blend});
            sortByDepth(*part->stateSet);
        }
        return part;
    }

private:
    std::uint32_t at(std::uint32_t column, std::uint32_t row) const { return row * (cells_ + 1) + column; }
    std::uint32_t center() const { return at(cells_, cells_) + 1; }

    std::uint32_t cells_;
    Ref<Vec3Array> positions_ = make<Vec3Array>(std::vector<Vec3f>());
    Ref<Vec3Array> normals_ = make<Vec3Array>(std::vector<Vec3f>());
};

}  // namespace

Ref<Node> substituteFor(const sim::SphereSegment& segment) {
    using Mode = PrimitiveSet::Mode;
    constexpr int surfaceBit = 1, spokesBit = 2, edgeBit = 8, sidesBit = 16;
    const SegmentPoints points(segment);
    auto parts = make<Group>();
    const auto add = [&](int bit, Mode mode, SegmentIndices indices, const Vec4f& color) {
        if ((segment.drawMask & bit) != 0) parts->children.push_back(points.geometry(mode, std::move(indices), color));
    };
    add(surfaceBit, Mode::Triangles, points.surface(), segment.surfaceColor);
    add(spokesBit, Mode::Lines, points.spokes(), segment.spokeColor);
    add(edgeBit, Mode::LineLoop, points.edge(), segment.edgeLineColor);
    add(sidesBit, Mode::TriangleFan, points.sides(), segment.sideColor);
    return parts;
}

}  // namespace osgserial::gl
