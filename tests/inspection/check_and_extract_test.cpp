#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/text.h>

#include <cmath>

#include "sample_scenes.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using Storage = Image::Storage;
using FileNames = std::vector<std::string>;

Outcome check(const Ref<Node>& scene, const std::string& format = "osgb", const std::string& options = {}) {
    const TemporaryFolder folder;
    folder.write("scene", save(documentOf(scene), format));
    return run(folder, "osgserial check scene " + options);
}

void checkFindsOnly(const Ref<Node>& scene, const std::string& format, const std::string& kind,
                    const std::string& message) {
    const Outcome outcome = check(scene, format);
    INFO(outcome.out);
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.out, message));
    CHECK(outcome.out.ends_with("scene: 1 problem\n"));
    CHECK(contains(check(scene, format, "--json").out, "\"kind\": \"" + kind + "\""));
}

Outcome extract(const TemporaryFolder& folder, const Ref<Node>& scene) {
    write(scene, folder / "scene.osgb");
    return run(folder, "osgserial extract scene.osgb out");
}

TEST_CASE("check passes a healthy scene") {
    const Outcome outcome = check(doubled(triangleMesh(), 3), EACH_ENCODING);
    CHECK(outcome.status == 0);
    CHECK(outcome.out == "scene: no problems\n");
}

TEST_CASE("check finds what is wrong with a mesh and says where it is") {
    const std::string format = EACH_ENCODING;
    const auto mesh = triangleMesh();
    const auto scene = groupOf({make<Node>(), groupOf({mesh})});
    SECTION("an index") {
        as<DrawElementsUShort>(mesh->primitiveSets[0])->indices[1] = 3;
        checkFindsOnly(scene, format, "index-out-of-range",
                       "PrimitiveSetList[0] uses vertex 3, and there are 3\n  at /Children[1]/Children\n");
    }
    SECTION("an array for each vertex") {
        mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>(2));
        checkFindsOnly(scene, format, "array-too-short", "NormalArray has 2 elements, and bound per vertex it needs 3");
    }
    SECTION("an array for each primitive set") {
        mesh->primitiveSets.push_back(mesh->primitiveSets[0]);
        mesh->colorArray = make<Vec4Array>(std::vector<Vec4f>(1), Array::Binding::PerPrimitiveSet);
        checkFindsOnly(scene, format, "array-too-short", "bound per primitive set it needs 2");
    }
    SECTION("a coordinate") {
        as<Vec3Array>(mesh->vertexArray)->elements[2].y = NAN;
        checkFindsOnly(scene, format, "not-finite", "VertexArray is not finite at element 2");
    }
}

TEST_CASE("check finds cycles and broken matrices and missing files") {
    const std::string format = EACH_ENCODING;
    const auto loop = make<Group>();
    loop->children = {groupOf({loop})};
    checkFindsOnly(loop, format, "cycle", "below its own child");
    loop->children.clear();

    checkFindsOnly(placed(Matrix::translation({INFINITY, 0, 0}), triangleMesh()), format, "not-finite", "matrix");
    checkFindsOnly(texturedWith({imageCalled("gone.png", Storage::External)}), format, "missing-image", "gone.png");
    const auto proxy = make<ProxyNode>();
    proxy->fileNames = {"gone.osgb"};
    checkFindsOnly(proxy, format, "missing-scene", "gone.osgb");
}

TEST_CASE("a restart index and a missing font are no problems") {
    const auto mesh = triangleMesh();
    as<DrawElementsUShort>(mesh->primitiveSets[0])->indices.push_back(0xFFFF);
    const auto restart = make<PrimitiveRestartIndex>();
    restart->restartIndex = 0xFFFF;
    mesh->stateSet = make<StateSet>();
    mesh->stateSet->attributes.push_back({restart});
    const auto label = make<text::Text>();
    label->fontFileName = "arial.ttf";

    const Outcome outcome = check(groupOf({mesh, label}));
    CHECK(outcome.status == 0);
    CHECK(outcome.out.ends_with("no problems, 1 note\n"));
}

TEST_CASE("check lists only the first problems of a kind unless asked") {
    const auto proxy = make<ProxyNode>();
    for (int i = 0; i < 25; ++i) proxy->fileNames.push_back("tile" + std::to_string(i));
    CHECK(contains(check(proxy).out, "... and 15 more of the kind missing-scene"));
    CHECK(contains(check(proxy, "osgb", "--all").out, "tile24"));
}

TEST_CASE("extract gives original bytes and exact pixels and shader sources") {
    const auto pixels = pixelsCalled("textures/wall.jpg");
    const auto scene = texturedWith({imageCalled("photo.xyz", Storage::EmbeddedFile, {7, 8, 9}), pixels,
                                     imageCalled("elsewhere.png", Storage::External)});
    const auto shader = make<Shader>();
    shader->type = Shader::Type::Fragment;
    setSource(*shader, "void main() {}");
    const auto program = make<Program>();
    program->shaders = {shader};
    scene->stateSet->attributes.push_back({program});

    const TemporaryFolder folder;
    CHECK(extract(folder, scene).status == 0);
    REQUIRE(folder.files() == FileNames{"out/photo.xyz", "out/shader-1.frag", "out/wall.png", "scene.osgb"});
    CHECK(readFile(folder / "out/photo.xyz") == Bytes{7, 8, 9});
    CHECK(folder.read("out/shader-1.frag") == "void main() {}\n");
    const Bytes png = readFile(folder / "out/wall.png");
    CHECK(findImageCodec(standardRegistry(), png)->decode(png, 1000)->data == pixels->data);
}

TEST_CASE("extract saves pixels that no image file holds as they are") {
    const auto pixels = pixelsCalled("odd");
    pixels->pixelFormat = GlEnum::Luminance;
    pixels->dataType = GlEnum::Int;
    const TemporaryFolder folder;
    CHECK(contains(extract(folder, texturedWith({pixels})).out, "raw"));
    CHECK(readFile(folder / "out/odd-2x1x1.raw") == pixels->data);
}

TEST_CASE("extract replaces nothing and stays in its folder") {
    const TemporaryFolder folder;
    folder.write("out/taken.bin", "mine");
    std::filesystem::create_symlink("../outside", folder / "out/link.bin");
    const auto embedded = [](const char* name, std::uint8_t byte) {
        return imageCalled(name, Storage::EmbeddedFile, {byte});
    };
    const auto scene = texturedWith({embedded("taken.bin", 1), embedded("link.bin", 2), embedded("../up.bin", 3),
                                     embedded("a/twin.bin", 4), embedded("b\\twin.bin", 5)});
    CHECK(extract(folder, scene).status == 0);
    CHECK(folder.read("out/taken.bin") == "mine");
    CHECK(folder.read("out/" + nameWithChecksum("taken.bin", Bytes{1})) == "\1");
    CHECK(folder.read("out/up.bin") == "\3");
    CHECK(!std::filesystem::exists(folder / "outside"));

    const FileNames files = folder.files();
    CHECK(files.size() == 8);
    CHECK(extract(folder, scene).status == 0);
    CHECK(folder.files() == files);
}

}  // namespace
}  // namespace osgserial::test
