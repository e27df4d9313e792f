#pragma once

#include <osgserial/scene/node_visitor_settings.h>

#pragma GCC visibility push(default)
namespace osgserial::util {

/// The traversal that collects what a camera sees.
struct CullVisitorSettings : NodeVisitorSettings {
    CullVisitorSettings() {
        traversalMode = TraversalMode::ActiveChildren;
        visitorType = VisitorType::Cull;
    }
};

/// The traversal that runs update callbacks.
struct UpdateVisitorSettings : NodeVisitorSettings {
    UpdateVisitorSettings() {
        traversalMode = TraversalMode::AllChildren;
        visitorType = VisitorType::Update;
    }
};

}  // namespace osgserial::util
#pragma GCC visibility pop
