#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/image.h>
#include <osgserial/core/math.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>

#include <cstdint>
#include <optional>
#include <string>

namespace osgserial::inspect {

/// What can be said about an image without decoding it.
struct ImageFacts {
    std::string name;
    std::string storage;  ///< `pixels`, `file` or `external`.
    /// The name of a codec, such as `jpeg`, or of a pixel format, such as `GL_RGB`.
    std::optional<std::string> format = {};
    std::optional<Vec3<std::int64_t>> size = {};
    std::optional<std::uint64_t> bytes = {};

    /// `256 x 256`, with the depth if it is more than 1. Empty if the size is not known.
    std::string sizeText() const;
};

/// With a finder, it looks into an external file too.
ImageFacts factsOf(const Image& image, const Registry& registry, const FileFinder* finder = nullptr,
                   const std::shared_ptr<Sources>& sources = {});

}  // namespace osgserial::inspect
