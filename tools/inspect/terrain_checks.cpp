#include "terrain_checks.h"

#include <osgserial/core/error.h>
#include <osgserial/land/world.h>

namespace osgserial::inspect {

void checkTerrain(const ObjectIndex& index, Findings& findings) {
    const auto checkEach = [&](const auto& nodes) {
        for (const auto* node : nodes) {
            try {
                land::requireValid(*node);
            } catch (const Error& error) {
                findings.problems.push_back({"bad-terrain", node, error.diagnostic().message});
            }
        }
    };
    checkEach(index.all<land::World>());
    checkEach(index.all<land::Tile>());
}

}  // namespace osgserial::inspect
