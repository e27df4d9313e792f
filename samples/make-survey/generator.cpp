#include "generator.h"

#include <osgserial/assets/raster.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/texture.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <functional>
#include <iomanip>

#include "village.h"

namespace samples {
namespace {

using namespace osgserial;
namespace fs = std::filesystem;

/// A JPEG on a white material. `colorAt` takes a texel's column and row.
Ref<StateSet> photograph(const std::string& name, int width, int height,
                         const std::function<Vec3d(int, int)>& colorAt) {
    Raster raster{.width = width, .height = height, .channels = 3};
    for (int texel = 0; texel < width * height; ++texel) {
        const Vec3d color = colorAt(texel % width, texel / width);
        for (const double channel : {color.x, color.y, color.z})
            raster.bytes.push_back(static_cast<std::uint8_t>(std::clamp(channel, 0.0, 1.0) * 255));
    }
    const auto& codecs = standardRegistry().imageCodecs();
    const auto& jpeg = *std::ranges::find(codecs, std::string_view("jpeg"), &ImageCodec::name);

    const auto texture = make<Texture2D>();
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->minFilter = GlEnum::Linear;
    texture->image = make<Image>();
    texture->image->fileName = name + ".jpg";
    texture->image->storage = Image::Storage::EmbeddedFile;
    texture->image->data = jpeg->encodeWithQuality(raster.toImage(), 75);
    const auto material = make<Material>();
    material->ambient = material->diffuse = {{1, 1, 1, 1}, {1, 1, 1, 1}};
    auto state = make<StateSet>();
    state->attributes = {{material}};
    state->textureModes = {{{GlEnum::Texture2D}}};
    state->textureAttributes = {{{texture}}};
    return state;
}

/// A column for each paint, from shade at the bottom to full sun at the top.
Ref<StateSet> palette() {
    return photograph("paints", 16 * village::paintCount, 16, [](int column, int row) {
        return village::colorOf(static_cast<village::Paint>(column / 16)) * (0.45 + 0.55 * row / 15);
    });
}

struct Mesh {
    std::vector<Vec3f> points;
    std::vector<Vec2f> texCoords;
    std::vector<std::uint16_t> indices;

    void addIndex(std::size_t index) { indices.push_back(static_cast<std::uint16_t>(index)); }

    Ref<Geometry> toGeometry(const Ref<StateSet>& state) && {
        const auto triangles = make<DrawElementsUShort>();
        triangles->mode = PrimitiveSet::Mode::Triangles;
        triangles->indices = std::move(indices);
        auto geometry = make<Geometry>();
        geometry->vertexArray = make<Vec3Array>(std::move(points));
        geometry->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
        geometry->primitiveSets = {triangles};
        geometry->stateSet = state;
        return geometry;
    }
};

/// A square of one level. Its column and row count from the survey's corner.
struct Patch {
    int level = 0, column = 0, row = 0;
    std::string path = "0";  ///< A digit for each level.
};

class TopTileWriter {
public:
    TopTileWriter(const SurveyRecipe& recipe, const fs::path& data, int column, int row) : recipe_(recipe) {
        std::array<char, 40> name{};
        std::snprintf(name.data(), name.size(), "Tile_%+04d_%+04d", column, row);
        name_ = name.data();
        folder_ = data / name_;
        top_ = {0, column, row};
    }

    void writeAll() const {
        fs::create_directories(folder_);
        write(nodeOf(top_), folder_ / (name_ + ".osgb"), recipe_.writing);
    }

private:
    double widthOf(const Patch& patch) const { return std::ldexp(recipe_.tileWidth, -patch.level); }

    /// `x` and `y` run from 0 to 1 across the patch.
    Vec2d placeIn(const Patch& patch, double x, double y) const {
        return {(patch.column + x) * widthOf(patch), (patch.row + y) * widthOf(patch)};
    }

    /// Rounding hides the last bits, in which machines differ.
    Vec3f vertexAt(const Vec3d& point) const {
        const auto rounded = [](double value) { return static_cast<float>(std::round(value * 256) / 256); };
        return {rounded(point.x + recipe_.offset.x), rounded(point.y + recipe_.offset.y), rounded(point.z)};
    }

