#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/spatial/transforms.h>

#include "studio.h"

namespace osgserial::test {
namespace {

/// Two triangles with vertices of their own, one at x = -1 and one at x = 1.
Ref<Geometry> twoTriangles() {
    return unlitMesh(PrimitiveSet::Mode::Triangles,
                     {{-2, -1, 0}, {0, -1, 0}, {-1, 1, 0}, {0, -1, 0}, {2, -1, 0}, {1, 1, 0}});
}

}  // namespace

TEST_CASE("each of the ten primitive modes covers what it should") {
    using Mode = PrimitiveSet::Mode;
    constexpr float low = -1 + 1.0F / 32, high = 1 + 1.0F / 32;  // The middles of pixels.
    const std::vector<Vec3f> around{{low, low, 0}, {high, low, 0}, {high, high, 0}, {low, high, 0}};
    const std::vector<Vec3f> zigzag{around[0], around[1], around[3], around[2]};
    const auto coveredBy = [](Mode mode, const std::vector<Vec3f>& points) {
        return shoot(unlitMesh(mode, points)).covered();
    };
    CHECK(coveredBy(Mode::Points, around) == 4);
    CHECK(std::abs(coveredBy(Mode::Lines, around) - 2 * 32) <= 2);
    CHECK(std::abs(coveredBy(Mode::LineStrip, around) - 3 * 32) <= 2);
    CHECK(std::abs(coveredBy(Mode::LineLoop, around) - 4 * 32) <= 2);
    CHECK(std::abs(coveredBy(Mode::Triangles, around) - 32 * 16) <= 32);
    for (const Mode mode : {Mode::TriangleFan, Mode::Quads, Mode::Polygon}) CHECK(coveredBy(mode, around) == 32 * 32);
    for (const Mode mode : {Mode::TriangleStrip, Mode::QuadStrip}) CHECK(coveredBy(mode, zigzag) == 32 * 32);
}

TEST_CASE("arrays of any number type give positions and colours") {
    const auto mesh = square(white);
    mesh->vertexArray = GENERATE(
        Ref<Array>(make<Vec2bArray>(std::vector<Vec2b>{{0, 0}, {1, 0}, {1, 1}, {0, 1}})),
        Ref<Array>(make<Vec3usArray>(std::vector<Vec3us>{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}})),
        Ref<Array>(make<Vec4dArray>(std::vector<Vec4d>{{0, 0, 0, 2}, {2, 0, 0, 2}, {2, 2, 0, 2}, {0, 2, 0, 2}})));
    mesh->colorArray =
        GENERATE(Ref<Array>(make<Vec4ubArray>(std::vector<Vec4ub>(4, {255, 128, 0, 255}))),
                 Ref<Array>(make<Vec3sArray>(std::vector<Vec3s>{{32767, 16384, 0}}, Array::Binding::Overall)),
                 Ref<Array>(make<Vec3dArray>(std::vector<Vec3d>(4, {1, 0.5, 0}))));
    const Shot shot = shoot(mesh);
    CHECK(shot.at(0.5, 0.5) == Vec4f{1, 0.5F, 0, 1});
    CHECK(shot.covered() == 16 * 16);
}

TEST_CASE("colours are bound by primitive set or by primitive or through indices of their own") {
    const auto mesh = twoTriangles();
    const auto colors = make<Vec4Array>(std::vector{red, green});
    mesh->colorArray = colors;
    SECTION("by set") {
        colors->binding = Array::Binding::PerPrimitiveSet;
        mesh->primitiveSets = {
            make<DrawElementsUByte>(PrimitiveSet::Mode::Triangles, std::vector<std::uint8_t>{0, 1, 2}),
            make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, std::vector<std::uint16_t>{3, 4, 5})};
    }
    SECTION("by primitive") { colors->binding = Array::Binding::PerPrimitive; }
    SECTION("through indices") {
        const auto indices = make<UByteArray>(std::vector<std::uint8_t>{0, 0, 0, 1, 1, 1});
        mesh->oldStyleUses = {{Geometry::Attribute::Color, 0, indices, Array::Binding::PerVertex, 0}};
    }
    const Shot shot = shoot(mesh);
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == green);
    CHECK(shot.warnings.empty());
}

TEST_CASE("a mesh without colours takes none from the mesh before it") {
    const auto plain = square(white, {1, 0, 0});
    plain->colorArray = nullptr;
    CHECK(shoot(holding({square(red, {-1, 0, 0}), plain})).at(1, 0) == Vec4f{0.8F, 0.8F, 0.8F, 1});
}

TEST_CASE("a thousand small meshes take a few draw calls and are lit as one alone is") {
    const auto lit = square({1, 0.5F, 0.25F, 1});
    lit->stateSet = nullptr;
    lit->texCoordArrays.resize(1);
    lit->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0.6F, 0, 0.8F}}, Array::Binding::Overall);
    const auto skewed = movedBy(scalingMatrix({2, 1, 1.25}) * rotationMatrix({0, 0.2, 0, 1}), lit);
    const Shot alone = shoot(skewed);
    const Shot many = shoot(holding(std::vector<Ref<Node>>(1200, skewed)));
    CHECK(many.picture.statistics.triangles == 2400);
    CHECK(many.picture.statistics.drawCalls == 1);
    CHECK(many.at(0, 0) == alone.at(0, 0).color);
    CHECK(many.covered() == alone.covered());
}

TEST_CASE("a ShapeDrawable is drawn in its colour and with its hints") {
    const auto drawable = make<ShapeDrawable>();
    drawable->shape = make<Cylinder>();
    drawable->color = green;
    CHECK(shoot(drawable).at(0.6, 0.6) == Vec4f{0, 0.9F, 0, 1});
    CHECK(shoot(drawable).at(0.9, 0.9) == backdrop);
    drawable->tessellationHints = make<TessellationHints>();
    drawable->tessellationHints->createTop = drawable->tessellationHints->createBottom = false;
    CHECK(shoot(drawable).at(0, 0) == backdrop);
}

TEST_CASE("a terrain tile is draped with its image or coloured by height") {
    const auto tile = make<terrain::TerrainTile>();
    tile->locator = make<terrain::Locator>();
    tile->locator->transform = scalingMatrix({2, 2, 0.01}) * Matrix::translation({-1, -1, 0});
    const auto heights = make<terrain::HeightFieldLayer>();
    heights->heightField = make<HeightField>();
    heights->heightField->size = {4, 2};
    heights->heightField->heights = make<FloatArray>(std::vector<float>{0, 0, 1, 1, 0, 0, 1, 1});
    tile->elevationLayer = heights;
    setMode(*tile, GlEnum::Lighting, StateFlags::off);
    SECTION("image") {
        const auto picture = make<terrain::ImageLayer>();
        picture->image = stripes({red, green});
        tile->colorLayers = {{0, picture}};
    }
    SECTION("contours") {
        const auto contours = make<terrain::ContourLayer>();
        contours->transferFunction = make<TransferFunction1D>();
        contours->transferFunction->colorMap = {{0, red}, {1, green}};
        tile->colorLayers = {{1, contours}};
    }
    const Shot shot = shoot(tile);
    CHECK(shot.at(-0.8, 0) == red);
    CHECK(shot.at(0.8, 0) == green);
    CHECK(shot.covered() == 32 * 32);
}

}  // namespace osgserial::test
