// One tile of a survey, in metres.

#include <osgserial/scene/lod.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <limits>

#include "parts.h"
#include "scenes.h"

namespace samples {
namespace {

constexpr double tileSize = 240;
constexpr double seaDepth = 14;

/// Where sample `index` of `count` lies, from one edge of the tile to the other.
double across(int index, int count) { return tileSize * (index / (count - 1.0) - 0.5); }

/// Rolls between 0 and 1, with a hill or a hollow in each unit square.
double noise(double x, double y) {
    const int column = static_cast<int>(std::floor(x));
    const int row = static_cast<int>(std::floor(y));
    const auto eased = [](double t) { return t * t * (3 - 2 * t); };
    const auto along = [&](int r) { return std::lerp(scatter(column, r), scatter(column + 1, r), eased(x - column)); };
    return std::lerp(along(row), along(row + 1), eased(y - row));
}

double heightAt(double x, double y) {
    const auto hill = [&](double east, double north, double radius) {
        return std::exp(-std::pow(std::hypot(x - east, y - north) / radius, 1.5));
    };
    const double roughness = 0.6 * noise(x / 26, y / 26) + 0.4 * noise(x / 11, y / 11);
    const double mountains = (78 * hill(-20, 28, 36) + 40 * hill(46, 30, 24)) * (0.65 + 0.6 * roughness);
    const double shelf = std::clamp((120 - std::hypot(x, y) * (1 + 0.2 * noise(x / 28, y / 28 + 9))) / 32, 0.0, 1.0);
    const double lowland = 9 + seaDepth + 8 * (noise(x / 34 + 7, y / 34) - 0.5) - 19 * hill(24, -62, 34);
    return shelf * (lowland + mountains) - seaDepth;
}

Vec3d groundColorAt(double x, double y) {
    struct Band {
        double height;
        Vec3d color;
    };
    const Band bands[] = {{-seaDepth, {10, 60, 120}}, {-5, {70, 190, 190}},  {0, {244, 232, 190}},
                          {2.5, {232, 210, 150}},     {5, {136, 180, 76}},   {22, {72, 132, 60}},
                          {34, {128, 116, 98}},       {52, {136, 130, 128}}, {60, {250, 250, 255}},
                          {200, {255, 255, 255}}};
    const double height = heightAt(x, y);
    const double level = height + std::clamp(height, 0.0, 40.0) * 0.5 * (noise(x / 7, y / 7) - 0.5);
    const Band* upper = std::find_if(bands + 1, std::end(bands) - 1, [&](const Band& b) { return b.height > level; });
    const Band* lower = upper - 1;
    const double t = (level - lower->height) / (upper->height - lower->height);
    return lerp(lower->color, upper->color, t);
}

Ref<Image> groundImage() {
    constexpr int size = 64;
    auto image = make<Image>();
    image->writeHint = Image::WriteHint::StoreInline;
    image->width = image->height = size;
    image->depth = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Rgb;
    image->dataType = GlEnum::UnsignedByte;
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const Vec3d color = groundColorAt(across(column, size), across(row, size));
            for (const double channel : {color.x, color.y, color.z}) {
                image->data.push_back(static_cast<std::uint8_t>(rounded(channel, 0)));
            }
        }
    }
    return image;
}

Ref<StateSet> groundCover() {
    auto state = paint("ground cover", {1, 1, 1, 1});
    const auto texture = setTexture(*state, groundImage());
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    return state;
}

Ref<Node> terrain(const std::string& name, int samples) {
    auto heights = make<FloatArray>();
    for (int row = 0; row < samples; ++row) {
        for (int column = 0; column < samples; ++column) {
            heights->elements.push_back(roundedFloat(heightAt(across(column, samples), across(row, samples)), 1));
        }
    }
    auto field = make<HeightField>();
    field->size.columns = field->size.rows = static_cast<std::uint32_t>(samples);
    field->origin = roundedFloats({-tileSize / 2, -tileSize / 2, 0});
    field->xInterval = field->yInterval = roundedFloat(tileSize / (samples - 1));
    field->heights = heights;

    auto drawable = named<ShapeDrawable>(name);
    drawable->shape = field;
    return drawable;
}

Ref<Node> forest() {
    const auto pine =
        group("pine", {painted(paint("bark", {0.36F, 0.24F, 0.15F, 1}), cylinder("trunk", {0, 0, -2}, 0.6, 5)),
                       painted(paint("needles", {0.13F, 0.42F, 0.24F, 1}),
                               group("crown", {cone("low", {0, 0, 2}, 3.8, 6.4), cone("middle", {0, 0, 5}, 3, 5.6),
                                               cone("top", {0, 0, 8}, 2.1, 5)}))});
    auto trees = named<Group>("forest");
    for (int attempt = 0; trees->children.size() < 130; ++attempt) {
        const double x = tileSize * (scatter(attempt, 1) - 0.5);
        const double y = tileSize * (scatter(attempt, 2) - 0.5);
        const double z = heightAt(x, y);
        const double size = 0.6 + 0.5 * scatter(attempt, 3);
        if (z > 5 && z < 26 && noise(x / 30, y / 30 + 5) > 0.3) {
            trees->children.push_back(placed("", pine, {x, y, z}, {}, {size, size, size}));
        }
    }
    return trees;
}

}  // namespace

Ref<Node> island() {
    constexpr float switchDistance = 2500;
    const auto cover = groundCover();
    auto land = named<LOD>("land");
    land->children = {group("near", {painted(cover, terrain("fine terrain", 61)), forest()}),
                      painted(cover, terrain("coarse terrain", 16))};
    land->ranges = {{0, switchDistance}, {switchDistance, std::numeric_limits<float>::max()}};

    auto tile = named<MatrixTransform>("island");
    tile->matrix = Matrix::translation({512345.678, 4412345.678, 0});
    tile->children = {land,
                      painted(paint("bedrock", {0.3F, 0.25F, 0.22F, 1}),
                              box("base", {0, 0, -seaDepth - 8.5}, {tileSize, tileSize, 8})),
                      painted(paint("water", {0.1F, 0.6F, 0.8F, 0.5F}),
                              box("sea", {0, 0, -seaDepth - 0.5}, {tileSize, tileSize, seaDepth + 0.5}))};
    addLight(*tile, daylight());
    return tile;
}

}  // namespace samples
