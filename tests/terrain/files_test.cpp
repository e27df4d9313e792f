#include <osgserial/core/files.h>

#include "worlds.h"

namespace osgserial::test {
namespace {

Ref<Image> oneTexel(Bytes color) {
    auto image = make<Image>();
    image->width = image->height = image->depth = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    image->data = std::move(color);
    return image;
}

/// Every field of the three classes is away from its default.
Ref<Group> frozenLand() {
    const auto tile = make<land::Tile>();
    tile->layout = {3, 3, 3, 0.5};
    tile->slot = {-7, 2};
    tile->cutOff = {1, 0};
    for (int i = 0; i < 25; ++i) tile->heights.push_back(0.25F * static_cast<float>(i));
    tile->holes.resize(16);
    tile->holes[tile->cellIndex(0, 1)] = 1;
    tile->blendMap = oneTexel({1, 2, 3, 4});
    tile->compositeMap = oneTexel({5, 6, 7, 8});
    tile->colorMap = oneTexel({9, 10, 11, 12});
    tile->lightMap = oneTexel({13, 14, 15, 16});

    const auto layer = make<land::Layer>();
    layer->color = {0.25F, 0.5F, 0.75F};
    layer->size = 3;
    layer->texture = oneTexel({17, 18, 19, 20});
    layer->normalMap = oneTexel({21, 22, 23, 24});

    auto world = make<land::World>();
    world->layout = tile->layout;
    world->extent = {{-7, -1, 0}, {1, 3, 6}};
    world->tiles = {{{-7, 2}, {"tiles/a b.osgb", {1.5F, 4.25F}}}, {{0, -1}, {"other.osgt", {0, 6}}}};
    world->layers = {layer};
    world->sun = {1, 2, 3};
    world->loadRadius = 10;
    world->holdRadius = 20;
    world->pixelError = 3;
    world->compositeDistance = 5;
    world->holesAreOpen = false;
    world->children = {tile};
    return world;
}

}  // namespace

TEST_CASE("the frozen terrain files open whole and are written as they were") {
    const std::string format = EACH_ENCODING;
    const Bytes file = readFile(sourceFolder() / ("tests/frozen/terrain/1." + format));
    const Document document = readDocument(file);
    CHECK(differences(document, documentOf(frozenLand())).empty());
    CHECK(document.header.domains == std::vector<Domain>{{"osgLand", 1}});
    CHECK(as<land::World>(document.root)->fileOf({-7, 2}) == "tiles/a b.osgb");
    if (format == "osgb") CHECK(isSameList(writeToMemory(document), file));  // The others name their writer's version.
}

TEST_CASE("a scene without terrain lists no domain for it") {
    CHECK_FALSE(contains(save(documentOf(make<Group>()), "osgt"), "osgLand"));
}

TEST_CASE("a tile whose parts do not fit is an error wherever it is used") {
    const auto tile = as<land::Tile>(frozenLand()->children.front());
    std::string cause;
    SECTION("heights") { tile->heights.pop_back(), cause = "24 heights"; }
    SECTION("holes") { tile->holes.resize(3), cause = "3 marks"; }
    SECTION("cut") { tile->cutOff = {0, -1}, cause = "CutOff"; }
    SECTION("size") { tile->layout.size = INT32_MAX, cause = "nearest is 4097"; }
    SECTION("not finite") { tile->heights[6] = std::nanf(""), cause = "not finite"; }
    CHECK(contains(errorOf([&] { tile->drawing(); }).what(), cause));
    CHECK(contains(errorOf([&] { tile->bounds(); }).what(), cause));
}

TEST_CASE("a file with a slot that is listed twice or with sizes that do not fit is refused") {
    const auto readOddSize = [] {
        parseBody("osgLand::World { UniqueID 1 Layout { Size 10 Batches 3 3 Spacing 1 } }");
    };
    CHECK(contains(errorOf(readOddSize).what(), "nearest are 9 and 17"));
    const auto readTwice = [] { parseBody(R"(osgLand::World { UniqueID 1 Tiles 2 { 0 0 1 2 "a" 0 0 1 2 "b" } })"); };
    CHECK(contains(errorOf(readTwice).what(), "listed twice"));
}

}  // namespace osgserial::test
