#include "accessors.h"

#include <osgserial/core/numbers.h>

#include <algorithm>
#include <cmath>

namespace osgserial::gltf {
namespace {

/// Numbers as they lie in a buffer view.
struct Layout {
    ByteView view;
    std::size_t offset = 0;
    std::size_t stride = 0;  ///< 0 if the elements touch.
    int componentType = 0;
    bool isNormalized = false;
};

NumberType numberTypeOf(int componentType, int accessor) {
    switch (componentType) {
        case TINYGLTF_COMPONENT_TYPE_BYTE: return NumberType::Int8;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return NumberType::UInt8;
        case TINYGLTF_COMPONENT_TYPE_SHORT: return NumberType::Int16;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return NumberType::UInt16;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return NumberType::UInt32;
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return NumberType::Float;
        default: failOn("accessors", accessor, "glTF has no component type " + std::to_string(componentType));
    }
}

std::vector<double> readNumbers(const Layout& layout, std::size_t count, std::size_t width, int accessor) {
    const NumberType type = numberTypeOf(layout.componentType, accessor);
    const std::size_t size = width * sizeOf(type);
    const std::size_t stride = std::max(layout.stride, size);
    const std::size_t available = layout.view.size() - std::min(layout.offset, layout.view.size());
    if (count > (available < size ? 0 : (available - size) / stride + 1))
        failOn("accessors", accessor,
               "its " + std::to_string(count) + " elements run past the end of their buffer view");

    std::vector<double> numbers(count * width);
    withNumberType(type, [&](auto number) {
        const bool isScaled = layout.isNormalized && std::is_integral_v<decltype(number)>;
        const auto full = static_cast<double>(std::numeric_limits<decltype(number)>::max());
        for (std::size_t element = 0; element < count; ++element) {
            for (std::size_t i = 0; i < width; ++i) {
                std::memcpy(&number, &layout.view[layout.offset + element * stride + i * sizeof number], sizeof number);
                const auto value = static_cast<double>(number);
                numbers[element * width + i] = isScaled               ? std::max(value / full, -1.0)
                                               : std::isfinite(value) ? value
                                                                      : 0;
            }
        }
    });
    return numbers;
}

}  // namespace

void failOn(std::string_view list, std::int64_t position, std::string message, ErrorCode code) {
    throw Error(code, Diagnostic{.message = std::move(message),
                                 .fieldPath = std::string(list) + "[" + std::to_string(position) + "]"});
}

BufferReader::BufferReader(const tinygltf::Model& file, const Limits& limits)
    : file_(file), bytesLeft_(limits.maxInflatedBytes) {
    for (const tinygltf::Buffer& buffer : file.buffers)
        bytesLeft_ += std::uint64_t{limits.maxInflationRatio} * buffer.data.size();
}

ByteView BufferReader::view(int position) const {
    const tinygltf::BufferView& view = entryOf(file_.bufferViews, position, "bufferViews");
    const ByteView buffer = entryOf(file_.buffers, view.buffer, "buffers").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset)
        failOn("bufferViews", position, "it runs past the end of its buffer");
    return buffer.subspan(view.byteOffset, view.byteLength);
}

ByteView BufferReader::viewOfSize(int position, std::size_t size) const {
    const auto index = static_cast<std::size_t>(position);
    return index < file_.bufferViews.size() && file_.bufferViews[index].byteLength == size ? view(position)
                                                                                           : ByteView();
}

const Elements& BufferReader::elements(int accessor, std::size_t leastWidth) {
    auto found = decoded_.find(accessor);
    if (found == decoded_.end()) found = decoded_.emplace(accessor, decode(accessor)).first;
    if (found->second.width < leastWidth)
        failOn("accessors", accessor, "its use needs " + std::to_string(leastWidth) + " numbers to an element");
    return found->second;
}

void BufferReader::allow(std::uint64_t count, std::uint64_t bytesEach, std::string_view list, std::int64_t position) {
    if (count > bytesLeft_ / bytesEach)
        failOn(list, position, "the model grows far beyond its files, which is the limit \"inflated\"",
               ErrorCode::LimitExceeded);
    bytesLeft_ -= count * bytesEach;
}

Elements BufferReader::decode(int position) {
    const tinygltf::Accessor& accessor = entryOf(file_.accessors, position, "accessors");
    Elements elements{accessor.count, static_cast<std::size_t>(
                                          tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)))};
    if (accessor.bufferView >= 0) {
        const Layout layout{view(accessor.bufferView), accessor.byteOffset,
                            entryOf(file_.bufferViews, accessor.bufferView, "bufferViews").byteStride,
                            accessor.componentType, accessor.normalized};
        elements.numbers = readNumbers(layout, elements.count, elements.width, position);
    } else {
        allow(elements.count, elements.width * sizeof(double), "accessors", position);
        elements.numbers.resize(elements.count * elements.width);
    }
    if (!accessor.sparse.isSparse) return elements;

    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const std::vector<double> places =
        readNumbers({view(sparse.indices.bufferView), static_cast<std::size_t>(sparse.indices.byteOffset), 0,
                     sparse.indices.componentType},
                    count, 1, position);
    const std::vector<double> values =
        readNumbers({view(sparse.values.bufferView), static_cast<std::size_t>(sparse.values.byteOffset), 0,
                     accessor.componentType, accessor.normalized},
                    count, elements.width, position);
    for (std::size_t i = 0; i < count; ++i) {
        if (places[i] < 0 || places[i] >= static_cast<double>(elements.count))
            failOn("accessors", position, "a sparse index is out of range");
        std::copy_n(&values[i * elements.width], elements.width,
                    &elements.numbers[static_cast<std::size_t>(places[i]) * elements.width]);
    }
    return elements;
}

}  // namespace osgserial::gltf
