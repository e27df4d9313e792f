#include "binary_input.h"

namespace osgserial::osgb {
namespace {

constexpr std::size_t countBytes = sizeof(std::uint32_t);

bool isClassNameCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == ':';
}

}  // namespace

BinaryInput::BinaryInput(ByteView file, bool swapsBytes)
    : spelling_{swapsBytes}, begin_(file.data()), cursor_(begin_), end_(begin_ + file.size()) {}

void BinaryInput::continueIn(Bytes payload) {
    inflated_ = std::move(payload);
    unit_ = Position::Unit::InflatedByte;
    begin_ = cursor_ = inflated_.data();
    end_ = begin_ + inflated_.size();
}

Position BinaryInput::position() const { return {unit_, static_cast<std::uint64_t>(cursor_ - begin_)}; }

void BinaryInput::failTruncated(std::uint64_t wanted) const {
    fail(ErrorCode::Truncated, "the file is cut or damaged: " + std::to_string(wanted) + " bytes should follow, but " +
                                   std::to_string(remaining().size()) + " do");
}

void BinaryInput::readNumbers(NumberType type, void* numbers, std::size_t count) {
    if (count == 0) return;
    const std::size_t size = sizeOf(type);
    const std::uint8_t* const bytes = take(size * count);
    // Most calls are for one count or ID, and a constant size is copied inline.
    size* count == 4 ? std::memcpy(numbers, bytes, 4) : std::memcpy(numbers, bytes, size * count);
    if (spelling_.swapsBytes) swapBytes(numbers, size, count);
}

std::uint32_t BinaryInput::readHex(NumberType type) {
    if (sizeOf(type) == 1) return read<std::uint8_t>();
    return sizeOf(type) == 2 ? read<std::uint16_t>() : read<std::uint32_t>();
}

std::string_view BinaryInput::readString() {
    const auto length = read<std::uint32_t>();
    return asText({take(length), length});
}

void BinaryInput::readBlob(Bytes& bytes) {
    const ByteView more = asBytes(readString());
    bytes.insert(bytes.end(), more.begin(), more.end());
}

std::uint64_t BinaryInput::blockSizeAt(const std::uint8_t* at) const {
    return spelling_.blockSizeBytes == 4 ? load<std::uint32_t>(at, spelling_.swapsBytes)
                                         : load<std::uint64_t>(at, spelling_.swapsBytes);
}

// Like OpenSceneGraph, this insists only on the sizes of objects.
void BinaryInput::openBlock(BlockKind kind) {
    if (kind == BlockKind::TextOnly || !canSkip()) return;
    const std::size_t available = remaining().size();
    const std::uint8_t* start = take(spelling_.blockSizeBytes);
    const std::uint64_t size = blockSizeAt(start);
    const bool fits = size >= spelling_.blockSizeBytes && size <= available;
    if (!fits && kind == BlockKind::Object) {
        if (size > available) failTruncated(size - spelling_.blockSizeBytes);
        fail(ErrorCode::Malformed, "an object cannot have a size of " + std::to_string(size) + " bytes");
    }
    const std::uint8_t* const end = fits ? start + size : end_;
    blocks_.push_back({end, kind == BlockKind::Object || blocks_.empty() ? end : blocks_.back().objectEnd});
}

void BinaryInput::closeBlock(BlockKind kind) {
    if (kind == BlockKind::TextOnly || !canSkip()) return;
    if (kind == BlockKind::Object && cursor_ != blocks_.back().end) {
        fail(ErrorCode::Malformed,
             "the object's fields end here, but its size says byte " + std::to_string(blocks_.back().end - begin_));
    }
    blocks_.pop_back();
}

std::string_view BinaryInput::classNameAt(const std::uint8_t* at, const std::uint8_t* limit) const {
    constexpr std::size_t longest = 200;
    const auto available = static_cast<std::size_t>(limit - at);
    if (available < countBytes) return {};
    const auto length = load<std::uint32_t>(at, spelling_.swapsBytes);
    if (length > longest || length > available - countBytes) return {};
    const std::string_view name = asText({at + countBytes, length});
    return name.find("::") != std::string_view::npos && std::ranges::all_of(name, isClassNameCharacter) ? name : "";
}

bool BinaryInput::blockFitsAt(const std::uint8_t* at, const std::uint8_t* limit) const {
    const auto available = static_cast<std::size_t>(limit - at);
    const std::size_t least = spelling_.blockSizeBytes + sizeof(std::uint32_t);
    return available >= least && blockSizeAt(at) >= least && blockSizeAt(at) <= available;
}

std::optional<std::uint64_t> BinaryInput::guessLaterObject(std::uint64_t start, std::uint64_t distance) const {
    const std::uint8_t* at = begin_ + start;
    while (static_cast<std::uint64_t>(at - begin_) < start + distance) {
        const std::string_view name = canSkip() ? classNameAt(at, end_) : "";
        if (name.empty() || !blockFitsAt(at + countBytes + name.size(), end_)) return std::nullopt;
        at += countBytes + name.size();
        at += blockSizeAt(at);
    }
    return at - begin_;
}

std::unique_ptr<InputIterator> BinaryInput::branch() const {
    auto branch = std::make_unique<BinaryInput>(ByteView(begin_, end_), spelling_.swapsBytes);
    branch->setSpelling(spelling_);
    return branch;
}

// Nothing marks the objects among unknown bytes, but a class name followed by a size that fits is hardly chance.
void BinaryInput::readUnknown(UnknownContentSink& sink) {
    const std::uint8_t* const limit = blocks_.back().end;
    const auto handOverUpTo = [&](const std::uint8_t* at) { sink.content(asText({std::exchange(cursor_, at), at})); };
    for (const std::uint8_t* at = cursor_; at < limit;) {
        const std::string_view name = classNameAt(at, limit);
        const bool isImageRecord = name == "osg::Image";
        const bool isCandidate = isImageRecord || (!name.empty() && blockFitsAt(at + countBytes + name.size(), limit));
        if (isCandidate) handOverUpTo(at);
        const bool wasRead = isCandidate && (isImageRecord ? sink.imageRecord() : sink.object());
        at = wasRead ? cursor_ : at + 1;
    }
    if (cursor_ < limit) handOverUpTo(limit);
}

}  // namespace osgserial::osgb
