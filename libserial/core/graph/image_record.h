#pragma once

// The middle of an image record, between its UniqueID and its fields: name, hints and picture.

#include <osgserial/core/image.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/output_stream.h>

#include <optional>
#include <string_view>

namespace osgserial::image_record {

constexpr std::string_view baseClass = "osg::Image";
constexpr int firstVersionWithClassName = 95;
constexpr int firstVersionWithPixelsInText = 116;

void readPicture(InputStream& in, Image& image);

/// Text has no place for an embedded file, for mipmaps or for an empty picture. It shows OpenSceneGraph what it can: a
/// reference to `sideFile` in place of an embedded file, and to its own name in place of an empty picture. Returns how
/// many bytes of the image's data the record holds if it needs a supplement, and nothing if it is complete.
std::optional<std::size_t> writePicture(OutputStream& out, const Image& image, std::string_view sideFile);

/// Everything about the picture, but for the first `bytesInRecord` bytes of its data.
void writeSupplement(OutputStream& out, const Image& image, std::size_t bytesInRecord);
void readSupplement(InputStream& in, Image& supplement);

/// Whether the image has more than it keeps when it is stored as an ordinary object.
bool hasPicture(const Image& image);
/// Whether the pixels of both have the same size and form.
bool haveSameLayout(const Image& left, const Image& right);
bool haveSamePicture(const Image& left, const Image& right);

}  // namespace osgserial::image_record
