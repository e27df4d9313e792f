#include "dialect.h"

#include <charconv>

#include "packaging/checksum.h"

namespace osgserial::annex {
namespace {

constexpr std::string_view versionMark = " version ";

std::optional<int> leadingVersionOf(std::string_view text) {
    int version = 0;
    const bool isNumber = std::from_chars(text.data(), text.data() + text.size(), version).ec == std::errc{};
    return isNumber ? std::optional(version) : std::nullopt;
}

}  // namespace

Dialect::Dialect(std::string_view stated) : name(stated), encoding(stated.substr(0, stated.find(' '))) {
    if (stated.starts_with("osgb ")) {
        version = leadingVersionOf(stated.substr(encoding.size() + 1));
        isBinary = true;
        isBigEndian = stated.find(" big-endian") != std::string_view::npos;
        hasBlockSizes = !stated.ends_with(" unsized");
    } else if (const std::size_t mark = stated.find(versionMark); mark != std::string_view::npos) {
        version = leadingVersionOf(stated.substr(mark + versionMark.size()));
        name.resize(mark);
    }
}

std::string Dialect::statedFor(const Remnant& remnant, int fileVersion) {
    if (!remnant.origin || remnant.origin->header.version == fileVersion || Dialect(remnant.dialect).isBinary)
        return remnant.dialect;
    return remnant.dialect + std::string(versionMark) + std::to_string(remnant.origin->header.version);
}

RemnantOrigin Dialect::originIn(const Document& carrier) const {
    RemnantOrigin origin{carrier.header, carrier.layoutVariants};
    BinaryForm& form = origin.header.binary;
    checksum::takeFrom(origin.header);
    form.compressor.clear();
    if (version && *version != carrier.header.version) {
        origin.header.version = *version;
        origin.layoutVariants.clear();
        form.statedVersion.reset();
        form.blockSizes.reset();
    }
    if (isBinary) {
        form.bigEndian = isBigEndian;
        form.blockSizes = hasBlockSizes;
    }
    return origin;
}

}  // namespace osgserial::annex
