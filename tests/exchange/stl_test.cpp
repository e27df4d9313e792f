#include <osgserial/scene/lighting.h>

#include "exchange/flat_support.h"

namespace osgserial::test {
namespace {

/// A triangle for each word, with a normal that is wrong.
std::string binaryStl(std::string header, const std::vector<std::uint16_t>& words = {0}) {
    header.resize(80);
    header += bytesOfNumber(static_cast<std::uint32_t>(words.size()));
    for (const std::uint16_t word : words) {
        for (const int number : {1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0})
            header += bytesOfNumber(static_cast<float>(number));
        header += bytesOfNumber(word);
    }
    return header;
}

Vec4f diffuseOfStl(const std::string& file) {
    return as<Material>(firstMeshIn(parse(file).root).stateSet->attributes.at(0).attribute)->diffuse.front;
}

}  // namespace

TEST_CASE("a binary STL is read whatever its header starts with and whatever follows it") {
    const std::string file = binaryStl(GENERATE("", "solid part", "solid facet normal")) + GENERATE("", "\r\n", "END");
    const Ref<Object> scene = parse(file).root;
    CHECK(cornersIn(scene) == Points{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}});
    CHECK(normalsByCorner(scene) == std::vector<Vec3f>(3, {0, 0, 1}));
    CHECK(contains(lossesOnReading(file), "bytes after the last triangle (3)") == file.ends_with("END"));
}

TEST_CASE("a binary STL whose count was never filled in has all its triangles") {
    const TemporaryFolder folder;
    const std::string file = binaryStl("", {0, 0}).replace(80, 1, 1, '\0');
    CHECK(cornersIn(readObject(folder.write("a.stl", file))).size() == 6);
}

TEST_CASE("a text STL has a node for each solid and takes the ways in which programs spell it") {
    std::string file = modelFile("wedge.stl");
    const Points corners{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {5, 0, 0}, {6.5, 0, 0}, {5, 0, 1}};
    const Ref<Object> scene = parse(file).root;
    CHECK(cornersIn(scene) == corners);
    CHECK(nodesIn<Geode>(scene).at(0)->name == "left wedge");
    CHECK(normalsByCorner(as<Group>(scene)->children.at(1)) == std::vector<Vec3f>(3, {0, -1, 0}));

    for (const auto& [part, spelling] : {std::pair("6.5", "6,5"),
                                         {"6.5", "+6.5E+000"},
                                         {"endloop", "END LOOP"},
                                         {"solid left", "SOLID left"},
                                         {"normal 0 0 1", "normal -1.#IND nan nan"},
                                         {"normal 0 0 1", ""},
                                         {"wedge\n  facet", "wedge facet"}})
        CHECK(cornersIn(parse(replaced(file, part, spelling)).root) == corners);
    CHECK(areaOf(cornersIn(parse(replaced(file, "vertex 0 2 0", "vertex 1 2 0 vertex 0 2 0")).root)) == 2.75);
}

TEST_CASE("a text STL in map coordinates keeps its digits") {
    const std::string file =
        "solid\nfacet normal 0 0 1\nouter loop\nvertex 500000.01 4000000.02 3\nvertex 500001.01 4000000.02 3\n"
        "vertex 500000.01 4000001.02 3\nendloop\nendfacet\nendsolid\n";
    CHECK(lengthOf(cornersIn(parse(file).root).at(0) - Vec3d{500000.01, 4000000.02, 3}) < 1e-6);
    CHECK(lossesOnWriting(parse(file), "stl") == "not kept in stl: the last digits of large coordinates (1)");
}

