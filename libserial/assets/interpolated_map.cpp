#include "interpolated_map.h"

#include <osgserial/math/boxes.h>
#include <osgserial/spatial/vectors.h>

#include <cmath>
#include <vector>

namespace osgserial {
namespace {

/// The Earth's curvature leaves a quadratic about 0.002 mm off in the larger cube.
constexpr std::array<std::int64_t, 2> cubeSides{1024, 128};
/// At the points that are checked. A kink between them can be up to eight times as far off.
constexpr double fitTolerance = 1e-5;
/// About 6 MB.
constexpr std::size_t mostCubes = 16384;
constexpr double latticeReach = 1e9;

}  // namespace

struct InterpolatedMap::Cube {
    Cube(const Key& place, const Exact& exact) : key(place) {
        const auto side = static_cast<double>(key[3]);
        const double half = side / 2;
        middle = vectorCast<Vec3d>(Vec3<std::int64_t>{key[0], key[1], key[2]}) * side;

        // The middle, the faces and the corners give the quadratic. The points halfway to the corners only check it.
        std::vector<Vec3d> steps{{0, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
        const std::size_t firstCorner = steps.size();
        for (const double reach : {1.0, 0.5}) {
            for (const Vec3d& corner : cornersOf({{-1, -1, -1}, {1, 1, 1}})) steps.push_back(corner * reach);
        }
        std::vector<Vec3d> values = steps;
        for (Vec3d& value : values) value = middle + value * half;
        exact(values);

        constant = values[0];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Vec3d ahead = values[1 + 2 * axis] - constant, behind = values[2 + 2 * axis] - constant;
            linear[axis] = (ahead - behind) / side;
            square[axis] = (ahead + behind) / (side * half);
        }
        for (std::size_t i = firstCorner; i < firstCorner + 8; ++i) {
            const Vec3d share = (values[i] - constant) / (2 * side * side);
            xy += share * (steps[i].x * steps[i].y);
            xz += share * (steps[i].x * steps[i].z);
            yz += share * (steps[i].y * steps[i].z);
        }
        for (std::size_t i = 0; i < steps.size(); ++i)
            fits = fits && lengthOf(valueAt(middle + steps[i] * half) - values[i]) <= fitTolerance;
    }

    /// Away from its faces, where rounding could choose a neighbour.
    bool holds(const Vec3d& point) const {
        const double reach = static_cast<double>(key[3]) / 2 - 0.001;
        return std::abs(point.x - middle.x) < reach && std::abs(point.y - middle.y) < reach &&
               std::abs(point.z - middle.z) < reach;
    }

    [[gnu::always_inline]] Vec3d valueAt(const Vec3d& point) const {
        const auto [x, y, z] = point - middle;
        return constant + ((linear[0] + square[0] * x + xy * y + xz * z) * x +
                           (linear[1] + square[1] * y + yz * z) * y + (linear[2] + square[2] * z) * z);
    }

    Key key;
    Vec3d middle, constant, xy, xz, yz;
    std::array<Vec3d, 3> linear, square;
    bool fits = true;
};

std::shared_ptr<const InterpolatedMap::Cube> InterpolatedMap::cubeAt(const Key& key) {
    const std::lock_guard lock(mutex_);
    if (cubes_.size() >= mostCubes) cubes_.clear();
    std::shared_ptr<const Cube>& cube = cubes_[key];
    if (!cube) cube = std::make_shared<Cube>(key, exact_);
    return cube;
}

void InterpolatedMap::apply(std::span<Vec3d> points) {
    // Cubes that touch never share a slot, so a mesh that lies across them seldom takes the lock.
    std::array<std::array<std::shared_ptr<const Cube>, 8>, cubeSides.size()> recent;
    const auto fittingCubeFor = [&](const Vec3d& point) -> const Cube* {
        if (!(dot(point, point) < latticeReach * latticeReach)) return nullptr;
        for (std::size_t level = 0; level < cubeSides.size(); ++level) {
            const double perSide = 1 / static_cast<double>(cubeSides[level]);
            const auto nearest = [&](double value) {
                return static_cast<std::int64_t>(value * perSide + std::copysign(0.5, value));
            };
            const std::int64_t x = nearest(point.x), y = nearest(point.y), z = nearest(point.z);
            auto& cube = recent[level][static_cast<std::size_t>((x & 1) | (y & 1) << 1 | (z & 1) << 2)];
            if (!cube || cube->key[0] != x || cube->key[1] != y || cube->key[2] != z)
                cube = cubeAt({x, y, z, cubeSides[level]});
            if (cube->fits) return cube.get();
        }
        return nullptr;
    };
    const Cube* cube = nullptr;
    for (Vec3d& point : points) {
        // A small cube may reach into a large one that fits, which goes first.
        if (cube == nullptr || cube->key[3] != cubeSides.front() || !cube->holds(point)) cube = fittingCubeFor(point);
        if (cube != nullptr) {
            point = cube->valueAt(point);
        } else {
            exact_({&point, 1});
        }
    }
}

}  // namespace osgserial
