#include <exchange/maps.h>
#include <osgserial/assets/image_files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <tuple>

namespace osgserial::exchange {
namespace {

using Channel = ModelTexture::Channel;

std::optional<Raster> rasterOfMap(const ModelPicture& picture, const Registry& registry, const Limits& limits) {
    try {
        return Raster::of(
            *requireImageCodec(registry, picture.file).decodeAsSpecified(picture.file, limits.maxImageBytes),
            limits.maxImageBytes);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::LimitExceeded) throw;
        return std::nullopt;
    }
}

void forEachTexel(const Raster& raster, const auto& visit) {
    for (int y = 0; y < raster.height; ++y) {
        for (int x = 0; x < raster.width; ++x) visit(raster.at(x, y));
    }
}

bool isGrey(const Vec4ub& texel) {
    constexpr int jpegNoise = 8;
    return std::abs(texel.x - texel.y) <= jpegNoise && std::abs(texel.x - texel.z) <= jpegNoise;
}

bool isGrey(const Raster& raster) {
    bool isAllGrey = true;
    forEachTexel(raster, [&](const Vec4ub& texel) { isAllGrey = isAllGrey && isGrey(texel); });
    return isAllGrey;
}

/// Whether most of its texels are vectors of about unit length that point out of the surface.
bool holdsNormals(const Raster& raster) {
    std::int64_t balance = 0;
    forEachTexel(raster, [&](const Vec4ub& texel) {
        const int x = texel.x - 128, y = texel.y - 128, z = texel.z - 128;
        const int square = x * x + y * y + z * z;
        const bool isNormal = z > 0 && !isGrey(texel) && square > 110 * 110 && square < 145 * 145;
        // Bakers leave black where no surface lies.
        if (texel.x + texel.y + texel.z > 0) balance += isNormal ? 1 : -3;
    });
    return balance > 0;
}

double channelOf(const Vec4ub& texel, Channel channel) {
    switch (channel) {
        case Channel::Red: return texel.x;
        case Channel::Green: return texel.y;
        case Channel::Blue: return texel.z;
        case Channel::Alpha: return texel.w;
        default: return 0.2126 * texel.x + 0.7152 * texel.y + 0.0722 * texel.z;
    }
}

/// Bilinear, at the middle of a texel of `target`.
std::uint8_t sampleFor(const Raster& target, int column, int row, const Raster& source, Channel channel) {
    const double x = (column + 0.5) * source.width / target.width - 0.5;
    const double y = (row + 0.5) * source.height / target.height - 0.5;
    const auto left = static_cast<int>(std::floor(x)), bottom = static_cast<int>(std::floor(y));
    const auto along = [&](int line) {
        return std::lerp(channelOf(source.at(left, line), channel), channelOf(source.at(left + 1, line), channel),
                         x - left);
    };
    const bool isAligned = source.width == target.width && source.height == target.height;
    return static_cast<std::uint8_t>(std::lround(isAligned ? channelOf(source.at(column, row), channel)
                                                           : std::lerp(along(bottom), along(bottom + 1), y - bottom)));
}

bool haveSameCoordinates(const ModelTexture& a, const ModelTexture& b) {
    return a.texCoordSet == b.texCoordSet && a.transform == b.transform;
}

class MapMerger {
public:
    MapMerger(Model& model, const Registry& registry, const Limits& limits, Losses& losses)
        : pictures_(model.pictures), registry_(registry), limits_(limits), losses_(losses) {}

    void merge(ModelMaterial& material) {
        mergeOpacity(material);
        mergeRoughnessAndMetallic(material);
        findNormalMap(material);
        for (auto& [kind, map] : material.maps) map.channel = Channel::Usual;
        if (material.texture) material.texture->channel = Channel::Usual;
    }

private:
    /// A picture and its channel. Empty gives 255.
    using Source = std::optional<std::pair<std::size_t, Channel>>;

    static std::optional<ModelTexture> take(ModelMaterial& material, MapKind kind) {
        const auto entry = material.maps.extract(kind);
        return entry ? std::optional(entry.mapped()) : std::nullopt;
    }

    static Source sourceOf(const std::optional<ModelTexture>& map, std::optional<Channel> channel = {}) {
        return map ? Source({map->picture, channel.value_or(map->channel)}) : std::nullopt;
    }

    void mergeOpacity(ModelMaterial& material) {
        const std::optional<ModelTexture> opacity = take(material, MapKind::Opacity), color = material.texture;
        if (!opacity) return;
        if (color && !haveSameCoordinates(*color, *opacity))
            return losses_.add("opacity maps with coordinates of their own", 1, material.name);
        const bool meansAlpha = opacity->channel == Channel::Usual || opacity->channel == Channel::Alpha;
        if (color && color->picture == opacity->picture && meansAlpha) return;
        const std::optional<std::size_t> picture = pack({sourceOf(color, Channel::Red), sourceOf(color, Channel::Green),
                                                         sourceOf(color, Channel::Blue), sourceOf(opacity)});
        if (!picture) return;
        const bool emitsTexture = material.emitsItsTexture();
        material.texture = color.value_or(*opacity);
        material.texture->picture = *picture;
        if (emitsTexture) material.maps[MapKind::Emission] = *material.texture;
    }

