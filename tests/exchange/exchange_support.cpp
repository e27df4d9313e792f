#include "exchange/exchange_support.h"

#include <osgserial/spatial/shown.h>

#include <osgserial/core/image_codec.h>

namespace osgserial::test {
namespace {

void addCorners(const Node& node, const Matrix& above, Points& corners) {
    const Matrix world = localMatrixOf(node) * above;
    for (const Ref<Node>& child : childrenOf(node)) addCorners(*child, world, corners);
    const auto* geometry = dynamic_cast<const Geometry*>(&node);
    if (geometry == nullptr) return;
    for (const PrimitiveRun& run : runsOf(*geometry)) {
        for (std::uint64_t i = 0; i < run.triangleCount(); ++i) {
            for (const std::int64_t vertex : run.triangle(i))
                corners.push_back(transformPoint(VertexPositions(*geometry).find(vertex).value(), world));
        }
    }
}

}  // namespace

std::string modelFile(const std::string& name) {
    return std::string(asText(readFile(sourceFolder() / "tests/exchange/models" / name)));
}

Points cornersIn(const Ref<Object>& root) {
    Points corners;
    addCorners(*as<Node>(root), {}, corners);
    return corners;
}

Points cornersAt(const Ref<Object>& root, double time) {
    Points corners;
    forEachShown(root, {.time = time}, [&](const Shown& item) {
        for (const PrimitiveRun& run : runsOf(item.geometry)) {
            for (std::uint64_t i = 0; i < run.triangleCount(); ++i) {
                for (const std::int64_t vertex : run.triangle(i))
                    corners.push_back(
                        transformPoint(VertexPositions(item.geometry).find(vertex).value(), item.toWorld));
            }
        }
    });
    return corners;
}

bool areNear(const Points& left, const Points& right, double tolerance) {
    return std::ranges::equal(left, right,
                              [&](const Vec3d& a, const Vec3d& b) { return lengthOf(a - b) <= tolerance; });
}

Ref<Image> samplePixels() {
    auto image = make<Image>();
    image->width = 3;
    image->height = 2;
    image->depth = 1;
    image->packing = 1;
    image->pixelFormat = image->internalTextureFormat = GlEnum::Rgb;
    image->dataType = GlEnum::UnsignedByte;
    image->data = {255, 0, 0, 0, 255, 0, 0, 0, 255, 250, 250, 0, 0, 250, 250, 90, 90, 90};
    return image;
}

Bytes samplePng() { return findImageCodec(standardRegistry(), asBytes("\x89PNG\r\n\x1A\n"))->encode(*samplePixels()); }

Ref<Geometry> texturedTriangle(Ref<Image> image) {
    if (!image) {
        image = make<Image>();
        image->fileName = "red brick.png";
        image->storage = Image::Storage::EmbeddedFile;
        image->data = samplePng();
    }
    const auto texture = make<Texture2D>();
    texture->image = std::move(image);
    auto mesh = triangleMesh();
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall);
    mesh->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, 0.1F}, {1, 0.013F}, {0, 0.9F}})};
    mesh->stateSet = make<StateSet>();
    mesh->stateSet->textureModes = {{{GlEnum::Texture2D}}};
    mesh->stateSet->textureAttributes = {{{texture}}};
    return mesh;
}

Ref<Texture2D> firstTextureIn(const Ref<Object>& root) {
    for (const Geometry* geometry : nodesIn<Geometry>(root)) {
        if (!geometry->stateSet->textureAttributes.empty())
            return as<Texture2D>(geometry->stateSet->textureAttributes[0][0].attribute);
    }
    return nullptr;
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
    REQUIRE(contains(text, part));
    return text.replace(text.find(part), part.size(), replacement);
}

}  // namespace osgserial::test
