// The binary encoding and its compressors, against files that are built by hand.

#include <osgserial/scene/geometry.h>
#include <zlib.h>

#include "core/examples.h"

namespace osgserial::test {
namespace {

/// The window bits by which zlib tells its wrappings apart.
enum class Wrapping { Zlib = 15, Gzip = 31, None = -15 };

std::string deflated(std::string data, Wrapping wrapping = Wrapping::Gzip) {
    std::string packed(data.size() + 100, '\0');
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, static_cast<int>(wrapping), 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

void checkIsTiny(const std::string& file) {
    Warnings warnings;
    checkSame(parse(file, {.onWarning = warnings.collector()}), tiny());
    CHECK(warnings.lines.empty());
}

}  // namespace

TEST_CASE("a group with a shared child takes exactly these 157 bytes") {
    using namespace std::string_literals;
    const std::string file =
        "\xA1\x0E\x91\x6C\x45\x45\xFB\x1A\1\0\0\0\xA1\0\0\0\4\0\0\0\1\0\0\0\x30"  // header
        "\x0A\0\0\0osg::Group\x76\0\0\0\0\0\0\0\1\0\0\0"                          // class, size and ID
        "\3\0\0\0a b\2\0\0\0\0"                                                   // osg::Object
        "\0\0\0\0\0\1\xFF\0\0\0\0"                                                // osg::Node
        "\1\2\0\0\0\x4E\0\0\0\0\0\0\0"                                            // two children
        "\x09\0\0\0osg::Node\x20\0\0\0\0\0\0\0\2\0\0\0"                           // a definition
        "\0\0\0\0\2\0\0\0\0\0\0\0\0\0\1\xFF\xFF\xFF\xFF\0"                        // its defaults
        "\x09\0\0\0osg::Node\x0C\0\0\0\0\0\0\0\2\0\0\0"s;                         // a reference
    REQUIRE(file.size() == 157);
    checkIsTiny(file);
    CHECK(save(tiny(), "osgb") == file);
    CHECK(HandBuilt{}.header() + HandBuilt{}.tiny() == file);
}

TEST_CASE("byte order and block sizes and the null compressor are read and remembered") {
    const HandBuilt binary{GENERATE(80U, 131U, 148U, 149U, 161U), GENERATE(false, true), GENERATE(false, true)};
    const std::string format = EACH_ENCODING;
    for (const std::string& file :
         {binary.header() + binary.tiny(), binary.header("null") + binary.string(binary.tiny())}) {
        checkIsTiny(file);
        CHECK(save(roundTrip(parse(file), format), "osgb") == file);
    }
}

TEST_CASE("a big-endian file swaps each number of an array but no pixels") {
    Document document = documentOf(make<Vec2usArray>(std::vector<Vec2us>{{0x4142, 0x4344}}));
    document.header.binary.bigEndian = true;
    CHECK(save(document, "osgb").ends_with("ABCD"));
    checkSame(document, roundTrip(document, "osgb"));

    document = documentOf(pixelImage(2, 1, {'A', 'B', 'C', 'D'}));
    as<Image>(document.root)->dataType = GlEnum::UnsignedShort;
    document.header.binary.bigEndian = true;
    CHECK(contains(save(document, "osgb"), "ABCD"));
}

TEST_CASE("a zlib payload may be one gzip member or several or a zlib stream") {
    const HandBuilt binary{.bigEndian = GENERATE(false, true)};
    const std::string payload = binary.tiny();
    checkIsTiny(binary.header("zlib") + deflated(payload));
    checkIsTiny(binary.header("zlib") + deflated(payload, Wrapping::Zlib));
    checkIsTiny(binary.header("zlib") + deflated(payload.substr(0, 30)) + deflated("") + deflated(payload.substr(30)));
}

TEST_CASE("zlib is remembered and written as one gzip member until it is turned off") {
    const HandBuilt binary;
    const std::string header = binary.header("zlib");
    const Document document = roundTrip(parse(header + deflated(binary.tiny(), Wrapping::Zlib)), EACH_ENCODING);
    const std::string file = save(document, "osgb");
    CHECK(file.starts_with(header + "\x1F\x8B"));
    CHECK(file.ends_with(
        deflated(binary.tiny()).substr(deflated(binary.tiny()).size() - 8)));  // The CRC and size of all.
    CHECK(save(document, "osgb", {.compressor = "none"}) == binary.header() + binary.tiny());
}

TEST_CASE("a zlib payload with a wrong CRC or no wrapping is refused") {
    const HandBuilt binary;
    std::string damaged = deflated(binary.tiny());
    damaged[damaged.size() - 6] ^= 1;
    for (const std::string& packed : {damaged, deflated(binary.tiny(), Wrapping::None)}) {
        CHECK(contains(errorOf([&] { parse(binary.header("zlib") + packed); }).what(),
                       "compressed data is cut or damaged"));
    }
}

TEST_CASE("a payload inflates up to the limit and no further") {
    const HandBuilt binary;
    const std::string payload = binary.object("osg::Node", 1, binary.nodeFields(std::string(1'000'000, 'x')));
    const std::string file = binary.header("zlib") + deflated(payload);
    CHECK(parse(file, {.limits = {.maxInflatedBytes = payload.size()}}).root->name.size() == 1'000'000);
    CHECK(errorOf([&] { parse(file, {.limits = {.maxInflatedBytes = payload.size() - 1}}); }).code() ==
          ErrorCode::LimitExceeded);
}

TEST_CASE("an unknown compressor is an error that names it") {
    const Error error = errorOf([] { parse(HandBuilt{}.header("lzma") + "data"); });
    CHECK(error.code() == ErrorCode::Unsupported);
    CHECK(contains(error.what(), "\"lzma\""));
    CHECK(contains(errorOf([] { save(tiny(), "osgb", {.compressor = "zlip"}); }).what(), "did you mean \"zlib\"?"));
}

TEST_CASE("a development build's file may have the layout of the version before") {
    const auto stated = GENERATE(112U, 149U);
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{1, 2, 3}});
    const std::string file =
        save(documentOf(mesh), "osgb", {.targetVersion = stated - 1}).replace(12, 4, HandBuilt{}.number(stated));

