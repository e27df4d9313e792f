#include <osgserial/assets/raster.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/user_values.h>

#include <cmath>

#include "support.h"

namespace osgserial::test {
namespace {

/// A unit square at x = `number`, whose texture has that number, times ten, as its blue.
Ref<Geometry> panel(int number, float low = 0, float high = 1, int side = 24) {
    const auto x = static_cast<float>(number);
    auto mesh = figureOf(PrimitiveSet::Mode::TriangleFan, {{x, 0, 0}, {x + 1, 0, 0}, {x + 1, 0, 1}, {x, 0, 1}});
    mesh->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{low, low}, {high, low}, {high, high}, {low, high}})};
    const Ref<Image> image = gradientImage(side, side);
    for (std::size_t i = 2; i < image->data.size(); i += 3) image->data[i] = static_cast<std::uint8_t>(10 * number);
    const Ref<Texture2D> texture = setTexture(stateSetOf(*mesh), image);
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->resizeNonPowerOfTwoHint = false;
    return mesh;
}

Ref<Group> panels(int count, int side = 24) {
    auto group = make<Group>();
    for (int i = 0; i < count; ++i) group->children.push_back(panel(i, 0, 1, side));
    return group;
}

Texture2D& textureOn(const Ref<Node>& node) { return *objectsIn<Texture2D>(node).at(0); }

Raster pageOf(const Ref<Node>& mesh) {
    return Raster::of(*decodeImage(standardRegistry(), textureOn(mesh).image->data, Limits().maxImageBytes)).value();
}

/// The texel that lies this many from the mesh's first corner.
Vec4ub texelOf(const Ref<Geometry>& mesh, int right, int up) {
    const Raster page = pageOf(mesh);
    const VertexAttribute texCoords(*mesh, Geometry::Attribute::TexCoord);
    const auto first = static_cast<std::size_t>(runsOf(*mesh).at(0).vertex(0));
    return page.at(static_cast<int>(std::lround(texCoords.component(first, 0) * page.width)) + right,
                   static_cast<int>(std::lround(texCoords.component(first, 1) * page.height)) + up);
}

}  // namespace

TEST_CASE("an atlas holds each texel of its textures, with a gutter of their own") {
    const Ref<Group> scene = panels(12);
    const Edited result = edited(scene, "--atlas");
    CHECK(result.warnings.empty());
    CHECK(objectsIn<Image>(result.root).size() == 1);
    CHECK(objectsIn<StateSet>(result.root).size() == 1);
    const auto meshes = objectsIn<Geometry>(result.root);
    for (std::size_t i = 0; i < 12; ++i) {
        const Raster original = Raster::of(*textureOn(scene->children[i]).image).value();
        CHECK(texelOf(meshes.at(i), 5, 17) == original.at(5, 17));
        CHECK(texelOf(meshes.at(i), -8, -8) == original.at(0, 0));
        CHECK(texelOf(meshes.at(i), 31, 3) == original.at(23, 3));
    }
}

TEST_CASE("an atlas repeats and mirrors a texture as its sampler did") {
    const auto scene = groupOf({panel(0, 3, 4.5F), panel(1, -1, 1)});
    textureOn(scene->children[0]).wrapS = textureOn(scene->children[0]).wrapT = GlEnum::Repeat;
    textureOn(scene->children[1]).wrapS = GlEnum::MirroredRepeat;
    const auto meshes = objectsIn<Geometry>(edited(scene, "--atlas").root);
    CHECK(texelOf(meshes.at(0), 26, -1) == Raster::of(*textureOn(scene->children[0]).image)->at(2, 23));
    CHECK(texelOf(meshes.at(1), 2, 2) == Raster::of(*textureOn(scene->children[1]).image)->at(21, 0));
}

TEST_CASE("meshes that share their texture coordinates get their own places in an atlas") {
    const Ref<Group> scene = panels(3);
    const auto before = objectsIn<Geometry>(scene);
    for (const Ref<Geometry>& mesh : before) mesh->texCoordArrays = before.front()->texCoordArrays;
    const auto meshes = objectsIn<Geometry>(edited(scene, "--atlas").root);
    for (std::size_t i = 0; i < 3; ++i) CHECK(texelOf(meshes.at(i), 1, 1).z == 10 * i);
}

