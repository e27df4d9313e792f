#include "terrain_check.h"

#include <osgserial/core/error.h>
#include <osgserial/land/world.h>

namespace osgserial::land {

void TerrainCheck::check(CheckContext& context) const {
    const auto checkEach = [&](const auto& nodes) {
        for (const auto* node : nodes) {
            try {
                requireValid(*node);
            } catch (const Error& error) {
                context.addProblem("bad-terrain", *node, error.diagnostic().message);
            }
        }
    };
    checkEach(context.index.all<World>());
    checkEach(context.index.all<Tile>());
}

}  // namespace osgserial::land
