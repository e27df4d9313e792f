#pragma once

#include <map>

#include <exchange/neighbours.h>
#include "accessor_data.h"
#include "loading.h"

namespace osgserial::gltf {

/// An accessor's elements, all finite.
struct Elements {
    std::size_t count = 0;
    std::size_t width = 1;
    std::vector<double> numbers = {};

    double at(std::size_t element, std::size_t component = 0) const { return numbers[element * width + component]; }
};

/// Reads a glTF's buffers, with every claim checked. A buffer is loaded, and a view decompressed, when first used.
class BufferReader {
public:
    BufferReader(const LoadedFile& file, const ReadOptions& options, Losses& losses);

    ByteView view(int position);
    /// Empty if there is no such view, as after a program has passed on a hint without knowing it.
    ByteView viewOfSize(int position, std::size_t size);

    ElementType typeOf(int accessor) const;
    bool isMatrix(int accessor) const {
        return Entry::in(file_.lists, "accessors", accessor).text("type").starts_with("MAT");
    }
    /// Each element must have at least `leastWidth` numbers. The result is valid until forget().
    AccessorView accessor(int position, std::size_t leastWidth);
    /// The same as doubles.
    const Elements& elements(int position, std::size_t leastWidth);
    void forget();

    /// 0 in place of a number that is not finite, which counts as a loss.
    double finite(double number);

    /// A small file can ask for any amount of numbers, by leaving them out or by using the same ones again and again.
    void allow(std::uint64_t count, std::uint64_t bytesEach, std::string_view list, std::int64_t position);

private:
    ByteView buffer(int position);
    /// Of a buffer view, or of its compressed form.
    ByteView rangeOf(const Entry& range);
    /// `place` names the view and the offset.
    AccessorView elementsAt(const Entry& place, const ElementType& type, std::size_t count);
    AccessorData expand(const Entry& accessor, const ElementType& type, std::size_t count);

    const LoadedFile& file_;
    Losses& losses_;
    exchange::Neighbours neighbours_;
    std::uint64_t bytesLeft_;
    std::uint64_t inflationRatio_;
    std::map<int, Bytes> buffers_;
    std::map<int, Bytes> decompressedViews_;
    std::map<int, AccessorData> expanded_;
    std::map<int, Elements> inDoubles_;
};

}  // namespace osgserial::gltf