TEST_CASE("an atlas leaves a texture whose picture it would change, and says why") {
    const Ref<Group> scene = panels(2);
    const Ref<Geometry> odd = panel(2);
    scene->children.push_back(odd);
    std::string reason;
    SECTION("it repeats") {
        scene->children.back() = panel(2, 0, 10);
        reason = "textures that repeat";
    }
    SECTION("it shows its border") {
        scene->children.back() = panel(2, -0.05F, 1);
        textureOn(scene->children.back()).wrapS = GlEnum::ClampToBorder;
        reason = "show their border";
    }
    SECTION("it is an unseen map") {
        stateSetOf(*odd).textureModes = {{{GlEnum::Texture2D, 0}}};
        reason = "switched off";
    }
    SECTION("it has user data") {
        setUserValue(textureOn(odd), "surface", 3);
        reason = "user data";
    }
    SECTION("its coordinates are transformed from above") {
        const auto above = groupOf({odd});
        const auto matrix = make<TexMat>();
        matrix->matrix = Matrix::translation({0.5, 0, 0});
        stateSetOf(*above).textureAttributes = {{{matrix}}};
        scene->children.back() = above;
        reason = "transformed coordinates";
    }
    SECTION("its mesh is also drawn with another") {
        const auto other = groupOf({odd});
        stateSetOf(*other) = stateSetOf(*panel(3));
        const auto own = groupOf({odd});
        own->stateSet = std::exchange(odd->stateSet, nullptr);
        scene->children.back() = groupOf({own, other});
        reason = "textures beside another";
    }
    SECTION("other files inherit it") {
        const auto above = groupOf({odd, pagedLevels({"far", "near.osgb"})});
        above->stateSet = std::exchange(odd->stateSet, nullptr);
        scene->children.back() = above;
        reason = "other files";
    }
    const Edited result = edited(scene, "--atlas");
    CHECK(contains(result.warnings, reason));
    const auto& children = as<Group>(result.root)->children;
    CHECK(&textureOn(children.at(0)) == &textureOn(children.at(1)));
    CHECK(textureOn(children.at(2)).image->data == textureOn(scene->children[2]).image->data);
}

TEST_CASE("the pages of different atlases have different names") {
    const auto nameOfPage = [](const Ref<Group>& scene) {
        return textureOn(edited(scene, "--atlas").root).image->fileName;
    };
    CHECK(nameOfPage(groupOf({panel(0), panel(1)})) != nameOfPage(groupOf({panel(2), panel(3)})));
}

TEST_CASE("large textures get wider gutters in an atlas if they have mipmaps") {
    const auto meshes = objectsIn<Geometry>(edited(panels(4, 256), "--atlas").root);
    for (std::size_t i = 0; i < 4; ++i) {
        CHECK(texelOf(meshes.at(i), -16, -16).z == 10 * i);
        CHECK(texelOf(meshes.at(i), 271, 271).z == 10 * i);
    }
}

TEST_CASE("an atlas keeps an opaque alpha channel where it replaces that of the mesh") {
    const Ref<Group> scene = panels(2);
    for (std::uint8_t i = 0; i < 2; ++i) {
        Raster opaque{4, 4, 4, Image::Origin::BottomLeft, Bytes(64, UINT8_MAX)};
        opaque.bytes[0] = i;
        *textureOn(scene->children[i]).image = opaque.toImage();
    }
    CHECK(pageOf(edited(scene, "--atlas").root).channels == 3);
    const auto replace = make<TexEnv>();
    replace->mode = TexEnv::Mode::Replace;
    stateSetOf(*scene).textureAttributes = {{{replace}}};
    CHECK(pageOf(edited(scene, "--atlas").root).channels == 4);
}

TEST_CASE("an atlas that shrinks keeps its gutters") {
    const auto meshes = objectsIn<Geometry>(edited(panels(20, 64), "--atlas --max-texture-size 128").root);
    for (std::size_t i = 0; i < 20; ++i) {
        CHECK(std::max(pageOf(meshes.at(i)).width, pageOf(meshes.at(i)).height) <= 128);
        CHECK(texelOf(meshes.at(i), -4, -4).z == 10 * i);
    }
}

TEST_CASE("an atlas keeps the picture, and its export has one material") {
    const Ref<Group> scene = panels(6);
    for (std::size_t i = 0; i < 6; ++i) {
        const auto material = make<Material>();
        material->name = "panel " + std::to_string(i);
        stateSetOf(*scene->children[i]).attributes = {{material}};
    }
    const TemporaryFolder folder;
    store(folder, "in.osgb", scene);
    warningsOf(folder, "osgserial convert in.osgb out.glb --atlas --strict");
    CHECK(objectsIn<Material>(readNode(folder / "out.glb")).size() == 1);

    const auto pictureOf = [&](const std::string& file) {
        warningsOf(folder, "osgserial render " + file + " -o view.png --size 200x50 --eye 3,-3,0.5");
        return decodeImage(standardRegistry(), asBytes(folder.read("view.png")), Limits().maxImageBytes)->data;
    };
    const auto differsByRounding = [](int a, int b) { return std::abs(a - b) <= 1; };
    CHECK(std::ranges::equal(pictureOf("in.osgb"), pictureOf("out.glb"), differsByRounding));
}

}  // namespace osgserial::test
