#include "tiles.h"

#include <osgserial/assets/references.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>

namespace osgserial::test {

std::string tileFile(const Names& children, const std::string& texture, const std::string& format) {
    Ref<Node> root = as<Node>(parseBody(R"(osg::Geometry {
  UniqueID 1
  PrimitiveSetList 1 { osg::DrawArrays { UniqueID 2 Mode TRIANGLES Count 3 } }
  VertexArray TRUE { osg::Vec3Array { UniqueID 3 vector 3 { 0 0 0  1 0 0  0 1 0 } } }
  TexCoordArrayList 1 { osg::Vec2Array { UniqueID 4 Binding BIND_PER_VERTEX vector 3 { 0 0  1 0  0 1 } } }
})")
                                  .root);
    if (!texture.empty()) {
        const auto attribute = make<Texture2D>();
        attribute->image = make<Image>();
        attribute->image->storage = Image::Storage::External;
        attribute->image->fileName = texture;
        root->stateSet = make<StateSet>();
        root->stateSet->textureModes.push_back({{GlEnum::Texture2D}});
        root->stateSet->textureAttributes.push_back({{attribute}});
    }
    if (!children.empty()) {
        const auto levels = make<PagedLOD>();
        levels->children = {root};
        levels->fileNames = {""};
        levels->fileNames.insert(levels->fileNames.end(), children.begin(), children.end());
        levels->ranges.assign(levels->fileNames.size(), {0, 1000});
        levels->ranges.front() = {1000, 1e9F};
        levels->priorities.resize(levels->fileNames.size());
        root = levels;
    }
    return save(documentOf(root), format);
}

std::string movedBy(double x, const std::string& file) {
    const auto transform = make<MatrixTransform>();
    transform->matrix = Matrix::translation({x, 0, 0});
    transform->children = {as<Node>(parse(file).root)};
    return save(documentOf(transform), "osgb");
}

std::string pngFile(std::uint8_t red) {
    Image pixels;
    pixels.width = pixels.height = pixels.depth = pixels.packing = 1;
    pixels.internalTextureFormat = pixels.pixelFormat = GlEnum::Rgb;
    pixels.dataType = GlEnum::UnsignedByte;
    pixels.data = {red, 0, 0};
    const auto& codecs = standardRegistry().imageCodecs();
    const auto png = std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name);
    return std::string(asText((*png)->encode(pixels)));
}

std::string metadataFile(const std::string& origin, const std::string& system) {
    return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<ModelMetadata version=\"1\">\n  <SRS>" + system +
           "</SRS>\n  <!-- Origin -->\n  <SRSOrigin>" + origin + "</SRSOrigin>\n</ModelMetadata>\n";
}

Names filesNamedBy(const std::filesystem::path& scene) {
    Names names;
    for (const FileReference& reference : fileReferencesOf(standardRegistry(), readObject(scene)))
        names.push_back(reference.fullName());
    return names;
}

}  // namespace osgserial::test
