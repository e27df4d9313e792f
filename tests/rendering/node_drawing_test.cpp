#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/switch.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "studio.h"
#include "support/system.h"

namespace osgserial::test {

TEST_CASE("transforms place each instance of a shared node and masks hide nodes") {
    const auto shared = square(red);
    const auto posed = holding<PositionAttitudeTransform>({shared});
    posed->position = {1, 1, 0};
    posed->scale = {0.5, 0.5, 1};
    const auto masked = square(green, {1, -1, 0});
    masked->nodeMask = 0;
    const Shot shot = shoot(holding({movedBy(Matrix::translation({-1, 0, 0}), shared), posed, masked, nullptr}));
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 1) == red);
    CHECK(shot.covered() == 16 * 16 + 8 * 8);
    CHECK(shot.warnings.empty());
}

TEST_CASE("a preview can flip switches and hide nodes without changing the scene") {
    const auto choice = holding<Switch>({square(red, {-1, 0, 0}), square(green, {1, 0, 0})});
    choice->values = {true, false};
    const std::string before = save(documentOf(choice), "osgt");
    Studio studio;
    CHECK(studio.shoot(choice).at(-1, 0) == red);
    CHECK(studio.shoot(choice).at(1, 0) == backdrop);
    studio.settings.switchValues[choice.get()] = {true, true};
    studio.settings.hiddenNodes = {choice->children[0].get()};
    CHECK(studio.shoot(choice).at(-1, 0) == backdrop);
    CHECK(studio.shoot(choice).at(1, 0) == green);
    CHECK(save(documentOf(choice), "osgt") == before);
}

TEST_CASE("a level of detail is chosen by distance or by size on screen") {
    const auto levels = holding<LOD>({square(red), square(green)});
    levels->ranges = {{0, 15}, {15, 100}};
    CHECK(shoot(levels).at(0, 0) == red);
    CHECK(shoot(movedBy(Matrix::translation({0, 0, -10}), levels)).at(0, 0) == green);
    levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;  // Its diagonal covers 23 pixels, and then 11.
    CHECK(shoot(levels).at(0, 0) == green);
    CHECK(shoot(movedBy(Matrix::translation({0, 0, -10}), levels)).at(0, 0) == red);
}

TEST_CASE("a PagedLOD shows its inline child in place of a level whose file is missing") {
    const auto tile = holding<PagedLOD>({square(red)});
    tile->userBound = {{}, 1};
    tile->ranges = {{50, 100}, {0, 50}};
    tile->fileNames = {"", "finer.osgb"};
    const Shot shot = shoot(tile);
    CHECK(shot.at(0, 0) == red);
    CHECK(shot.warnings ==
          std::vector<std::string>{
              "the page \"finer.osgb\" is left out: it is not in the scene's folder or in OSG_FILE_PATH"});
}

TEST_CASE("a ProxyNode loads its files even if they lead back to each other") {
    const TemporaryFolder folder;
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"part.osgb", "gone.osgb"};
    write(holding({square(green), proxy}), folder / "part.osgb");
    Studio studio;
    studio.folder = folder.path();
    const Shot shot = studio.shoot(proxy);
    CHECK(shot.at(0, 0) == green);
    REQUIRE(shot.warnings.size() == 1);
    CHECK(contains(shot.warnings[0], "the scene \"gone.osgb\" is left out"));
}

TEST_CASE("an animation path moves its transform by the time and its loop mode") {
    const auto callback = make<AnimationPathCallback>();
    callback->animationPath = make<AnimationPath>();
    callback->animationPath->controlPoints = {{0, {-1.5, 0, 0}, {}}, {3, {1.5, 0, 0}, {}}};
    const auto mover = movedBy(Matrix::translation({100, 0, 0}), square(red));
    mover->updateCallback = callback;
    const auto isAt = [&](AnimationPath::LoopMode mode, double time, double x) {
        callback->animationPath->loopMode = mode;
        Studio studio;
        studio.settings.time = time;
        const Shot shot = studio.shoot(mover);
        return shot.at(x - 0.4, 0) == red && shot.at(x + 0.4, 0) == red;
    };
    CHECK(isAt(AnimationPath::LoopMode::Loop, 1.5, 0));
    CHECK(isAt(AnimationPath::LoopMode::Loop, 4, -0.5));
    CHECK(isAt(AnimationPath::LoopMode::Swing, 4, 0.5));
    CHECK(isAt(AnimationPath::LoopMode::NoLooping, 4, 1.5));

    const auto label = holding<AutoTransform>({square(red)});
    label->updateCallback = callback;
    CHECK(shoot(label).at(0, 0) == red);
}

