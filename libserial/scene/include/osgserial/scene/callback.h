#pragma once

#include <osgserial/core/object.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// Behaviour attached to an object. A file holds a callback's settings, never its code.
struct Callback : Object {
    Ref<Callback> nestedCallback;  ///< Runs after this one.
};

struct NodeCallback : Callback {};
struct CallbackObject : Callback {};
struct UniformCallback : Callback {};
struct UpdateCallback : Callback {};
struct ComputeBoundingBoxCallback : Object {};
struct ComputeBoundingSphereCallback : Object {};

}  // namespace osgserial
#pragma GCC visibility pop
