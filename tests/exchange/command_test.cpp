#include "exchange/exchange_support.h"

namespace osgserial::test {

using Names = std::vector<std::string>;

TEST_CASE("side files go beside the output and never replace a different file") {
    const TemporaryFolder folder;
    write(texturedTriangle(), folder / "in.osgb");
    folder.write("out/a+b.bin", "someone else's");
    CHECK(
        warningsOf(folder, "osgserial convert in.osgb out/a+b.gltf && osgserial convert in.osgb out/a+b.gltf").empty());
    const Names files = folder.files();
    REQUIRE(files.size() == 5);
    CHECK(files[1].starts_with("out/a+b-"));
    CHECK(folder.read("out/a+b.bin") == "someone else's");
    CHECK(folder.read("out/a+b_red_brick.png") == asText(samplePng()));
    CHECK(firstTextureIn(readObject(folder / "out/a+b.gltf"))->image->data == samplePng());
}

TEST_CASE("convert --strict fails on a loss in either direction and leaves nothing") {
    const TemporaryFolder folder;
    write(texturedTriangle(), folder / "in.osgb");
    folder.write("shed.obj", modelFile("shed.obj"));
    CHECK(failureOf(folder, "osgserial convert in.osgb out.stl --strict") ==
          "osgserial: out.stl: not kept in stl: textures (1)\n");
    CHECK(contains(failureOf(folder, "osgserial convert shed.obj out.osgb --strict"),
                   "material libraries whose file is missing"));
    CHECK(contains(failureOf(folder, "osgserial convert in.osgb out.glb --verify"), "cannot be verified"));
    CHECK(folder.files() == Names{"in.osgb", "shed.obj"});
}

TEST_CASE("a model takes in files from outside its folder only with --allow-outside") {
    const TemporaryFolder folder;
    folder.write("secret.png", asText(samplePng()));
    const auto image = make<Image>();
    image->storage = Image::Storage::External;
    image->fileName = "../secret.png";
    folder.write("in/scene.osgb", save(documentOf(texturedTriangle(image)), "osgb"));
    CHECK(contains(warningsOf(folder, "osgserial convert in/scene.osgb a.glb"), "textures that need --allow-outside"));
    CHECK(firstTextureIn(readObject(folder / "a.glb")) == nullptr);
    CHECK(warningsOf(folder, "osgserial convert in/scene.osgb a.gltf --allow-outside").empty());

    folder.write("in/a.gltf", replaced(folder.read("a.gltf"), "\"a.bin\"", "\"../a.bin\""));
    CHECK(contains(failureOf(folder, "osgserial info in/a.gltf"), "--allow-outside"));
    CHECK(contains(warningsOf(folder, "osgserial convert in/a.gltf b.osgb --allow-outside"), "missing"));
}

TEST_CASE("a folder of scenes becomes a folder of models and back") {
    const std::string format = GENERATE("glb", "gltf", "obj");
    const TemporaryFolder folder;
    for (const char* name : {"in/a.osgb", "in/deep/b.osgb"})
        folder.write(name, save(documentOf(texturedTriangle()), "osgb"));
    warningsOf(folder, "osgserial convert in models --to " + format + " && osgserial convert models back --to osgb");
    CHECK(firstTextureIn(readObject(folder / "back/deep/b.osgb"))->image->data == samplePng());
}

TEST_CASE("a textured model looks the same after a trip through glTF or OBJ") {
    const std::string format = GENERATE("glb", "obj");
    const TemporaryFolder folder;
    const auto capture = texturedTriangle();
    capture->normalArray = nullptr;
    capture->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{2, 0, 0}, {3, 0, 1}, {2, 2, 0}});
    write(groupOf({texturedTriangle(), capture}), folder / "in.osgb");
    CHECK(warningsOf(folder, "osgserial convert in.osgb out." + format + " --strict && osgserial diff in.osgb out." +
                                 format + " --render")
              .empty());
}

TEST_CASE("a photogrammetry tile keeps its JPEG and its picture", "[corpus]") {
    const std::string format = GENERATE("glb", "obj");
    const std::filesystem::path tile =
        corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Tile_+007_+078_L17_004.osgb";
    const TemporaryFolder folder;
    const std::string files = shellWord(tile.string()) + " out." + format;
    CHECK(warningsOf(folder, "osgserial convert " + files + " --strict && osgserial diff " + files + " --render")
              .empty());
    CHECK(firstTextureIn(readObject(folder / ("out." + format)))->image->data ==
          firstTextureIn(readObject(tile))->image->data);
}

}  // namespace osgserial::test