TEST_CASE("a billboard turns to the eye in each of its modes") {
    const auto billboard = make<Billboard>();
    billboard->drawables = {square(red)};
    billboard->positions = {{0, 1, 0}};
    billboard->normal = {0, 0, 1};
    billboard->axis = {0, 1, 0};
    billboard->mode = GENERATE(Billboard::Mode::AxialRotation, Billboard::Mode::PointRotationEye,
                               Billboard::Mode::PointRotationWorld);
    Studio fromTheSide;
    fromTheSide.view.eye = {10, 0, 0};
    CHECK(fromTheSide.shoot(square(red)).covered() == 0);
    CHECK(fromTheSide.shoot(billboard).at(0.3, 1) == red);
    CHECK(fromTheSide.shoot(billboard).covered() > 240);
}

TEST_CASE("an AutoTransform faces the screen and keeps its size in pixels") {
    const auto label = holding<AutoTransform>({movedBy(scalingMatrix({19.2, 19.2, 1}), square(red))});
    label->autoRotateMode = AutoTransform::AutoRotateMode::RotateToScreen;
    label->autoScaleToScreen = true;
    Studio studio;
    studio.view.eye = {GENERATE(10.0, 500.0), 0, 0};
    CHECK(studio.shoot(label).covered() == 20 * 20);
}

TEST_CASE("a head-up display draws over the scene in its own coordinates") {
    const Matrix corner = scalingMatrix({0.5, 0.5, 1}) * Matrix::translation({0.25, 0.25, 0});
    const auto camera = holding<Camera>({square(green)});
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->clearMask = ClearBits::depth;
    camera->projectionMatrix = corner;
    const Shot shot = shoot(holding({camera, square(red, {0, 0, 5})}));
    CHECK(shot.at(0.5, 0.5) == green);
    CHECK(shot.at(-0.5, -0.5) == red);

    const auto absolute = movedBy({}, square(green));
    absolute->referenceFrame = ReferenceFrame::Absolute;
    const auto projection = holding<Projection>({absolute});
    projection->matrix = corner;
    CHECK(shoot(projection).at(0.5, 0.5) == green);
    CHECK(shoot(projection).covered() == 16 * 16);
}

TEST_CASE("a camera clears and fills only its viewport") {
    const auto inset = holding<Camera>({square(green)});
    inset->viewport = make<Viewport>();
    inset->viewport->area = {0, 0, 16, 16};
    inset->clearColor = blue;
    const Shot shot = shoot(holding({inset, square(red)}));
    CHECK(shot.pixel(8, 8) == green);
    CHECK(shot.pixel(1, 1) == blue);
    CHECK(shot.at(0, 0) == red);
    CHECK(shot.at(1.5, 1.5) == backdrop);
}

TEST_CASE("a ClearNode sets the background unless that is transparent") {
    const auto sky = holding<ClearNode>({square(red)});
    sky->clearColor = blue;
    Studio studio;
    CHECK(studio.shoot(sky).at(1, 1) == blue);
    studio.settings.background = {};
    CHECK(studio.shoot(sky).at(1, 1).color.w == 0);
    CHECK(studio.shoot(sky).at(0, 0).color == red);
}

TEST_CASE("a ClipNode cuts where its transform puts the plane") {
    const auto clipper = holding<ClipNode>({square(red)});
    clipper->clipPlanes = {make<ClipPlane>()};
    clipper->clipPlanes[0]->equation = {1, 0, 0, 0};
    setMode(*clipper, GlEnum::ClipPlane0);
    const Shot shot = shoot(movedBy(Matrix::translation({1, 0, 0}), clipper));
    CHECK(shot.at(1.25, 0) == red);
    CHECK(shot.at(0.75, 0) == backdrop);
}

