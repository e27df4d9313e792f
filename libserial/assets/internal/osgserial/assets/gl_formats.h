#pragma once

#include <osgserial/core/gl_enum.h>

#pragma GCC visibility push(default)
/// The OpenGL constants of image files that GlEnum has no name for.
namespace osgserial::images::gl {

// Pixel formats
constexpr GlEnum red{0x1903};
constexpr GlEnum rg{0x8227};
constexpr GlEnum bgr{0x80E0};
constexpr GlEnum bgra{0x80E1};

// Compressed formats
constexpr GlEnum redRgtc1{0x8DBB};
constexpr GlEnum signedRedRgtc1{0x8DBC};
constexpr GlEnum rgRgtc2{0x8DBD};
constexpr GlEnum signedRgRgtc2{0x8DBE};
constexpr GlEnum srgbDxt1{0x8C4C};
constexpr GlEnum srgbAlphaDxt1{0x8C4D};
constexpr GlEnum srgbAlphaDxt3{0x8C4E};
constexpr GlEnum srgbAlphaDxt5{0x8C4F};
constexpr GlEnum rgbaBptc{0x8E8C};
constexpr GlEnum srgbAlphaBptc{0x8E8D};
constexpr GlEnum rgbBptcSignedFloat{0x8E8E};
constexpr GlEnum rgbBptcUnsignedFloat{0x8E8F};

// Data types
constexpr GlEnum halfFloat{0x140B};
constexpr GlEnum packed332{0x8032};
constexpr GlEnum packed565{0x8363};
constexpr GlEnum packed4444Reversed{0x8365};
constexpr GlEnum packed1555Reversed{0x8366};
constexpr GlEnum packed2101010Reversed{0x8368};

// Internal formats
constexpr GlEnum r16{0x822A};
constexpr GlEnum r16f{0x822D};
constexpr GlEnum r32f{0x822E};
constexpr GlEnum r16i{0x8233};
constexpr GlEnum r16ui{0x8234};
constexpr GlEnum r32i{0x8235};
constexpr GlEnum r32ui{0x8236};
constexpr GlEnum redSnorm{0x8F90};
constexpr GlEnum rg16{0x822C};
constexpr GlEnum rg16f{0x822F};
constexpr GlEnum rg32f{0x8230};
constexpr GlEnum rg8i{0x8237};
constexpr GlEnum rg8ui{0x8238};
constexpr GlEnum rg16i{0x8239};
constexpr GlEnum rg16ui{0x823A};
constexpr GlEnum rg32i{0x823B};
constexpr GlEnum rg32ui{0x823C};
constexpr GlEnum rgSnorm{0x8F91};
constexpr GlEnum rg16Snorm{0x8F99};
constexpr GlEnum rgb5{0x8050};
constexpr GlEnum rgb8{0x8051};
constexpr GlEnum rgb16{0x8054};
constexpr GlEnum srgb8{0x8C41};
constexpr GlEnum rgb32f{0x8815};
constexpr GlEnum rgb32i{0x8D83};
constexpr GlEnum rgb32ui{0x8D71};
constexpr GlEnum rgba16{0x805B};
constexpr GlEnum rgba16f{0x881A};
constexpr GlEnum rgba32f{0x8814};
constexpr GlEnum rgba16i{0x8D88};
constexpr GlEnum rgba16ui{0x8D76};
constexpr GlEnum rgba32i{0x8D82};
constexpr GlEnum rgba32ui{0x8D70};
constexpr GlEnum rgba16Snorm{0x8F9B};
constexpr GlEnum srgb8Alpha8{0x8C43};

}  // namespace osgserial::images::gl
#pragma GCC visibility pop
