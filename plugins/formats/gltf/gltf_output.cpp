#include "gltf_output.h"

#include <osgserial/core/base64.h>
#include <tiny_gltf.h>

#include <bit>
#include <cstring>

#include <exchange/neighbours.h>

namespace osgserial::gltf {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they lie in memory");

std::size_t paddedToFour(std::size_t size) { return (size + 3) / 4 * 4; }

void appendWord(ByteSink& sink, std::size_t number) {
    sink.append(std::bit_cast<std::array<std::uint8_t, 4>>(static_cast<std::uint32_t>(number)));
}

void appendChunk(ByteSink& sink, std::string_view type, ByteView content) {
    appendWord(sink, content.size());
    sink.append(asBytes(type));
    sink.append(content);
}

void stateRangeOfFloats(ByteView bytes, std::size_t width, Json& accessor) {
    std::vector<double> least(width, HUGE_VAL);
    std::vector<double> most(width, -HUGE_VAL);
    for (std::size_t offset = 0; offset < bytes.size();) {
        for (std::size_t i = 0; i < width; ++i, offset += sizeof(float)) {
            float number = 0;
            std::memcpy(&number, &bytes[offset], sizeof number);
            least[i] = std::min<double>(least[i], number);
            most[i] = std::max<double>(most[i], number);
        }
    }
    accessor["min"] = least;
    accessor["max"] = most;
}

std::string dataUriOf(ByteView bytes) {
    std::string uri = "data:application/octet-stream;base64,";
    const std::size_t start = uri.size();
    uri.resize(start + base64Length(bytes.size()));
    encodeBase64(bytes, &uri[start]);
    return uri;
}

}  // namespace

int GltfOutput::addView(ByteView bytes, int target) {
    Json view{{"buffer", 0}, {"byteLength", bytes.size()}, {"byteOffset", buffer_.size()}};
    if (target != 0) view["target"] = target;
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize(paddedToFour(buffer_.size()));
    return json.add("bufferViews", view);
}

int GltfOutput::addAccessor(ByteView bytes, NumberType type, std::size_t width, int target, Range range) {
    Json accessor{{"bufferView", addView(bytes, target)}};
    accessor["componentType"] = type == NumberType::Float    ? TINYGLTF_COMPONENT_TYPE_FLOAT
                                : type == NumberType::UInt16 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                             : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor["count"] = bytes.size() / sizeOf(type) / width;
    accessor["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    if (range == Range::Stated) stateRangeOfFloats(bytes, width, accessor);
    return json.add("accessors", accessor);
}

void GltfOutput::writeGlb(ByteSink& sink) {
    if (!buffer_.empty()) json.add("buffers", {{"byteLength", buffer_.size()}});
    std::string text = json.finish();
    text.resize(paddedToFour(text.size()), ' ');
    const std::size_t size = 12 + 8 + text.size() + (buffer_.empty() ? 0 : 8 + buffer_.size());
    if (size > UINT32_MAX)
        throw Error(ErrorCode::Unsupported, "a .glb cannot be larger than 4 GiB; write .gltf instead");
    sink.append(asBytes("glTF"));
    appendWord(sink, 2);
    appendWord(sink, size);
    appendChunk(sink, "JSON", asBytes(text));
    if (!buffer_.empty()) appendChunk(sink, {"BIN\0", 4}, buffer_);
}

void GltfOutput::writeGltf(Destination& destination) {
    if (const std::size_t size = buffer_.size(); size > 0) {
        const std::string uri = destination.path.empty()
                                    ? dataUriOf(buffer_)
                                    : uriOf(exchange::addNeighbour(destination, ".bin", std::move(buffer_)));
        json.add("buffers", {{"byteLength", size}, {"uri", uri}});
    }
    destination.sink.append(asBytes(json.finish()));
}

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

}  // namespace osgserial::gltf