static void lightUp(Geometry& mesh) {
    mesh.stateSet = nullptr;
    mesh.normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall);
}

TEST_CASE("the headlight shines until a LightSource takes its number") {
    const auto wall = square(white);
    lightUp(*wall);
    CHECK(shoot(wall).at(0, 0) == Vec4f{0.9F, 0.9F, 0.9F, 1});

    const auto lamp = make<LightSource>();
    lamp->light = make<Light>();
    lamp->light->ambient = black;
    lamp->light->diffuse = red;
    const Matrix sixtyDegrees = rotationMatrix({0.5, 0, 0, std::sqrt(0.75)});
    CHECK(shoot(holding({wall, movedBy(sixtyDegrees, lamp)})).at(0, 0) == Vec4f{0.6F, 0.1F, 0.1F, 1});
}

TEST_CASE("a LightSource lights its own children whatever its StateSet says") {
    const auto wall = square(white, {-1, 0, 0}), outside = square(white, {1, 0, 0});
    lightUp(*wall);
    lightUp(*outside);
    const auto lamp = holding<LightSource>({wall});
    lamp->light = make<Light>();
    lamp->light->number = 1;
    lamp->light->ambient = black;
    lamp->light->diffuse = red;
    if (GENERATE(false, true)) setMode(*lamp, GlEnum::Light1, StateFlags::off);
    const Shot shot = shoot(holding({lamp, outside}));
    CHECK(shot.at(-1, 0) == Vec4f{1, 0.9F, 0.9F, 1});
    CHECK(shot.at(1, 0) == Vec4f{0.9F, 0.9F, 0.9F, 1});
}

TEST_CASE("a scene at the surface of the earth looks as it does at the origin") {
    const Vec3d far{6378137.3, 4412345.678, 512345.25};
    const auto small = movedBy(scalingMatrix({0.01, 0.01, 0.01}), square(red, {0.25F, 0.5F, 0}));
    Studio studio;
    studio.view.eye = {0, 0, 0.1};
    const Shot near = studio.shoot(small);
    REQUIRE(near.covered() == 16 * 16);

    const auto inDoublesItself = square(red);
    inDoublesItself->vertexArray =
        make<Vec3dArray>(std::vector{far + Vec3d{-0.0025, 0, 0}, far + Vec3d{0.0075, 0, 0},
                                     far + Vec3d{0.0075, 0.01, 0}, far + Vec3d{-0.0025, 0.01, 0}});
    studio.view.center = far;
    studio.view.eye = studio.view.eye + far;
    for (const Ref<Node>& scene : {Ref<Node>(movedBy(Matrix::translation(far), small)), Ref<Node>(inDoublesItself)}) {
        const bool isTheSame = studio.shoot(scene).picture.image->data == near.picture.image->data;
        CHECK(isTheSame);
    }
}

TEST_CASE("nodes that are too small or out of view are culled") {
    const auto speck = movedBy(scalingMatrix({0.05, 0.05, 0.05}), square(red));
    const auto scene = holding({speck, square(red, {9, 0, 0}), square(red, {1, 0, 0}), make<Group>()});
    Studio studio;
    CHECK(studio.shoot(scene).picture.statistics.drawables == 1);
    CHECK(studio.shoot(scene).picture.statistics.tooSmall == 1);
    studio.settings.smallestFeature = 0;
    CHECK(studio.shoot(scene).picture.statistics.triangles == 4);
}

TEST_CASE("a custom node is drawn as it says or else by its children") {
    struct Plain : Group {};
    struct Badge : MatrixTransform, CustomDrawing {
        Ref<Node> drawing() const override { return square(green); }
    };
    const auto badge = holding<Badge>({square(blue, {0, 1, 0})});
    badge->matrix = Matrix::translation({1, 0, 0});
    const Shot shot = shoot(holding<Plain>({square(red, {-1, 0, 0}), badge}));
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == green);
    CHECK(shot.covered() == 2 * 16 * 16);
}

}  // namespace osgserial::test