    Ref<Geometry> groundOf(const Patch& patch) const {
        const auto cells = static_cast<std::size_t>(recipe_.cells), side = cells + 1;
        Mesh mesh;
        for (std::size_t corner = 0; corner < side * side; ++corner) {
            const std::size_t column = corner % side, row = corner / side;
            const double x = static_cast<double>(column) / recipe_.cells, y = static_cast<double>(row) / recipe_.cells;
            const Vec2d place = placeIn(patch, x, y);
            mesh.points.push_back(vertexAt({place.x, place.y, village::heightAt(place)}));
            mesh.texCoords.push_back({static_cast<float>(x), static_cast<float>(y)});
            if (column == cells || row == cells) continue;
            for (const std::size_t index :
                 {corner, corner + 1, corner + side + 1, corner, corner + side + 1, corner + side})
                mesh.addIndex(index);
        }
        const int texels = recipe_.texels;
        return std::move(mesh).toGeometry(photograph(name_ + "_" + patch.path, texels, texels, [&](int x, int y) {
            return village::colorAt(placeIn(patch, (x + 0.5) / texels, (y + 0.5) / texels), widthOf(patch) / texels);
        }));
    }

    Ref<Geometry> geometryOf(const std::vector<village::Face>& faces) const {
        Mesh mesh;
        for (const village::Face& face : faces) {
            const std::size_t first = mesh.points.size();
            for (const Vec3d& corner : face.corners) {
                mesh.points.push_back(vertexAt(corner));
                mesh.texCoords.push_back({(static_cast<float>(face.paint) + 0.5F) / village::paintCount,
                                          static_cast<float>(std::round(face.light() * 32) / 32)});
            }
            for (std::size_t last = first + 2; last < mesh.points.size(); ++last) {
                for (const std::size_t index : {first, last - 1, last}) mesh.addIndex(index);
            }
        }
        return std::move(mesh).toGeometry(palette_);
    }

    Ref<Geode> contentOf(const Patch& patch) const {
        auto geode = make<Geode>();
        geode->drawables = {groundOf(patch)};
        const int levelsBelow = recipe_.levels - 1 - patch.level;
        if (!recipe_.hasHousesAndTrees || levelsBelow > 1) return geode;

        std::vector<village::Face> faces = village::housesIn(placeIn(patch, 0, 0), widthOf(patch));
        if (levelsBelow == 0) {
            const std::vector<village::Face> trees = village::treesIn(placeIn(patch, 0, 0), widthOf(patch));
            faces.insert(faces.end(), trees.begin(), trees.end());
        }
        if (!faces.empty()) geode->drawables.push_back(geometryOf(faces));
        return geode;
    }

    /// Writes the files below the patch.
    Ref<Node> nodeOf(const Patch& patch) const {
        if (patch.level + 1 >= recipe_.levels) return contentOf(patch);

        const auto quarters = make<Group>();
        for (int i = 0; i < 4; ++i) {
            quarters->children.push_back(nodeOf(
                {patch.level + 1, 2 * patch.column + i % 2, 2 * patch.row + i / 2, patch.path + std::to_string(i)}));
        }
        const std::string file = name_ + "_L" + std::to_string(16 + patch.level) + "_" + patch.path + ".osgb";
        write(quarters, folder_ / file, recipe_.writing);

        const Vec2d middle = placeIn(patch, 0.5, 0.5);
        const Vec3f center = vertexAt({middle.x, middle.y, village::heightAt(middle)});
        const auto pixels = static_cast<float>(recipe_.texels);
        auto levels = make<PagedLOD>();
        levels->userBound = {{center.x, center.y, center.z}, 0.75 * widthOf(patch)};
        levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
        levels->ranges = {{0, pixels}, {pixels, 1e30F}};
        levels->fileNames = {"", file};
        levels->priorities.resize(2);
        levels->children = {contentOf(patch)};
        return levels;
    }

    const SurveyRecipe& recipe_;
    const Ref<StateSet> palette_ = palette();
    std::string name_;
    fs::path folder_;
    Patch top_;
};

void writeMetadata(const fs::path& file, const SurveyRecipe& recipe) {
    std::ofstream out;
    out.exceptions(std::ios::failbit | std::ios::badbit);
    out.open(file);
    out << std::setprecision(15) << "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
        << "<ModelMetadata version=\"1\">\n"
        << "    <SRS>" << recipe.system << "</SRS>\n"
        << "    <SRSOrigin>" << recipe.origin.x << ',' << recipe.origin.y << ',' << recipe.origin.z << "</SRSOrigin>\n"
        << "</ModelMetadata>\n"
        << std::flush;
}

}  // namespace

void generateSurvey(const fs::path& folder, const SurveyRecipe& recipe) {
    fs::create_directories(folder / "Data");
    if (!recipe.system.empty()) writeMetadata(folder / "metadata.xml", recipe);
    parallelFor(static_cast<std::size_t>(recipe.columns) * static_cast<std::size_t>(recipe.rows), 0,
                [&](std::size_t i) {
                    const auto number = static_cast<int>(i);
                    TopTileWriter(recipe, folder / "Data", number % recipe.columns, number / recipe.columns).writeAll();
                });
}

}  // namespace samples
