#include <osgserial/core/module.h>

#include "codecs.h"

namespace osgserial::images {

struct AllCodecs : Codecs {
    AllCodecs()
        : Codecs{makeBmpCodec(), makeDdsCodec(), makeGifCodec(), makeJpegCodec(), makePngCodec(),
                 makePnmCodec(), makeSgiCodec(), makeTgaCodec(), makeTiffCodec(), makeWebpCodec()} {}
};

}  // namespace osgserial::images

OSGSERIAL_MODULE(osgserial::images::Codecs, osgserial::images::AllCodecs)
