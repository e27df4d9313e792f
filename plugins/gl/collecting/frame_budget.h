#pragma once

#include <osgserial/core/limits.h>

#include "collecting/draw_list.h"

namespace osgserial::gl {

/// The triangles, lines and points that drawing the geometry once takes, with the instances of its primitive sets.
std::uint64_t primitivesToDraw(const Geometry& geometry);

/// Counts the work of a frame, in all its passes, while it is collected: a small file can hold a billion instances.
/// Throws Error beyond the limits "instances" and "triangles".
class FrameBudget {
public:
    explicit FrameBudget(const Limits& limits) : limits_(limits) {}

    /// Each node of the scene may be drawn once for nothing, since it has had its memory already.
    void allowNodes(std::size_t count) { freeParts_ = count; }
    void addPrimitives(std::uint64_t count);
    /// For what costs as much as that many items of the list.
    void addParts(std::size_t count) { otherParts_ += count; }
    /// Before each node is looked at.
    void addVisit(const DrawList& list, std::size_t states);

private:
    const Limits& limits_;
    std::uint64_t freeParts_ = 0;
    std::uint64_t otherParts_ = 0;
    std::uint64_t primitives_ = 0;
    std::uint64_t visits_ = 0;
};

}  // namespace osgserial::gl
