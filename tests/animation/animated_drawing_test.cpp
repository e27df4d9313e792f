#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/uniform.h>
#include <osgserial/spatial/custom_drawing.h>

#include "animated_scenes.h"
#include "gl/renderer.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

Shot shootAt(double time, const Ref<Node>& scene, const ClipChoices& clips = {}) {
    Studio studio;
    studio.settings.time = time;
    studio.settings.clips = clips;
    return studio.shoot(scene);
}

/// A red square, bound far outside the picture, that the clip brings to (1, 0).
Ref<Group> arrivingSkin() {
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = square(red, {50, 0, 0});
    rig->influences = {{"hip", {{0, 1}, {1, 1}, {2, 1}, {3, 1}}}};
    return managed({clipOf("come", {{"move", "hip", ramp(Vec3f{}, Vec3f{-49, 0, 0})}})}, {legWith(rig)});
}

struct Sliding : NodeCallback, CustomUpdate {
    void update(const Node& node, double time, NodePose& pose) const override {
        pose.matrix = localMatrixOf(node) * Matrix::translation({time, 0, 0});
        pose.shownChildren = std::vector{time < 1, time >= 1};
    }
};

struct Marionette : Node, CustomDrawing {
    Ref<Node> drawing() const override { return arrivingSkin(); }
};

}  // namespace

TEST_CASE("a skin is drawn where its bones are and not culled where it was bound") {
    CHECK(shootAt(0, arrivingSkin()).covered() == 0);
    const Shot arrived = shootAt(1, arrivingSkin());
    CHECK(arrived.at(1, 0) == red);
    CHECK(arrived.warnings.empty());
    CHECK(shootAt(1, arrivingSkin(), std::vector<ClipChoice>()).covered() == 0);
    CHECK(shootAt(1, make<Marionette>()).at(1, 0) == red);
}

TEST_CASE("the bounds for framing hold the whole of a clip") {
    const gl::GlRenderer renderer({.root = arrivingSkin(), .registry = &standardRegistry()});
    CHECK(renderer.isAnimated());
    CHECK(isNear(renderer.bounds().minimum, {0.5, -0.5, 0}));
    CHECK(isNear(renderer.bounds().maximum, {50.5, 0.5, 0}));
}

TEST_CASE("a running sequence is drawn frame by frame") {
    const auto sequence = holding<Sequence>({square(red), square(green)});
    sequence->speed = 1;
    sequence->mode = Sequence::Mode::Start;
    CHECK(shootAt(0.5, sequence).at(0, 0) == red);
    CHECK(shootAt(1.5, sequence).at(0, 0) == green);
}

TEST_CASE("an image sequence shows its first frame") {
    const TemporaryFolder folder;
    folder.write("first.ppm", "P3 1 1 1\n0 1 0\n");
    const auto film = make<ImageSequence>();
    film->fileNames = {"first.ppm", "second.ppm"};
    const Ref<Geometry> screen = square(white);
    auto& texture = attachToUnit<Texture2D>(*screen, 0, {GlEnum::Texture2D});
    texture.image = film;
    texture.wrapS = texture.wrapT = GlEnum::Repeat;
    Studio studio;
    studio.folder = folder.path();
    CHECK(studio.shoot(screen).at(0, 0) == green);
}

TEST_CASE("an application's update callback moves a node and chooses its children") {
    const auto slider = holding<MatrixTransform>({square(red), square(green)});
    slider->updateCallback = make<NodeCallback>();
    slider->updateCallback->nestedCallback = make<Sliding>();
    CHECK(shootAt(-1, slider).at(-1, 0) == red);
    CHECK(shootAt(1, slider).at(1, 0) == green);
    CHECK(slider->matrix == Matrix());
}

TEST_CASE("a clip changes the colour of a material") {
    const Ref<Geometry> mesh = square(white);
    mesh->colorArray = nullptr;
    auto& material = attach<Material>(*mesh);
    material.diffuse = {red};
    material.updateCallback = make<animation::UpdateMaterial>();
    material.updateCallback->name = "paint";
    const Ref<Group> scene = managed({clipOf("fade", {{"diffuse", "paint", ramp(green, blue)}})}, {mesh});
    CHECK(shootAt(0, scene).at(0, 0) == red);
    CHECK(shootAt(0.5, scene).at(0, 0) == Vec4f{0, 0.5F, 0.5F, 1});
}

TEST_CASE("a clip changes a uniform") {
    const auto shader = make<Shader>();
    shader->type = Shader::Type::Fragment;
    setSource(*shader, "uniform float glow; void main() { gl_FragColor = vec4(glow, 0, 0, 1); }");
    const auto glow = make<Uniform>();
    glow->name = "glow";
    glow->type = UniformType::Float;
    glow->elementCount = 1;
    glow->updateCallback = make<animation::UpdateFloatUniform>();
    glow->updateCallback->name = "lamp";
    const Ref<Geometry> mesh = square(white);
    attach<Program>(*mesh).shaders = {shader};
    stateOf(*mesh).uniforms = {{glow}};
    const Ref<Group> scene = managed({clipOf("dawn", {{"uniform", "lamp", ramp(0.0F, 1.0F)}})}, {mesh});
    CHECK(shootAt(0.5, scene).at(0, 0) == Vec4f{0.5F, 0, 0, 1});
}

}  // namespace osgserial::test
