#pragma once

// Ready-made callbacks, other than the one in animation_path.h.

#include <osgserial/scene/callback.h>
#include <osgserial/scene/node.h>

#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// Culls a patch of surface, such as a terrain tile, when all of it faces away from the eye.
struct ClusterCullingCallback : NodeCallback {
    Vec3f controlPoint;
    Vec3f normal;
    float radius = -1;     ///< Nothing is culled while the eye is this near to the control point.
    float deviation = -1;  ///< Culls when the cosine between the normal and the direction to the eye is below this.
};

/// Makes the transform that it updates follow another node.
struct NodeTrackerCallback : NodeCallback {
    Ref<Node> trackNode;
};

/// Source code for a scripting language. This library never runs it.
struct Script : Object {
    std::string source;
    std::string language;  ///< Such as "lua".
};

/// Calls a function of a script.
struct ScriptNodeCallback : CallbackObject {
    Ref<Script> script;
    std::string entryPoint;
};

}  // namespace osgserial
#pragma GCC visibility pop
