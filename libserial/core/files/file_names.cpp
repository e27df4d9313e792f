#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/charset.h>

#include <algorithm>

namespace osgserial {
namespace {

std::string_view lastPart(std::string_view name) { return name.substr(name.find_last_of("/\\") + 1); }

}  // namespace

std::string safeFileName(std::string_view name) {
    constexpr std::size_t longest = 150;
    std::string_view rest = lastPart(name);
    rest.remove_prefix(rest.size() - std::min(rest.size(), longest));

    std::string safe;
    while (!rest.empty()) {
        const std::size_t length = utf8SequenceLength(rest);
        const bool isReserved = static_cast<unsigned char>(rest.front()) < ' ' ||
                                std::string_view("<>:\"|?*\x7f").find(rest.front()) != std::string_view::npos ||
                                (safe.empty() && (rest.front() == '.' || rest.front() == '-'));
        safe += length == 0 || isReserved ? "_" : rest.substr(0, length);
        rest.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return safe.empty() ? "_" : safe;
}

std::string withSlashes(std::string_view name) {
    std::string result(name);
    std::ranges::replace(result, '\\', '/');
    return result;
}

std::string extensionOf(std::string_view name) {
    const std::string_view last = lastPart(name);
    const std::size_t dot = last.rfind('.');
    return dot == std::string_view::npos ? std::string() : lowerCase(last.substr(dot + 1));
}

std::string nameWithChecksum(std::string_view fileName, ByteView content) {
    std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
    for (const std::uint8_t byte : content) hash = (hash ^ byte) * 0x100000001B3;
    std::string suffix = "-";
    for (int shift = 60; shift >= 16; shift -= 4) suffix += "0123456789abcdef"[hash >> shift & 15];
    return std::string(fileName).insert(std::min(fileName.rfind('.'), fileName.size()), suffix);
}

bool isAbsoluteName(std::string_view name) {
    return name.starts_with('/') || name.starts_with('\\') || name.find(':') < name.find_first_of("/\\");
}

}  // namespace osgserial
