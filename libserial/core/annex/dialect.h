#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/remnant.h>

#include <optional>
#include <string>
#include <string_view>

namespace osgserial::annex {

/// How unknown content is spelled, as the annex states it: `osgb 130 big-endian`, `osgt` or `osgt version 130`.
struct Dialect {
    explicit Dialect(std::string_view stated);

    /// What a file of `fileVersion` states for the remnant.
    static std::string statedFor(const Remnant& remnant, int fileVersion);

    /// The origin of such content in the file that `carrier` was read from.
    RemnantOrigin originIn(const Document& carrier) const;

    std::string name;            ///< As an iterator and Remnant::dialect have it.
    std::string encoding;        ///< Its first word.
    std::optional<int> version;  ///< Empty: that of the file.
    bool isBinary = false;
    bool isBigEndian = false;
    bool hasBlockSizes = true;
};

}  // namespace osgserial::annex
