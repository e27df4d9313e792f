#include <osgserial/spatial/visitor.h>

#include "building.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// Every field and every kind of figure. The frozen files hold it.
Ref<Group> everyField() {
    const auto yard = make<portal::Zone>(), hall = make<portal::Zone>();
    yard->name = "yard";
    hall->name = "great hall";
    hall->enclosure = BoundingBoxd{{0, 0, 0}, {8, 6, 3.5}};
    const auto [in, out] = portal::connect("door", *yard, *hall, quadAcrossX({0, 3, 1}, 1.5, 2));
    in->isOpen = false;
    const auto [down, up] = portal::connect("dome", *yard, *hall, BoundingSphered{{4, 3, 3.5}, 0.1});
    const auto pillar = make<portal::AntiPortal>();
    pillar->figure = cubeAround({4, 3, 1}, 2);
    hall->children = {pillar};
    auto root = make<Group>();
    root->children = {yard, hall, in, out, down, up};
    return root;
}

TEST_CASE("zones and portals come back from every encoding") {
    const Document document = documentOf(everyField());
    const Document copy = roundTrip(document, EACH_ENCODING);
    CHECK(differences(document, copy).empty());
    CHECK(copy.header.domains == std::vector<Domain>{{"osgPortal", 1}});
    const auto door = as<portal::Portal>(as<Group>(copy.root)->children[2]);
    CHECK(door->figure == portal::Figure(quadAcrossX({0, 3, 1}, 1.5, 2)));
    CHECK(door->target == "great hall");
    door->figure = cubeAround({}, 1);
    CHECK(contains(differences(document, copy), "Figure"));
}

TEST_CASE("the frozen files of version 1 hold the same zones and portals") {
    const std::string format = EACH_ENCODING;
    const Document frozen = readDocument(sourceFolder() / "tests/frozen/portals" / ("1." + format));
    CHECK(differences(frozen, documentOf(everyField())).empty());
    CHECK(frozen.header.domainVersion("osgPortal") == 1);
}

TEST_CASE("a file lists the portal domain only once it has such a node") {
    const TemporaryFolder folder;
    const std::string format = EACH_ENCODING;
    const Document document = roundTrip(documentOf(make<Group>()), format);
    CHECK_FALSE(contains(save(document, format), "osgPortal"));
    as<Group>(document.root)->children = {make<portal::Zone>()};
    write(document, folder / ("scene." + format));
    CHECK(readDocument(folder / ("scene." + format)).header.domainVersion("osgPortal") == 1);
}

TEST_CASE("zones and portals that refer to each other are freed with their scene") {
    Ref<Group> scene = roundTrip(everyField(), "osgb");
    const std::vector<std::weak_ptr<Node>> nodes(scene->children.begin(), scene->children.end());
    scene.reset();
    for (const std::weak_ptr<Node>& node : nodes) CHECK(node.expired());
}

TEST_CASE("a figure of an unknown kind is an error with its place") {
    const Error error = errorOf([] { parseBody("osgPortal::Portal {\n UniqueID 1\n Figure 7 {\n }\n}\n"); });
    CHECK(contains(error.what(), "osgPortal::Portal/Figure"));
    CHECK(contains(error.what(), "a QUAD, a BOX or a SPHERE"));
}

TEST_CASE("check reports portals that lead nowhere or have no twin") {
    const TemporaryFolder folder;
    const Ref<Group> scene = everyField();
    const auto checked = [&] {
        write(scene, folder / "scene.osgt");
        return run(folder, "osgserial check scene.osgt --json");
    };
    CHECK(checked().status == 0);

    portal::Portal& door = *as<portal::Portal>(scene->children[2]);
    const auto isReportedAs = [&](const std::string& kind, const std::string& message) {
        const Outcome outcome = checked();
        CAPTURE(outcome.out);
        CHECK(outcome.status == 1);
        CHECK(contains(outcome.out, '"' + kind + '"'));
        CHECK(contains(outcome.out, message));
    };
    SECTION("no target") {
        door.target.clear();
        isReportedAs("portal-without-target", "it has no target");
    }
    SECTION("an unknown zone") {
        door.zone = "cellar";
        isReportedAs("portal-without-zone", "cellar");
    }
    SECTION("a twin that is gone") {
        scene->children[3] = nullptr;
        isReportedAs("portal-without-twin", "is not found");
    }
    SECTION("the twin of another") {
        door.twin = "dome back";
        isReportedAs("portal-without-twin", "does not lead back");
    }
    SECTION("an empty figure") {
        door.figure = BoundingSphered();
        isReportedAs("bad-figure", "empty");
    }
}

TEST_CASE("OpenSceneGraph sees all of the sample but its zones and portals") {
    const TemporaryFolder folder;
    const std::string file = "rooms." + GENERATE(std::string("osgb"), std::string("osgt"));
    const auto countsOf = [](const Ref<Node>& scene) {
        std::array<int, 2> counts{};
        forEachNode<Transform>(scene, [&](const Transform& /*node*/) { ++counts[0]; });
        forEachNode<portal::Zone>(scene, [&](const portal::Zone& /*node*/) { ++counts[1]; });
        return counts;
    };
    const Ref<Node> rooms = readNode(sourceFolder() / "samples/scenes/rooms.osgt");
    write(rooms, folder / file);
    CHECK(run(folder, "osgserial check " + file).status == 0);
    REQUIRE(run(folder, "OSG_OPTIMIZER=OFF timeout 60 osgconv " + file + " seen.osgb").status == 0);
    CHECK(countsOf(rooms)[1] == 9);
    CHECK(countsOf(readNode(folder / "seen.osgb")) == std::array{countsOf(rooms)[0], 0});
}

}  // namespace
}  // namespace osgserial::test
