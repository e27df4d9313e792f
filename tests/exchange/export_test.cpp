// What a scene becomes in any exchange format.

#include <osgserial/core/image_codec.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/text.h>

#include <numeric>

#include "exchange/exchange_support.h"
#include "viewer/stage_props.h"

#define EACH_MODEL_FORMAT GENERATE("glb", "gltf", "obj", "stl", "ply")

namespace osgserial::test {
namespace {

using Mode = PrimitiveSet::Mode;

Ref<Object> throughModel(const Ref<Object>& root, const std::string& format, Warnings* warnings = nullptr) {
    const TemporaryFolder folder;
    write(root, folder / ("model." + format), {.onWarning = warnings != nullptr ? warnings->collector() : nullptr});
    return readObject(folder / ("model." + format));
}

Bytes pixelsAfterExportOf(const Ref<Image>& image) {
    const Bytes file = firstTextureIn(throughModel(texturedTriangle(image), "glb"))->image->data;
    return findImageCodec(standardRegistry(), file)->decode(file, 1 << 20)->data;
}

}  // namespace

TEST_CASE("every instance keeps its place under any transform") {
    const std::string format = EACH_MODEL_FORMAT;
    const Matrix shear{{{{1, 0.5, 0, 0}, {0.25, 2, 0.75, 0}, {0, 1, 1, 0}, {4, 5, 6, 1}}}};
    const auto mesh = triangleMesh();
    const auto scene =
        groupOf({placed(shear, mesh), placed(rotationMatrix({1, 2, 3, 4}) * scalingMatrix({2, 2, 2}), mesh),
                 placed(scalingMatrix({1, 3, 0}), mesh), placed(rotationMatrix({1, 0, 0, 0}), mesh)});
    CHECK(areNear(cornersIn(throughModel(scene, format)), cornersIn(scene)));
}

TEST_CASE("strips and fans and quads and polygons become triangles that face the same way") {
    const std::string format = EACH_MODEL_FORMAT;
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    for (const Mode mode : {Mode::TriangleFan, Mode::Quads, Mode::Polygon})
        mesh->primitiveSets.push_back(make<DrawElementsUByte>(mode, Bytes{0, 1, 2, 3}));
    for (const Mode mode : {Mode::TriangleStrip, Mode::QuadStrip})
        mesh->primitiveSets.push_back(make<DrawElementsUByte>(mode, Bytes{0, 1, 3, 2}));
    const Points corners = cornersIn(throughModel(mesh, format));
    REQUIRE(corners.size() == 30);
    for (std::size_t i = 0; i < corners.size(); i += 3)
        CHECK(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]) == Vec3d{0, 0, 1});
    // Two triangles that cover the square have their middle at its middle.
    for (auto first = corners.begin(); first != corners.end(); first += 6) {
        CHECK(std::accumulate(first, first + 6, Vec3d()) == Vec3d{3, 3, 0});
    }
}

TEST_CASE("lines and points come back from glTF and OBJ") {
    const std::string format = GENERATE("glb", "obj");
    const auto mesh = triangleMesh();
    mesh->primitiveSets.clear();
    for (const Mode mode : {Mode::Points, Mode::Lines, Mode::LineStrip, Mode::LineLoop})
        mesh->primitiveSets.push_back(make<DrawElementsUByte>(mode, Bytes{0, 1, 2}));
    const Ref<Object> copy = throughModel(mesh, format);
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    for (const Geometry* geometry : nodesIn<Geometry>(copy)) {
        for (const PrimitiveRun& run : runsOf(*geometry)) {
            lines += run.lineCount();
            points += run.pointCount();
        }
    }
    CHECK(lines == 1 + 2 + 3);
    CHECK(points == 3);
}

TEST_CASE("coordinates on the earth keep their millimetres") {
    const std::string format = GENERATE("glb", "obj");
    const auto mesh = triangleMesh();
    mesh->vertexArray = make<Vec3dArray>(
        Points{{512345.001, 4412345.678, 9}, {512346.002, 4412345.678, 9}, {512345.001, 4412347.679, 9}});
    const auto scene =
        groupOf({mesh, placed(Matrix::translation({-2345678.901, 4567890.123, 3456789.012}), triangleMesh())});
    CHECK(areNear(cornersIn(throughModel(scene, format)), cornersIn(scene), 1e-5));
}

