// Compressors, their chains and levels, and checksums.

#include <osgserial/core/compressor.h>

#include "tools/command_support.h"

namespace osgserial::test {
namespace {

Document lighthouse() { return readDocument(sourceFolder() / "samples/scenes/lighthouse.osgt"); }

/// Whether the real OpenSceneGraph finds the harbor in the file.
bool osgReads(const TemporaryFolder& folder, const std::string& name) {
    run(folder, "rm -f seen.osgt; OSG_OPTIMIZER=OFF osgconv " + name + " seen.osgt");
    return std::filesystem::exists(folder / "seen.osgt") && contains(folder.read("seen.osgt"), "\"harbor\"");
}

}  // namespace

TEST_CASE("every compressor and chain packs every encoding") {
    const std::string format = EACH_ENCODING;
    const std::string compressor = GENERATE("zlib", "zstd", "null+zlib", "zlib+zstd");
    const Document scene = lighthouse();
    const std::string packed = save(scene, format, {.compressor = compressor, .verify = true});
    CHECK(packed.size() < save(scene, format).size() / 2);

    const Document copy = parse(packed);
    CHECK(copy.format == format);
    CHECK((format == "osgb" ? copy.header.binary.compressor : copy.packaging.compressor) == compressor);
    CHECK(differences(scene, copy).empty());
}

TEST_CASE("a higher level gives a smaller file") {
    const std::string format = EACH_ENCODING;
    const std::string compressor = GENERATE("zlib", "zstd");
    const auto sizeAt = [&](int level) {
        return save(lighthouse(), format, {.compressor = compressor, .level = level}).size();
    };
    CHECK(sizeAt(12) < sizeAt(1));
    CHECK(contains(errorOf([&] { sizeAt(0); }).what(), "has the levels 1 to"));
    CHECK(
        contains(errorOf([&] { save(lighthouse(), format, {.compressor = "null", .level = 1}); }).what(), "no levels"));
}

TEST_CASE("an unknown compressor is an error in both directions") {
    const std::string format = EACH_ENCODING;
    CHECK(contains(errorOf([&] { save(parse(harbor()), format, {.compressor = "zlib+aes"}); }).what(), "\"aes\""));

    std::string file = save(parse(harbor()), format, {.compressor = "null"});
    file.replace(file.find("null"), 4, "nope");
    CHECK(contains(errorOf([&] { parse(file); }).what(), "\"nope\""));
}

TEST_CASE("a compressed file that is cut or changed never gives another scene") {
    const std::string format = EACH_ENCODING;
    const std::string file = save(parse(harbor()), format, {.compressor = GENERATE("zlib", "zstd")});
    const std::size_t header = format == "osgb" ? 28 : 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        CHECK_THROWS_AS(parse(file.substr(0, at)), Error);
        if (at < header) continue;
        std::string changed = file;
        changed[at] ^= 0x10;
        try {
            const std::string found = differences(parse(harbor()), parse(changed));
            CHECK(found.empty());  // Such as in gzip's time stamp.
        } catch (const Error& error) {
            CHECK(error.code() != ErrorCode::Misuse);
        }
    }
}

TEST_CASE("any scene is read from and written to a plain gzip file") {
    const std::string name = "scene." + EACH_ENCODING;
    const TemporaryFolder folder;
    folder.write("in.osgt", harbor());
    warningsOf(folder, "osgserial convert in.osgt " + name + ".gz && gunzip " + name + ".gz && gzip -c " + name +
                           " >theirs.gz && osgserial convert theirs.gz back.osgt");
    CHECK(readDocument(folder / name).format == name.substr(6));
    CHECK(folder.read("back.osgt") == save(parse(harbor()), "osgt"));
}

TEST_CASE("several frames or members and padding read as one file") {
    const std::string name = GENERATE("zlib", "zstd");
    const std::string text = harbor();
    const auto packed = [&](std::string_view part) {
        MemorySink sink;
        standardRegistry().findCompressor(name)->compress(asBytes(part), sink, {});
        return std::string(asText(sink.bytes));
    };
    const std::string gap = name == "zstd" ? std::string("\x5E\x2A\x4D\x18\2\0\0\0hi", 10) : packed("");
    const std::string file = gap + packed(text.substr(0, 20)) + gap + packed(text.substr(20)) + gap;
    for (const std::string& whole : {file, file + std::string(500, '\0')}) {
        Warnings warnings;
        CHECK(differences(parse(text), parse(whole, {.onWarning = warnings.collector()})) == "");
        CHECK(warnings.lines.empty());
    }
    CHECK_THROWS_AS(parse(file.substr(0, file.size() - 1)), Error);
    CHECK(errorOf([&] { parse(file, {.limits = {.maxInflatedBytes = text.size() - 1}}); }).code() ==
          ErrorCode::LimitExceeded);
}

