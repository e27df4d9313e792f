#pragma once

#include <osgserial/core/format.h>
#include <osgserial/core/numbers.h>

#include "json_document.h"

namespace osgserial::gltf {

/// Gathers a glTF's JSON and its one buffer, with the views and accessors, and then writes the file.
class GltfOutput {
public:
    /// Positions and times must state their range.
    enum class Range { Omitted, Stated };

    explicit GltfOutput(bool isBinary) : json(!isBinary) {}

    int addView(ByteView bytes, int target = 0);

    /// `width` counts the numbers in an element, which may be several values.
    template <Numeric T>
    int addAccessor(const std::vector<T>& values, int target = 0, std::size_t width = NumbersOf<T>::count,
                    Range range = Range::Omitted) {
        const ByteView bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T));
        return addAccessor(bytes, NumbersOf<T>::type, width, target, range);
    }

    void writeGlb(ByteSink& sink);
    /// The buffer goes in a side file, or if there can be none in the text.
    void writeGltf(Destination& destination);

    JsonDocument json;

private:
    int addAccessor(ByteView bytes, NumberType type, std::size_t width, int target, Range range);

    Bytes buffer_;
};

/// A file name with all but its plainest characters escaped.
std::string uriOf(std::string_view name);

}  // namespace osgserial::gltf
