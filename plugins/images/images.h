#pragma once

namespace osgserial {

class Registry;

/// Adds the codecs named png, jpeg, dds, sgi, gif, bmp, tiff, webp, pnm and tga. TGA has no signature, so it comes
/// last.
///
/// PNG and DDS also encode. They keep the size, pixel format, data type and every pixel. They do not keep the padding
/// of rows, and the internal format may come back in another spelling, such as GL_RGB for GL_RGB8.
void addImageCodecs(Registry& registry);

}  // namespace osgserial
