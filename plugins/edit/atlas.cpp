#include <osgserial/assets/image_files.h>
#include <osgserial/core/file_names.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/array_slot.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texture_state.h>

#include <algorithm>
#include <tuple>

#include "operations.h"
#include "texture_use.h"

namespace osgserial::edit {
namespace {

/// What textures must agree in to share a page.
auto samplingOf(const Texture& texture) {
    return std::tie(texture.minFilter, texture.magFilter, texture.maxAnisotropy, texture.internalFormatMode,
                    texture.internalFormat, texture.swizzle, texture.minLod, texture.maxLod, texture.lodBias);
}

/// The same for textures that show the same picture in the same way.
auto contentOf(const Texture2D& texture) {
    const Image& image = *texture.image;
    const std::string_view content = image.data.empty() ? image.fileName : asText(image.data);
    return std::tuple(image.storage, image.width, image.pixelFormat, content, texture.wrapS, texture.wrapT,
                      samplingOf(texture));
}

/// A patch holds each repetition, and no border colour.
bool fitsPatch(const CoordinateRange& used, GlEnum wrap) {
    constexpr double mostRepetitions = 2;
    constexpr double farthest = 1000;
    constexpr double overhang = 1.0 / 16;  // Surveys have a little, unmeant.
    constexpr double rounding = 1e-4;
    const double reach = wrap == GlEnum::ClampToBorder ? rounding : wrap == GlEnum::Clamp ? overhang : farthest;
    return used.high - used.low <= mostRepetitions && used.low >= -reach && used.high <= 1 + reach;
}

/// Whether it makes a difference somewhere that an opaque texture has an alpha channel.
bool takesAlphaFromTextures(const EditedScene& work) {
    const auto replaces = [](const Ref<TexEnv>& each) { return each->mode == TexEnv::Mode::Replace; };
    return std::ranges::any_of(work.all<TexEnv>(), replaces);
}

/// Textures with the same content, which get one patch.
struct PatchSource {
    std::vector<const TextureUse*> uses;
    Patch patch;
    int channels = 0;  ///< 0 if the picture cannot be had.
    bool isJpeg = false;

    const Texture2D& texture() const { return *uses.front()->texture; }
};

/// Gives meshes their coordinates in a page. Those that shared an array still do, unless they want different values
/// for one element.
class CoordinateMover {
public:
    void move(const TextureUse::Mesh& mesh, const Patch& patch, const AtlasPage& page) {
        const VertexAttribute old(*mesh.geometry, Geometry::Attribute::TexCoord, mesh.unit);
        const std::vector<std::size_t> elements = drawnTexCoordsOf(mesh);
        Ref<Array>& slot = arraySlot(*mesh.geometry, Geometry::Attribute::TexCoord, mesh.unit);
        std::vector<Copy>& copies = copies_[slot];
        auto copy = std::ranges::find_if(copies, [&](const Copy& each) {
            return std::ranges::all_of(elements, [&](std::size_t i) { return each.isFreeFor(i, patch); });
        });
        if (copy == copies.end()) {
            const std::size_t size = old.elements.size;
            copy = copies.insert(copy, {make<Vec2Array>(std::vector<Vec2f>(size), slot->binding), {size, nullptr}});
        }
        for (const std::size_t i : elements) {
            copy->owners[i] = &patch;
            copy->array->elements[i] = {static_cast<float>(patch.axes[0].inPage(old.component(i, 0)) / page.width),
                                        static_cast<float>(patch.axes[1].inPage(old.component(i, 1)) / page.height)};
        }
        slot = copy->array;
    }

private:
    struct Copy {
        Ref<Vec2Array> array;
        std::vector<const Patch*> owners;

        bool isFreeFor(std::size_t i, const Patch& patch) const { return owners[i] == nullptr || owners[i] == &patch; }
    };

    std::unordered_map<Ref<Array>, std::vector<Copy>> copies_;
};

class AtlasMaker {
public:
    AtlasMaker(const EditedScene& work, std::optional<int> maxSize) : work_(work), maxSize_(maxSize) {}

    void run() {
        const std::vector<TextureUse> uses = movableTexturesOf(work_, skipped_);
        std::vector<PatchSource> sources = sourcesOf(uses);
        parallelFor(sources.size(), work_.context.threads, [&](std::size_t i) { measure(sources[i]); });

        std::map<std::tuple<decltype(samplingOf(Texture())), int, bool>, std::vector<PatchSource*>> kinds;
        for (PatchSource& source : sources) {
            if (source.channels == 0) {
                skipped_.add("images that are missing, unreadable, or not 8-bit grey or colour");
            } else {
                kinds[{samplingOf(source.texture()), source.channels, source.isJpeg}].push_back(&source);
            }
        }
        for (const auto& [kind, alike] : kinds) makePages(alike);
        for (const Ref<StateSet>& state : work_.all<StateSet>()) replaceTextures(*state);
        skipped_.report("not in an atlas", work_.context);
    }

private:
    std::vector<PatchSource> sourcesOf(const std::vector<TextureUse>& uses) {
        std::vector<PatchSource> sources;
        std::map<decltype(contentOf(Texture2D())), std::size_t> positions;
        for (const TextureUse& use : uses) {
            const auto [entry, isNew] = positions.try_emplace(contentOf(*use.texture), sources.size());
            PatchSource& source = isNew ? sources.emplace_back() : sources[entry->second];
            source.uses.push_back(&use);
            for (std::size_t i = 0; i < 2; ++i) {
                source.patch.axes[i].used.include(use.ranges[i]);
                source.patch.axes[i].wrap = i == 0 ? use.texture->wrapS : use.texture->wrapT;
            }
        }
        std::erase_if(sources, [&](const PatchSource& source) {
            const auto& [s, t] = source.patch.axes;
            const bool fits = fitsPatch(s.used, s.wrap) && fitsPatch(t.used, t.wrap);
            if (!fits) skipped_.add("textures that repeat or show their border");
            return !fits;
        });
        return sources;
    }

