#include "gl/collecting/actor.h"

namespace osgserial::gl {

// Each is defined in its own folder.

std::vector<std::unique_ptr<Feature>> makeFeatures(const Backstage& /*backstage*/) {
    std::vector<std::unique_ptr<Feature>> features;
    return features;
}

}  // namespace osgserial::gl
