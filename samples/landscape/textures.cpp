#include "textures.h"

#include <osgserial/spatial/vectors.h>

namespace landscape {
namespace {

constexpr int textureSide = 256;

/// The function's x and y go from 0 to 1.
Ref<Image> painted(const std::function<Vec4d(double x, double y)>& colorAt) {
    auto image = make<Image>();
    image->width = image->height = textureSide;
    image->depth = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    for (int row = 0; row < textureSide; ++row) {
        for (int column = 0; column < textureSide; ++column) {
            const auto [red, green, blue, alpha] = colorAt(1.0 * column / textureSide, 1.0 * row / textureSide);
            for (const double part : {red, green, blue, alpha})
                image->data.push_back(static_cast<std::uint8_t>(255 * std::clamp(part, 0.0, 1.0)));
        }
    }
    return image;
}

struct Look {
    std::string name;
    double size;
    Vec3d hollows, tops;
    int bumpsAcross;
    double roughness, bumpiness;
};

Ref<land::Layer> layerOf(const Look& look, const Noise& noise) {
    const auto relief = [&](double x, double y) {
        return noise.layered(x * look.bumpsAcross, y * look.bumpsAcross, 5, look.roughness, look.bumpsAcross);
    };
    auto layer = make<land::Layer>();
    layer->name = look.name;
    layer->size = look.size;
    layer->texture = painted([&](double x, double y) {
        const Vec3d color = look.hollows + (look.tops - look.hollows) * ramp(-1, 1, relief(x, y));
        return Vec4d{color.x, color.y, color.z, 1};
    });
    layer->normalMap = painted([&](double x, double y) {
        constexpr double step = 1.0 / textureSide;
        const double here = relief(x, y);
        const Vec3d normal =
            normalized(Vec3d{here - relief(x + step, y), here - relief(x, y + step), 1 / look.bumpiness}) * 0.5;
        return Vec4d{normal.x + 0.5, normal.y + 0.5, normal.z + 0.5, 1};
    });
    return layer;
}

}  // namespace

std::vector<Ref<land::Layer>> groundLayers(const Noise& noise) {
    return {layerOf({"grass", 23, {0.31, 0.4, 0.19}, {0.42, 0.49, 0.25}, 8, 0.9, 0.35}, noise.other(20)),
            layerOf({"rock", 61, {0.38, 0.37, 0.36}, {0.56, 0.54, 0.5}, 4, 0.72, 2.2}, noise.other(21)),
            layerOf({"snow", 90, {0.9, 0.92, 0.96}, {1, 1, 1}, 4, 0.5, 1.5}, noise.other(22)),
            layerOf({"gravel", 9, {0.5, 0.45, 0.36}, {0.72, 0.66, 0.53}, 8, 0.95, 0.8}, noise.other(23))};
}

Ref<Image> clouds(const Noise& noise) {
    return painted([&](double x, double y) {
        const double density = noise.other(24).layered(4 * x, 4 * y, 6, 0.55, 4);
        const double shade = 1 - 0.14 * ramp(0.4, 1, density);
        return Vec4d{shade, shade, (1 + shade) / 2, ramp(0.05, 0.65, density)};
    });
}

}  // namespace landscape
