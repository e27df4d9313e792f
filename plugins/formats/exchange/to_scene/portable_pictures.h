#pragma once

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Changes the files that OpenSceneGraph cannot read, or would show otherwise than their format means them. From here
/// on, decodeImage() gives the right picture.
void makePicturesPortable(std::vector<ModelPicture>& pictures, const Registry& registry, const ReadOptions& options,
                          Losses& losses);

}  // namespace osgserial::exchange
