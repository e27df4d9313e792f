#include "uris.h"

#include <osgserial/core/base64.h>

#include <algorithm>
#include <charconv>

#include "entry.h"

namespace osgserial::gltf {
namespace {

std::string unescaped(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        std::uint8_t byte = 0;
        const bool isEscape = uri[i] == '%' && i + 2 < uri.size() &&
                              std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        name += isEscape ? static_cast<char>(byte) : uri[i];
        if (isEscape) i += 2;
    }
    return name;
}

}  // namespace

std::string uriOf(std::string_view name) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string uri;
    for (const char each : name) {
        const auto byte = static_cast<unsigned char>(each);
        uri += plain.find(each) != std::string_view::npos ? std::string{each}
                                                          : std::string{'%', digits[byte >> 4], digits[byte & 15]};
    }
    return uri;
}

std::string dataUriOf(ByteView bytes) {
    std::string uri = "data:application/octet-stream;base64,";
    const std::size_t start = uri.size();
    uri.resize(start + base64Length(bytes.size()));
    encodeBase64(bytes, &uri[start]);
    return uri;
}

std::string fileNameOfUri(std::string_view uri, const exchange::Neighbours& neighbours) {
    std::string spaced(uri);
    std::ranges::replace(spaced, '+', ' ');
    for (const std::string& name :
         {unescaped(uri), std::string(uri), unescaped(spaced), unescaped(uri.substr(0, uri.find_first_of("?#")))}) {
        try {
            if (neighbours.find(name)) return name;
        } catch (const Error&) {
            return name;  // It exists, and reading it will say why it may not be used.
        }
    }
    return unescaped(uri);
}

bool isDataUri(std::string_view uri) { return uri.starts_with("data:"); }

Bytes contentOfDataUri(std::string_view uri, std::string_view list, std::int64_t position) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos) failOn(list, position, "its data URI holds no base64");
    const std::string_view text = uri.substr(start + marker.size());
    const bool hasEscapes = text.find('%') != std::string_view::npos;
    Bytes content;
    if (!(hasEscapes ? decodeBase64(unescaped(text), content) : decodeBase64(text, content)))
        failOn(list, position, "its data URI holds characters that are not base64");
    return content;
}

}  // namespace osgserial::gltf
