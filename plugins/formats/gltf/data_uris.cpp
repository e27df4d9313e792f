#include "data_uris.h"

#include <osgserial/core/base64.h>

#include "entry.h"

namespace osgserial::gltf {

std::string dataUriOf(ByteView bytes) {
    std::string uri = "data:application/octet-stream;base64,";
    const std::size_t start = uri.size();
    uri.resize(start + base64Length(bytes.size()));
    encodeBase64(bytes, &uri[start]);
    return uri;
}

bool isDataUri(std::string_view uri) { return uri.starts_with("data:"); }

Bytes contentOfDataUri(std::string_view uri, std::string_view list, std::int64_t position) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    if (start == std::string_view::npos) failOn(list, position, "its data URI holds no base64");
    Bytes content;
    if (!decodeBase64(uri.substr(start + marker.size()), content))
        failOn(list, position, "its data URI holds characters that are not base64");
    return content;
}

}  // namespace osgserial::gltf
