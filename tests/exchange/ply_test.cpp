#include "exchange/flat_support.h"

namespace osgserial::test {
namespace {

/// `declarations` follow those of x, y and z. In them, and in `rows`, a semicolon ends a line.
std::string textPly(int vertices, const std::string& declarations, const std::string& rows) {
    std::string file = "ply;format ascii 1.0;element vertex " + std::to_string(vertices) +
                       ";property float x;property float y;property float z;" + declarations + "end_header;" + rows;
    std::ranges::replace(file, ';', '\n');
    return file;
}

std::string plyFaces(int count) {
    return "element face " + std::to_string(count) + ";property list uchar int vertex_indices;";
}

std::string bodyOfPly(const std::string& file) { return file.substr(file.find("end_header\n") + 11); }

std::string rewrittenPly(const std::string& file) { return save(parse(file), "ply-text", {.strict = true}); }

}  // namespace

TEST_CASE("a binary PLY is read in both byte orders and with every type") {
    const bool isBig = GENERATE(false, true);
    const std::string lineEnd = GENERATE("\n", "\r\n", "\r");
    std::string file;
    for (const char* line :
         {"ply", isBig ? "format binary_big_endian 1.0" : "format binary_little_endian 1.0", "element vertex 1",
          "property uint8 a", "property float64 x", "property short y", "property float32 z", "property char b",
          "property uint16 c", "property int32 d", "property uint e", "property int64 f", "end_header"})
        file += line + lineEnd;
    const auto add = [&](auto... numbers) { ((file += bytesOfNumber(numbers, isBig)), ...); };
    // The first byte is a line feed.
    add(std::uint8_t{10}, 0.5, std::int16_t{-2}, 3.25F, std::int8_t{-4}, std::uint16_t{60000}, -70000, 4000000000U,
        std::int64_t{-5000000001});
    const std::string again = rewrittenPly(file);
    CHECK(bodyOfPly(again) == "0.5 -2 3.25 10 -4 60000 -70000 4000000000 -5000000001\n");
    CHECK(contains(again,
                   "uchar a\nproperty char b\nproperty ushort c\nproperty int d\nproperty uint e\nproperty double f"));
}

TEST_CASE("a PLY without faces is a cloud whose colours have any of their names and ranges") {
    const auto [names, values] = GENERATE(table<std::string, std::string>({
        {"property uchar red;property uchar green;property uchar blue;", "255 0 51"},
        {"property uchar diffuse_red;property uchar diffuse_green;property uchar diffuse_blue;", "255 0 51"},
        {"property float R;property float G;property float B;", "1 0 0.2"},
        {"property float red;property float green;property float blue;property float alpha;", "255 0 51 0"},
        {"property ushort blue;property ushort green;property ushort red;", "13107 0 65535"},
    }));
    const Ref<Object> scene = parse(textPly(1, names, "1 2 3 " + values)).root;
    for (const Ref<Object>& each : {scene, roundTrip(scene, "ply")}) {
        const Geometry& cloud = firstMeshIn(each);
        CHECK(runsOf(cloud).at(0).pointCount() == 1);
        CHECK(VertexPositions(cloud).find(0) == Vec3d{1, 2, 3});
        CHECK(as<Vec4Array>(cloud.colorArray)->elements.at(0) == Vec4f{1, 0, 0.2F, 1});
    }
}

TEST_CASE("the other names of normals and texture coordinates in a PLY are known") {
    const std::string names =
        "property float normal_x;property float normal_y;property float normal_z;"
        "property float texture_u;property float texture_v;";
    const std::string again = rewrittenPly(textPly(1, names, "1 2 3 0 1 0 0.25 0.5"));
    CHECK(contains(again, "float nz\nproperty float s\nproperty float t\nend_header\n1 2 3 0 1 0 0.25 0.5\n"));
}

TEST_CASE("Gaussian splats come back from a scene as they were") {
    std::string names = "property float nx;property float ny;property float nz;";
    std::string row = "1 2 3 0 0 0";
    for (int i = 0; i < 56; ++i) {
        names += "property float f_rest_" + std::to_string(i) + ";";
        row += i == 7 ? " nan" : " " + std::to_string(i) + ".5";
    }
    const std::string file = textPly(2, names, row + ";" + row + ";");
    CHECK(rewrittenPly(save(parse(save(parse(file), "osgb")), "ply")) == file);
}

TEST_CASE("the values of a PLY's faces and corners split only the vertices where they differ") {
    const TemporaryFolder folder;
    folder.write("leaf.png", modelFile("leaf.png"));
    const Ref<Object> porch = readObject(folder.write("a.ply", modelFile("porch.ply")), {.strict = true});
    const Geometry& faces = firstMeshIn(porch);
    CHECK(valuesByCorner<Vec2f>(faces, faces.texCoordArrays.at(0)) ==
          std::vector<Vec2f>{{0.25F, 0.25F}, {0.5F, 0.25F}, {0.5F, 0.5F}, {0.75F, 0.75F}, {0.5F, 0.5F}, {0.75F, 1}});
    CHECK(VertexPositions(faces).size() == 5);
    CHECK(asText(firstTextureIn(porch)->image->data) == modelFile("leaf.png"));
    CHECK(runsOf(*nodesIn<Geometry>(porch).at(2)).at(0).lineCount() == 1);

    const std::string painted =
        textPly(4, plyFaces(2) + "property uchar red;property uchar green;property uchar blue;property int label;",
                "0 0 0;1 0 0;1 1 0;0 1 0;3 0 1 2 255 0 0 7;3 0 2 3 0 0 255 9;");
    const Vec4f red{1, 0, 0, 1}, blue{0, 0, 1, 1};
    CHECK(colorsByCorner(parse(painted).root) == std::vector{red, red, red, blue, blue, blue});
    CHECK(contains(rewrittenPly(painted), "property int face_label\n"));
    CHECK(contains(rewrittenPly(painted), "\n0 1 0 0 0 1 0 0 255 9\n"));
}

TEST_CASE("strips and concave polygons in a PLY are covered by triangles that face one way") {
    const std::string corners = "0 0 0;2 0 0;2 1 0;1 1 0;1 2 0;0 2 0;";
    const std::string file = GENERATE_REF(
        textPly(6, plyFaces(1), corners + "6 2 3 4 5 0 1;"),
        textPly(6, "element tristrips 1;property list int int vertex_indices;", corners + "9 0 1 3 2 -1\n0 3 5 4;"));
    CHECK(areaOf(cornersIn(parse(file).root)) == 3);
    CHECK(normalsByCorner(parse(file).root) == std::vector<Vec3f>(12, {0, 0, 1}));
}

TEST_CASE("a PLY without normals is smooth across gentle edges and sharp at others") {
    const auto folded = [](const std::string& height) {
        return parse(textPly(4, plyFaces(2), "0 0 0;1 0 0;0 1 0;0 -1 " + height + ";3 0 1 2;3 1 0 3;")).root;
    };
    CHECK(VertexPositions(firstMeshIn(folded("0.2"))).size() == 4);
    CHECK(VertexPositions(firstMeshIn(folded("9"))).size() == 6);
    CHECK(normalsByCorner(folded("9")).at(0) == Vec3f{0, 0, 1});
}

TEST_CASE("map coordinates in a PLY keep their digits both ways") {
    const std::string file = textPly(3, plyFaces(1),
                                     "500000.01 4000000.02 1;500000.11 4000000.13 1;" +
                                         std::string(GENERATE("500001 4000001 1;", "0 0 0;")) + "3 0 1 2;");
    const std::string binary = save(parse(file, {.strict = true}), "ply", {.strict = true});
    CHECK(contains(binary, "format binary_little_endian 1.0\nelement vertex 3\nproperty double x\n"));
    CHECK(lengthOf(cornersIn(parse(binary).root).at(1) - Vec3d{500000.11, 4000000.13, 1}) < 1e-6);
    CHECK(contains(save(documentOf(triangleMesh()), "ply"), "property float x\n"));
    CHECK(
        contains(lossesOnReading(textPly(2, "", "0.01 0 0;4000000.13 0 0;")), "the last digits of large coordinates"));
}

TEST_CASE("each texture of a PLY is a side file and stays on its faces") {
    const Ref<Image> other = samplePixels();
    other->data[0] = 7;
    const auto scene = groupOf({texturedTriangle(), triangleMesh(), texturedTriangle(other)});
    const TemporaryFolder folder;
    write(scene, folder / "yard.ply", {.format = GENERATE("ply", "ply-text"), .strict = true});
    CHECK(folder.files() == std::vector<std::string>{"yard.ply", "yard_red_brick.png", "yard_texture.png"});
    const Ref<Object> copy = readObject(folder / "yard.ply", {.strict = true});
    const std::vector<Geometry*> meshes = nodesIn<Geometry>(copy);
    REQUIRE(meshes.size() == 3);
    CHECK(firstTextureIn(copy)->image->data == samplePng());
    CHECK(as<Vec2Array>(meshes[1]->texCoordArrays.at(0))->elements.at(1) == Vec2f{1, 0.013F});
    CHECK(meshes[1]->stateSet->textureAttributes.size() == 1);
    CHECK(meshes[2]->stateSet->textureAttributes.empty());
    CHECK(lossesOnWriting(documentOf(scene), "ply") == "not kept in ply: textures, which need side files (2)");
}

TEST_CASE("lines and points beside triangles come back from a PLY") {
    const auto scene = groupOf({triangleMesh(), figureOf(PrimitiveSet::Mode::Lines, {{0, 0, 5}, {1, 0, 5}}),
                                figureOf(PrimitiveSet::Mode::Points, {{7, 8, 9}})});
    const Ref<Object> copy = parse(save(documentOf(scene), "ply", {.strict = true}), {.strict = true}).root;
    const std::vector<Geometry*> meshes = nodesIn<Geometry>(copy);
    REQUIRE(meshes.size() == 3);
    CHECK(runsOf(*meshes[1]).at(0).lineCount() == 1);
    CHECK(VertexPositions(*meshes[2]).find(0) == Vec3d{7, 8, 9});
}

TEST_CASE("the comments of a PLY are user values and stay comments") {
    const Document document = parse(textPly(1, "comment one;obj_info scanner 7;comment two;", "0 0 0"));
    CHECK(userValueOf<std::string>(*document.root, "comment") == "one\ntwo");
    CHECK(contains(save(document, "ply", {.strict = true}), "\ncomment one\ncomment two\nobj_info scanner 7\n"));
    setUserValue(*document.root, "comment", "a\rend_header\nTextureFile secret.png");
    CHECK(contains(save(document, "ply"), "\ncomment a\ncomment end_header\ncomment \"TextureFile secret.png\"\n"));
}

TEST_CASE("all that a PLY holds and a scene does not is listed") {
    const std::string file = textPly(
        5,
        "comment TextureFile a.png;property list uchar int views;element camera 1;property float focal;" + plyFaces(2),
        "0 0 0 1 5;1 0 0 0 77;0 1 0 0;nan 0 0 0;9 9 9 0;35;3 0 1 2;3 0 1 3;3 1 2 0");
    CHECK(lossesOnReading(file) ==
          "not kept in the scene: bytes after the last element (7), elements other than vertices, faces, strips and "
          "edges (1: \"camera\"), faces and edges with vertices that are not finite (1), properties that are lists (1: "
          "\"views\"), rows' values that the header does not declare (1: \"77\"), textures that no coordinates lead to "
          "(1: \"a.png\"), vertices that no face uses (1)");
    const Document cloud = parse(textPly(3, "property float heat;", "1 1 1 10;nan 0 0 20;3 3 3 30"));
    CHECK(bodyOfPly(save(cloud, "ply-text")) == "1 1 1 10\n3 3 3 30\n");
    CHECK(contains(lossesOnWriting(cloud, "obj"), "custom attributes (1: \"heat\")"));
}

TEST_CASE("a text PLY may declare lists that it never writes, and a name twice") {
    std::string names = "property int a;property int a;";
    for (int i = 0; i < 40; ++i) names += "property list uchar int views;";
    CHECK(bodyOfPly(save(parse(textPly(3, names, "1 1 1 4 5;2 2 2 6 7;3 3 3 8 9")), "ply-text")) ==
          "1 1 1 4 5\n2 2 2 6 7\n3 3 3 8 9\n");
}

TEST_CASE("a binary PLY that was sent as text is refused") {
    const std::string file =
        "ply\r\nformat binary_little_endian 1.0\r\nelement vertex 1\r\nproperty uchar x\r\nproperty uchar y\r\n"
        "property uchar z\r\nend_header\r\n\r\nAB";
    CHECK(contains(errorOnReading("a.ply", file), "saved or sent as text"));
}

TEST_CASE("a damaged PLY is an error that says where") {
    const auto errorIn = [](const std::string& file) { return errorOnReading("a.ply", file); };
    CHECK(
        errorIn(textPly(2, "", "0 0 0;1 2")).ends_with("a.ply:9: the file ends before \"vertex\" 2 of 2 is complete"));
    CHECK(errorIn(textPly(3, "", "0 0;1 2 3;4 5 6;7"))
              .ends_with(":9: \"vertex\" 1 of 3 has fewer values on its line than the header declares"));
    CHECK(errorIn(textPly(1, plyFaces(1), "0 0 0;3 0 0 7"))
              .ends_with("a.ply:11: \"face\" 1 of 1 has vertex \"7\", but there are 1, numbered from 0"));
    CHECK(contains(errorIn(textPly(1, "property uchar red;", "0 0 0 256")), ":9: \"256\" is no uchar"));
    CHECK(contains(errorIn(textPly(1, "property real red;", "0 0 0 1")), "a.ply:7: expected a type"));
    CHECK(errorIn("ply\nformat ascii 1.0\n").ends_with("a.ply:3: the file ends before end_header"));

    const std::string binary = save(documentOf(triangleMesh()), "ply");
    CHECK(
        contains(errorIn(replaced(binary, "vertex 3", "vertex 2000000000")), "\"vertex\" 5 of 2000000000 is complete"));
    for (std::size_t size = 1; size < binary.size(); ++size) CHECK_THROWS_AS(parse(binary.substr(0, size)), Error);
}

}  // namespace osgserial::test
