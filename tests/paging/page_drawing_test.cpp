#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/texture.h>

#include <semaphore>

#include "worlds.h"

namespace osgserial::test {
namespace {

/// A white square whose texture is a PNG file of one colour, which this writes.
Ref<Node> squareWithImageFile(const World& world, const std::string& folder, const Vec4f& color, int side = 16) {
    const Ref<Image> pixels = stripes(std::vector(static_cast<std::size_t>(side * side), color));
    pixels->width = pixels->height = side;
    const auto& codecs = standardRegistry().imageCodecs();
    const auto png = std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name);
    world.folder.write(folder + "paint.png", asText((*png)->encode(*pixels)));

    const auto image = make<Image>();
    image->storage = Image::Storage::External;
    image->fileName = "paint.png";
    Ref<Geometry> mesh = square(white);
    attachToUnit<Texture2D>(*mesh, 0, {GlEnum::Texture2D}).image = image;
    return mesh;
}

/// Frames of one scene from changing heights.
struct PagedFlight : Studio {
    PagedFlight(World& world, const Ref<Node>& root, std::uint64_t budget = PagerOptions::usualMemoryBudget) {
        canvas().show({.root = root,
                       .registry = &standardRegistry(),
                       .folder = world.folder.path(),
                       .onWarning = world.warnings.collector(),
                       .memoryBudget = budget,
                       .onPageArrival = [arrivals = arrivals] { arrivals->release(); }});
        settings.smallestFeature = 0;
    }

    static Canvas& canvas() {
        static Canvas* const shared = new Canvas;
        return *shared;
    }

    Shot from(double height, double x = 0) {
        view.eye = {x, 0, height};
        view.center = {x, 0, 0};
        return {canvas().draw(view, settings, 1)};
    }

    std::shared_ptr<std::counting_semaphore<>> arrivals = std::make_shared<std::counting_semaphore<>>(0);
};

}  // namespace

TEST_CASE("a frame waits for the pages in its view and for no others") {
    World world;
    world.put("a/middle.osgb", pagedTo("fine.osgb", square(blue)));
    world.put("a/fine.osgb", squareWithImageFile(world, "a/", green));
    const auto root = holding({pagedTo("a/middle.osgb", square(red)), pagedTo("behind.osgb", nullptr, {0, 0, 20})});
    const Shot shot = PagedFlight(world, root).from(10);
    CHECK(shot.at(0, 0) == green);
    CHECK(shot.picture.statistics.pages.loaded == 2);
    CHECK(world.warnings.lines.empty());
}

TEST_CASE("a frame that does not wait shows the coarse level and never needs the files of a page") {
    World world;
    world.put("fine.osgb", squareWithImageFile(world, "", green));
    PagedFlight flight(world, pagedTo("fine.osgb", square(red)));
    flight.settings.waitsForPages = false;
    const Shot first = flight.from(10);
    CHECK(first.at(0, 0) == red);
    CHECK(first.picture.statistics.pages.pending == 1);

    flight.arrivals->acquire();
    for (const std::string& file : world.folder.files()) std::filesystem::remove(world.folder / file);
    CHECK(flight.from(10).picture.statistics.needsAnotherFrame);
    const Shot last = flight.from(10);
    CHECK(last.at(0, 0) == green);
    CHECK_FALSE(last.picture.statistics.needsAnotherFrame);
}

TEST_CASE("nothing of a dropped page shows in the next one") {
    World world;
    const auto withLabel = [](const Ref<Node>& node, const std::u32string& characters) {
        const auto label = make<text::Text>();
        label->characters = characters;
        label->characterSize.height = 1;
        return holding({node, label});
    };
    const auto root = pagedTo("fine.osgb", square(red));
    PagedFlight flight(world, root);
    std::map<bool, Bytes> pictures;
    for (int turn = 0; turn < 8; ++turn) {
        const bool isOdd = turn % 2 == 1;
        world.put("fine.osgb", withLabel(squareWithImageFile(world, "", isOdd ? green : blue), isOdd ? U"X" : U"o"));
        const Shot shot = flight.from(10);
        CHECK(shot.at(-0.3, -0.3) == (isOdd ? green : blue));
        CHECK(shot.picture.statistics.drawables == 2);
        const bool isAsBefore =
            pictures.try_emplace(isOdd, shot.picture.image->data).first->second == shot.picture.image->data;
        CHECK(isAsBefore);
        CHECK(flight.from(100).picture.statistics.pages.loaded == 0);
    }
}

TEST_CASE("the budget counts a page's decoded pixels") {
    World world;
    world.put("fine.osgb", squareWithImageFile(world, "", green, 512));
    const auto root = pagedTo("fine.osgb", square(red));
    CHECK(PagedFlight(world, root).from(10).picture.statistics.pages.memory > std::uint64_t{512} * 512 * 4);
    const Shot starved = PagedFlight(world, root, megabyte).from(10);
    CHECK(starved.at(0, 0) == red);
    CHECK(starved.picture.statistics.pages.overBudget == 1);
    CHECK(world.warnings.mention("memory budget"));
}

TEST_CASE("the viewports of a frame keep each other's pages") {
    World world;
    world.put("fine.osgb", square(green));
    PagedFlight flight(world, pagedTo("fine.osgb", square(red)));
    for (int frame = 0; frame < 3; ++frame) {
        flight.settings.moreViewportsFollow = true;
        CHECK(flight.from(10).at(0, 0) == green);
        flight.settings.moreViewportsFollow = false;
        CHECK(flight.from(100).picture.statistics.pages.loads == 1);
    }
}

TEST_CASE("the pages of a grid are drawn around the eye") {
    World world;
    world.put("-1_0.osgb", square(green, {-5, 0, 0}));
    world.put("9_0.osgb", square(blue, {95, 0, 0}));
    PagedFlight flight(world, make<Town>());
    CHECK(flight.from(10, -5).at(0, 0) == green);
    const Shot further = flight.from(10, 95);
    CHECK(further.at(0, 0) == blue);
    CHECK(further.picture.statistics.pages.loaded == 1);
}

}  // namespace osgserial::test
