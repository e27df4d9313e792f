#include "images/images.h"

#include <osgserial/core/registry.h>

#include "images/codecs.h"

namespace osgserial {

void addImageCodecs(Registry& registry) {
    registry.add(images::makePngCodec());
    registry.add(images::makeJpegCodec());
    registry.add(images::makeDdsCodec());
    registry.add(images::makeSgiCodec());
    registry.add(images::makeGifCodec());
    registry.add(images::makeBmpCodec());
    registry.add(images::makeTgaCodec());
}

}  // namespace osgserial
