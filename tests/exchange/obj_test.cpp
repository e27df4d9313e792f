#include <osgserial/scene/lighting.h>

#include "exchange/exchange_support.h"

namespace osgserial::test {

TEST_CASE("an OBJ comes with its materials and with textures however they are spelled") {
    const TemporaryFolder folder;
    folder.write("shed.mtl", modelFile("shed.mtl"));
    folder.write("wood/old planks.png", asText(samplePng()));
    Warnings warnings;
    const Ref<Object> scene =
        readObject(folder.write("shed.obj", modelFile("shed.obj")), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("not kept in the scene: textures whose file is missing (1: \"ripples.png\")"));

    const std::vector<Geode*> objects = nodesIn<Geode>(scene);
    REQUIRE(objects.size() == 3);
    CHECK(objects[1]->name == "wall");
    const auto wall = as<Geometry>(objects[1]->drawables.at(0));
    CHECK(cornersIn(wall) == Points{{0, 0, 0}, {2, 0, 0}, {0, 0, 3}});
    CHECK(as<Vec3Array>(wall->normalArray)->elements.at(0) == Vec3f{0, -1, 0});
    CHECK(as<Vec2Array>(wall->texCoordArrays.at(0))->elements.at(2) == Vec2f{0, 2});
    CHECK(as<Vec4Array>(wall->colorArray)->elements.at(2) == Vec4f{1, 0, 0, 1});
    CHECK(firstTextureIn(scene)->image->data == samplePng());
    CHECK(firstTextureIn(scene)->wrapT == GlEnum::ClampToEdge);
    CHECK(as<Material>(objects[2]->drawables.at(0)->stateSet->attributes.at(0).attribute)->diffuse.front ==
          Vec4f{0.25F, 0.5F, 1, 0.25F});
}

TEST_CASE("a concave face is covered exactly and gets normals") {
    const Ref<Object> scene = parse(modelFile("shed.obj")).root;
    const auto floor = as<Geometry>(nodesIn<Geode>(scene).at(0)->drawables.at(0));
    const Points corners = cornersIn(floor);
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3)
        area += lengthOf(cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
    CHECK(area == 3);
    CHECK(as<Vec3Array>(floor->normalArray)->elements == std::vector<Vec3f>(5, {0, 0, 1}));
}

TEST_CASE("OBJ has Y up unless the axes are to be kept") {
    const std::string file = "v 1 2 3\nv 0 0 0\nv 1 0 0\nf 1 2 3\n";
    CHECK(cornersIn(parse(file).root).at(0) == Vec3d{1, -3, 2});
    CHECK(cornersIn(parse(file, {.keepsAxes = true}).root).at(0) == Vec3d{1, 2, 3});
    CHECK(contains(save(parse(file), "obj"), "\nv 1 2 3\n"));
    CHECK(contains(save(parse(file), "obj", {.keepsAxes = true}), "\nv 1 -3 2\n"));
}

TEST_CASE("a damaged OBJ or MTL is an error at its line") {
    const TemporaryFolder folder;
    const auto errorIn = [&](const std::string& text) -> std::string {
        return errorOf([&] { readObject(folder.write("a.obj", text)); }).what();
    };
    CHECK(errorIn("v 0 0 0\r\n\r\nv 1 x 0\r\n").ends_with("a.obj:3: expected a number, found \"x\""));
    CHECK(errorIn("v 0 0 0\nf 1 1 4\n").ends_with("a.obj:2: there is no vertex \"4\" among the 1 so far"));
    CHECK(errorIn("v 0 0 0\nf 1 1 -2\n").ends_with("a.obj:2: there is no vertex \"-2\" among the 1 so far"));
    CHECK(errorIn("v 0 0 0\nv 1 0").ends_with("a.obj:2: expected a number, found the end of the line"));
    CHECK(contains(errorIn("<html>\n"), "a.obj:1: expected a statement"));
    folder.write("a.mtl", "newmtl red\nKd one 0 0\n");
    CHECK(errorIn("mtllib a.mtl\n").ends_with("a.mtl:2: expected a number, found \"one\""));
}

TEST_CASE("a name from a scene cannot add a statement to an OBJ") {
    const auto scene = groupOf({texturedTriangle()});
    scene->name = "pier\nv 9 9 9\\";
    firstTextureIn(scene)->image->fileName = "../a\nKd 0.png";
    const TemporaryFolder folder;
    write(scene, folder / "my model.obj");
    CHECK(folder.files() == std::vector<std::string>{"my model.obj", "my_model.mtl", "my_model_a_Kd_0.png"});
    CHECK(contains(folder.read("my model.obj"), "\no pier_v_9_9_9_\n"));
}

TEST_CASE("an OBJ may spell NaN as Windows did") {
    const std::string file = "v 0 0 0\nv 1 0 0\nv 0 1 1.#comment\nvn -1.#IND00 1.#QNAN0 1.#INF00\nf 1//1 2//1 3//1\n";
    CHECK(cornersIn(parse(file, {.keepsAxes = true}).root) == Points{{0, 0, 0}, {1, 0, 0}, {0, 1, 1}});
}

TEST_CASE("a texture is found from its MTL's folder or from the model's") {
    const std::string place = GENERATE("materials/maps/wood.png", "maps/wood.png");
    const TemporaryFolder folder;
    folder.write("materials/a.mtl", "newmtl wood\nmap_Kd maps/wood.png\n");
    folder.write(place, asText(samplePng()));
    const Ref<Object> scene =
        readObject(folder.write("a.obj", "mtllib materials\\a.mtl\nv 0 0 0\nvt 0 0\nusemtl wood\nf 1/1 1/1 1/1\n"));
    CHECK(firstTextureIn(scene)->image->data == samplePng());
}

TEST_CASE("a material that the MTL lacks is listed and a mesh that cannot show its texture is lit") {
    const TemporaryFolder folder;
    folder.write("a.mtl", "newmtl wood\nmap_Kd wood.png\n");
    const std::string file =
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl wood\nf 1 2 3\nusemtl (null)\nf 1 2 3\nusemtl oak\nf 1 2 3\n";
    Warnings warnings;
    const Ref<Object> scene = readObject(folder.write("a.obj", file), {.onWarning = warnings.collector()});
    CHECK(warnings.mention("materials that no library defines (1: \"oak\")"));
    for (const Geometry* mesh : nodesIn<Geometry>(scene)) CHECK(mesh->normalArray != nullptr);
}

}  // namespace osgserial::test
