#include "viewer/model/figures.h"

#include "cli/table.h"

namespace osgserial::viewer {

Figures figuresOf(const gl::FrameStatistics& frame, double secondsToDraw, const SceneFiles& files) {
    const auto total = [&](std::uint64_t inspect::Counts::*count) {
        std::uint64_t sum = 0;
        for (const auto& file : files) sum += file->counts.stored.*count;
        return cli::grouped(sum);
    };
    return {{"This frame", ""},
            {"Drawn in", cli::decimal(secondsToDraw * 1000, 1) + " ms"},
            {"Drawables", cli::grouped(frame.drawables)},
            {"Draw calls", cli::grouped(frame.drawCalls)},
            {"State changes", cli::grouped(frame.stateChanges)},
            {"Triangles", cli::grouped(frame.triangles)},
            {"Lines", cli::grouped(frame.lines)},
            {"Points", cli::grouped(frame.points)},
            {"Too small to draw", cli::grouped(frame.tooSmall)},
            {"Stored", ""},
            {"Nodes", total(&inspect::Counts::nodes)},
            {"Vertices", total(&inspect::Counts::vertices)},
            {"Triangles", total(&inspect::Counts::triangles)}};
}

}  // namespace osgserial::viewer
