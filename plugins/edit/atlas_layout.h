#pragma once

// Where textures go in the pages of an atlas, and the pixels that they have there.

#include <osgserial/assets/raster.h>

#include <array>
#include <limits>
#include <optional>
#include <vector>

namespace osgserial::edit {

/// The texture coordinates that are used in one direction.
struct CoordinateRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -low;

    void include(const CoordinateRange& other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
};

/// The part of a texture that its meshes show, with a gutter around it.
struct Patch {
    struct Axis {
        CoordinateRange used;
        GlEnum wrap = GlEnum::Repeat;
        int size = 0;  ///< Of the whole texture, in texels. layOut() may scale it, and sets the rest.

        int first = 0;  ///< The patch's first texel, which may lie outside the texture.
        int length = 0;
        int place = 0;  ///< Where that texel is in the page.

        /// A texture coordinate, as texels of the page.
        double inPage(double coordinate) const { return coordinate * size - first + place; }
    };

    std::array<Axis, 2> axes;
};

struct AtlasPage {
    int width = 0;
    int height = 0;
    std::vector<std::size_t> patches = {};  ///< Positions in the list that was laid out.
};

/// A patch that is too large, or would be alone, is in no page. With `maxSize`, all shrink as their pages have to.
std::vector<AtlasPage> layOut(std::vector<Patch>& patches, bool hasMipmaps, std::optional<int> maxSize);

/// Fills the patch's place, gutter included, with what sampling the texture would give. Both have the same channels.
void paint(const Patch& patch, const Raster& texture, Raster& page);

}  // namespace osgserial::edit
