// The files in tests/frozen were written by osgserial 0.1.0. Between them they have every kind of annex entry and every
// escape of our own. Never write them again: if a test here fails, users' files no longer open.

#include <osgserial/core/dismantle.h>
#include <osgserial/core/files.h>
#include <osgserial/core/remnant.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/transform.h>

#include <bit>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

constexpr std::string_view frozenSchema = "osg::Group=Children:1 \nosg::PositionAttitudeTransform=Scale:17 \n";

std::string frozenFile(const std::string& format) {
    return std::string(asText(readFile(sourceFolder() / "tests/frozen" / ("0.1.0." + format))));
}

Ref<Node> standInFor(std::string className, Ref<Remnant> remnant) {
    const auto unknown = make<UnknownObject>();
    unknown->className = std::move(className);
    unknown->provenance.remnant = std::move(remnant);
    auto standIn = make<Node>();
    standIn->provenance.standsFor = unknown;
    return standIn;
}

/// What each of the files holds.
Document frozenScene() {
    const auto mipmapped = pixelImage(2, 1, {1, 2, 3});
    mipmapped->mipmapOffsets = {2};
    const auto sequence = make<ImageSequence>();
    sequence->length = 4;
    const auto textured = as<Node>(texturedWith({jpegImage("roof.jpg"), mipmapped, sequence}).root);
    const auto program = make<Program>();
    program->attributeBindings = {{"a b%", 1}, {"", 2}, {"a--b", 3}};
    textured->stateSet->attributes = {{program}};
    textured->provenance.remnant = std::make_shared<Remnant>(Remnant{"osgb 100", {{"field", nullptr}}});

    const auto content = std::make_shared<Remnant>(
        Remnant{"osgb 100", {{"\x01\xFE", textured}, {"", pixelImage(1, 1, {9}), true}, {"tail", nullptr}}});
    const auto root = make<PositionAttitudeTransform>();
    root->name = "\x01 \\x01 \"\xC2\xEB\xCD\xB7\"\n";
    root->position = {std::numeric_limits<double>::infinity(), std::bit_cast<double>(0x7FF8'0000'0000'0000),
                      std::bit_cast<double>(0xFFF0'0000'0000'1234)};
    root->children = {standInFor("my::Thing", content), nullptr, textured, standInFor("my::Box<int>", nullptr)};

    Document document = documentOf(root);
    document.header.domains = {{"harbor", 2}, {"a b", 1}};
    document.rest = {"osgb 100", "rest"};
    return document;
}

/// Small files of each form: plain, compressed, and with an annex.
std::vector<std::string> smallFiles(const std::string& format) {
    std::vector<std::string> files{save(tiny(), format), frozenFile(format)};
    if (format != "osgb") return files;
    for (const char* compressor : {"zlib", "null"}) files.push_back(save(tiny(), format, {.compressor = compressor}));
    files.push_back(save(tiny(), format, {.targetVersion = 80}));

    Document withAnnex = tiny();
    withAnnex.rest = {"osgt", "rest"};
    files.push_back(save(withAnnex, format));
    return files;
}

bool succeeds(const std::function<void()>& action) {
    try {
        action();
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

TEST_CASE("the frozen files open whole") {
    Warnings warnings;
    const Document document = parse(frozenFile(EACH_ENCODING), {.onWarning = warnings.collector()});
    checkSame(frozenScene(), document);
    CHECK(document.header.domains == frozenScene().header.domains);
    CHECK(document.header.binary.schema == frozenSchema);
    CHECK(warnings.lines.empty());
}

TEST_CASE("the frozen text and XML still know the form of their binary") {
    const Document document = parse(frozenFile(EACH_TEXTUAL_ENCODING));
    CHECK(document.header.binary == BinaryForm{false, true, "zlib", {}, std::string(frozenSchema), 162});
    CHECK(document.layoutVariants == decltype(document.layoutVariants){"array-objects"});
}

TEST_CASE("every prefix of a file is refused") {
    const std::string format = EACH_ENCODING;
    for (const std::string& file : smallFiles(format)) {
        const std::size_t whole = format == "osgb" ? file.size() : file.find_last_not_of('\n') + 1;
        std::vector<std::size_t> accepted;
        for (std::size_t size = 0; size <= whole; ++size) {
            if (succeeds([&] { parse(file.substr(0, size)); })) accepted.push_back(size);
        }
        CHECK(accepted == std::vector{whole});
    }
}

TEST_CASE("a file with any byte changed is refused or gives a scene that can be saved") {
    const std::string format = EACH_ENCODING;
    for (const std::string& file : smallFiles(format)) {
        std::size_t refused = 0;
        std::vector<std::size_t> unsaveable;
        for (std::size_t at = 0; at < file.size(); ++at) {
            for (const int byte : {file[at] ^ 1, 0xFF, 0, int{'"'}}) {
                std::string patched = file;
                patched[at] = static_cast<char>(byte);
                Document document;
                if (!succeeds([&] { document = parse(patched); })) {
                    ++refused;
                } else if (!succeeds([&] { save(document, format); })) {
                    unsaveable.push_back(at);
                }
                dismantle(standardRegistry(), document.root);  // A changed ID can close a cycle.
            }
        }
        CHECK(refused > file.size());
        CAPTURE(unsaveable);
        CHECK(unsaveable.empty());
    }
}

}  // namespace osgserial::test
