#include "uris.h"

#include <osgserial/core/base64.h>

#include <algorithm>

#include <exchange/uris.h>
#include "entry.h"

namespace osgserial::gltf {

std::string dataUriOf(ByteView bytes) {
    std::string uri = "data:application/octet-stream;base64,";
    const std::size_t start = uri.size();
    uri.resize(start + base64Length(bytes.size()));
    encodeBase64(bytes, &uri[start]);
    return uri;
}

std::string findFileOfUri(std::string_view uri, const exchange::Neighbours& neighbours) {
    std::string spaced(uri);
    std::ranges::replace(spaced, '+', ' ');
    for (const std::string& name : {exchange::fileNameOfUri(uri), std::string(uri), exchange::fileNameOfUri(spaced),
                                    exchange::fileNameOfUri(uri.substr(0, uri.find_first_of("?#")))}) {
        try {
            if (neighbours.find(name)) return name;
        } catch (const Error&) {
            return name;  // It exists, and reading it will say why it may not be used.
        }
    }
    return exchange::fileNameOfUri(uri);
}

bool isDataUri(std::string_view uri) { return uri.starts_with("data:"); }

Bytes contentOfDataUri(std::string_view uri, std::string_view list, std::int64_t position) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos) failOn(list, position, "its data URI holds no base64");
    const std::string_view text = uri.substr(start + marker.size());
    const bool hasEscapes = text.find('%') != std::string_view::npos;
    Bytes content;
    if (!(hasEscapes ? decodeBase64(exchange::fileNameOfUri(text), content) : decodeBase64(text, content)))
        failOn(list, position, "its data URI holds characters that are not base64");
    return content;
}

}  // namespace osgserial::gltf
