#pragma once

// Shorthand for the nodes and state that all the scenes are made of.

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/transform.h>

#include <string>
#include <vector>

#include "numbers.h"

namespace samples {

using Color = Vec4f;
using Nodes = std::vector<Ref<Node>>;

template <class T>
Ref<T> named(const std::string& name) {
    auto object = make<T>();
    object->name = name;
    return object;
}

enum class Finish { Matte, Glossy, Glowing };

/// A material, which is blended if its alpha is below 1.
Ref<StateSet> paint(const std::string& name, const Color& color, Finish finish = Finish::Matte);
Ref<Node> painted(const Ref<StateSet>& state, Ref<Node> node);

Ref<Group> group(const std::string& name, Nodes children);

/// One use of a node, which may have many.
Ref<PositionAttitudeTransform> placed(const std::string& name, const Ref<Node>& node, const Vec3d& position,
                                      const Quat& attitude = {}, const Vec3d& scale = {1, 1, 1});

/// `count` uses of a node, turned evenly about the z axis.
Ref<Node> ringOf(const std::string& name, const Ref<Node>& node, int count);

/// Turns a node for ever, once in so many seconds.
Ref<Node> revolving(const std::string& name, const Ref<Node>& node, double seconds, double startDegrees = 0,
                    const Vec3d& axis = {0, 0, 1});

// The built-in shapes. `base` is the middle of the underside.
Ref<Node> box(const std::string& name, const Vec3d& base, const Vec3d& size);
Ref<Node> cylinder(const std::string& name, const Vec3d& base, double radius, double height);
Ref<Node> cone(const std::string& name, const Vec3d& base, double radius, double height);
Ref<Node> sphere(const std::string& name, const Vec3d& center, double radius);

/// Adds a light that shines on all of `scene`. The first takes the place of the viewer's headlight.
void addLight(Group& scene, const Ref<Light>& light);

/// Warm sunlight from the south-west, with blue shade.
Ref<Light> daylight();

}  // namespace samples
