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

}  // namespace

TEST_CASE("FBX and COLLADA and 3DS are recognised and come in upright") {
    for (const auto& [format, file] :
         {std::pair("fbx", modelFile("corner.fbx")), {"dae", modelFile("corner.dae")}, {"3ds", cornerAs3ds()}}) {
        const Document document = parse(file);
        CHECK(document.format == format);
        CHECK(areNear(cornersIn(document.root), {{10, 0, 0}, {11, 0, 0}, {10, 2, 3}}));
    }
    CHECK(contains(errorOf([&] { save(parse(cornerAs3ds()), "3ds"); }).what(), "cannot be written"));
}

TEST_CASE("a cut 3DS is an error that says where") {
    const TemporaryFolder folder;
    const auto errorIn = [&](const std::string& name, const std::string& file) -> std::string {
        return errorOf([&] { readObject(folder.write(name, file)); }).what();
    };
    CHECK(errorIn("a.3ds", cornerAs3ds().substr(0, 40)).ends_with("byte 40: the file ends before its stated size"));
}

}  // namespace osgserial::test