    /// Pictures are decoded once to be measured and once to be painted, so that only one page's are held at a time.
    std::optional<Raster> rasterOf(const DecodedImage& picture) const {
        if (!picture.pixels || !fitsRaster(*picture.pixels)) return std::nullopt;
        const std::optional<Raster> raster = Raster::of(*picture.pixels, work_.context.limits.maxImageBytes);
        if (!raster) return std::nullopt;
        const bool isRgba = raster->channels == 4 && picture.pixels->pixelFormat != GlEnum::CompressedRgbS3tcDxt1;
        return isRgba && keepsAlpha_ ? *raster : raster->inColor();
    }

    void measure(PatchSource& source) const {
        const DecodedImage picture = work_.pictureOf(source.texture().image);
        const std::optional<Raster> raster = rasterOf(picture);
        if (!raster) return;
        source.patch.axes[0].size = raster->width;
        source.patch.axes[1].size = raster->height;
        source.channels = raster->channels;
        source.isJpeg = picture.codec == "jpeg";
    }

    void makePages(const std::vector<PatchSource*>& sources) {
        std::vector<Patch> patches;
        patches.reserve(sources.size());
        for (const PatchSource* source : sources) patches.push_back(source->patch);
        const std::vector<AtlasPage> pages = layOut(patches, usesMipmaps(sources.front()->texture()), maxSize_);
        for (std::size_t i = 0; i < sources.size(); ++i) sources[i]->patch = patches[i];

        std::vector<Bytes> files(pages.size());
        parallelFor(pages.size(), work_.context.threads, [&](std::size_t i) { files[i] = fileOf(pages[i], sources); });
        for (std::size_t i = 0; i < pages.size(); ++i) {
            const Ref<Texture2D> texture = textureOf(std::move(files[i]), *sources.front());
            for (const std::size_t patch : pages[i].patches) {
                for (const TextureUse* use : sources[patch]->uses) {
                    pageOf_[use->texture] = texture;
                    for (const TextureUse::Mesh& mesh : use->meshes) mover_.move(mesh, sources[patch]->patch, pages[i]);
                }
            }
        }
    }

    Bytes fileOf(const AtlasPage& page, const std::vector<PatchSource*>& sources) const {
        Raster pixels{page.width, page.height, sources.front()->channels};
        pixels.bytes.resize(static_cast<std::size_t>(std::ptrdiff_t{page.width} * page.height * pixels.channels));
        for (const std::size_t i : page.patches)
            paint(sources[i]->patch, rasterOf(work_.pictureOf(sources[i]->texture().image)).value(), pixels);
        return encodeImage(work_.context.registry, pixels,
                           sources.front()->isJpeg ? ImageFormat::Jpeg : ImageFormat::Png);
    }

    static Ref<Texture2D> textureOf(Bytes file, const PatchSource& like) {
        const auto texture = make<Texture2D>();
        static_cast<Texture&>(*texture) = like.texture();
        static_cast<StateAttribute&>(*texture) = {};
        texture->wrapS = texture->wrapT = texture->wrapR = GlEnum::ClampToEdge;
        texture->resizeNonPowerOfTwoHint = false;
        texture->image = make<Image>();
        // OpenSceneGraph takes images of one name and size for the same, also those of different files.
        texture->image->fileName = nameWithChecksum(like.isJpeg ? "atlas.jpg" : "atlas.png", file);
        texture->image->storage = Image::Storage::EmbeddedFile;
        texture->image->writeHint = Image::WriteHint::StoreInline;
        texture->image->data = std::move(file);
        return texture;
    }

    void replaceTextures(StateSet& state) {
        bool hasPage = false;
        for (auto& unit : state.textureAttributes) {
            for (StateSet::AttributeEntry& entry : unit) {
                const auto page = pageOf_.find(entry.attribute);
                if (page != pageOf_.end()) entry.attribute = page->second;
                hasPage |= page != pageOf_.end();
            }
        }
        if (!hasPage) return;
        for (StateSet::AttributeEntry& entry : state.attributes) {
            const Ref<Material> material = as<Material>(entry.attribute);
            if (material && isExactly<Material>(*material) && !material->updateCallback && !material->userDataContainer)
                entry.attribute = materials_.try_emplace(colorsOf(*material), material).first->second;
        }
    }

    /// Many programs name a material after its texture, and such names would keep the users of one page apart.
    static std::vector<float> colorsOf(const Material& material) {
        const PerFace<float>& shininess = material.shininess;
        std::vector<float> numbers{static_cast<float>(material.colorMode), shininess.front, shininess.back};
        for (const PerFace<Vec4f>& each : {material.ambient, material.diffuse, material.specular, material.emission}) {
            for (const Vec4f& color : {each.front, each.frontAndBack ? each.front : each.back})
                numbers.insert(numbers.end(), {color.x, color.y, color.z, color.w});
        }
        return numbers;
    }

    const EditedScene& work_;
    std::optional<int> maxSize_;
    bool keepsAlpha_ = takesAlphaFromTextures(work_);
    Skipped skipped_;
    CoordinateMover mover_;
    std::unordered_map<Ref<StateAttribute>, Ref<Texture2D>> pageOf_;
    std::map<std::vector<float>, Ref<Material>> materials_;
};

}  // namespace

void packAtlas(const EditedScene& work, std::optional<int> maxSize) { AtlasMaker(work, maxSize).run(); }

}  // namespace osgserial::edit
