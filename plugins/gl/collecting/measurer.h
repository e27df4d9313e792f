#pragma once

#include "collecting/draw_graph.h"

namespace osgserial::gl {

/// Gives the nodes of a graph their extents, children first. That of a moving node holds all of its motion: each
/// control point of a path, and the poses of other animation at some times.
class Measurer {
public:
    explicit Measurer(const DrawGraph& graph);

    /// Also decides whether it can be culled.
    void measure(DrawNode& entry);
    /// For a node whose extent has been changed since.
    void trustExtentOf(const DrawNode& entry) { samples_.erase(&entry); }

private:
    /// `sample` is a position in `times_`.
    Extent extentAt(const DrawNode& entry, std::size_t sample);

    const DrawGraph& graph_;
    std::vector<double> times_{0};
    std::unordered_map<const DrawNode*, std::vector<Extent>> samples_;  ///< Of the nodes that differ among those times.
    std::vector<Extent> parts_;
    std::vector<Matrix> matrices_;
};

}  // namespace osgserial::gl
