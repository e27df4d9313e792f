#include "accessors.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <cmath>

#include <exchange/uris.h>
#include "conventions.h"
#include "data_uris.h"
#include "meshopt_codec.h"

namespace osgserial::gltf {
namespace {

NumberType numberTypeOf(const Entry& entry) {
    const std::size_t code = entry.number("componentType");
    for (const auto& [known, type] : componentTypes) {
        if (known == code) return type;
    }
    entry.fail("glTF has no component type " + std::to_string(code));
}

std::size_t widthOf(const Entry& accessor) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
    for (const auto& [name, width] : widths) {
        if (name == accessor.text("type")) return width;
    }
    accessor.fail("glTF has no accessor type " + inQuotes(accessor.text("type")));
}

}  // namespace

BufferReader::BufferReader(const LoadedFile& file, const ReadOptions& options, Losses& losses)
    : file_(file),
      losses_(losses),
      neighbours_(options),
      bytesLeft_(options.limits.maxInflatedBytes),
      inflationRatio_(options.limits.maxInflationRatio) {}

// Its byteLength is not needed: files are often padded beyond it, and each view is checked against what is there.
ByteView BufferReader::buffer(int position) {
    const Entry entry = Entry::in(file_.lists, "buffers", position);
    const std::string_view uri = entry.text("uri");
    if (uri.empty()) {
        if (position > 0 || !file_.binaryChunk) entry.fail("it has no URI, and is not the binary chunk of a .glb");
        return *file_.binaryChunk;
    }
    if (const auto found = buffers_.find(position); found != buffers_.end()) return found->second;
    if (isDataUri(uri)) return buffers_[position] = contentOfDataUri(uri, "buffers", position);

    const std::string name = exchange::fileNameOfUri(uri, neighbours_);
    const std::optional<std::filesystem::path> path = neighbours_.find(name);
    if (!path) entry.fail("its file " + inQuotes(name) + " is missing; it must lie beside the model", ErrorCode::Io);
    const Bytes& content = buffers_[position] = neighbours_.read(*path);
    bytesLeft_ += std::min(inflationRatio_ * content.size(), UINT64_MAX - bytesLeft_);
    return content;
}

ByteView BufferReader::rangeOf(const Entry& range) {
    const ByteView whole = buffer(range.reference("buffer"));
    const std::size_t offset = range.number("byteOffset", 0);
    const std::size_t size = range.number("byteLength");
    if (offset > whole.size() || size > whole.size() - offset)
        range.fail("it runs past the end of its buffer, which has " + std::to_string(whole.size()) + " bytes");
    return whole.subspan(offset, size);
}

ByteView BufferReader::view(int position) {
    const Entry entry = Entry::in(file_.lists, "bufferViews", position);
    const Entry compressed = entry["extensions"][meshoptExtension];
    if (!compressed.exists()) return rangeOf(entry);
    if (const auto found = decompressedViews_.find(position); found != decompressedViews_.end()) return found->second;
    const ByteView data = rangeOf(compressed);
    allow(compressed.number("count"), compressed.number("byteStride"), "bufferViews", position);
    return decompressedViews_[position] = decodeMeshopt(compressed, data);
}

ByteView BufferReader::viewOfSize(int position, std::size_t size) {
    if (static_cast<std::size_t>(position) >= file_.lists.at("bufferViews").size()) return {};
    if (Entry::in(file_.lists, "bufferViews", position).number("byteLength") != size) return {};
    const ByteView bytes = view(position);
    return bytes.size() == size ? bytes : ByteView();
}

ElementType BufferReader::typeOf(int accessor) const {
    const Entry entry = Entry::in(file_.lists, "accessors", accessor);
    return {numberTypeOf(entry), widthOf(entry), entry["normalized"].json() == true};
}

