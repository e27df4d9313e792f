#pragma once

// Whether two scenes look the same, as `osgserial diff --render` finds it.

#include <osgserial/rendering/renderer.h>

#include <cstdint>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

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

struct PictureComparison {
    std::vector<PicturePair> pairs;
    std::uint64_t pixels = 0;
    std::uint64_t differingPixels = 0;
    bool isBlank = true;  ///< No camera saw anything of either scene, which proves nothing.

    bool isEqual() const { return differingPixels == 0 && !isBlank; }
    /// A row for each pair: the left picture, the right one, and the differing pixels in red on a pale copy of the
    /// left.
    Ref<Image> sideBySide() const;
};

struct PictureCompareOptions {
    double tolerance = 0;  ///< For colours from 0 to 1.
    Lighting lighting = Lighting::Auto;
    /// For scenes whose coordinates were rounded differently: a shift of less than a pixel is no difference.
    bool allowsRounding = false;
};

/// Draws both scenes from the same seven cameras, which stand around both. Throws Error.
PictureComparison comparePictures(const SceneSource& left, const SceneSource& right,
                                  const PictureCompareOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
