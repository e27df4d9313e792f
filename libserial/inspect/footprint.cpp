#include "footprint.h"

#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/spatial/shown.h>

#include <algorithm>
#include <cmath>

namespace osgserial {

Footprint::Footprint(std::span<const BoundingBoxd> boxes) {
    double sum = 0;
    for (const BoundingBoxd& box : boxes) {
        enclose(bounds_, box);
        if (!isEmpty(box)) sum += (box.maximum.x - box.minimum.x) * (box.maximum.y - box.minimum.y);
    }
    // Rows must stay few in a long, thin scene, and their numbers small in a distant one.
    const double least = std::max((bounds_.maximum.y - bounds_.minimum.y) / 1e5, std::abs(bounds_.minimum.y) / 1e12);
    // With a power of two, edges at round coordinates fall between the rows, and the area is exact.
    if (sum > 0 && std::isfinite(sum))
        spacing_ = std::exp2(std::round(std::log2(std::max(std::sqrt(sum) / 1024, least))));
}

void Footprint::add(const Ref<Object>& scene, const Matrix& placement) {
    if (spacing_ == 0) return;
    forEachShown(scene, {}, [&](const Shown& item) {
        const VertexPositions positions(item.geometry);
        const Matrix matrix = item.toWorld * placement;
        std::vector<Vec3d> points(positions.size());
        for (std::size_t i = 0; i < points.size(); ++i)
            points[i] = transformPoint(positions.find(static_cast<std::int64_t>(i)).value_or(Vec3d{NAN, 0, 0}), matrix);
        const auto isUsable = [&](std::int64_t vertex) {
            return static_cast<std::size_t>(vertex) < points.size() &&
                   isFinite(points[static_cast<std::size_t>(vertex)]);
        };
        for (PrimitiveRun& run : runsOf(item.geometry)) {
            if (!run.indices) run.count = std::min<std::uint64_t>(run.count, points.size());
            for (std::uint64_t i = 0, count = run.triangleCount(); i < count; ++i) {
                const auto corners = run.triangle(i);
                const auto point = [&](std::size_t corner) {
                    return points[static_cast<std::size_t>(corners[corner])];
                };
                if (std::ranges::all_of(corners, isUsable)) addTriangle(point(0), point(1), point(2));
            }
        }
    });
}

void Footprint::addTriangle(Vec3d low, Vec3d middle, Vec3d high) {
    if (middle.y < low.y) std::swap(low, middle);
    if (high.y < middle.y) std::swap(middle, high);
    if (middle.y < low.y) std::swap(low, middle);
    // Row n lies at y = (n + 0.5) * spacing.
    const auto firstRowFrom = [&](double y) {
        return static_cast<std::int64_t>(
            std::ceil(std::clamp(y, bounds_.minimum.y, bounds_.maximum.y) / spacing_ - 0.5));
    };
    for (std::int64_t row = firstRowFrom(low.y), end = firstRowFrom(high.y); row < end; ++row) {
        const double y = (static_cast<double>(row) + 0.5) * spacing_;
        const auto crossing = [y](const Vec3d& from, const Vec3d& to) {
            return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        };
        const double one = crossing(low, high), other = y < middle.y ? crossing(low, middle) : crossing(middle, high);
        if (std::isfinite(one - other)) addStretch(rows_[row], {std::min(one, other), std::max(one, other)});
    }
}

void Footprint::add(const Footprint& other) {
    for (const auto& [number, row] : other.rows_) {
        Row& own = rows_[number];
        for (const Stretch& stretch : row.stretches) addStretch(own, stretch);
    }
}

void Footprint::addStretch(Row& row, const Stretch& stretch) const {
    row.stretches.push_back(stretch);
    if (row.stretches.size() > 2 * row.mergedCount + 16) merge(row);
}

void Footprint::merge(Row& row) const {
    std::vector<Stretch>& all = row.stretches;
    std::ranges::sort(all, {}, &Stretch::from);
    const double crack = spacing_ / 1000;
    std::size_t count = 0;
    for (const Stretch& stretch : all) {
        if (count > 0 && stretch.from <= all[count - 1].to + crack) {
            all[count - 1].to = std::max(all[count - 1].to, stretch.to);
        } else {
            all[count++] = stretch;
        }
    }
    all.resize(count);
    row.mergedCount = count;
}

double Footprint::area() {
    double length = 0;
    for (auto& [number, row] : rows_) {
        merge(row);
        for (const Stretch& stretch : row.stretches) length += stretch.to - stretch.from;
    }
    return length * spacing_;
}

}  // namespace osgserial
