#pragma once

#include <osgserial/core/math.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>

namespace osgserial {

/// A fast stand-in for a slow map between two spaces of about metres, such as PROJ's. Each cube of a fixed lattice gets
/// a quadratic, which is checked against the map. Where that fails, as at the edges of a geoid grid's cells, a finer
/// lattice is tried, and then the map itself. So a result depends on the point alone. Threads may share one.
class InterpolatedMap {
public:
    using Exact = std::function<void(std::span<Vec3d>)>;

    explicit InterpolatedMap(Exact exact) : exact_(std::move(exact)) {}

    void apply(std::span<Vec3d> points);

private:
    struct Cube;
    /// The cube's place in its lattice, and its side.
    using Key = std::array<std::int64_t, 4>;

    std::shared_ptr<const Cube> cubeAt(const Key& key);

    const Exact exact_;
    std::mutex mutex_;
    std::map<Key, std::shared_ptr<const Cube>> cubes_;
};

}  // namespace osgserial
