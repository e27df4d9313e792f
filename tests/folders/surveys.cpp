#include "surveys.h"

#include <osgserial/assets/references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/texture.h>

#include <csignal>

namespace osgserial::test {
namespace fs = std::filesystem;
namespace {

Ref<Image> embeddedPng(std::uint8_t shade) {
    Image pixels;
    pixels.width = pixels.height = pixels.depth = pixels.packing = 1;
    pixels.internalTextureFormat = pixels.pixelFormat = GlEnum::Rgb;
    pixels.dataType = GlEnum::UnsignedByte;
    pixels.data = {shade, 2, 3};
    auto image = make<Image>();
    image->fileName = "texture.png";
    image->storage = Image::Storage::EmbeddedFile;
    for (const auto& codec : standardRegistry().imageCodecs()) {
        if (codec->name() == "png") image->data = codec->encode(pixels);
    }
    return image;
}

constexpr const char* oneTriangle = R"(osg::Geometry {
  UniqueID 1
  PrimitiveSetList 1 { osg::DrawArrays { UniqueID 2 Mode TRIANGLES Count 3 } }
  VertexArray TRUE { osg::Vec3Array { UniqueID 3 vector 3 { 0 0 0  4.125 0 0  0 0.1 0 } } }
  TexCoordArrayList 1 { osg::Vec2Array { UniqueID 4 vector 3 { 0 0  1 0  0 1 } } }
})";

}  // namespace

Ref<PagedLOD> pagedTile(const Names& children, std::uint8_t shade) {
    auto tile = make<PagedLOD>();
    tile->children = {as<Node>(parseBody(oneTriangle).root)};
    tile->fileNames = {""};
    tile->fileNames.insert(tile->fileNames.end(), children.begin(), children.end());
    tile->ranges.assign(tile->fileNames.size(), {0, 1e9F});
    tile->priorities.resize(tile->fileNames.size());
    const auto texture = make<Texture2D>();
    texture->image = embeddedPng(shade);
    tile->stateSet = make<StateSet>();
    tile->stateSet->textureModes.push_back({{GlEnum::Texture2D}});
    tile->stateSet->textureAttributes.push_back({{texture}});
    return tile;
}

Ref<Image>& pictureOf(const PagedLOD& tile) {
    return as<Texture2D>(tile.stateSet->textureAttributes.at(0).at(0).attribute)->image;
}

void putTile(const TemporaryFolder& folder, const std::string& name, const Ref<Object>& tile) {
    folder.write(name, save(documentOf(tile), extensionOf(name)));
}

void putSurvey(const TemporaryFolder& folder, int blocks) {
    folder.write("in/metadata.xml", "<?xml version=\"1.0\"?>\n<ModelMetadata><SRS>EPSG:4547</SRS></ModelMetadata>\n");
    Names tops;
    std::uint8_t shade = 0;
    for (int block = 0; block < blocks; ++block) {
        const std::string name = "Tile_" + std::to_string(block);
        const std::string stem = "in/Data/" + name + "/" + name;
        tops.push_back("Data\\" + name + "\\" + name + ".osgb");
        putTile(folder, stem + ".osgb", pagedTile({name + "_L16_0.osgb", "./" + name + "_L16_1.osgb"}, ++shade));
        putTile(folder, stem + "_L16_0.osgb", pagedTile({}, ++shade));
        putTile(folder, stem + "_L16_1.osgb", pagedTile({}, ++shade));
    }
    putTile(folder, "in/root.osgb", pagedTile(tops));
}

Ref<PagedLOD> tileWithTexture(const std::string& name) {
    Ref<PagedLOD> tile = pagedTile();
    pictureOf(*tile)->storage = Image::Storage::External;
    pictureOf(*tile)->fileName = name;
    pictureOf(*tile)->data.clear();
    return tile;
}

std::string pngOfShade(std::uint8_t shade) { return std::string(asText(embeddedPng(shade)->data)); }

Names scenesNamedBy(const fs::path& scene) {
    Names names;
    for (const FileReference& reference : fileReferencesOf(standardRegistry(), readObject(scene))) {
        if (reference.kind == FileReference::Kind::Scene) names.push_back(reference.fullName());
    }
    return names;
}

std::map<std::string, std::string> contentsOf(const fs::path& folder) {
    std::map<std::string, std::string> contents;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) contents[entry.path().lexically_relative(folder)] = asText(readFile(entry));
    }
    return contents;
}

Names namesIn(const fs::path& folder) {
    Names names;
    for (const auto& [name, content] : contentsOf(folder)) names.push_back(name);
    return names;
}

std::string reportOf(const TemporaryFolder& folder, const std::string& command, int status) {
    const Outcome outcome = run(folder, command);
    INFO(command + "\n" + outcome.out + outcome.err);
    REQUIRE(outcome.status == status);
    return outcome.out;
}

Names diskCallsOf(const TemporaryFolder& folder, const std::string& command) {
    const TemporaryFolder scratch;
    warningsOf(folder, "CALL_LOG=" + shellWord((scratch / "log").string()) +
                           " LD_PRELOAD=" + shellWord(OSGSERIAL_INTERPOSER) + " " + command);
    const std::string log = scratch.read("log");
    const std::vector<std::string_view> calls = split(log, "\n");
    return {calls.begin(), calls.end()};
}

void killAtCall(const TemporaryFolder& folder, const std::string& command, std::size_t call) {
    reportOf(folder,
             "KILL_AT=" + std::to_string(call) + " LD_PRELOAD=" + shellWord(OSGSERIAL_INTERPOSER) + " " + command,
             128 + SIGKILL);
}

std::string squeezed(std::string json) {
    std::erase_if(json, [](char character) { return character == ' ' || character == '\n'; });
    return json;
}

}  // namespace osgserial::test
