#include <osgserial/scene/lod.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "plugins/image_samples.h"
#include "sample_scenes.h"
#include "support/scenes.h"
#include "support/system.h"
#include "viewer/stage_props.h"

namespace osgserial::test {
namespace {

using Json = nlohmann::json;

/// Runs a command on the scene, which comes through standard input.
Outcome runOn(const Ref<Object>& root, const std::string& command, const std::string& format = "osgb") {
    const TemporaryFolder folder;
    folder.write("scene", save(documentOf(root), format));
    return run(folder, "osgserial " + command + " - < scene");
}

Json jsonOf(const Outcome& outcome) {
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return Json::parse(outcome.out);
}

Ref<Node> twoBuoys() {
    const auto buoy = triangleMesh();
    buoy->name = "buoy";
    return groupOf({placed(Matrix::translation({10, 0, 0}), buoy), buoy});
}

TEST_CASE("info counts what is shared once as stored and each time as instanced") {
    const std::string format = EACH_ENCODING;
    const Json info = jsonOf(runOn(twoBuoys(), "info --json", format));
    CHECK(info["format"] == format);
    CHECK(info["version"] == 161);
    CHECK(info["stored"] ==
          R"({"nodes": 3, "drawables": 1, "vertices": 3, "triangles": 1, "lines": 0, "points": 0})"_json);
    CHECK(info["instanced"] ==
          R"({"nodes": 4, "drawables": 2, "vertices": 6, "triangles": 2, "lines": 0, "points": 0})"_json);
    CHECK(info["bounds"] == R"({"minimum": [0, 0, 0], "maximum": [11, 2, 0]})"_json);
    CHECK(info["classes"].size() == 5);
    CHECK(contains(runOn(twoBuoys(), "info", format).out, "  x    0.000   11.000  11.000\n"));
}

TEST_CASE("info lists the clips that can be played") {
    CHECK(jsonOf(runOn(twoBuoys(), "info --json"))["clips"] == Json::array());
    const Ref<Node> scene = withTwoClips(triangleMesh());
    CHECK(jsonOf(runOn(scene, "info --json"))["clips"] ==
          R"([{"name": "right", "seconds": 2}, {"name": "up", "seconds": 4}])"_json);
    CHECK(contains(runOn(scene, "info").out, "2 clips:\n  2.00 s  right\n  4.00 s  up\n"));
}

TEST_CASE("info accounts for the bytes of a binary") {
    const auto mesh = triangleMesh();
    as<Vec3Array>(mesh->vertexArray)->elements.resize(10'000);
    const auto scene =
        groupOf({mesh, texturedWith({imageCalled("a.bin", Image::Storage::EmbeddedFile, Bytes(50'000))})});
    const Json bytes = jsonOf(runOn(scene, "info --json"))["bytes"];
    CHECK(bytes["arrays"].get<int>() / 1000 == 120);
    CHECK(bytes["images"].get<int>() / 1000 == 50);
    CHECK(bytes["other"] < 1000);
}

TEST_CASE("info takes the size of an image from its header") {
    using namespace image_samples;
    const auto [file, format, width, height] =
        GENERATE(std::tuple(png(3, 2, 8, 0, {}), "png", 3, 2), std::tuple(jpeg(exifOrientation(1)), "jpeg", 8, 16),
                 std::tuple(bmp(5, -4, 24, {}), "bmp", 5, 4), std::tuple(gif(6, 7), "gif", 6, 7));
    const auto scene = texturedWith({imageCalled("picture", Image::Storage::EmbeddedFile, file)});
    const Json image = jsonOf(runOn(scene, "info --json"))["images"].at(0);
    const Json expected{{"name", "picture"}, {"storage", "file"}, {"format", format},    {"width", width},
                        {"height", height},  {"depth", 1},        {"bytes", file.size()}};
    CHECK(image == expected);
}

TEST_CASE("info says which external files are found") {
    const auto paged = make<PagedLOD>();
    paged->databasePath = "tiles";
    paged->fileNames = {"here.osgb", "gone.osgb", "https://example.com/far.osgb", "here.osgb"};
    const TemporaryFolder folder;
    write(paged, folder / "scene.osgt");
    folder.write("tiles/here.osgb", "");
    CHECK(jsonOf(run(folder, "osgserial info scene.osgt --json"))["externalFiles"] == R"([
        {"kind": "scene", "name": "tiles/here.osgb", "status": "found", "foundAt": "./tiles/here.osgb", "uses": 2},
        {"kind": "scene", "name": "tiles/gone.osgb", "status": "missing", "foundAt": null, "uses": 1},
        {"kind": "scene", "name": "https://example.com/far.osgb", "status": "remote", "foundAt": null, "uses": 1}
    ])"_json);
}

TEST_CASE("info and tree look inside unknown classes") {
    const TemporaryFolder folder;
    std::string text = save(documentOf(groupOf({groupOf<LOD>({triangleMesh()})})), "osgt");
    folder.write("scene.osgt", text.replace(text.find("osg::LOD"), 8, "harbor::Crane"));
    const Json info = jsonOf(run(folder, "osgserial info scene.osgt --json"));
    CHECK(info["stored"]["triangles"] == 1);
    CHECK(std::ranges::count_if(info["classes"], [](const Json& each) { return each["known"] == false; }) == 1);
    CHECK(run(folder, "osgserial tree scene.osgt").out ==
          "osg::Group\n"
          "└─ harbor::Crane  (unknown class)\n"
          "   └─ osg::Geometry  (3 vertices, 1 triangle)\n");
}

TEST_CASE("tree marks what is shared") {
    const std::string format = EACH_ENCODING;
    CHECK(runOn(twoBuoys(), "tree", format).out ==
          "osg::Group\n"
          "├─ osg::MatrixTransform\n"
          "│  └─ osg::Geometry \"buoy\" #1  (3 vertices, 1 triangle, 2 uses)\n"
          "└─ osg::Geometry \"buoy\" #1  (see above)\n");
    CHECK(jsonOf(runOn(twoBuoys(), "tree --json", format))["rows"].at(3) == R"({
        "id": 3, "parent": 1, "depth": 1, "field": "Children", "class": "osg::Geometry", "name": "buoy",
        "children": 0, "uses": 2, "repeat": true, "cycle": false})"_json);
}

TEST_CASE("tree stops at a depth and can show all objects") {
    CHECK(runOn(twoBuoys(), "tree --depth 0").out == "osg::Group  (2 children)\n");
    CHECK(runOn(twoBuoys(), "tree --depth -1").status == 2);
    CHECK(runOn(triangleMesh(), "tree --objects").out ==
          "osg::Geometry  (3 vertices, 1 triangle)\n"
          "├─ PrimitiveSetList: osg::DrawElementsUShort\n"
          "└─ VertexArray: osg::Vec3Array  (3 elements)\n");
}

TEST_CASE("a cycle or a trillion instances or a crowd of children gives a short report") {
    const auto loop = make<Group>();
    loop->children = {loop};
    CHECK(runOn(loop, "tree").out == "osg::Group #1  (2 uses)\n└─ osg::Group #1  (cycle)\n");
    loop->children.clear();

    const Ref<Node> forest = doubled(triangleMesh(), 40);
    CHECK(jsonOf(runOn(forest, "info --json"))["instanced"]["triangles"] == std::uint64_t{1} << 40);
    CHECK(std::ranges::count(runOn(forest, "tree").out, '\n') == 81);

    const auto crowd = groupOf(std::vector<Ref<Node>>(5000, make<Node>()));
    const Outcome shortened = runOn(crowd, "tree");
    CHECK(shortened.out.ends_with("└─ ... and 4,900 more\n"));
    CHECK(contains(shortened.err, "--all"));
    CHECK(std::ranges::count(runOn(crowd, "tree --all").out, '\n') == 5001);
}

TEST_CASE("any bytes in a name stay text") {
    const std::string name = "\x1b[2J\xff\"\n";
    const auto scene = texturedWith({imageCalled(name, Image::Storage::External)});
    scene->name = name;
    const std::string command = GENERATE("info", "tree --objects", "check");
    const std::string text = runOn(scene, command).out;
    CHECK(contains(text, "\\x1b[2J\\xff\"\\x0a"));
    CHECK(text.find_first_of("\x1b\xff") == std::string::npos);
    CHECK(Json::accept(runOn(scene, command + " --json").out));
}

TEST_CASE("a file that cannot be read is a failure of one line") {
    const TemporaryFolder folder;
    folder.write("cut.osgb", save(documentOf(twoBuoys()), "osgb").substr(0, 100));
    const std::string arguments = GENERATE("info cut.osgb", "tree gone.osgb", "check cut.osgb", "extract cut.osgb out",
                                           "info", "extract cut.osgb");
    const Outcome outcome = run(folder, "osgserial " + arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
}

TEST_CASE("classes lists every wrapper and explains one") {
    const TemporaryFolder folder;
    CHECK(jsonOf(run(folder, "osgserial classes --json"))["classes"].size() == standardRegistry().classes().size());
    const Json transform = jsonOf(run(folder, "osgserial classes matrixtransform --json"))["classes"].at(0);
    CHECK(transform["name"] == "osg::MatrixTransform");
    CHECK(transform["chain"].size() == 5);
    CHECK(transform["fields"] ==
          R"([{"name": "Matrix", "type": "matrix", "since": null, "until": null, "layout": null}])"_json);
    CHECK(contains(run(folder, "osgserial classes osg::Geometry").out, "since 112"));
    CHECK(contains(run(folder, "osgserial classes Geomtry").err, "did you mean Geometry?"));
}

TEST_CASE("info and tree and check run on every real scene", "[corpus]") {
    const TemporaryFolder folder;
    const std::vector<std::filesystem::path> scenes = corpusScenes();
    std::string list;
    for (const std::filesystem::path& scene : scenes) list += scene.string() + '\0';
    folder.write("list", list);
    folder.write("try.sh", R"(
        for scene; do
            { osgserial info "$scene" && osgserial tree "$scene" && { osgserial check "$scene"; [ $? -le 1 ]; }; } \
                >/dev/null 2>&1 || echo "$scene"
        done)");
    const Outcome outcome = run(folder, "xargs -0 -n 50 -P 4 sh try.sh < list");
    CHECK(outcome.status == 0);
    CHECK(!scenes.empty());
    INFO(outcome.out);
    CHECK(outcome.out.empty());
}

}  // namespace
}  // namespace osgserial::test
