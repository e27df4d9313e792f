#include "checksum.h"

#include <osgserial/core/cryptography.h>
#include <osgserial/core/error.h>
#include <osgserial/core/hex.h>

#include <algorithm>

namespace osgserial::checksum {
namespace {

constexpr std::string_view prefix = "osgserial.md5.";
constexpr std::string_view zeros = "00000000000000000000000000000000";
constexpr int formatVersion = 1;

/// Where the digits are, or npos. The header comes first, so no name in the scene can be taken for them.
std::size_t offsetOf(ByteView file, std::string_view digits) {
    const std::size_t name = asText(file).find(std::string(prefix) + std::string(digits));
    return name == std::string_view::npos || digits.size() != zeros.size() ? std::string_view::npos
                                                                           : name + prefix.size();
}

std::string digitsFor(ByteView file, std::size_t offset) {
    std::string digits(zeros);
    encodeHex(Cryptography::get().md5({file.first(offset), asBytes(zeros), file.subspan(offset + zeros.size())}),
              digits.data());
    return digits;
}

}  // namespace

void reserveIn(FileHeader& header) {
    header.domains.push_back({std::string(prefix) + std::string(zeros), formatVersion});
}

void fillIn(Bytes& file) {
    const std::size_t offset = offsetOf(file, zeros);
    if (offset == std::string_view::npos)
        throw Error(ErrorCode::Unsupported, "this format has no place for a checksum");
    std::ranges::copy(digitsFor(file, offset), file.data() + offset);
}

bool mayBeIn(ByteView file) {
    constexpr std::size_t longestHeader = 4096;
    return asText(file).substr(0, longestHeader).find(prefix) != std::string_view::npos;
}

void verify(const FileHeader& header, ByteView file) {
    const auto found = std::ranges::find_if(header.domains, isChecksum);
    if (found == header.domains.end()) return;
    if (found->version != formatVersion) {
        throw Error(ErrorCode::ChecksumMismatch, "the checksum has version " + std::to_string(found->version) +
                                                     ": the file is damaged, or needs a newer osgserial");
    }
    const std::string digits = found->name.substr(prefix.size());
    const std::size_t offset = offsetOf(file, digits);
    if (offset != std::string_view::npos && digitsFor(file, offset) == digits) return;
    throw Error(ErrorCode::ChecksumMismatch, "the checksum does not fit: the file was damaged or edited");
}

bool isChecksum(const Domain& domain) { return domain.name.starts_with(prefix); }

std::string takeFrom(FileHeader& header) {
    const auto found = std::ranges::find_if(header.domains, isChecksum);
    std::string digits = found == header.domains.end() ? "" : found->name.substr(prefix.size());
    std::erase_if(header.domains, isChecksum);
    return digits;
}

}  // namespace osgserial::checksum
