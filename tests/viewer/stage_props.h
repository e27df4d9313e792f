#pragma once

// Scenes whose pictures are easy to check.

#include <osgserial/assets/georeference.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/writing.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/switch.h>
#include <osgserial/spatial/vectors.h>

#include "inspection/sample_scenes.h"
#include "support/scenes.h"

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

/// Its clip "right" takes the child to x = 10 in two seconds, and "up" to z = 10 in four.
inline Ref<Node> withTwoClips(const Ref<Node>& child) {
    const auto place = make<animation::StackedTranslateElement>();
    place->name = "place";
    const auto updater = make<animation::UpdateMatrixTransform>();
    updater->name = "mover";
    updater->stackedTransforms = {place};
    const auto manager = make<animation::BasicAnimationManager>();
    const auto addClip = [&](const char* name, double seconds, const Vec3f& end) {
        auto& clip = *manager->animations.emplace_back(make<animation::Animation>());
        clip.name = name;
        clip.channels = {{"place", "mover", animation::LinearCurve<Vec3f>{{{0, {}}, {seconds, end}}}}};
    };
    addClip("right", 2, {10, 0, 0});
    addClip("up", 4, {0, 0, 10});
    const auto root = groupOf({placed({}, child)});
    root->children[0]->updateCallback = updater;
    root->updateCallback = manager;
    return root;
}

/// Two tiles side by side, with no index. Each is a red wall, with a green one in a page for those nearer than 20.
inline void writeWallSurvey(const std::filesystem::path& folder, const WriteOptions& options = {}) {
    for (const auto& [name, x] : {std::pair<std::string, double>{"west", -1}, {"east", 1}}) {
        const auto levels = groupOf<PagedLOD>({wallCalled("coarse", {1, 0, 0, 1})});
        levels->userBound = {{}, 1.5};
        levels->ranges = {{20, 1e6}, {0, 20}};
        levels->fileNames = {"", name + "_1.osgb"};
        levels->priorities.resize(2);
        std::filesystem::create_directories(folder / name);
        write(placed(Matrix::translation({x, 0, 0}), levels), folder / name / (name + ".osgb"), options);
        write(wallCalled("fine", {0, 1, 0, 1}), folder / name / (name + "_1.osgb"), options);
    }
}

/// Green ground of 200 by 200 around the origin, level but for a ridge along y. That lies between x = 20 and 60.
inline Ref<Geometry> groundWithRidge(float ridgeHeight) {
    std::vector<Vec3f> strip;
    for (const float x : {-100.0F, 20.0F, 40.0F, 60.0F, 100.0F}) {
        for (const float y : {100.0F, -100.0F}) strip.push_back({x, y, x == 40 ? ridgeHeight : 0});
    }
    Ref<Geometry> ground = figureOf(PrimitiveSet::Mode::TriangleStrip, strip);
    const Ref<Geometry> looks = wallCalled("", {0, 1, 0, 1});
    ground->colorArray = looks->colorArray;
    ground->stateSet = looks->stateSet;
    return ground;
}

/// Returns the file's name.
inline std::string writePlaced(const Ref<Node>& scene, const Georeference& place, const std::filesystem::path& file) {
    Document document = documentOf(scene);
    setGeoreference(document, place);
    write(document, file);
    return file.string();
}

inline WriteOptions lockedWith(std::string_view password) {
    return {.encryptWith = std::make_shared<Keyring>(Secret::password(password), ScryptCost{.log2Rounds = 10})};
}

inline bool isNear(const Vec3d& a, const Vec3d& b, double tolerance = 1e-9) { return lengthOf(a - b) <= tolerance; }

}  // namespace osgserial::test
