#pragma once

#include <osgserial/core/image.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace osgserial::images {

/// Luminance, luminance and alpha, RGB or RGBA, for one to four channels.
GlEnum formatWithChannels(unsigned channels);
/// The inverse of formatWithChannels(), and 0 for any other format.
unsigned channelCount(GlEnum pixelFormat);

/// A row of a flat, uncompressed image without mipmaps, in the order of memory.
std::span<std::uint8_t> rowOf(Image& image, std::size_t row);
void reverseRows(Image& image);
void reverseRows(std::span<std::uint8_t> bytes, std::size_t rowCount);
/// Turns and mirrors such an image as an orientation of TIFF and Exif says, from 1, which is upright, to 8.
void applyOrientation(unsigned orientation, Image& image);

/// For 8 bits to a channel: whether there is alpha, and all of it is 0.
bool isInvisible(const Image& image);
/// For 8 bits to a channel.
void makeOpaque(Image& image);
/// Undoes the premultiplication of unsigned 8-bit or 16-bit colours with alpha.
void divideByAlpha(Image& image);
/// Turns four 8-bit channels of CMYK into RGB, without a colour profile.
void convertInksToRgb(bool isInverted, Image& image);

/// The bytes in a row of one level, if the image had this packing. Its format must be known.
std::uint64_t rowSize(const Image& image, unsigned level, std::uint32_t packing);
/// The number of levels from the full picture down to one pixel.
unsigned fullLevelCount(const Image& image);
/// Where each level starts, then where the last one ends. Empty if mipmapLevelSize() has no answer.
std::vector<std::uint64_t> levelBoundaries(const Image& image, unsigned levelCount);

/// Whether the image has all its pixels, laid out as its fields say, and the one origin that decoding gives.
bool isStorable(const Image& image);
/// Whether it is also flat and has no mipmaps, and one to four channels of a byte each.
bool isPlainBytes(const Image& image);
/// Whether a texture would be the same if the image came back with this internal format.
bool survivesInternalFormat(const Image& image, GlEnum internalFormat);
/// Appends all levels of a storable image, without the padding of their rows.
void appendUnpadded(const Image& image, Bytes& out);

}  // namespace osgserial::images
