#include <exchange/uris.h>

#include <algorithm>
#include <charconv>
#include <cstdint>

namespace osgserial::exchange {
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

std::string fileNameOfUri(std::string_view uri, const Neighbours& neighbours) {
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

}  // namespace osgserial::exchange
