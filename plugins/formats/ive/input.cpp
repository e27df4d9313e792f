#include "input.h"

#include <algorithm>
#include <bit>

namespace osgserial::ive {

Input::Input(ByteView bytes, bool isBigEndian, Position::Unit unit)
    : bytes_(bytes), swapsBytes_(isBigEndian != (std::endian::native == std::endian::big)), unit_(unit) {}

ByteView Input::take(std::uint64_t size) {
    lastOffset_ = offset_;
    requireRoomFor(size, 1);
    offset_ += size;
    return bytes_.subspan(lastOffset_, size);
}

void Input::takeNumbers(void* numbers, std::size_t numberSize, std::size_t count) {
    auto* const first = static_cast<std::uint8_t*>(numbers);
    const std::uint8_t* const end = std::ranges::copy(take(numberSize * count), first).out;
    for (std::uint8_t* number = first; swapsBytes_ && number != end; number += numberSize)
        std::reverse(number, number + numberSize);
}

std::uint32_t Input::takeCount(std::size_t leastItemSize) {
    const auto count = take<std::uint32_t>();
    requireRoomFor(count, leastItemSize);
    return count;
}

void Input::requireRoomFor(std::uint64_t count, std::size_t leastItemSize) const {
    if (count * leastItemSize <= remaining()) return;
    fail("the file is cut or damaged: " + std::to_string(count * leastItemSize) + " bytes should follow, but " +
             std::to_string(remaining()) + " do",
         ErrorCode::Truncated);
}

void Input::fail(const std::string& message, ErrorCode code) const {
    throw Error(code, Diagnostic{.message = message, .position = position()});
}

}  // namespace osgserial::ive
