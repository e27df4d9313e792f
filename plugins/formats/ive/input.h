#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/error.h>
#include <osgserial/core/numbers.h>

#include <cstddef>
#include <cstdint>
#include <string>

namespace osgserial::ive {

/// A place in the bytes of a file, in either byte order. Nothing is read beyond their end.
class Input {
public:
    Input(ByteView bytes, bool isBigEndian, Position::Unit unit);

    std::size_t remaining() const { return bytes_.size() - offset_; }
    /// Where the value starts that was taken last, or that could not be.
    Position position() const { return {unit_, lastOffset_}; }

    ByteView take(std::uint64_t size);
    void takeNumbers(void* numbers, std::size_t numberSize, std::size_t count);
    /// Takes the length of a list, and fails unless that many items of `leastItemSize` bytes can follow.
    std::uint32_t takeCount(std::size_t leastItemSize = 1);
    void requireRoomFor(std::uint64_t count, std::size_t leastItemSize) const;

    template <Numeric T>
    T take() {
        T value;
        takeNumbers(&value, sizeOf(NumbersOf<T>::type), NumbersOf<T>::count);
        return value;
    }

    /// The next 32 bits, which stay.
    std::uint32_t peek() const { return Input(*this).take<std::uint32_t>(); }

    [[noreturn]] void fail(const std::string& message, ErrorCode code = ErrorCode::Malformed) const;

private:
    ByteView bytes_;
    std::size_t offset_ = 0;
    std::size_t lastOffset_ = 0;
    bool swapsBytes_;
    Position::Unit unit_;
};

}  // namespace osgserial::ive
