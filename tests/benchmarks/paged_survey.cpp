#include "paged_survey.h"

#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/texture.h>

#include <algorithm>
#include <cmath>

namespace osgserial::benchmark {
namespace {

constexpr float tileWidth = 400;
constexpr int finestLevel = 3;

Bytes patternedPng() {
    Image pixels;
    pixels.width = pixels.height = 256;
    pixels.depth = 1;
    pixels.pixelFormat = pixels.internalTextureFormat = GlEnum::Rgb;
    pixels.dataType = GlEnum::UnsignedByte;
    pixels.data.resize(std::size_t{256} * 256 * 3);
    for (std::size_t i = 0; i < pixels.data.size(); ++i) pixels.data[i] = static_cast<std::uint8_t>(100 + i * i % 61);
    const auto& codecs = standardRegistry().imageCodecs();
    return (*std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name))->encode(pixels);
}

struct Patch {
    float x = 0, y = 0;
    int level = 0;
    std::string name;

    float width() const { return std::ldexp(tileWidth, -level); }
};

Ref<Geometry> groundOf(const Patch& patch, const Ref<Image>& image) {
    constexpr int cells = 32;
    std::vector<Vec3f> points;
    std::vector<Vec2f> places;
    const auto triangles = make<DrawElementsUShort>();
    triangles->mode = PrimitiveSet::Mode::Triangles;
    for (int corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
        const int column = corner % (cells + 1), row = corner / (cells + 1);
        const Vec2f& at =
            places.emplace_back(Vec2f{static_cast<float>(column) / cells, static_cast<float>(row) / cells});
        const float x = patch.x + at.x * patch.width(), y = patch.y + at.y * patch.width();
        points.push_back({x, y, 5 * std::sin(x / 40) * std::cos(y / 30)});
        if (column == cells || row == cells) continue;
        for (const int step : {0, 1, cells + 2, 0, cells + 2, cells + 1})
            triangles->indices.push_back(static_cast<std::uint16_t>(corner + step));
    }
    const auto texture = make<Texture2D>();
    texture->image = image;
    auto ground = make<Geometry>();
    ground->vertexArray = make<Vec3Array>(std::move(points));
    ground->texCoordArrays = {make<Vec2Array>(std::move(places))};
    ground->primitiveSets = {triangles};
    ground->stateSet = make<StateSet>();
    ground->stateSet->textureModes = {{{GlEnum::Texture2D}}};
    ground->stateSet->textureAttributes = {{{texture}}};
    return ground;
}

Ref<PagedLOD> loaderOf(const Patch& patch, const std::string& file, float leastPixels) {
    auto levels = make<PagedLOD>();
    levels->userBound = {{patch.x + patch.width() / 2, patch.y + patch.width() / 2, 0}, patch.width() * 0.72};
    levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
    levels->ranges = {{0, leastPixels}, {leastPixels, 1e30F}};
    levels->fileNames = {"", file};
    levels->priorities.resize(2);
    return levels;
}

struct TileWriter {
    /// Writes the levels below the patch.
    Ref<Node> nodeOf(const Patch& patch) const {
        const auto image = make<Image>();
        image->fileName = patch.name + ".png";
        image->storage = embeds ? Image::Storage::EmbeddedFile : Image::Storage::External;
        embeds ? void(image->data = png) : writeFile(folder / image->fileName, png);
        if (patch.level == finestLevel) return groundOf(patch, image);

        const auto quarters = make<Group>();
        for (int i = 0; i < 4; ++i) {
            const float half = patch.width() / 2;
            quarters->children.push_back(nodeOf({patch.x + (i % 2 == 1 ? half : 0), patch.y + (i >= 2 ? half : 0),
                                                 patch.level + 1, patch.name + "_" + std::to_string(i)}));
        }
        const Ref<PagedLOD> levels = loaderOf(patch, patch.name + "_finer.osgb", 100);
        write(quarters, folder / levels->fileNames.back());
        levels->children = {groundOf(patch, image)};
        return levels;
    }

    std::filesystem::path folder;
    const Bytes& png;
    bool embeds = false;
};

}  // namespace

std::filesystem::path writePagedSurvey(const std::filesystem::path& folder, int side) {
    const Bytes png = patternedPng();
    const auto index = make<Group>();
    for (int i = 0; i < side * side; ++i) {
        const int column = i % side, row = i / side;
        const Patch whole{tileWidth * static_cast<float>(column), tileWidth * static_cast<float>(row), 0,
                          "Tile_" + std::to_string(i)};
        const std::string file = whole.name + "/" + whole.name + ".osgb";
        std::filesystem::create_directories(folder / whole.name);
        write(TileWriter{folder / whole.name, png, i % 2 == 0}.nodeOf(whole), folder / file);
        index->children.push_back(loaderOf(whole, file, 1));
    }
    write(index, folder / "index.osgb");
    return folder / "index.osgb";
}

}  // namespace osgserial::benchmark
