#include <osgserial/assets/image_files.h>
#include <osgserial/core/file_names.h>
#include <osgserial/spatial/vectors.h>

#include <filesystem>

#include "export_model.h"
#include "fbx/output.h"

namespace osgserial::assimp::fbx {
namespace {

using exchange::MapKind;

constexpr std::pair<MapKind, const char*> mapProperties[] = {
    {MapKind::Emission, "EmissiveColor"},
    {MapKind::Normal, "NormalMap"},
    {MapKind::Height, "Bump"},
    {MapKind::Ambient, "AmbientColor"},
    {MapKind::SpecularColor, "SpecularColor"},
    {MapKind::Shininess, "ShininessExponent"},
    {MapKind::Reflection, "ReflectionColor"},
    {MapKind::Displacement, "DisplacementColor"},
};

class MaterialWriter {
public:
    MaterialWriter(const exchange::Model& model, Output& output, Losses& losses)
        : model_(model), output_(output), losses_(losses) {}

    Id add(const exchange::ModelMaterial& given) {
        Record& record = output_.add("Material", "Material",
                                     exchange::takeFreeName(given.name.empty() ? "material" : given.name, names_));
        record.children = {{"Version", {102}}, {"ShadingModel", {"phong"}}, {"MultiLayer", {0}}};
        const auto setColor = [&](const std::string& name, const Vec3f& color, const std::string& factorName,
                                  double factor) {
            setProperty(record, name + "Color", "Color", "", "A", valuesOf(inDoubles(color)));
            setProperty(record, factorName + "Factor", "Number", "", "A", {factor});
        };
        const auto diffuse = vectorCast<Vec3f>(given.color);
        const double opacity = given.isBlended ? given.color.w : 1;
        setColor("Diffuse", diffuse, "Diffuse", 1);
        setColor("Ambient", given.ambient.value_or(diffuse), "Ambient", 1);
        setColor("Specular", given.specular, "Specular", 1);
        setColor("Emissive", given.emission, "Emissive", 1);
        setColor("Reflection", {}, "Reflection", 0);
        setColor("Transparent", {1, 1, 1}, "Transparency", 1 - opacity);
        setProperty(record, "Opacity", "double", "Number", "", {opacity});
        setProperty(record, "ShininessExponent", "Number", "", "A", {double{given.shininess}});
        setProperty(record, "Shininess", "double", "Number", "", {double{given.shininess}});
        const Id id = output_.lastId();

        if (given.texture) output_.connect(textureFor(*given.texture), id, "DiffuseColor");
        if (given.texture && model_.pictures[given.texture->picture].isTranslucent &&
            (given.isBlended || given.alphaCutoff))
            output_.connect(textureFor(*given.texture), id, "TransparentColor");
        std::vector<MapKind> kept;
        for (const auto& [kind, property] : mapProperties) {
            kept.push_back(kind);
            if (const auto* map = given.map(kind)) output_.connect(textureFor(*map), id, property);
        }
        addLossesOfMaterial(given, kept, losses_);
        addCommonLossesOf(given, losses_);
        losses_.add("the culling of back faces", !given.isDoubleSided, given.name);
        losses_.add("lighting that is off", given.isUnlit && !given.isLitWithoutNormals, given.name);
        return id;
    }

private:
    struct Video {
        Id id = rootId;
        std::string file;
    };

    Id textureFor(const exchange::ModelTexture& given) {
        const auto [known, isNew] = textures_.try_emplace(given);
        if (!isNew) return known->second;
        const Video& video = videoFor(given.picture);
        Record& record = output_.add("Texture", "Texture", video.file);
        record.children = {{"Type", {"TextureVideoClip"}},
                           {"Version", {202}},
                           {"TextureName", {storedName(video.file, "Texture")}},
                           {"Media", {storedName(video.file, "Video")}},
                           {"FileName", {video.file}},
                           {"RelativeFilename", {video.file}}};
        setProperty(record, "UVSet", "KString", "", "", {nameOfTexCoords(given.texCoordSet)});
        setProperty(record, "UseMaterial", "bool", "", "", {1});
        for (const auto& [name, wrap] : {std::pair("WrapModeU", given.wrapS), {"WrapModeV", given.wrapT}}) {
            const bool repeats = wrap == GlEnum::Repeat || wrap == GlEnum::MirroredRepeat;
            setProperty(record, name, "enum", "", "", {repeats ? 0 : 1});
        }
        losses_.add("the mirroring of textures",
                    given.wrapS == GlEnum::MirroredRepeat || given.wrapT == GlEnum::MirroredRepeat, video.file);
        losses_.add("the nearest filtering of textures", given.magFilter == GlEnum::Nearest, video.file);
        output_.connect(video.id, output_.lastId());
        return known->second = output_.lastId();
    }

    /// Importers unpack it under its name.
    const Video& videoFor(std::size_t position) {
        const auto [known, isNew] = videos_.try_emplace(position);
        Video& video = known->second;
        if (!isNew) return video;
        const exchange::ModelPicture& picture = model_.pictures[position];
        const std::string stem =
            picture.name.empty() ? "texture" : std::filesystem::path(safeFileName(picture.name)).stem().string();
        video.file = exchange::takeFreeName(stem, stems_) + "." +
                     std::string(fileExtensionOf(imageFormatOf(picture.file).value_or(ImageFormat::Png)));
        Record& record = output_.add("Video", "Video", video.file, "Clip");
        record.children = {{"Type", {"Clip"}},
                           {"Filename", {video.file}},
                           {"RelativeFilename", {video.file}},
                           {"Content", {Value('R', asText(picture.file))}}};
        setProperty(record, "Path", "KString", "XRefUrl", "", {video.file});
        video.id = output_.lastId();
        return video;
    }

    const exchange::Model& model_;
    Output& output_;
    Losses& losses_;
    std::set<std::string> names_;
    std::set<std::string> stems_;
    std::map<exchange::ModelTexture, Id> textures_;
    std::map<std::size_t, Video> videos_;
};

}  // namespace

std::vector<Id> addMaterials(const exchange::Model& model, Output& output, Losses& losses) {
    MaterialWriter writer(model, output, losses);
    return exchange::mapped(model.materials, [&](const exchange::ModelMaterial& each) { return writer.add(each); });
}

}  // namespace osgserial::assimp::fbx
