#pragma once

// Layouts that records of several families contain.

#include <osgserial/scene/shape.h>

#include "layouts.h"

namespace osgserial::ive {

/// Where an image goes. `statement` is how .osg names its file there; see Reader::imageFile().
struct ImagePlace {
    Ref<Image>& image;
    Object& holder;
    std::string_view statement = "file";
};

enum class ImageMode : std::uint8_t { External, Pixels, File, Encoded };

ImageMode readImageMode(Reader& in);
void readImage(Reader& in, const ImagePlace& place, ImageMode mode);
/// The mode and the image. From version 29 a tag comes first, and may say that it is a sequence.
void readImageOrSequence(Reader& in, const ImagePlace& place);

/// All of a height field but its heights.
void readGrid(Reader& in, HeightField& field);

}  // namespace osgserial::ive
