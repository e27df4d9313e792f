#include "formats.h"

#include <osgserial/core/module_format.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial {
namespace {

constexpr std::size_t signatureReach = 4096;
constexpr std::array<std::string_view, 1> plyExtension{"ply"};

std::string_view startOf(ByteView file) { return withoutLeadingSpace(asText(file).substr(0, signatureReach)); }

std::uint64_t wordAt(ByteView file, std::size_t offset) {
    std::uint64_t word = 0;
    for (std::size_t i = 4; i-- > 0;) word = word << 8 | file[offset + i];
    return word;
}

bool isGlb(ByteView file) { return asText(file).starts_with("glTF"); }

bool isGltf(ByteView file) {
    if (asText(file).starts_with("\xEF\xBB\xBF")) file = file.subspan(3);
    return startOf(file).starts_with('{') && asText(file).find("\"asset\"") < file.size();
}

/// By the first line that is no comment.
bool isObj(ByteView file) {
    std::string_view text = withoutLeadingSpace(asText(file));
    while (text.starts_with('#')) text = withoutLeadingSpace(text.substr(std::min(text.find('\n'), text.size())));
    constexpr std::array<std::string_view, 8> keywords{"v", "vn", "vt", "o", "g", "s", "mtllib", "usemtl"};
    return std::ranges::count(keywords, text.substr(0, text.substr(0, 8).find_first_of(" \t\r\n"))) > 0;
}

/// A binary file has 50 bytes for each triangle that it counts, and perhaps a few more.
bool isStl(ByteView file) {
    if (file.size() >= 84 && (file.size() - 84) / 50 == wordAt(file, 80) && (file.size() == 84 || file.size() >= 134))
        return true;
    const std::string start = lowerCase(startOf(file));
    return start.starts_with("solid") && start.find("facet") != std::string::npos;
}

bool isPly(ByteView file) {
    const std::string start = lowerCase(startOf(file).substr(0, 4));
    return start == "ply\n" || start == "ply\r" || start == "ply ";
}

bool isFbx(ByteView file) { return startOf(file).starts_with("Kaydara FBX") || startOf(file).starts_with("; FBX"); }

/// By the first tag that is no declaration or comment.
bool isCollada(ByteView file) {
    std::string_view text = withoutLeadingSpace(asText(file));
    while (text.starts_with("<?") || text.starts_with("<!")) {
        const std::string_view end = text.starts_with("<!--") ? "-->" : ">";
        if (text.find(end) == std::string_view::npos) return false;
        text = withoutLeadingSpace(text.substr(text.find(end) + end.size()));
    }
    return text.starts_with("<COLLADA");
}

bool is3ds(ByteView file) {
    return file.size() >= 6 && asText(file).starts_with("MM") && wordAt(file, 2) == file.size();
}

}  // namespace

void addExchangeFormats(Registry& registry) {
    constexpr FileFormat::Traits bothWays{.canWrite = true, .hasSignature = false, .isForExchange = true};
    constexpr FileFormat::Traits readOnly{.canWrite = false, .hasSignature = false, .isForExchange = true};
    constexpr ModuleFormat::Facts formats[] = {
        {"glb", "glTF 2.0, binary", "gltf", isGlb, true, bothWays},
        {"gltf", "glTF 2.0, with side files", "gltf", isGltf, false, bothWays},
        {"obj", "Wavefront OBJ, with side files", "obj", isObj, false, bothWays},
        {"stl", "STL", "stl", isStl, true, bothWays},
        {"ply", "Stanford PLY, written in binary", "ply", isPly, true, bothWays},
        {"ply-text", "Stanford PLY, written as text", "ply", [](ByteView) { return false; }, false, bothWays,
         plyExtension},
        {"fbx", "Autodesk FBX", "assimp", isFbx, true, bothWays},
        {"dae", "COLLADA", "assimp", isCollada, false, {.canWrite = true, .hasSignature = true, .isForExchange = true}},
        {"3ds", "3D Studio", "assimp", is3ds, true, readOnly},
    };
    for (const ModuleFormat::Facts& facts : formats) registry.add(std::make_shared<ModuleFormat>(facts));
}

}  // namespace osgserial
