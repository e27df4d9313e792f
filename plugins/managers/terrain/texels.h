#pragma once

#include <osgserial/core/image.h>
#include <osgserial/core/math.h>

#include <functional>

namespace osgserial::land {

/// The pixels of an image as numbers from 0 to 1, with row 0 at the bottom.
class Texels {
public:
    /// Whether it holds grey or RGB pixels of 8 or 16 bits, with or without alpha.
    static bool canRead(const Image& image);
    /// Throws Error unless it can.
    explicit Texels(Ref<const Image> image);

    int width() const { return image_->width; }
    int height() const { return image_->height; }
    bool hasAlpha() const { return channels_ % 2 == 0; }

    /// Grey fills red, green and blue. Without alpha that is 0.
    Vec4f at(int column, int row) const;
    /// Interpolated. 0 and 1 are the middles of the outer pixels.
    Vec4f between(double x, double y) const;
    Vec3f meanColor() const;

private:
    Ref<const Image> image_;
    std::size_t channels_, channelBytes_, rowBytes_;
};

/// A square of bytes: grey, RGB or RGBA.
Ref<Image> makeMap(int side, GlEnum format, const std::function<Vec4f(int column, int row)>& valueAt);
/// The same from places between 0 and 1, averaged so that two maps that meet agree on their border.
Ref<Image> makeAveragedMap(int side, GlEnum format, const std::function<Vec4f(double x, double y)>& valueAt);
/// The map itself if it is no larger, or of a kind that makeMap() does not make.
Ref<Image> shrunkTo(int side, const Ref<Image>& map);
/// In an image from makeMap().
void setTexel(Image& map, int column, int row, const Vec4f& value);

inline Vec4f texelOf(const Vec3f& color) { return {color.x, color.y, color.z, 0}; }

}  // namespace osgserial::land
