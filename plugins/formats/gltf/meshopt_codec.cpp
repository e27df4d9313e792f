#include "meshopt_codec.h"

#include <meshoptimizer.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>

namespace osgserial::gltf {
namespace {

/// The extension has only these versions, and the library's defaults differ from release to release.
void chooseBitstreamVersions() {
    static std::once_flag once;
    std::call_once(once, [] {
        meshopt_encodeVertexVersion(0);
        meshopt_encodeIndexVersion(1);
    });
}

/// meshoptimizer only asserts these.
bool isValid(const MeshoptFormat& format, std::size_t count) {
    const auto& [stride, mode, filter] = format;
    const bool isFiltered = !filter.empty() && filter != "NONE";
    if (mode == "TRIANGLES" || mode == "INDICES")
        return !isFiltered && (stride == 2 || stride == 4) && (mode == "INDICES" || count % 3 == 0);
    if (mode != "ATTRIBUTES" || stride == 0 || stride > 256 || stride % 4 != 0) return false;
    return !isFiltered || filter == "EXPONENTIAL" || (filter == "OCTAHEDRAL" && stride <= 8) ||
           (filter == "QUATERNION" && stride == 8);
}

}  // namespace

// meshoptimizer's own encoder picks an exponent for each vertex, which makes no common grid and compresses worse.
std::optional<Bytes> throughExponentialFilter(std::span<const float> numbers, double step) {
    const auto fits = [](double mantissa) { return mantissa == std::floor(mantissa) && std::abs(mantissa) < 0x1p23; };
    const int usualExponent = std::ilogb(step);
    Bytes filtered(numbers.size_bytes());
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        int exponent = usualExponent;
        double mantissa = numbers[i] / step;
        if (!fits(mantissa)) {
            exponent = std::ilogb(numbers[i]) - 22;
            mantissa = std::ldexp(static_cast<double>(numbers[i]), -exponent);
        }
        if (!fits(mantissa) || std::abs(exponent) > 100) return std::nullopt;
        const std::uint32_t word = static_cast<std::uint32_t>(exponent) << 24 |
                                   (static_cast<std::uint32_t>(static_cast<std::int32_t>(mantissa)) & 0xFFFFFF);
        std::memcpy(&filtered[i * sizeof word], &word, sizeof word);
    }
    return filtered;
}

Bytes encodeMeshopt(const MeshoptFormat& format, ByteView elements) {
    chooseBitstreamVersions();
    const std::size_t count = elements.size() / format.stride;
    Bytes data;
    if (format.mode == "ATTRIBUTES") {
        data.resize(meshopt_encodeVertexBufferBound(count, format.stride));
        data.resize(meshopt_encodeVertexBuffer(data.data(), data.size(), elements.data(), count, format.stride));
        return data;
    }
    std::vector<unsigned> indices(count);
    for (std::size_t i = 0; i < count; ++i) std::memcpy(&indices[i], &elements[i * format.stride], format.stride);
    const std::size_t vertexCount = std::size_t{std::ranges::max(indices)} + 1;
    if (format.mode == "TRIANGLES") {
        data.resize(meshopt_encodeIndexBufferBound(count, vertexCount));
        data.resize(meshopt_encodeIndexBuffer(data.data(), data.size(), indices.data(), count));
    } else {
        data.resize(meshopt_encodeIndexSequenceBound(count, vertexCount));
        data.resize(meshopt_encodeIndexSequence(data.data(), data.size(), indices.data(), count));
    }
    return data;
}

Bytes decodeMeshopt(const Entry& description, ByteView data) {
    const MeshoptFormat format{description.number("byteStride"), description.text("mode"), description.text("filter")};
    const std::size_t count = description.number("count");
    const auto& [stride, mode, filter] = format;
    if (!isValid(format, count)) {
        description.fail("meshopt has no mode " + inQuotes(mode) + " for " + std::to_string(count) + " elements of " +
                         std::to_string(stride) + " bytes" +
                         (filter.empty() ? "" : " and the filter " + inQuotes(filter)));
    }
    Bytes elements(count * stride);
    if (count == 0) return elements;
    using Decode = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    const Decode decode = mode == "ATTRIBUTES"  ? Decode{meshopt_decodeVertexBuffer}
                          : mode == "TRIANGLES" ? Decode{meshopt_decodeIndexBuffer}
                                                : Decode{meshopt_decodeIndexSequence};
    if (decode(elements.data(), count, stride, data.data(), data.size()) != 0)
        description.fail("its meshopt data is damaged");
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(elements.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(elements.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(elements.data(), count, stride);
    return elements;
}

}  // namespace osgserial::gltf
