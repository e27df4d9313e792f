#include <osgserial/core/compressor.h>

#include "random_graph.h"
#include "support/scenes.h"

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