TEST_CASE("a zstd frame with the largest window and no stated size is read") {
    const auto block = [](std::size_t size, std::size_t kindAndLast) {
        const std::size_t header = size << 3 | kindAndLast;
        return std::string{static_cast<char>(header), static_cast<char>(header >> 8), static_cast<char>(header >> 16)};
    };
    const std::string text = harbor();
    const std::string start("\x28\xB5\x2F\xFD\0\xA8", 6);  // 2 GiB
    const std::string spaces = block(100'000, 3) + " ";
    CHECK(differences(parse(text), parse(start + block(text.size(), 0) + text + spaces)) == "");
}

TEST_CASE("a compressed text stays compressed when it is replaced") {
    const TemporaryFolder folder;
    folder.write("in.osgt", save(parse(harbor()), "osgt", {.compressor = "zstd"}));
    warningsOf(folder, "osgserial convert in.osgt --in-place --checksum");
    CHECK(readDocument(folder / "in.osgt").packaging.compressor == "zstd");
}

TEST_CASE("OpenSceneGraph reads zlib at any level and gzipped text and checksums") {
    const TemporaryFolder folder;
    folder.write("in.osgt", harbor());
    for (const std::string output :
         {"out.osgb --compress zlib --level 12", "out.osgt.gz", "out.osgb --checksum --compress zlib",
          "out.osgt --checksum", "out.osgx --checksum"}) {
        INFO(output);
        warningsOf(folder, "osgserial convert in.osgt " + output);
        CHECK(osgReads(folder, output.substr(0, output.find(' '))));
    }
}

TEST_CASE("the checksum is the MD5 of the file with its digits set to zero") {
    const std::string format = EACH_ENCODING;
    std::string file = save(parse(harbor()), format, {.checksum = true});
    const Document document = parse(file);
    CHECK(document.header.domains.empty());

    const TemporaryFolder folder;
    folder.write("zeroed", file.replace(file.find(document.packaging.checksum), 32, std::string(32, '0')));
    folder.write("whole", save(parse(harbor()), format, {.checksum = true}));
    CHECK(contains(run(folder, "osgserial info whole").out, "MD5 " + document.packaging.checksum));
    CHECK(run(folder, "md5sum zeroed").out == document.packaging.checksum + "  zeroed\n");
}

TEST_CASE("with a checksum no changed byte gives another scene") {
    const std::string file = save(parse(harbor()), EACH_ENCODING, {.checksum = true});
    std::size_t refusals = 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string changed = file;
        changed[at] ^= 1;
        try {
            const std::string found = differences(parse(harbor()), parse(changed));
            CHECK(found.empty());  // The change hit the name that announces the checksum.
        } catch (const Error&) {
            ++refusals;
        }
    }
    CHECK(refusals >= file.size() - std::string_view("domains osgserial.md5.").size());
}

TEST_CASE("an edited file opens with --ignore-checksum and gets a new checksum unless told not to") {
    const std::string format = EACH_ENCODING;
    std::string file = save(parse(harbor()), format, {.checksum = true});
    const TemporaryFolder folder;
    folder.write("edited", file.replace(file.find("harbor"), 6, "marina"));
    CHECK(contains(failureOf(folder, "osgserial convert edited out.osgb"), "--ignore-checksum"));
    CHECK(folder.files().size() == 1);
    CHECK(contains(run(folder, "osgserial info edited --ignore-checksum").out, "(not checked)"));

    warningsOf(
        folder,
        "osgserial convert edited new.osgb --ignore-checksum && osgserial convert new.osgb bare.osgb --no-checksum");
    CHECK(readObject(folder / "new.osgb")->name == "marina");
    CHECK(readDocument(folder / "new.osgb").packaging.checksum.size() == 32);
    CHECK(readDocument(folder / "bare.osgb").packaging.checksum.empty());
}

TEST_CASE("a target before OpenSceneGraph 3.2 has no place for a checksum") {
    const Document node = documentOf(make<Node>());
    CHECK(contains(errorOf([&] { save(node, "osgb", {.checksum = true, .targetVersion = 80}); }).what(), "3.2"));
    Warnings warnings;
    const Document summed = roundTrip(node, "osgb", {.checksum = true});
    CHECK(
        roundTrip(summed, "osgb", {.targetVersion = 80, .onWarning = warnings.collector()}).packaging.checksum.empty());
    CHECK(warnings.mention("checksum"));
}

}  // namespace osgserial::test
