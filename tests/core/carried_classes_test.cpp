// What the annex carries opens typed once its class is known.

#include <osgserial/scene/lod.h>

#include "core/radar.h"

namespace osgserial::test::radar {

TEST_CASE("carried content opens typed in any encoding and version") {
    const std::string origin = EACH_ENCODING;
    const std::string carrier = EACH_ENCODING;
    const int version = GENERATE(100, 161);
    const std::string carried = save(parse(file(origin, version)), carrier, {.targetVersion = 160});
    Warnings warnings;
    const Document document = open(carried, {.dropUnknown = GENERATE(false, true), .onWarning = warnings.collector()});
    CHECK(warnings.lines.empty());
    CHECK(differences(document, open(file(origin, version)), registry()).empty());
    CHECK(as<Radar>(childOf(document, 0))->children.at(0) == childOf(document, 1));
    CHECK(document.header.version == 160);
    CHECK(document.format == carrier);
    CHECK(loadedFrom(fileOf(document, {.strict = true})) == "5 6");
}

TEST_CASE("content opened typed from text gives its binary again") {
    Document original = documentOf(scene());
    original.header.binary.bigEndian = GENERATE(false, true);
    const std::string binary = fileOf(original, {.format = "osgb"});
    CHECK(fileOf(open(save(parse(binary), EACH_TEXTUAL_ENCODING)), {.format = "osgb"}) == binary);
}

TEST_CASE("content from two encodings opens typed beside a class that stays unknown") {
    const std::string other = textFile("#CustomDomain sim 2\nmy::Thing { UniqueID 1 Size 7 }");
    const auto partOf = [](const std::string& content) { return readObject(asBytes(content)); };
    const auto root =
        groupOf({as<Node>(partOf(file("osgb"))), as<Node>(partOf(file("osgt"))), makeStandIn<Node>(partOf(other))});
    const std::string carried = save(documentOf(root), "osgx");

    const Document document = open(carried);
    for (const std::size_t part : {0U, 1U}) CHECK(readingOf(documentOf(childOf(document, part))) == "5 6");
    CHECK(contains(fileOf(document, {.format = "osgt", .strict = true}), "Size 7"));
    CHECK(as<Group>(open(carried, {.dropUnknown = true}).root)->children.size() == 2);
}

TEST_CASE("a carried text field opens typed once its wrapper has it") {
    static constexpr ObjectWrapper withoutPower =
        wrapperFor<Radar>(wrapper.name, wrapper.chain, wrapper.fields.first(1)).inDomain("sim", 2);
    Registry older = makeStandardRegistry();
    older.add(withoutPower);
    const Bytes carried = writeToMemory(older, readDocument(older, asBytes(file("osgt"))), {.format = "osgx"});
    CHECK(contains(asText(carried), "osgserial--Annex"));
    const Document document = readDocument(registry(), carried);
    CHECK(readingOf(document) == "5 6");
    CHECK_FALSE(childOf(document, 0)->provenance.remnant);
}

TEST_CASE("a carried root opens typed even when unknown classes are dropped") {
    const std::string binary = fileOf(documentOf(scene()->children[0]), {.format = "osgb"});
    CHECK(readingOf(open(save(parse(binary), "osgt"), {.dropUnknown = true})) == "5 6");
}

TEST_CASE("carried content that does not fit its wrapper stays unknown") {
    const std::string carried = replaced(save(parse(file("osgb", 161, 1)), "osgt"), "sim 1", "sim 2");
    Warnings warnings;
    const Document document = open(carried, {.onWarning = warnings.collector()});
    CHECK(warnings.mention("kept as unknown content"));
    CHECK(fileOf(document, {}) == carried);
    CHECK(
        contains(errorOf([&] { open(carried, {.dropUnknown = true}); }).what(), "cannot be opened with its wrappers"));
}

TEST_CASE("a known object may grow inside the list of an unknown class") {
    const auto paged = make<PagedLOD>();
    paged->children = {make<Node>(), make<Node>()};
    paged->fileNames = {"", ""};
    const Document document = parse(replaced(save(documentOf(paged), "osgb"), "osg::PagedLOD", "sim::PagedLOD"));
    document.root->provenance.remnant->pieces.at(0).object->name.assign(500, 'x');
    const auto copy = as<PagedLOD>(parse(replaced(save(document, "osgb"), "sim::PagedLOD", "osg::PagedLOD")).root);
    CHECK(copy->children.at(0)->name.size() == 500);
    CHECK(copy->children.at(1));
}

}  // namespace osgserial::test::radar
