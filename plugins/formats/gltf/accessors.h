#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/limits.h>
#include <tiny_gltf.h>

namespace osgserial::gltf {

/// An error about one entry of a glTF's lists, which it names as `accessors[3]`.
[[noreturn]] void failOn(std::string_view list, std::int64_t position, std::string message,
                         ErrorCode code = ErrorCode::Malformed);

template <class T>
const T& entryOf(const std::vector<T>& list, int position, std::string_view listName) {
    if (static_cast<std::size_t>(position) >= list.size())
        failOn(listName, position, "this is referred to, but does not exist");
    return list[static_cast<std::size_t>(position)];
}

/// An accessor's elements, all finite.
struct Elements {
    std::size_t count = 0;
    std::size_t width = 1;
    std::vector<double> numbers = {};

    double at(std::size_t element, std::size_t component = 0) const { return numbers[element * width + component]; }
};

/// Reads a glTF's buffers, with every claim checked.
class BufferReader {
public:
    BufferReader(const tinygltf::Model& file, const Limits& limits);

    ByteView view(int position) const;
    /// Empty if there is no such view, as after a program has passed on a hint without knowing it.
    ByteView viewOfSize(int position, std::size_t size) const;

    /// Each element must have at least `leastWidth` numbers. The result is valid until forget().
    const Elements& elements(int accessor, std::size_t leastWidth);
    void forget() { decoded_.clear(); }

    /// A small file can ask for any amount of numbers, by leaving them out or by using the same ones again and again.
    void allow(std::uint64_t count, std::uint64_t bytesEach, std::string_view list, std::int64_t position);

private:
    Elements decode(int position);

    const tinygltf::Model& file_;
    std::uint64_t bytesLeft_;
    std::map<int, Elements> decoded_;
};

}  // namespace osgserial::gltf
