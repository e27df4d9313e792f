#pragma once

// Scenes whose pictures are easy to check.

#include <osgserial/core/encryption.h>
#include <osgserial/core/writing.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/switch.h>
#include <osgserial/spatial/vectors.h>

#include "inspection/sample_scenes.h"

namespace osgserial::test {

/// An unlit square of one colour that faces -y, with sides of length 2.
inline Ref<Geometry> wallCalled(const std::string& name, const Vec4f& color = {1, 1, 1, 1}) {
    auto wall = figureOf(PrimitiveSet::Mode::Quads, {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}});
    wall->name = name;
    wall->colorArray = make<Vec4Array>(std::vector{color});
    wall->colorArray->binding = Array::Binding::Overall;
    wall->stateSet = make<StateSet>();
    wall->stateSet->modes = {{GlEnum::Lighting, StateFlags::off}};
    return wall;
}

/// A switch that shows a red wall, and not a green one in the same place.
inline Ref<Switch> signalScene() {
    auto signal = groupOf<Switch>({wallCalled("stop", {1, 0, 0, 1}), wallCalled("go", {0, 1, 0, 1})});
    signal->name = "signal";
    signal->values = {true, false};
    return signal;
}

/// It goes from x = 0 to x = 10 in ten seconds.
inline Ref<Node> travelling(const Ref<Node>& child) {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {}, {}}, {10, {10, 0, 0}, {}}};
    const Ref<Node> transform = placed({}, child);
    transform->updateCallback = callback;
    return transform;
}

inline WriteOptions lockedWith(std::string_view password) {
    return {.encryptWith = std::make_shared<Keyring>(Secret::password(password), ScryptCost{.log2Rounds = 10})};
}

inline bool isNear(const Vec3d& a, const Vec3d& b, double tolerance = 1e-9) { return lengthOf(a - b) <= tolerance; }

}  // namespace osgserial::test
