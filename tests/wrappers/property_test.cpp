#include <osgserial/core/compressor.h>

#include "random_graph.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

TEST_CASE("random graphs of all classes come back equal from every encoding and version") {
    const int version = GENERATE(70, 80, 100, 111, 112, 130, 147, 161, 202);
    const std::uint32_t seed = GENERATE(1U, 2U, 3U);
    const Document graph = randomGraph(seed, version);
    const std::string binary = save(graph, "osgb");

    for (const std::string format : {"osgb", "osgt", "osgx"}) {
        CAPTURE(version, seed, format);
        const std::string found = differences(graph, roundTrip(graph, format));
        CAPTURE(found);
        CHECK(found.empty());
        const bool givesSameBytes = save(roundTrip(parse(binary), format), "osgb") == binary;
        CHECK(givesSameBytes);
    }
}

TEST_CASE("a clone of a random graph gives the same file and shares no object with it") {
    const int version = GENERATE(70, 100, 111, 112, 147, 161, 202);
    const std::uint32_t seed = GENERATE(1U, 2U);
    CAPTURE(version, seed);
    Document graph = randomGraph(seed, version);
    if (seed == 2) graph = roundTrip(graph, "osgb");  // With IDs, and the fields that a file had.
    Document copy = graph;
    copy.root = clone(graph.root);
    CHECK(differences(graph, copy) == "");
    const bool givesSameBytes = save(copy, "osgb") == save(graph, "osgb");
    CHECK(givesSameBytes);

    std::set<Ref<Object>> originals;
    forEachObject(standardRegistry(), graph.root, [&](const Ref<Object>& object) { originals.insert(object); });
    std::size_t shared = 0;
    forEachObject(standardRegistry(), copy.root, [&](const Ref<Object>& object) { shared += originals.count(object); });
    CHECK(shared == 0);
}

TEST_CASE("a clone of a real scene gives the same file", "[corpus]") {
    for (const std::filesystem::path& file : corpusScenes()) {
        CAPTURE(file);
        Document document = readDocument(file);
        const std::string before = save(document, "osgb", {.allowLoss = true});
        document.root = clone(document.root);
        const bool givesSameBytes = save(document, "osgb", {.allowLoss = true}) == before;
        CHECK(givesSameBytes);
    }
}

TEST_CASE("random graphs come back equal from every compressor and byte order") {
    Document graph = randomGraph(GENERATE(4U, 5U), defaultFileVersion);
    graph.header.binary.bigEndian = GENERATE(false, true);
    REQUIRE_FALSE(standardRegistry().compressors().empty());
    for (const auto& compressor : standardRegistry().compressors()) {
        const std::string name(compressor->name());
        CAPTURE(name);
        CHECK(differences(graph, roundTrip(graph, "osgb", {.compressor = name})).empty());
    }
}

TEST_CASE("an old version in the layout of OpenSceneGraph 3.6.5 is told from its own however many classes differ") {
    Document graph = randomGraph(1, GENERATE(80, 100));
    graph.layoutVariants.clear();
    CHECK(differences(graph, roundTrip(graph, "osgb")).empty());
}

TEST_CASE("a seed decides its random graph") {
    CHECK(differences(randomGraph(1, defaultFileVersion), randomGraph(1, defaultFileVersion)).empty());
    CHECK_FALSE(differences(randomGraph(1, defaultFileVersion), randomGraph(2, defaultFileVersion)).empty());
}

}  // namespace
}  // namespace osgserial::test
