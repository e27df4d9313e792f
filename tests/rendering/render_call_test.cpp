// Rendering, as a program calls it.

#include <osgserial/core/files.h>
#include <osgserial/rendering/picking.h>
#include <osgserial/rendering/picture_comparison.h>
#include <osgserial/rendering/render.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/texture.h>

#include "studio.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

const RenderOptions smallPicture{.frame = {.width = 32, .height = 32, .smallestFeature = 0}};

Seen middleOfPicture(const Ref<Image>& picture) { return Shot{{picture, {}}}.at(0, 0); }

std::string refusalOf(const CameraOptions& camera, const BoundingBoxd& bounds) {
    return errorOf([&] { camera.viewOf(bounds, 1); }).what();
}

}  // namespace

TEST_CASE("one call frames a node wherever it lies") {
    const Ref<Node> scene = movedBy(Matrix::translation({4e6, -2e6, 1e3}), square(red));
    const Ref<Image> picture = render(standardRegistry(), scene, smallPicture);
    CHECK(picture->width == 32);
    CHECK(middleOfPicture(picture) == red);
    CHECK(Shot{{picture, {}}}.pixel(0, 0) == backdrop);
}

TEST_CASE("a document's picture is the command's, with its textures and pages") {
    const TemporaryFolder folder;
    const Registry& registry = standardRegistry();
    savePicture(registry, *stripes({green}), folder / "paint.png");
    const Ref<Geometry> wall = square(white);
    const auto paint = make<Image>();
    paint->storage = Image::Storage::External;
    paint->fileName = "paint.png";
    attachToUnit<Texture2D>(*wall, 0, {GlEnum::Texture2D}).image = paint;
    write(wall, folder / "wall.osgb");
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"wall.osgb"};
    write(proxy, folder / "site.osgb");

    const Document site = readDocument(folder / "site.osgb");
    const Ref<Image> picture = render(registry, site);
    CHECK(middleOfPicture(picture) == green);
    REQUIRE(run(folder, "osgserial render site.osgb -o site.png").status == 0);
    CHECK(readFile(folder / "site.png") == encodePicture(registry, *picture));
    CHECK(contains(errorOf([&] { savePicture(registry, *picture, folder / "paint.png", site.sources); }).what(),
                   "paint.png"));
}

TEST_CASE("a blank picture comes with its reason") {
    Warnings warnings;
    render(standardRegistry(), make<Group>(), smallPicture, warnings.collector());
    CHECK(warnings.mention("the picture is blank"));
}

TEST_CASE("a canvas follows a camera path, and picks what it shows") {
    const Ref<Node> right = square(blue, {10, 0, 0});
    RenderOptions options = smallPicture;
    options.camera.path.emplace();
    options.camera.path->add(0, {{0, 0, 5}, {0, 0, 0}, {0, 1, 0}});
    options.camera.path->add(2, {{10, 0, 5}, {10, 0, 0}, {0, 1, 0}});
    Canvas& canvas = sharedCanvas();
    canvas.show(sceneSourceOf(standardRegistry(), documentOf(holding({square(red), right}))));
    for (const auto& [time, color] : {std::pair(0, red), {1, backdrop}, {2, blue}}) {
        options.frame.time = time;
        CHECK(middleOfPicture(canvas.render(options).image) == color);
    }
    const std::optional<Pick> pick = pickAt(canvas.renderer(), options.camera.path->viewAt(2), options.frame, {});
    REQUIRE(pick);
    CHECK(pick->path.back() == right.get());
}

TEST_CASE("a copy of a camera path changes by itself") {
    CameraPath path;
    path.add(0, View());
    CameraPath longer = path;
    longer.add(3, View());
    CHECK(path.duration() == 0);
    CHECK(longer.duration() == 3);
}

TEST_CASE("a camera that has no view is refused with the cause, and no option that was not given") {
    const BoundingBoxd box{{-1, -1, -1}, {1, 1, 1}};
    for (const BoundingBoxd& absurd :
         {BoundingBoxd{{}, {1e308, 1, 1}}, BoundingBoxd{{1e30, 1e30, 1e30}, {1e30, 1e30, 1e30}}}) {
        CHECK(contains(refusalOf({}, absurd), "no camera can frame the scene"));
        CHECK_FALSE(contains(refusalOf({}, absurd), "--"));
        CHECK(isValid(CameraOptions{.eye = Vec3d{0, -5, 0}, .center = Vec3d()}.viewOf(absurd, 1)));
    }
    CHECK(refusalOf({.up = Vec3d()}, box).ends_with("--up is zero"));
    CHECK(refusalOf({.eye = Vec3d()}, box).ends_with("--eye is the middle of the scene, which it looks at"));
    CHECK(refusalOf({.eye = Vec3d{0, 0, 5}, .up = Vec3d{0, 0, 1}}, box).ends_with("--up lies along the line of sight"));
    CHECK(refusalOf({.center = Vec3d{1e308, 0, 0}}, box).ends_with("--center lies too far away"));
}

TEST_CASE("pictures are compared with the lighting that is asked for") {
    const auto sourceOf = [](bool isLit) {
        const Ref<Geometry> wall = square(white);
        wall->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall);
        if (isLit) wall->stateSet = nullptr;
        return sceneSourceOf(standardRegistry(), documentOf(wall));
    };
    CHECK(comparePictures(sourceOf(true), sourceOf(false)).differingPixels > 0);
    CHECK(comparePictures(sourceOf(true), sourceOf(false), {.lighting = Lighting::Off}).isEqual());
}

}  // namespace osgserial::test
