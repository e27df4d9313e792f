#include "gltf_output.h"

#include <tiny_gltf.h>

#include <bit>
#include <charconv>
#include <cmath>
#include <utility>

#include <exchange/neighbours.h>
#include <exchange/uris.h>
#include "conventions.h"
#include "data_uris.h"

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

/// With no more digits than it takes to tell that float.
Json boundOf(double number) {
    if (number == std::trunc(number) && std::abs(number) < 0x1p53) return static_cast<std::int64_t>(number);
    std::array<char, 32> text{};
    std::from_chars(text.data(), std::to_chars(text.begin(), text.end(), static_cast<float>(number)).ptr, number);
    return number;
}

}  // namespace

Json describeAccessor(const AccessorView& values, GltfOutput::Range range) {
    const auto& [number, width, isNormalized] = values.type;
    Json accessor = Json::object();
    for (const auto& [code, type] : componentTypes) {
        if (type == number) accessor["componentType"] = code;
    }
    accessor["count"] = values.count;
    accessor["type"] = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    if (isNormalized) accessor["normalized"] = true;
    for (std::size_t i = 0; range == GltfOutput::Range::Stated && i < width; ++i) {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (std::size_t element = 0; element < values.count; ++element) {
            least = std::min(least, values.at(element, i));
            most = std::max(most, values.at(element, i));
        }
        accessor["min"].push_back(boundOf(least));
        accessor["max"].push_back(boundOf(most));
    }
    return accessor;
}

void GltfOutput::store(View& view, ByteView bytes) {
    view.offset = buffer_.size();
    view.size = bytes.size();
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    buffer_.resize(paddedToFour(buffer_.size()));
}

int GltfOutput::addView(ByteView bytes) {
    store(views_.emplace_back(), bytes);
    return static_cast<int>(views_.size() - 1);
}

int GltfOutput::addAccessor(const std::vector<float>& numbers, std::size_t width, Range range) {
    const AccessorData data = AccessorData::of(numbers, width);
    return addAccessor(describeAccessor(data.view(), range), data.bytes, {0, {data.type.size()}});
}

int GltfOutput::addAccessor(Json accessor, ByteView elements, const Storage& storage) {
    const View view{.target = storage.target,
                    .stride = storage.target == TINYGLTF_TARGET_ARRAY_BUFFER ? storage.format.stride : 0};
    if (!usesMeshopt_) {
        accessor["bufferView"] = views_.size();
        store(views_.emplace_back(view), elements);
        return json.add("accessors", accessor);
    }
    auto& [key, stream] = *streams_.try_emplace(storage).first;
    if (stream.elements.empty()) {
        stream.view = views_.size();
        views_.emplace_back(view).format = &key.format;
    }
    accessor["bufferView"] = stream.view;
    if (!stream.elements.empty()) accessor["byteOffset"] = stream.elements.size();
    stream.elements.insert(stream.elements.end(), elements.begin(), elements.end());
    constexpr std::size_t fullStream = std::size_t{32} << 20;  // A browser must decompress a view at once.
    if (stream.elements.size() > fullStream) compress(stream);
    return json.add("accessors", accessor);
}

void GltfOutput::compress(Stream& stream) {
    View& view = views_[stream.view];
    view.decompressedSize = stream.elements.size();
    store(view, encodeMeshopt(*view.format, std::exchange(stream.elements, {})));
}

std::size_t GltfOutput::finishViews() {
    for (auto& [storage, stream] : streams_) {
        if (!stream.elements.empty()) compress(stream);
    }
    const auto rangeIn = [](int buffer, std::size_t offset, std::size_t size) {
        Json range{{"buffer", buffer}, {"byteLength", size}};
        if (offset > 0) range["byteOffset"] = offset;
        return range;
    };
    std::size_t decompressedSize = 0;
    for (const View& view : views_) {
        Json entry = rangeIn(0, view.offset, view.size);
        if (const MeshoptFormat* format = view.format) {
            Json compressed = std::exchange(entry, rangeIn(1, decompressedSize, view.decompressedSize));
            compressed["byteStride"] = format->stride;
            compressed["count"] = view.decompressedSize / format->stride;
            compressed["mode"] = format->mode;
            if (!format->filter.empty()) compressed["filter"] = format->filter;
            entry["extensions"][meshoptExtension] = std::move(compressed);
            decompressedSize += paddedToFour(view.decompressedSize);
        }
        if (view.stride > 0) entry["byteStride"] = view.stride;
        if (view.target != 0) entry["target"] = view.target;
        json.add("bufferViews", entry);
    }
    return decompressedSize;
}

std::string GltfOutput::finishJson(std::size_t bufferSize, const std::string& uri, std::size_t decompressedSize) {
    Json buffer{{"byteLength", bufferSize}};
    if (!uri.empty()) buffer["uri"] = uri;
    if (bufferSize > 0) json.add("buffers", buffer);
    if (decompressedSize > 0) {
        Json fallback{{"byteLength", decompressedSize}};
        fallback["extensions"][meshoptExtension]["fallback"] = true;
        json.add("buffers", fallback);
        json.useExtension(meshoptExtension, true);
    }
    return json.finish();
}

void GltfOutput::writeGlb(ByteSink& sink) {
    const std::size_t decompressedSize = finishViews();
    std::string text = finishJson(buffer_.size(), {}, decompressedSize);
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
    const std::size_t decompressedSize = finishViews();
    const std::size_t size = buffer_.size();
    std::string uri;
    if (size > 0) {
        uri = destination.path.empty()
                  ? dataUriOf(buffer_)
                  : exchange::uriOf(exchange::addNeighbour(destination, ".bin", std::move(buffer_)));
    }
    destination.sink.append(asBytes(finishJson(size, uri, decompressedSize)));
}

}  // namespace osgserial::gltf
