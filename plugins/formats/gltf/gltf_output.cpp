#include "gltf_output.h"

#include <bit>
#include <sstream>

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

}  // namespace

std::string jsonOf(const tinygltf::Model& file, bool isIndented) {
    tinygltf::TinyGLTF library;
    library.SetImageWriter(nullptr, nullptr);
    std::ostringstream stream;
    if (!library.WriteGltfSceneToStream(&file, stream, isIndented, false))
        throw Error(ErrorCode::Io, "tinygltf cannot write this model");
    return std::move(stream).str();
}

int GltfOutput::addView(ByteView bytes, int target) {
    tinygltf::BufferView view;
    view.buffer = 0;
    view.byteOffset = buffer_.size();
    view.byteLength = bytes.size();
    view.target = target;
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize(paddedToFour(buffer_.size()));
    return views_.add(std::move(view));
}

int GltfOutput::addAccessor(ByteView bytes, NumberType type, std::size_t width, int target) {
    tinygltf::Accessor accessor;
    accessor.bufferView = addView(bytes, target);
    accessor.count = bytes.size() / sizeOf(type) / width;
    accessor.componentType = type == NumberType::Float    ? TINYGLTF_COMPONENT_TYPE_FLOAT
                             : type == NumberType::UInt16 ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT
                                                          : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    accessor.type = width == 1 ? TINYGLTF_TYPE_SCALAR : width == 16 ? TINYGLTF_TYPE_MAT4 : static_cast<int>(width);
    return accessors_.add(std::move(accessor));
}

int GltfOutput::withRange(int accessor) {
    tinygltf::Accessor& floats = accessors_.last();
    const tinygltf::BufferView& view = views_.last();
    const std::size_t width = view.byteLength / sizeof(float) / floats.count;
    floats.minValues.assign(width, HUGE_VAL);
    floats.maxValues.assign(width, -HUGE_VAL);
    const std::uint8_t* next = &buffer_[view.byteOffset];
    for (std::size_t element = 0; element < floats.count; ++element) {
        for (std::size_t i = 0; i < width; ++i, next += sizeof(float)) {
            float number = 0;
            std::memcpy(&number, next, sizeof number);
            floats.minValues[i] = std::min<double>(floats.minValues[i], number);
            floats.maxValues[i] = std::max<double>(floats.maxValues[i], number);
        }
    }
    return accessor;
}

// tinygltf can put a buffer beside a file only by writing both itself, and copies it several times for a .glb. So it
// writes the JSON alone, and the buffer's entry is added here.
std::string GltfOutput::json(const std::string& bufferUri) {
    std::string text = jsonOf(file_, isIndented_);
    text.insert(1, accessors_.finish("accessors") + views_.finish("bufferViews") + materials_.finish("materials"));
    if (buffer_.empty()) return text;
    const std::string uri = bufferUri.empty() ? "" : R"(, "uri": ")" + bufferUri + '"';
    return text.insert(1, "\n  \"buffers\": [{\"byteLength\": " + std::to_string(buffer_.size()) + uri + "}],");
}

void GltfOutput::writeGlb(ByteSink& sink) {
    std::string text = json({});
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
    if (destination.path.empty() && !buffer_.empty()) file_.buffers.emplace_back().data = std::exchange(buffer_, {});
    const std::string uri = buffer_.empty() ? "" : uriOf(exchange::addNeighbour(destination, ".bin", buffer_));
    destination.sink.append(asBytes(json(uri)));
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
