#pragma once

#include <osgserial/core/format.h>
#include <osgserial/core/numbers.h>
#include <tiny_gltf.h>

namespace osgserial::gltf {

/// Gathers a glTF's one buffer, with its views and accessors, and then writes the file.
class BufferWriter {
public:
    explicit BufferWriter(tinygltf::Model& file) : file_(file) {}

    int addView(ByteView bytes, int target = 0);

    /// `width` counts the numbers in an element, which may be several values.
    template <Numeric T>
    int addAccessor(const std::vector<T>& values, int target = 0, std::size_t width = NumbersOf<T>::count) {
        const ByteView bytes(reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T));
        return addAccessor(bytes, NumbersOf<T>::type, width, target);
    }

    /// For an accessor of floats. Positions and times must state their range.
    int withRange(int accessor);

    void writeGlb(ByteSink& sink);
    /// The buffer goes in a side file, or if there can be none in the text.
    void writeGltf(Destination& destination);

private:
    int addAccessor(ByteView bytes, NumberType type, std::size_t width, int target);
    std::string json(const std::string& bufferUri, bool isIndented) const;

    tinygltf::Model& file_;
    Bytes buffer_;
};

/// Adds to one of a glTF's lists, and returns the position.
template <class T>
int append(std::vector<T>& list, T item) {
    list.push_back(std::move(item));
    return static_cast<int>(list.size() - 1);
}

/// A file name with all but its plainest characters escaped.
std::string uriOf(std::string_view name);

}  // namespace osgserial::gltf
