#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

std::string littleEndian(std::size_t number, std::size_t size) {
    std::string bytes;
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> 8 * i);
    return bytes;
}

/// The same triangle as corner.dae.
std::string cornerAs3ds() {
    const auto chunk = [](std::size_t id, const std::string& content) {
        return littleEndian(id, 2) + littleEndian(6 + content.size(), 4) + content;
    };
    std::string vertices = littleEndian(3, 2);
    for (const float number : {10.0F, 0.0F, 0.0F, 11.0F, 0.0F, 0.0F, 10.0F, 2.0F, 3.0F})
        vertices += littleEndian(std::bit_cast<std::uint32_t>(number), 4);
    const std::string faces = littleEndian(1, 2) + littleEndian(0x0002'0001'0000, 8);
    return chunk(0x4D4D,
                 chunk(0x3D3D, chunk(0x4000, std::string("gable") + '\0' +
                                                 chunk(0x4100, chunk(0x4110, vertices) + chunk(0x4120, faces)))));
}

constexpr std::string_view plyHeader =
    "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\nproperty float z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\n";

}  // namespace

TEST_CASE("FBX and COLLADA and 3DS are recognised and come in upright") {
    for (const auto& [format, file] :
         {std::pair("fbx", modelFile("corner.fbx")), {"dae", modelFile("corner.dae")}, {"3ds", cornerAs3ds()}}) {
        const Document document = parse(file);
        CHECK(document.format == format);
        CHECK(areNear(cornersIn(document.root), {{10, 0, 0}, {11, 0, 0}, {10, 2, 3}}));
        CHECK(contains(errorOf([&] { save(document, document.format); }).what(), "cannot be written"));
    }
}

TEST_CASE("a PLY without faces is a cloud of coloured points") {
    const Ref<Object> scene = parse(std::string(plyHeader) + "end_header\n0 0 0 255 0 0\n1 2 3 0 0 255\n").root;
    for (const Ref<Object>& each : {scene, roundTrip(scene, "ply")}) {
        const Geometry& cloud = *nodesIn<Geometry>(each).at(0);
        CHECK(runsOf(cloud).at(0).pointCount() == 2);
        CHECK(VertexPositions(cloud).find(1) == Vec3d{1, 2, 3});
        CHECK(as<Vec4Array>(cloud.colorArray)->elements.at(1) == Vec4f{0, 0, 1, 1});
    }
}

TEST_CASE("STL and PLY say what they have no place for") {
    Warnings warnings;
    save(documentOf(placed(Matrix::translation({4412345.678, 0, 0}), texturedTriangle())), GENERATE("stl", "ply"),
         {.onWarning = warnings.collector()});
    CHECK(warnings.mention("textures (1), the last digits of large coordinates (1)"));
}

TEST_CASE("a cut STL or PLY or 3DS is an error that says where") {
    const TemporaryFolder folder;
    const auto errorIn = [&](const std::string& name, const std::string& file) -> std::string {
        return errorOf([&] { readObject(folder.write(name, file)); }).what();
    };
    CHECK(errorIn("a.stl", save(documentOf(triangleMesh()), "stl").substr(0, 100))
              .ends_with("byte 100: the file ends before the last of its 1 triangles"));
    CHECK(errorIn("a.stl", "solid a\nfacet normal 0 0 1\n").ends_with("a.stl:3: the file ends before endsolid"));
    CHECK(errorIn("a.ply", std::string(plyHeader) + "end_header\n0 0 0 1 1 1\n1 2")
              .ends_with("a.ply:12: the file ends before \"vertex\" 2 of 2 is complete"));
    CHECK(errorIn("a.3ds", cornerAs3ds().substr(0, 40)).ends_with("byte 40: the file ends before its stated size"));
}

TEST_CASE("a face with a vertex that does not exist is an error and no crash") {
    const std::string faces =
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0 1 1 1\n1 2 3 1 1 1\n";
    for (const char* face : {"3 0 1 7\n", "4 0 1 2000000000 1\n"})
        CHECK(errorOf([&] { parse(std::string(plyHeader) + faces + face); }).code() == ErrorCode::Malformed);
}

TEST_CASE("map coordinates that lose digits on the way in are listed") {
    const auto isListed = [](const std::string& file) {
        Warnings warnings;
        parse(file, {.onWarning = warnings.collector()});
        return warnings.mention("the last digits of large coordinates");
    };
    const std::string header = std::string(plyHeader) + "end_header\n";
    const std::string far = header + "500000.01 4000000.01 1 0 0 0\n500000.11 4000000.11 1 0 0 0\n";
    CHECK(isListed(far));
    CHECK_FALSE(isListed(header + "0.01 0 1 0 0 0\n50000 0 1 0 0 0\n"));
    CHECK_FALSE(isListed(save(documentOf(placed(Matrix::translation({500000, 0, 0}), triangleMesh())), "stl")));
}

}  // namespace osgserial::test
