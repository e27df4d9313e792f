#include <osgserial/core/image_codec.h>

#include "support.h"

namespace osgserial::test {
namespace {

Ref<Image> decodedPixelsOf(const Image& image, std::string_view codecName) {
    const ImageCodec* codec = findImageCodec(standardRegistry(), image.data);
    REQUIRE(codec != nullptr);
    CHECK(codec->name() == codecName);
    return codec->decode(image.data, Limits().maxImageBytes);
}

Bytes pngFileOf(const Ref<Image>& pixels) {
    const auto& codecs = standardRegistry().imageCodecs();
    return (*std::ranges::find(codecs, "png", &ImageCodec::name))->encode(*pixels);
}

Ref<Image> reducedImage(const Ref<Image>& image, const std::string& options) {
    return objectsIn<Image>(edited(texturedWith({image}), options).root).at(0);
}

}  // namespace

TEST_CASE("a large texture shrinks in proportion and a small one keeps its bytes") {
    const auto small = imageCalled("small.png", Image::Storage::EmbeddedFile, pngFileOf(gradientImage(16, 16)));
    const auto large = imageCalled("large.png", Image::Storage::EmbeddedFile, pngFileOf(gradientImage(64, 32)));
    const auto images = objectsIn<Image>(edited(texturedWith({small, large}), "--max-texture-size 16").root);
    CHECK(images.at(0)->data == small->data);

    const Ref<Image> pixels = decodedPixelsOf(*images.at(1), "png");
    REQUIRE(pixels->width == 16);
    REQUIRE(pixels->height == 8);
    // The middle of pixel 4, 6 is that of pixel 17.5, 25.5 in the original.
    const std::size_t pixel = std::size_t{3} * (6 * 16 + 4);
    CHECK(std::abs(pixels->data[pixel] - 69) <= 1);
    CHECK(std::abs(pixels->data[pixel + 1] - 203) <= 1);
}

TEST_CASE("an external texture that changes is embedded and its file is untouched") {
    const TemporaryFolder folder;
    const Bytes file = pngFileOf(gradientImage(64, 64));
    folder.write("skin.png", asText(file));
    store(folder, "in.osgb", texturedWith({imageCalled("skin.png", Image::Storage::External)}));
    CHECK(objectsIn<Image>(converted(folder, "in.osgb --max-texture-size 64").root).at(0)->data.empty());
    CHECK(decodedPixelsOf(*objectsIn<Image>(converted(folder, "in.osgb --max-texture-size 8").root).at(0), "png")
              ->width == 8);
    CHECK(folder.read("skin.png") == asText(file));
}

TEST_CASE("DXT blocks hold the colour and the alpha and come with all mipmaps") {
    const auto red = gradientImage(8, 8, 4);
    for (std::size_t i = 0; i < red->data.size(); ++i) red->data[i] = Bytes{255, 0, 0, 77}[i % 4];
    const Edited result = edited(texturedWith({red}), "--compress-textures dxt1");
    CHECK(contains(result.warnings, "DXT1 has no place for transparency"));
    const Ref<Image> image = objectsIn<Image>(result.root).at(0);
    CHECK(image->pixelFormat == GlEnum::CompressedRgbaS3tcDxt5);
    CHECK(image->mipmapOffsets == std::vector<std::uint32_t>{64, 80, 96});
    REQUIRE(image->data.size() == 112);
    CHECK(image->data[0] == 77);
    CHECK(image->data[8] + 256 * image->data[9] == 0xF800);
}

TEST_CASE("compressed textures get whole blocks and shrink by their mipmaps") {
    const Ref<Image> odd = reducedImage(gradientImage(30, 17), "--compress-textures dxt1");
    CHECK(odd->pixelFormat == GlEnum::CompressedRgbS3tcDxt1);
    CHECK(odd->width == 32);
    CHECK(odd->height == 16);
    CHECK(reducedImage(odd, "--compress-textures dxt5")->data == odd->data);

    const Ref<Image> smaller = reducedImage(odd, "--max-texture-size 10");
    CHECK(smaller->width == 8);
    CHECK(smaller->data == Bytes(odd->data.begin() + odd->mipmapOffsets.at(1), odd->data.end()));

    odd->data.resize(odd->mipmapOffsets.front());
    odd->mipmapOffsets.clear();
    const Ref<Image> anew = reducedImage(odd, "--max-texture-size 16");
    CHECK(anew->pixelFormat == GlEnum::CompressedRgbS3tcDxt1);
    CHECK(anew->width == 16);
}

TEST_CASE("textures that cannot change stay and are counted") {
    const auto scene = texturedWith({imageCalled("gone.png", Image::Storage::External), gradientImage(8, 8)});
    const auto byTexel = make<TextureRectangle>();
    byTexel->image = objectsIn<Image>(scene).at(1);
    scene->stateSet->textureAttributes.push_back({{byTexel}});
    const Edited result = edited(scene, "--max-texture-size 4");
    CHECK(differences(documentOf(scene), documentOf(result.root)).empty());
    CHECK(contains(result.warnings, "not just 2D textures or cube maps (1), missing or unreadable images (1)"));
}

TEST_CASE("a real tile's JPEG stays a JPEG and upright when it shrinks", "[corpus]") {
    const Ref<Node> tile = readNode(corpusFolder() / "public/scially-Cesium3DTilesConverter/data/Production_5/Data" /
                                    "Tile_+000_+013/Tile_+000_+013_L19_0uuuu5.osgb");
    const Ref<Image> original = objectsIn<Image>(tile).at(0);
    const Ref<Image> viaJpeg = decodedPixelsOf(*reducedImage(original, "--max-texture-size 128"), "jpeg");
    const Ref<Image> viaPixels = reducedImage(decodedPixelsOf(*original, "jpeg"), "--max-texture-size 128");
    REQUIRE(viaJpeg->width == 128);
    REQUIRE(viaJpeg->data.size() == viaPixels->data.size());
    double error = 0;
    for (std::size_t i = 0; i < viaJpeg->data.size(); ++i) error += std::abs(viaJpeg->data[i] - viaPixels->data[i]);
    CHECK(error / static_cast<double>(viaJpeg->data.size()) < 3);
}

}  // namespace osgserial::test