    void mergeRoughnessAndMetallic(ModelMaterial& material) {
        std::optional<ModelTexture> roughness = take(material, MapKind::Roughness);
        std::optional<ModelTexture> metallic = take(material, MapKind::Metallic);
        if (!roughness && !metallic) return;
        if (roughness && metallic && !haveSameCoordinates(*roughness, *metallic)) {
            losses_.add("metallic maps with coordinates of their own", 1, material.name);
            metallic.reset();
        }
        // One picture for both has glTF's channels, which Blender leaves unsaid.
        if (roughness && roughness->channel == Channel::Usual && sourceOf(roughness) == sourceOf(metallic)) {
            roughness->channel = Channel::Green;
            metallic->channel = Channel::Blue;
        }
        ModelTexture both = roughness ? *roughness : *metallic;
        const bool isPacked = roughness && roughness->channel == Channel::Green &&
                              (metallic ? sourceOf(metallic) == sourceOf(roughness, Channel::Blue)
                                        : material.factor(metallicFactor, 0) == 0);
        const std::optional<std::size_t> picture =
            isPacked ? both.picture : pack({std::nullopt, sourceOf(roughness), sourceOf(metallic)});
        if (!picture) return;
        both.picture = *picture;
        material.maps[MapKind::MetallicRoughness] = both;
        // Beside a map, a missing factor or 0 is meant as no factor.
        if (roughness && material.factor(roughnessFactor, 0) == 0) material.factors[roughnessFactor] = {1};
        if (metallic && material.factor(metallicFactor, 0) == 0) material.factors[metallicFactor] = {1};
    }

    /// Blender and others write normal maps where a format has a place for heights.
    void findNormalMap(ModelMaterial& material) {
        const ModelTexture *height = material.map(MapKind::Height), *normal = material.map(MapKind::Normal);
        if (height == nullptr ||
            (normal != nullptr ? normal->picture != height->picture : !isNormalMap(height->picture)))
            return;
        material.maps.emplace(MapKind::Normal, *take(material, MapKind::Height));
        if (const auto scale = material.factors.extract(heightScale)) material.factors[normalScale] = scale.mapped();
    }

    bool isNormalMap(std::size_t picture) {
        const auto [known, isNew] = normalMaps_.try_emplace(picture);
        if (isNew) known->second = contentOf(pictures_[picture], registry_, limits_) == PictureContent::Normals;
        return known->second;
    }

    /// Adds a picture with these channels, as large as the largest of them.
    std::optional<std::size_t> pack(const std::vector<Source>& sources) {
        const auto [known, isNew] = packed_.try_emplace(sources);
        if (!isNew) return known->second;
        std::map<std::size_t, Raster> rasters;
        Raster packed{.channels = static_cast<int>(sources.size())};
        std::string name;
        for (const Source& source : sources) {
            if (!source || rasters.contains(source->first)) continue;
            const ModelPicture& picture = pictures_[source->first];
            std::optional<Raster> raster = rasterOfMap(picture, registry_, limits_);
            if (!raster) {
                losses_.add("textures that cannot be decoded", !picture.file.empty(), picture.name);
                return std::nullopt;
            }
            if (std::int64_t{raster->width} * raster->height > std::int64_t{packed.width} * packed.height)
                std::tie(packed.width, packed.height) = std::pair(raster->width, raster->height);
            name += (name.empty() ? "" : "_") + std::filesystem::path(picture.name).stem().string();
            rasters.emplace(source->first, std::move(*raster));
        }
        packed.bytes.assign(
            static_cast<std::size_t>(packed.width) * static_cast<std::size_t>(packed.height) * sources.size(), 255);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i]) fillChannel(packed, i, rasters.at(sources[i]->first), sources[i]->second);
        }
        pictures_.push_back(
            {name + "_packed.png", encodeImage(registry_, packed, ImageFormat::Png), packed.hasAlpha()});
        return known->second = pictures_.size() - 1;
    }

    static void fillChannel(Raster& packed, std::size_t position, const Raster& source, Channel channel) {
        if (channel == Channel::Usual && position == 3 && !source.isOpaque()) channel = Channel::Alpha;
        for (int row = 0; row < packed.height; ++row) {
            for (int column = 0; column < packed.width; ++column) {
                packed.bytes[position] = sampleFor(packed, column, row, source, channel);
                position += static_cast<std::size_t>(packed.channels);
            }
        }
    }

    std::vector<ModelPicture>& pictures_;
    const Registry& registry_;
    const Limits& limits_;
    Losses& losses_;
    std::map<std::vector<Source>, std::optional<std::size_t>> packed_;
    std::map<std::size_t, bool> normalMaps_;
};

}  // namespace

void mergeMaps(Model& model, const Registry& registry, const Limits& limits, Losses& losses) {
    MapMerger merger(model, registry, limits, losses);
    for (ModelMaterial& material : model.materials) merger.merge(material);
}

PictureContent contentOf(const ModelPicture& picture, const Registry& registry, const Limits& limits) {
    const std::optional<Raster> raster = rasterOfMap(picture, registry, limits);
    if (!raster || isGrey(*raster)) return PictureContent::Grey;
    return holdsNormals(*raster) ? PictureContent::Normals : PictureContent::Colors;
}

}  // namespace osgserial::exchange