    Warnings warnings;
    const Document document = parse(file, {.onWarning = warnings.collector()});
    CHECK(warnings.mention("layout of version " + std::to_string(stated - 1)));
    CHECK(as<Vec3Array>(as<Geometry>(document.root)->vertexArray)->elements.at(0) == Vec3f{1, 2, 3});
    CHECK(save(roundTrip(document, EACH_ENCODING), "osgb") == file);
}

TEST_CASE("a version outside the known ones is tried with a warning") {
    Document document = tiny();
    document.header.version = GENERATE(69, 70, 202, 203);
    Warnings warnings;
    const Document copy = parse(save(document, EACH_ENCODING), {.onWarning = warnings.collector()});
    checkSame(document, copy);
    CHECK(warnings.mention("older than the known ones") == (copy.header.version == 69));
    CHECK(warnings.mention("newer than the known ones") == (copy.header.version == 203));
}

TEST_CASE("a false count is an error that names the byte and class and field") {
    const HandBuilt binary;
    const std::string payload = binary.object("osg::Group", 1, binary.nodeFields() + binary.children(0xFFFFFFFF, ""));
    const std::string plain = errorOf([&] { readNode({asBytes(binary.header() + payload), "x.osgb"}); }).what();
    CHECK(plain.starts_with("x.osgb: byte 76: osg::Group/Children: "));
    const std::string packed = errorOf([&] { parse(binary.header("zlib") + deflated(payload)); }).what();
    CHECK(packed.starts_with("byte 51 of the inflated payload: osg::Group/Children: "));
}

}  // namespace osgserial::test
