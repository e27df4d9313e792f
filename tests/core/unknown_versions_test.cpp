// Unknown content stays with the versions that it was written with, or the caller hears of it.

#include <osgserial/core/clone.h>
#include <osgserial/core/files.h>
#include <osgserial/core/schema.h>
#include <osgserial/portal/zones.h>

#include "core/radar.h"
#include "support/system.h"

namespace osgserial::test::radar {
namespace {

Ref<Node> rootOf(const std::string& content) { return readNode(asBytes(content)); }

}  // namespace

TEST_CASE("versions travel with an unknown object into a new scene and another document") {
    const std::string format = EACH_ENCODING;
    const int version = GENERATE(100, 130, 161);
    const Ref<Node> root = rootOf(file(format, version));
    Document other = tiny();
    as<Group>(other.root)->children.push_back(root);
    other.header.domains = {{"sim", 1}};

    for (const Document& document : {documentOf(root), documentOf(groupOf({clone(root)})), other}) {
        Warnings warnings;
        const std::string written = save(document, format, {.verify = true, .onWarning = warnings.collector()});
        CHECK(loadedFrom(written) == "5 6");
        CHECK(parse(written).header.version == version);
        CHECK(warnings.lines.empty());
    }
}

TEST_CASE("a binary's byte order and schema travel with an unknown object") {
    Document original = documentOf(scene());
    original.header.binary.bigEndian = true;
    original.header.binary.schema = "sim::Radar=Power:12 Range:12 \n";
    const std::string content = fileOf(original, {.format = "osgb"});
    CHECK(loadedFrom(save(documentOf(rootOf(content)), "osgb")) == "5 6");

    Document refreshed = parse(content);
    refreshed.header.binary.schema = embeddedSchemaFor(standardRegistry(), refreshed.root);
    CHECK(loadedFrom(save(refreshed, "osgb")) == "5 6");

    const Document mixed = documentOf(groupOf({rootOf(content), rootOf(file("osgb"))}));
    CHECK(contains(errorOf([&] { save(mixed, "osgb"); }).what(), "no schema"));
}

TEST_CASE("unknown content of two versions is refused in one file") {
    const std::string format = EACH_ENCODING;
    const auto refusalOf = [&](const std::string& other) {
        Document document = parse(file(format));
        as<Group>(document.root)->children.push_back(rootOf(other));
        const std::string message = errorOf([&] { save(document, format); }).what();
        CHECK(message == errorOf([&] { save(documentOf(document.root), format); }).what());
        return message;
    };
    CHECK(contains(refusalOf(file(format, 161, 1)), "written with sim:2, and that of sim::Radar, written with sim:1"));
    CHECK(contains(refusalOf(file(format, 130)), "written with file version 130"));
    CHECK(loadedFrom(save(documentOf(groupOf({rootOf(file(format)), rootOf(file(format))})), format)) == "5 6");
}

TEST_CASE("a domain of unknown content cannot be given another version") {
    const Document document = parse(file(EACH_ENCODING));
    const Error error = errorOf([&] { save(document, "osgb", {.domains = {{"sim", 1}}, .allowLoss = true}); });
    CHECK(contains(error.what(), "sim::Radar was written with sim:2"));
}

TEST_CASE("the domain of another library can be added beside unknown content") {
    const std::string format = EACH_ENCODING;
    const Document document = parse(file(format));
    as<Group>(document.root)->children.push_back(make<portal::Zone>());
    const std::string written = save(document, format, {.verify = true});
    CHECK(parse(written).header.domainVersion("osgPortal") == 1);
    CHECK(loadedFrom(written) == "5 6");
}

TEST_CASE("equal unknown content under other versions is a difference") {
    const std::string text = file("osgt");
    CHECK(contains(differences(parse(text), parse(replaced(text, "sim 2", "sim 1"))), "sim:2 -> sim:1"));
    CHECK(contains(differences(parse(text), parse(replaced(text, "#CustomDomain sim 2", ""))), "sim:2 -> sim:0"));
    CHECK(contains(differences(parse(text), parse(replaced(text, "#Version 161", "#Version 160"))),
                   "file version 161 -> file version 160"));
    checkSame(parse(text), parse(save(parse(text), "osgb", {.checksum = true})));
}

TEST_CASE("hiding unknown content from its application is a warning, and with strict an error") {
    const std::string origin = EACH_ENCODING;
    const std::string format = EACH_ENCODING;
    const Document document = parse(file(origin, 130));
    Warnings warnings;
    const std::string hidden =
        save(document, format, {.targetVersion = 161, .verify = true, .onWarning = warnings.collector()});
    CHECK(warnings.lines.size() == 1);
    CHECK(warnings.mention("hidden from the application"));
    CHECK(warnings.mention("sim::Radar"));
    CHECK(warnings.mention("write " + origin + " of version 130"));
    CHECK(errorOf([&] { save(document, format, {.targetVersion = 161, .strict = true}); }).code() ==
          ErrorCode::WouldLoseData);

    CHECK(save(parse(hidden), format) == hidden);
    CHECK(loadedFrom(save(parse(hidden), origin, {.targetVersion = 130, .strict = true})) == "5 6");
}

TEST_CASE("a file is not replaced by one that hides more unknown content") {
    const TemporaryFolder folder;
    folder.write("a.osgb", file("osgb", 130));
    const auto replace = [&](const WriteOptions& options) {
        write(readDocument(folder / "a.osgb"), folder / "a.osgb", options);
    };
    CHECK(errorOf([&] { replace({.targetVersion = 161}); }).code() == ErrorCode::WouldLoseData);
    CHECK(folder.read("a.osgb") == file("osgb", 130));

    replace({.targetVersion = 161, .allowLoss = true});
    replace({.compressor = "zlib"});
    CHECK(readingOf(open(folder.read("a.osgb"))) == "5 6");
}

TEST_CASE("an unknown object with only defaults in text is no empty record in binary") {
    const std::string binary = save(parse(fileOf(documentOf(make<Radar>()), {.format = "osgt"})), "osgb");
    CHECK(contains(binary, "osgserial::Carried"));
    CHECK(as<Radar>(open(binary).root));
}

TEST_CASE("the frozen XML keeps its domains and the version of what it carries") {
    const std::string frozen(asText(readFile(sourceFolder() / "tests/frozen/carried-version.osgx")));
    const Document document = parse(frozen);
    CHECK(document.header.domains == std::vector<Domain>{{"sim", 2}, {"harbor", 1}});
    CHECK(contains(save(document, "osgx"),
                   "text=\"#CustomDomain\" />\n  <sim attribute=\"2\" text=\"#CustomDomain\" />"));
    const std::string text = save(document, "osgt", {.targetVersion = 130, .strict = true});
    CHECK(loadedFrom(text) == "5 6");
}

}  // namespace osgserial::test::radar