TEST_CASE("floats far from zero come back as the same floats") {
    const auto mesh = triangleMesh();
    const float far = GENERATE(1000.123F, 67215.17F);
    const std::vector<Vec3f> vertices{{far, 0, 0}, {far + 1, 0, 0}, {far, 2, 0}};
    mesh->vertexArray = make<Vec3Array>(vertices);
    const Ref<Object> copy = throughModel(mesh, GENERATE("glb", "obj"));
    CHECK(as<Vec3Array>(nodesIn<Geometry>(copy).at(0)->vertexArray)->elements == vertices);
    CHECK(cornersIn(copy) == cornersIn(mesh));
}

TEST_CASE("a texture keeps its bytes and its coordinates and its sampling") {
    const std::string format = GENERATE("glb", "gltf", "obj");
    const auto mesh = texturedTriangle();
    firstTextureIn(mesh)->maxAnisotropy = 8;
    const Ref<Object> copy = throughModel(mesh, format);
    CHECK(firstTextureIn(copy)->image->data == samplePng());
    CHECK(firstTextureIn(copy)->wrapS == GlEnum::Clamp);
    CHECK(firstTextureIn(copy)->maxAnisotropy == 8);
    CHECK(as<Vec2Array>(nodesIn<Geometry>(copy).at(0)->texCoordArrays.at(0))->elements ==
          as<Vec2Array>(mesh->texCoordArrays[0])->elements);
}

TEST_CASE("pixels of any layout become a PNG of the same picture") {
    CHECK(pixelsAfterExportOf(samplePixels()) == samplePixels()->data);

    const auto image = samplePixels();
    image->width = image->height = 1;
    image->pixelFormat = GlEnum{0x80E1};  // GL_BGRA
    image->internalTextureFormat = GlEnum::Rgba;
    image->data = {10, 20, 30, 40};
    CHECK(pixelsAfterExportOf(image) == Bytes{30, 20, 10, 40});

    image->pixelFormat = GlEnum::CompressedRgbS3tcDxt1;
    image->data = {0x00, 0xF8, 0x1F, 0x00, 1, 0, 0, 0};  // Red and blue, and the first pixel takes the second.
    CHECK(pixelsAfterExportOf(image) == Bytes{0, 0, 255});
}

TEST_CASE("state comes from above unless it is overridden") {
    const auto paint = [](const Ref<Node>& node, const Vec4f& color, std::uint32_t flags) {
        const auto material = make<Material>();
        material->diffuse.front = color;
        node->stateSet = make<StateSet>();
        node->stateSet->attributes = {{material, flags}};
        return node;
    };
    const auto scene = paint(
        groupOf({paint(triangleMesh(), {0, 1, 0, 1}, 0), paint(triangleMesh(), {0, 0, 1, 1}, StateFlags::isProtected)}),
        {1, 0, 0, 1}, StateFlags::overrides);
    const Ref<Object> copy = throughModel(scene, GENERATE("glb", "obj"));
    std::vector<Vec4f> colors;
    for (const Geometry* each : nodesIn<Geometry>(copy))
        colors.push_back(as<Material>(each->stateSet->attributes.at(0).attribute)->diffuse.front);
    CHECK(colors == std::vector<Vec4f>{{1, 0, 0, 1}, {0, 0, 1, 1}});
}

TEST_CASE("a colour for each primitive set goes to vertices of its own") {
    const auto mesh = triangleMesh();
    mesh->primitiveSets.push_back(mesh->primitiveSets[0]);
    mesh->colorArray =
        make<Vec4ubArray>(std::vector<Vec4ub>{{255, 0, 0, 255}, {0, 0, 255, 255}}, Array::Binding::PerPrimitiveSet);
    const Ref<Object> copy = throughModel(mesh, GENERATE("glb", "obj", "ply"));
    const std::vector<Vec4f>& colors = as<Vec4Array>(nodesIn<Geometry>(copy).at(0)->colorArray)->elements;
    REQUIRE(colors.size() == 6);
    CHECK(colors[2] == Vec4f{1, 0, 0, 1});
    CHECK(colors[3] == Vec4f{0, 0, 1, 1});
}

TEST_CASE("a shape becomes triangles") {
    const auto drawable = make<ShapeDrawable>();
    drawable->shape = make<Box>();
    const Points corners = cornersIn(throughModel(drawable, "glb"));
    CHECK(corners.size() == 36);
    CHECK(std::ranges::all_of(corners, [](const Vec3d& each) { return dot(each, each) == 0.75; }));
}

