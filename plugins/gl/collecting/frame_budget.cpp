#include "collecting/frame_budget.h"

#include <osgserial/core/error.h>
#include <osgserial/meaning/primitives.h>

#include <algorithm>

#include "drawing/checked_mesh.h"

namespace osgserial::gl {

std::uint64_t primitivesToDraw(const Geometry& geometry) {
    const Geometry& mesh = meshOf(geometry);
    const std::uint64_t vertices = VertexPositions(mesh).size();
    std::uint64_t count = 0;
    for (PrimitiveRun run : runsOf(mesh)) {
        if (!run.indices) run.count = std::min(run.count, vertices);
        if (hasTooManyInstances(run)) continue;
        const std::uint64_t patches = run.mode == PrimitiveSet::Mode::Patches ? run.count / 3 : 0;
        count += (run.triangleCount() + run.lineCount() + run.pointCount() + patches) * run.instances;
    }
    return count;
}

void FrameBudget::addPrimitives(std::uint64_t count) {
    if (count > limits_.maxTriangles - primitives_) {
        throw Error(ErrorCode::LimitExceeded, "the view shows more than " + std::to_string(limits_.maxTriangles) +
                                                  " triangles, which is the limit \"triangles\"");
    }
    primitives_ += count;
}

void FrameBudget::addVisit(const DrawList& list, std::size_t states) {
    // By their cost in time or memory.
    constexpr std::uint64_t visitsPerInstance = 16, instancesPerPart = 2, instancesPerCamera = 4000;
    constexpr std::uint64_t camerasAlwaysAllowed = 1000;
    const std::uint64_t most = limits_.maxInstances;
    const std::uint64_t parts = list.items.size() + list.frustums.size() + states + otherParts_;
    const char* excess = nullptr;
    if (++visits_ / visitsPerInstance > most || parts > most / instancesPerPart + freeParts_) {
        excess = "instances of nodes";
    } else if (list.stages.size() > std::max(most / instancesPerCamera, camerasAlwaysAllowed) + list.impostorRedraws) {
        excess = "cameras";
    }
    if (excess == nullptr) return;
    throw Error(ErrorCode::LimitExceeded, std::string("the view shows too many ") + excess +
                                              " for the limit \"instances\", which is " + std::to_string(most));
}

}  // namespace osgserial::gl