AccessorView BufferReader::elementsAt(const Entry& place, const ElementType& type, std::size_t count) {
    const int position = place.reference("bufferView");
    const ByteView bytes = view(position);
    const std::size_t size = type.size();
    const std::size_t givenStride = Entry::in(file_.lists, "bufferViews", position).number("byteStride", 0);
    if (givenStride != 0 && givenStride < size)
        place.fail("its elements of " + std::to_string(size) + " bytes are longer than the stride of their view");
    const std::size_t stride = std::max(givenStride, size);
    const ByteView rest = bytes.subspan(std::min(place.number("byteOffset", 0), bytes.size()));
    if (count > (rest.size() < size ? 0 : (rest.size() - size) / stride + 1))
        place.fail("its " + std::to_string(count) + " elements run past the end of their buffer view");
    return {type, count, stride, rest.data()};
}

AccessorData BufferReader::expand(const Entry& accessor, const ElementType& type, std::size_t count) {
    allow(count, type.size(), "accessors", accessor.position());
    AccessorData data{type, Bytes(count * type.size())};
    const auto set = [&](std::size_t element, ByteView value) {
        std::ranges::copy(value, &data.bytes[element * value.size()]);
    };
    if (accessor.reference("bufferView") >= 0) {
        const AccessorView base = elementsAt(accessor, type, count);
        for (std::size_t i = 0; i < count; ++i) set(i, base.bytesOf(i));
    }
    const Entry sparse = accessor["sparse"];
    if (!sparse.exists() || sparse.number("count") == 0) return data;
    const AccessorView places =
        elementsAt(sparse["indices"], {numberTypeOf(sparse["indices"])}, sparse.number("count"));
    const AccessorView values = elementsAt(sparse["values"], type, places.count);
    for (std::size_t i = 0; i < places.count; ++i) {
        const double place = places.at(i);
        if (!(place >= 0 && place < static_cast<double>(count))) accessor.fail("a sparse index is out of range");
        set(static_cast<std::size_t>(place), values.bytesOf(i));
    }
    return data;
}

AccessorView BufferReader::accessor(int position, std::size_t leastWidth) {
    const Entry entry = Entry::in(file_.lists, "accessors", position);
    const ElementType type = typeOf(position);
    if (type.width < leastWidth) entry.fail("its use needs " + std::to_string(leastWidth) + " numbers to an element");
    const std::size_t count = entry.number("count");
    if (entry.reference("bufferView") >= 0 && !entry["sparse"].exists()) return elementsAt(entry, type, count);
    auto found = expanded_.find(position);
    if (found == expanded_.end()) found = expanded_.emplace(position, expand(entry, type, count)).first;
    return found->second.view();
}

const Elements& BufferReader::elements(int position, std::size_t leastWidth) {
    const AccessorView given = accessor(position, leastWidth);
    const auto [entry, isNew] = inDoubles_.try_emplace(position, Elements{given.count, given.type.width});
    if (!isNew) return entry->second;
    allow(given.count, given.type.width * sizeof(double), "accessors", position);
    entry->second.numbers.reserve(given.count * given.type.width);
    for (std::size_t element = 0; element < given.count; ++element) {
        for (std::size_t i = 0; i < given.type.width; ++i)
            entry->second.numbers.push_back(finite(given.at(element, i)));
    }
    return entry->second;
}

void BufferReader::forget() {
    expanded_.clear();
    inDoubles_.clear();
}

double BufferReader::finite(double number) {
    if (std::isfinite(number)) return number;
    losses_.add("numbers that are not finite");
    return 0;
}

void BufferReader::allow(std::uint64_t count, std::uint64_t bytesEach, std::string_view list, std::int64_t position) {
    if (bytesEach > 0 && count > bytesLeft_ / bytesEach)
        failOn(list, position, "the model grows far beyond its files, which is the limit \"inflated\"",
               ErrorCode::LimitExceeded);
    bytesLeft_ -= count * bytesEach;
}

}  // namespace osgserial::gltf
