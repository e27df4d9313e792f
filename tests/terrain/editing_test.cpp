#include <osgserial/core/encryption.h>

#include "worlds.h"

namespace osgserial::test {

TEST_CASE("edits that are saved give the tiles that building would have given") {
    const auto isDug = [](const land::Sample& cell) { return cell == land::Sample{31, 32}; };
    std::array<Site, 2> sites;
    for (Site& site : sites) {
        site.world->sun = {-1, -0.4, 0.3};
        site.addLayers({{1, 0, 0}, {0, 0, 1}});
        site.recipe.samples = {97, 60};
        site.recipe.height = craggyHeight;
        site.recipe.blend = [](const Vec3d&, const Vec3d&) { return Vec4f{1, 0, 0, 0}; };
    }
    auto& [edited, built] = sites;
    built.recipe.height = [](const land::Sample& at) { return at == land::Sample{32, 31} ? 30 : craggyHeight(at); };
    built.recipe.isHole = isDug;
    built.recipe.blend = [](const Vec3d& point, const Vec3d&) {
        return point.x == 0 && point.y == 4 ? Vec4f{0, 1, 0, 0} : Vec4f{1, 0, 0, 0};
    };
    built.build();

    land::Editor editor(standardRegistry(), edited.build());
    editor.setHeight({0, -1}, 30);
    editor.setHole({-1, 0}, true);
    editor.setBlend({0, 4}, {0, 1, 0, 0});
    CHECK(editor.heightAt(0, -1) == 30);
    CHECK(editor.isHole({-1, 0}));
    CHECK_FALSE(editor.heightAt(-0.5, 0.5));
    CHECK(editor.blend({0, 4}) == Vec4f{0, 1, 0, 0});
    CHECK(editor.save() == 5);  // The four around the origin, and one that only the new shadow reaches.
    CHECK(editor.save() == 0);

    for (const auto& [slot, entry] : built.world->tiles)
        CHECK(differences(documentOf(edited.tile(slot)), documentOf(built.tile(slot))).empty());
    CHECK(as<land::World>(readNode(edited.folder / "world.osgb"))->extent.maximum.z == 30);
}

TEST_CASE("nothing is written before saving and then only the tiles that changed") {
    Site site;
    land::Editor editor(standardRegistry(), site.build());
    std::filesystem::remove(site.folder / "tiles/-1_-1.osgb");
    editor.setHeight({10, 10}, 2);
    CHECK(site.tile({0, 0})->height(10, 10) == 0);
    CHECK(editor.save() == 1);
    CHECK(site.tile({0, 0})->height(10, 10) == 2);

    CHECK(contains(errorOf([&] { editor.setHeight({0, 0}, 1); }).what(), "tiles/-1_-1.osgb: this tile is missing"));
    CHECK(contains(errorOf([&] { editor.setHeight({33, 0}, 1); }).what(), "outside the world"));
    CHECK(contains(errorOf([&] { editor.setHole({32, 0}, true); }).what(), "outside the world"));
    CHECK(contains(errorOf([&] { editor.setHeight({5, 5}, std::nanf("")); }).what(), "finite"));
    CHECK(editor.save() == 0);
}

TEST_CASE("a tile that is in use is not changed under its user") {
    Site site;
    land::Editor editor(standardRegistry(), site.build());
    editor.setHeight({10, 10}, 1);
    editor.setBlend({10, 10}, {0, 1, 0, 0});
    const auto inUse = as<land::Tile>(editor.world()->unsavedPage({0, 0}));
    editor.setHeight({10, 10}, 2);
    editor.setBlend({10, 10}, {0, 0, 1, 0});
    CHECK(inUse->height(10, 10) == 1);
    CHECK(byteIn(*inUse->blendMap, 10, 10, 1) == 255);
    CHECK(editor.height({10, 10}) == 2);
}

TEST_CASE("saving keeps the encoding and the compressor and the encryption") {
    Site site;
    const auto keys = std::make_shared<Keyring>(Secret::key(Bytes(Secret::keySize, 7)));
    const std::string format = EACH_ENCODING;
    const std::filesystem::path file = site.build({{.format = format, .compressor = "zstd", .encryptWith = keys}});
    land::Editor editor(standardRegistry(), file, {.keys = keys});
    editor.setHole({5, 5}, true);
    editor.save();
    for (const std::filesystem::path& path : {file, site.folder / ("tiles/0_0." + format)}) {
        const Document document = readDocument(path, {.keys = keys});
        CHECK(document.format == format);
        CHECK(document.packaging.isEncrypted);
        CHECK(document.packaging.compressor + document.header.binary.compressor == "zstd");
    }
    CHECK(land::Editor(standardRegistry(), file, {.keys = keys}).isHole({5, 5}));
}

TEST_CASE("relighting follows the sun") {
    Site site;
    site.recipe.height = [](const land::Sample& at) { return at.x == 40 ? 10.0F : 0.0F; };
    land::Editor editor(standardRegistry(), site.build());
    editor.world()->sun = {1, 0, 1};
    editor.relight();
    CHECK(editor.save() == 4);
    CHECK(byteIn(*site.tile({0, 0})->lightMap, 4, 4) == 0);
    CHECK(byteIn(*site.tile({0, 0})->lightMap, 12, 4) == 255);
}

TEST_CASE("an editor opens no tile outside the folder of its world") {
    Site site;
    site.build();
    site.world->tiles.at({0, 0}).fileName = "../tiles/0_0.osgb";
    std::filesystem::create_directory(site.folder / "inner");
    write(site.world, site.folder / "inner/world.osgb");
    land::Editor editor(standardRegistry(), site.folder / "inner/world.osgb");
    CHECK(errorOf([&] { editor.setHeight({5, 5}, 1); }).code() == ErrorCode::NotAllowed);
}

}  // namespace osgserial::test
