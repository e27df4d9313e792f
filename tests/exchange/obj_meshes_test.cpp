// What the statements of an OBJ mean for its meshes and nodes.

#include "exchange/flat_support.h"

namespace osgserial::test {
namespace {

const std::string objCorners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

Ref<Object> unturnedObj(const std::string& file) { return parse(file, {.keepsAxes = true}).root; }

}  // namespace

TEST_CASE("faces outside smoothing groups are flat beside smooth ones") {
    const std::vector<Vec3f> normals =
        normalsByCorner(unturnedObj(objCorners + "v 0 0 1\ns off\nf 1 2 3\nf 1 3 4\ns 1\nf 1 2 3\nf 1 3 4\n"));
    CHECK(normals.at(0) == Vec3f{0, 0, 1});
    CHECK(normals.at(3) == Vec3f{1, 0, 0});
    CHECK(normals.at(6) == normals.at(9));
    CHECK(normals.at(6).x == normals.at(6).z);
}

TEST_CASE("a normal of no length in an OBJ is computed") {
    CHECK(normalsByCorner(unturnedObj(objCorners + "vn 0 0 0\nf 1//1 3//1 2//1\n")).at(0) == Vec3f{0, 0, -1});
}

TEST_CASE("the colours of an OBJ's vertices may be bytes and have alpha or come from ZBrush") {
    const auto firstColorIn = [](const std::string& file) {
        return colorsByCorner(parse(file + "f 1 2 3\n").root).at(0);
    };
    CHECK(firstColorIn("v 0 0 0 1 1 1\nv 1 0 0 2 2 2\nv 0 1 0 30 30 30\n").x == 1.0F / 255);
    CHECK(firstColorIn("v 0 0 0 1 0 0 0.5\nv 1 0 0 1 1 1\nv 0 1 0\n") == Vec4f{1, 0, 0, 0.5F});
    CHECK(firstColorIn(objCorners + "#MRGB ff0033ffff000000ff000000\n") == Vec4f{0, 0.2F, 1, 1});
}

TEST_CASE("the groups of an OBJ lie within their objects") {
    const Ref<Object> scene = parse(objCorners +
                                    "o Door\ng default\nf 1 2 3\no Wall\ng Wall\nf 1 2 3\n"
                                    "o Roof\ng north\nf 1 2 3\ng south\nf 1 2 3\no Shed\nf 1 2 3\n")
                                  .root;
    std::string names;
    for (const Ref<Node>& object : as<Group>(scene)->children) {
        names += " " + object->name;
        if (as<Geode>(object)) continue;
        for (const Ref<Node>& group : as<Group>(object)->children) names += "/" + group->name;
    }
    CHECK(names == " Door Wall Roof/north/south Shed");
}

TEST_CASE("an object of vertices alone is a cloud and other unused vertices are listed") {
    const std::string file =
        "o mesh\n" + objCorners + "v 9 9 9\nv nan 0 0\nvt 0 0 1\nf 1 2 3\nf 1 2 5\no cloud\n" + objCorners;
    const Ref<Object> scene = parse(file).root;
    CHECK(nodesIn<Geode>(scene).at(1)->name == "cloud");
    CHECK(runsOf(*nodesIn<Geometry>(scene).at(1)).at(0).pointCount() == 3);
    CHECK(lossesOnReading(file) ==
          "not kept in the scene: elements with vertices that are not finite (1), third texture coordinates (1), "
          "vertices that no face uses (1)");
}

TEST_CASE("the comments at the top of an OBJ come back") {
    const Document document = parse("# Harbour Board\n#\n## CC BY\n" + objCorners + "# 3 vertices\nf 1 2 3\n");
    CHECK(userValueOf<std::string>(*document.root, "comment") == "Harbour Board\nCC BY");
    const std::string again = save(document, "obj");
    CHECK(contains(again, "\n# Harbour Board\n# CC BY\n"));
    CHECK(save(parse(again), "obj") == again);
    CHECK(cornersIn(parse("# " + std::string(9000, 'a') + "\n" + again).root).size() == 3);
}

TEST_CASE("a concave face of many corners is covered exactly") {
    constexpr int teeth = 300;
    std::string file;
    for (int i = 0; i <= 2 * teeth; ++i) file += "v " + std::to_string(i) + (i % 2 == 0 ? " -1 0\n" : " -3 0\n");
    file += "v " + std::to_string(2 * teeth) + " 0 0\nv 0 0 0\nf";
    for (int i = 1; i <= 2 * teeth + 3; ++i) file += " " + std::to_string(i);
    CHECK(areaOf(cornersIn(parse(file, {.strict = true}).root)) == 4 * teeth);
}

}  // namespace osgserial::test
