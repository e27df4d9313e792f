#include <osgserial/meaning/substitutes.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>

#include <algorithm>
#include <cmath>

namespace osgserial {
namespace {

template <class TextureType>
Ref<TextureType> drape(StateSet& state, std::size_t unit, const Ref<Image>& image) {
    auto texture = make<TextureType>();
    texture->image = image;
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    setTexture(state, texture, unit);
    return texture;
}

/// The layer that a switch or a proxy stands for. May be null.
Ref<terrain::Layer> shownLayerOf(Ref<terrain::Layer> layer) {
    if (const auto choice = as<terrain::SwitchLayer>(layer)) {
        const auto active = static_cast<std::size_t>(choice->activeLayer);
        if (active >= choice->layers.size()) return nullptr;
        if (const auto* held = std::get_if<Ref<terrain::Layer>>(&choice->layers[active])) layer = *held;
    }
    const auto proxy = as<terrain::ProxyLayer>(layer);
    return proxy && proxy->implementation ? proxy->implementation : layer;
}

Ref<Image> imageOf(const terrain::Layer& layer) {
    const auto* picture = dynamic_cast<const terrain::ImageLayer*>(&layer);
    if (picture != nullptr && picture->image) return picture->image;
    if (layer.fileName.empty()) return nullptr;
    auto named = make<Image>();
    named->storage = Image::Storage::External;
    named->fileName = layer.fileName;
    return named;
}

Ref<Array> texCoordsOn(const terrain::Layer& layer, const terrain::Locator& tileLocator, const Surface& surface) {
    const std::optional<Matrix> toLayer = layer.locator ? inverseOf(layer.locator->transform) : std::nullopt;
    const Matrix matrix = toLayer ? tileLocator.transform * *toLayer : Matrix();
    auto coordinates = make<Vec2Array>(surface.texCoords);
    for (Vec2f& at : coordinates->elements) {
        const Vec3d moved = transformPoint({at.x, at.y, 0}, matrix);
        at = {static_cast<float>(moved.x), static_cast<float>(moved.y)};
    }
    return coordinates;
}

/// The colours of a contour layer as a row of pixels, and each vertex's place along it.
std::pair<Ref<Image>, Ref<Array>> contoursOn(const TransferFunction1D& function, const Surface& surface) {
    const auto& colors = function.colorMap;
    const float lowest = colors.front().first, range = colors.back().first - lowest;
    auto ramp = make<Image>();
    ramp->width = 1024;
    ramp->height = ramp->depth = 1;
    ramp->pixelFormat = GlEnum::Rgba;
    ramp->dataType = GlEnum::UnsignedByte;
    std::size_t above = 0;
    for (int i = 0; i < ramp->width; ++i) {
        const float value = lowest + range * static_cast<float>(i) / static_cast<float>(ramp->width - 1);
        while (above + 1 < colors.size() && colors[above].first < value) ++above;
        const auto &low = colors[above - (above > 0 ? 1 : 0)], &high = colors[above];
        const float share = high.first > low.first ? (value - low.first) / (high.first - low.first) : 0;
        for (const auto channel : {&Vec4f::x, &Vec4f::y, &Vec4f::z, &Vec4f::w}) {
            const float level = std::lerp(low.second.*channel, high.second.*channel, share);
            ramp->data.push_back(static_cast<std::uint8_t>(std::lround(255 * std::clamp(level, 0.0F, 1.0F))));
        }
    }
    auto places = make<FloatArray>(surface.elevations);
    for (float& place : places->elements) place = (place - lowest) / range;
    return {ramp, places};
}

bool hasAlpha(const Image* image) {
    return image != nullptr && (image->pixelFormat == GlEnum::Rgba || image->pixelFormat == GlEnum::LuminanceAlpha ||
                                image->pixelFormat == GlEnum::CompressedRgbaS3tcDxt3 ||
                                image->pixelFormat == GlEnum::CompressedRgbaS3tcDxt5);
}

}  // namespace

Ref<Geometry> geometryOf(Surface surface, const Vec4f& color) {
    auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3Array>(std::move(surface.positions));
    geometry->normalArray = make<Vec3Array>(std::move(surface.normals));
    geometry->colorArray = make<Vec4Array>(std::vector{color}, Array::Binding::Overall);
    geometry->texCoordArrays = {make<Vec2Array>(std::move(surface.texCoords))};
    geometry->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(surface.indices))};
    return geometry;
}

Ref<Node> substituteFor(const terrain::TerrainTile& tile, const terrain::Terrain* terrain,
                        const std::function<Ref<const Image>(const Ref<Image>&)>& pixelsOf) {
    const Surface surface = tessellate(tile, terrain);
    if (surface.indices.empty()) return nullptr;
    const Ref<Geometry> geometry = geometryOf(surface);
    StateSet& state = *(geometry->stateSet = make<StateSet>());
    geometry->texCoordArrays.resize(fixedTextureUnits);

    bool isTranslucent = false;
    for (const auto& [unit, held] : tile.colorLayers) {
        const Ref<terrain::Layer> layer = shownLayerOf(held);
        if (!layer || unit >= fixedTextureUnits) continue;
        Ref<Texture> texture;
        const auto contours = as<terrain::ContourLayer>(layer);
        if (contours && contours->transferFunction && !contours->transferFunction->colorMap.empty()) {
            auto [ramp, places] = contoursOn(*contours->transferFunction, surface);
            texture = drape<Texture1D>(state, unit, ramp);
            geometry->texCoordArrays[unit] = places;
        } else if (const Ref<Image> image = imageOf(*layer)) {
            texture = drape<Texture2D>(state, unit, image);
            geometry->texCoordArrays[unit] = texCoordsOn(*layer, *locatorOf(tile), surface);
            isTranslucent = isTranslucent || hasAlpha(pixelsOf ? pixelsOf(image).get() : image.get());
        }
        if (!texture) continue;
        texture->minFilter = layer->minFilter;
        texture->magFilter = layer->magFilter;
        texture->maxAnisotropy = 16;
    }
    using Policy = terrain::BlendingPolicy;
    const bool inherits = tile.blendingPolicy == Policy::Inherit && terrain != nullptr;
    const Policy policy = inherits ? terrain->blendingPolicy : tile.blendingPolicy;
    if (policy == Policy::Enable || (policy != Policy::DoNotSet && isTranslucent)) {
        state.modes.push_back({GlEnum::Blend});
        sortByDepth(state);
    }

    auto placed = make<MatrixTransform>();
    placed->matrix = Matrix::translation(surface.origin);
    placed->children = {geometry};
    return placed;
}

void sortByDepth(StateSet& state) {
    state.renderBinMode = StateSet::RenderBinMode::Use;
    state.binNumber = 10;
    state.binName = "DepthSortedBin";
}

}  // namespace osgserial
