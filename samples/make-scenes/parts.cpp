#include "parts.h"

#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>

#include <utility>

namespace samples {
namespace {

PerFace<Color> bothFaces(const Color& color) { return {color, color}; }

Ref<Node> drawn(const std::string& name, Ref<Shape> shape) {
    auto drawable = named<ShapeDrawable>(name);
    drawable->shape = std::move(shape);
    return drawable;
}

Vec3f above(const Vec3d& point, double height) { return roundedFloats({point.x, point.y, point.z + height}); }

}  // namespace

Ref<StateSet> paint(const std::string& name, const Color& color, Finish finish) {
    auto material = make<Material>();
    material->ambient = material->diffuse = bothFaces(finish == Finish::Glowing ? Color{0, 0, 0, color.w} : color);
    if (finish == Finish::Glowing) material->emission = bothFaces(color);
    if (finish == Finish::Glossy) {
        material->specular = bothFaces({0.6F, 0.55F, 0.45F, 1});
        material->shininess = {24, 24};
    }

    auto state = named<StateSet>(name);
    state->attributes = {{material}};
    if (color.w < 1) {
        state->modes = {{GlEnum::CullFace}, {GlEnum::Blend}};
        state->attributes.push_back({make<BlendFunc>()});
        state->renderingHint = StateSet::transparentBin;
        state->renderBinMode = StateSet::RenderBinMode::Use;
        state->binNumber = 10;
        state->binName = "DepthSortedBin";
    }
    return state;
}

Ref<Node> painted(const Ref<StateSet>& state, Ref<Node> node) {
    node->stateSet = state;
    return node;
}

Ref<Group> group(const std::string& name, Nodes children) {
    auto parent = named<Group>(name);
    parent->children = std::move(children);
    return parent;
}

Ref<PositionAttitudeTransform> placed(const std::string& name, const Ref<Node>& node, const Vec3d& position,
                                      const Quat& attitude, const Vec3d& scale) {
    auto transform = named<PositionAttitudeTransform>(name);
    transform->children = {node};
    transform->position = rounded(position);
    transform->attitude = attitude;
    transform->scale = rounded(scale);
    return transform;
}

Ref<Node> ringOf(const std::string& name, const Ref<Node>& node, int count) {
    auto ring = named<Group>(name);
    for (int i = 0; i < count; ++i) ring->children.push_back(placed("", node, {}, turn(360.0 * i / count)));
    return ring;
}

Ref<Node> revolving(const std::string& name, const Ref<Node>& node, double seconds, double startDegrees,
                    const Vec3d& axis) {
    auto path = make<AnimationPath>();
    for (int quarter = 0; quarter <= 4; ++quarter) {
        path->controlPoints.push_back({seconds * quarter / 4, {}, turn(startDegrees + 90 * quarter, axis)});
    }
    auto callback = make<AnimationPathCallback>();
    callback->animationPath = path;

    auto transform = placed(name, node, {}, turn(startDegrees, axis));
    transform->updateCallback = callback;
    return transform;
}

Ref<Node> box(const std::string& name, const Vec3d& base, const Vec3d& size) {
    auto shape = make<Box>();
    shape->center = above(base, size.z / 2);
    shape->halfLengths = roundedFloats({size.x / 2, size.y / 2, size.z / 2});
    return drawn(name, shape);
}

Ref<Node> cylinder(const std::string& name, const Vec3d& base, double radius, double height) {
    auto shape = make<Cylinder>();
    shape->center = above(base, height / 2);
    shape->radius = roundedFloat(radius);
    shape->height = roundedFloat(height);
    return drawn(name, shape);
}

Ref<Node> cone(const std::string& name, const Vec3d& base, double radius, double height) {
    auto shape = make<Cone>();
    shape->center = above(base, height / 4);
    shape->radius = roundedFloat(radius);
    shape->height = roundedFloat(height);
    return drawn(name, shape);
}

Ref<Node> sphere(const std::string& name, const Vec3d& center, double radius) {
    auto shape = make<Sphere>();
    shape->center = roundedFloats(center);
    shape->radius = roundedFloat(radius);
    return drawn(name, shape);
}

void addLight(Group& scene, const Ref<Light>& light) {
    auto source = named<LightSource>(light->name);
    source->light = light;
    scene.children.push_back(source);

    if (!scene.stateSet) {
        scene.stateSet = make<StateSet>();
        scene.stateSet->modes = {{GlEnum::Lighting}, {GlEnum::Normalize}};  // Scaled nodes have scaled normals.
    }
    scene.stateSet->modes.push_back({static_cast<GlEnum>(static_cast<int>(GlEnum::Light0) + light->number)});
}

Ref<Light> daylight() {
    auto light = named<Light>("daylight");
    light->position = {-0.62F, -0.5F, 0.6F, 0};
    light->ambient = {0.3F, 0.35F, 0.46F, 1};
    light->diffuse = light->specular = {0.72F, 0.62F, 0.44F, 1};
    return light;
}

}  // namespace samples
