#pragma once

#include <osgserial/core/image.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "gl/frame.h"

namespace osgserial::cli {

/// What one camera saw of two scenes.
struct PicturePair {
    std::string_view cameraName;
    View view;
    double time = 0;
    Ref<Image> left = {};
    Ref<Image> right = {};
    std::vector<bool> differs = {};  ///< For each pixel.
    std::uint64_t differingPixels = 0;
    bool isLeftBlank = false;  ///< All its pixels are alike.
    bool isRightBlank = false;
};

/// Draws both scenes from the same cameras, which stand around both. `tolerance` is for colours from 0 to 1.
std::vector<PicturePair> comparePictures(const gl::SceneSource& left, const gl::SceneSource& right, double tolerance);

/// A row for each pair: the left picture, the right one, and the differing pixels in red on a pale copy of the left.
Ref<Image> sideBySide(const std::vector<PicturePair>& pairs);

}  // namespace osgserial::cli