TEST_CASE("all that is left out is in one summary by kind and count") {
    const auto levels = groupOf<LOD>({placed(Matrix::translation({9, 9, 9}), triangleMesh()), triangleMesh()});
    levels->ranges = {{100, 1000}, {0, 100}};
    const auto choice = groupOf<Switch>({triangleMesh(), levels});
    choice->values = {false, true};
    const auto label = make<text::Text>();
    const auto scene = groupOf({choice, label, label, make<text::Text>(), make<Geometry>()});
    scene->stateSet = make<StateSet>();
    scene->stateSet->attributes = {{make<LineWidth>()}};

    const std::string summary =
        "not kept in glb: coarser levels of detail (1), hidden nodes (1), osg::LineWidth (1), osgText::Text (2)";
    Warnings warnings;
    CHECK(areNear(cornersIn(throughModel(scene, "glb", &warnings)), cornersIn(triangleMesh())));
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention(summary));
    const Error error = errorOf([&] { writeToMemory(scene, {.format = "glb", .strict = true}); });
    CHECK(error.code() == ErrorCode::WouldLoseData);
    CHECK(error.what() == summary);
}

TEST_CASE("a clip that does not loop is listed since glTF cannot say how it ends") {
    const Ref<Node> scene = withTwoClips(triangleMesh());
    as<animation::AnimationManagerBase>(scene->updateCallback)->animations[1]->playMode =
        animation::Animation::PlayMode::Stay;
    Warnings warnings;
    throughModel(scene, "glb", &warnings);
    CHECK(warnings.mention("play modes of clips that do not loop (1: \"up\")"));
}

TEST_CASE("a paged model that is written by itself lists the files that it leaves out") {
    const auto tile = groupOf<PagedLOD>({triangleMesh()});
    tile->ranges = {{100, 1000}, {0, 100}};
    tile->fileNames = {"", "finer.osgb"};
    Warnings warnings;
    CHECK(cornersIn(throughModel(tile, "glb", &warnings)).size() == 3);
    CHECK(warnings.mention("PagedLOD nodes' child files (1: \"finer.osgb\")"));
}

TEST_CASE("damaged geometry and cycles and missing textures are left out and named") {
    const auto missing = make<Image>();
    missing->storage = Image::Storage::External;
    missing->fileName = "no such picture.png";
    const auto mesh = texturedTriangle(missing);
    mesh->primitiveSets.push_back(make<DrawElementsUByte>(Mode::Triangles, Bytes{0, 1, 200}));
    const auto scene = groupOf({mesh});
    scene->children.push_back(scene);

    Warnings warnings;
    const Ref<Object> copy = throughModel(scene, "glb", &warnings);
    scene->children.clear();
    CHECK(cornersIn(copy).size() == 3);
    CHECK(firstTextureIn(copy) == nullptr);
    CHECK(
        warnings.mention("links that close a cycle (1), parts of geometries with missing or infinite vertices (1), "
                         "textures whose file is missing (1: \"no such picture.png\")"));
}

TEST_CASE("a billion instances are refused") {
    const Error error = errorOf([] { writeToMemory(doubled(triangleMesh(), 30), {.format = "glb"}); });
    CHECK(contains(error.what(), "instances of nodes"));
}

TEST_CASE("quads with indices are cut from their second corner to their fourth") {
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 1}, {1, 1, 0}, {0, 1, 1}});
    mesh->primitiveSets = {make<DrawElementsUByte>(Mode::Quads, Bytes{0, 1, 2, 3})};
    CHECK(areNear(cornersIn(throughModel(mesh, "glb")),
                  {{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {0, 1, 1}}));
}

TEST_CASE("a quad without indices is listed only if its cut shows") {
    const auto isListed = [](float height, const Vec2f& texCoord) {
        const auto draw = make<DrawArrays>();
        draw->mode = Mode::Quads;
        draw->count = 4;
        const auto mesh = make<Geometry>();
        mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {2, 1, height}, {0, 1, 0}});
        mesh->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, 0}, {1, 0}, texCoord, {0, 1}})};
        mesh->primitiveSets = {draw};
        Warnings warnings;
        throughModel(mesh, "glb", &warnings);
        return warnings.mention("uneven quads, which become triangles (1)");
    };
    CHECK_FALSE(isListed(0, {2, 1}));
    CHECK(isListed(0, {1, 1}));
    CHECK(isListed(0.5F, {2, 1}));
}

}  // namespace osgserial::test