TEST_CASE("the colours of an STL are read in each convention") {
    const Vec4f red{1, 0, 0, 1}, green{0, 1, 0, 1}, blue{0, 0, 1, 1}, grey{0.8F, 0.8F, 0.8F, 1};
    const auto colorsIn = [](const std::string& file) {
        const std::vector<Vec4f> colors = colorsByCorner(parse(file).root);
        return std::vector{colors.at(0), colors.at(3)};
    };
    const std::string magics = std::string("part COLOR=") + '\0' + '\xFF' + '\0' + '\xFF';
    const std::string meshLab = "COLOR=\x7f\x7f\x7f MATERIAL=\x7f\x7f\x7f \x7f\x7f\x7f \x7f\x7f\x7f ";
    CHECK(colorsIn(binaryStl("", {0x801F, 0})) == std::vector{blue, grey});
    CHECK(colorsIn(binaryStl(magics, {0x001F, 0x8000})) == std::vector{red, green});
    CHECK(colorsIn(binaryStl(meshLab, {0x801F, 0xFC00})) == std::vector{red, blue});
    CHECK(diffuseOfStl(binaryStl(magics)) == green);
    CHECK(diffuseOfStl(binaryStl(meshLab)) == grey);
    CHECK(diffuseOfStl(binaryStl("", {0xFC00, 0xFC00})) == red);
    CHECK(diffuseOfStl(binaryStl("", {0x2020})) == grey);
    CHECK(contains(lossesOnReading(binaryStl("", {1, 2})), "spare bytes"));
}

TEST_CASE("the header of an STL is a comment that comes back") {
    const Document document = parse(binaryStl("Bracket, in mm   "));
    CHECK(userValueOf<std::string>(*document.root, "comment") == "Bracket, in mm");
    CHECK(save(document, "stl", {.strict = true}).starts_with(std::string("Bracket, in mm") + '\0'));
    CHECK(contains(save(document, "ply", {.strict = true}), "\ncomment Bracket, in mm\n"));
    CHECK(save(parse(binaryStl("solid part")), "stl").starts_with("STL solid part"));
    setUserValue(*document.root, "comment", std::string("glTF model"));
    CHECK(cornersIn(parse(save(document, "stl")).root) == cornersIn(document.root));
    setUserValue(*document.root, "comment", std::string(81, 'a'));
    CHECK(contains(lossesOnWriting(document, "stl"), "the end of a comment"));
}

TEST_CASE("a damaged STL is an error that says where") {
    CHECK(errorOnReading("a.stl", binaryStl("solid").substr(0, 100))
              .ends_with("byte 100: the file ends before the last of its 1 triangles"));
    CHECK(contains(errorOnReading("a.stl", binaryStl("").replace(82, 2, "\xFF\x07")),
                   "ends before the last of its 1341"));
    CHECK(errorOnReading("a.stl", "solid a\nfacet normal 0 0 1\n").ends_with("a.stl:3: the file ends before endsolid"));
    CHECK(errorOnReading("a.stl", replaced(modelFile("wedge.stl"), "6.5", "x"))
              .ends_with("a.stl:14: expected a number, found \"x\""));
    CHECK(contains(lossesOnReading(replaced(modelFile("wedge.stl"), "6.5", "nan")), "not finite (1)"));
}

TEST_CASE("a large STL is whole although its pages are given back while it is read") {
    const TemporaryFolder folder;
    const std::string file = binaryStl("", std::vector<std::uint16_t>(6000));
    const Bytes inMemory(file.begin(), file.end());
    CHECK(areaOf(cornersIn(readObject(folder.write("a.stl", file)))) == 6000);
    CHECK(areaOf(cornersIn(readObject(inMemory))) == 6000);
    CHECK(asText(inMemory) == file);
}

TEST_CASE("copies of shared meshes are counted against the limit before they are made") {
    const std::string format = GENERATE("obj", "stl", "ply");
    const Ref<Node> scene = doubled(triangleMesh(), 3);
    CHECK(cornersIn(readObject(writeToMemory(scene, {.format = format, .limits = {.maxTriangles = 8}}))).size() == 24);
    const Error error = errorOf([&] { writeToMemory(scene, {.format = format, .limits = {.maxTriangles = 7}}); });
    CHECK(error.code() == ErrorCode::LimitExceeded);
    CHECK(contains(error.what(), "the limit \"triangles\""));

    scene->nodeMask = 0;
    const Bytes shown =
        writeToMemory(groupOf({scene, triangleMesh()}), {.format = format, .limits = {.maxTriangles = 1}});
    CHECK(cornersIn(readObject(shown)).size() == 3);
}

}  // namespace osgserial::test
