// The envelope, through the library.

#include <osgserial/core/encryption.h>
#include <osgserial/core/files.h>
#include <osgserial/core/text.h>

#include "protection/reference_envelope.h"
#include "tools/command_support.h"

namespace osgserial::test {
namespace {

constexpr ScryptCost cheap{.log2Rounds = 4};
constexpr std::size_t headerSize = 74;
constexpr std::size_t chunkSize = 65536;
constexpr std::size_t sealedChunkSize = chunkSize + 16;

/// The secrets of the frozen files.
std::string secretText(Secret::Kind kind) {
    return kind == Secret::Kind::Key ? std::string(32, '\x42') : "correct horse";
}

Secret secretOf(Secret::Kind kind) {
    const std::string text = secretText(kind);
    return kind == Secret::Kind::Key ? Secret::key(asBytes(text)) : Secret::password(text);
}

std::shared_ptr<Keyring> keyringOf(Secret::Kind kind) { return std::make_shared<Keyring>(secretOf(kind), cheap); }

std::string seal(Keyring& keys, const std::string& plain, const std::optional<FolderSeal>& folderSeal = {}) {
    MemorySink sink;
    keys.encrypt(asBytes(plain), sink, {keys.kindForWriting(), folderSeal});
    return std::string(asText(sink.bytes));
}

std::string open(Keyring& keys, const std::string& file) {
    return std::string(asText(keys.decrypt(asBytes(file), {.maxKeyDerivationBytes = 1 << 20})));
}

std::string countingBytes(std::size_t size) {
    std::string bytes(size, '\0');
    for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(i % 251);
    return bytes;
}

}  // namespace

#define EACH_SECRET GENERATE(Secret::Kind::Key, Secret::Kind::Password)

TEST_CASE("an encrypted scene shows nothing and comes back whole") {
    const std::string format = EACH_ENCODING;
    const auto keys = keyringOf(EACH_SECRET);
    const std::string file =
        save(parse(harbor()), format,
             {.compressor = GENERATE("none", "zstd"), .checksum = true, .encryptWith = keys, .verify = true});
    CHECK_FALSE(contains(file, "harbor"));
    CHECK_FALSE(contains(file, "osg"));
    CHECK(errorOf([&] { parse(file); }).code() == ErrorCode::KeyNeeded);

    const Document copy = parse(file, {.keys = keys});
    CHECK(copy.format == format);
    CHECK(copy.packaging.isEncrypted);
    CHECK(differences(parse(harbor()), copy).empty());
}

TEST_CASE("compression comes before encryption") {
    const std::string format = EACH_ENCODING;
    const Document scene = readDocument(sourceFolder() / "samples/scenes/island.osgt");
    const std::string encrypted =
        save(scene, format, {.compressor = "zlib", .encryptWith = keyringOf(Secret::Kind::Key)});
    CHECK(referenceDecrypt(encrypted, secretText(Secret::Kind::Key)) == save(scene, format, {.compressor = "zlib"}));
}

TEST_CASE("an independent reader opens envelopes of any size") {
    const Secret::Kind kind = EACH_SECRET;
    const std::size_t size = GENERATE(0U, 1U, chunkSize - 1, chunkSize, chunkSize + 1, 3 * chunkSize + 5);
    const auto keys = keyringOf(kind);
    const std::string file = seal(*keys, countingBytes(size));
    CHECK(file.size() == headerSize + size + 16 * (size / chunkSize + 1));
    CHECK((referenceDecrypt(file, secretText(kind)) == countingBytes(size)));
    CHECK((open(*keys, file) == countingBytes(size)));
    CHECK_FALSE(referenceDecrypt(file, std::string(32, 'x')));
}

TEST_CASE("an independent reader opens a file of a sealed folder") {
    const FolderSeal folderSeal{{1, 2, 3}, std::string(300, 'n'), {"Data", "a.xml"}};
    const std::string file = seal(*keyringOf(Secret::Kind::Key), countingBytes(chunkSize + 1), folderSeal);
    CHECK(file.substr(74, 3) == "\1\2\3");
    CHECK(file.substr(92, 311) == folderSeal.name + '\0' + "Data" + '\0' + "a.xml");
    CHECK((referenceDecrypt(file, secretText(Secret::Kind::Key)) == countingBytes(chunkSize + 1)));
    CHECK(envelopeOf(asBytes(file))->seal == folderSeal);
}

TEST_CASE("the test vector in the manual opens with both readers") {
    const Bytes page = readFile(sourceFolder() / "docs/encryption.md");
    const std::string_view block = split(asText(page).substr(asText(page).find("```hex") + 6), "`").front();
    std::string file;
    for (const std::string_view digits : split(block, " \n"))
        file += static_cast<char>(std::stoi(std::string(digits), nullptr, 16));
    CHECK(referenceDecrypt(file, "correct horse") == "attack at dawn");
    CHECK(open(*keyringOf(Secret::Kind::Password), file) == "attack at dawn");
}

TEST_CASE("one flipped bit anywhere or any cut is refused") {
    const auto keys = keyringOf(EACH_SECRET);
    const bool isInFolder = GENERATE(false, true);
    const std::string file =
        seal(*keys, "attack at dawn", isInFolder ? std::optional(FolderSeal{{1}, "a/b"}) : std::nullopt);
    for (std::size_t bit = 0; bit < 8 * file.size(); ++bit) {
        std::string changed = file;
        changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
        CHECK_THROWS_AS(open(*keys, changed), Error);
    }
    for (std::size_t size = 0; size < file.size(); ++size) CHECK_THROWS_AS(open(*keys, file.substr(0, size)), Error);
    CHECK_THROWS_AS(open(*keys, file + '\0'), Error);
}

TEST_CASE("chunks cannot be dropped or reordered or borrowed from another file") {
    const auto keys = keyringOf(Secret::Kind::Key);
    const std::string file = seal(*keys, countingBytes(2 * chunkSize + 9));
    const std::string other = seal(*keys, countingBytes(2 * chunkSize + 9));
    const auto chunk = [](const std::string& of, std::size_t index) {
        return of.substr(headerSize + index * sealedChunkSize, sealedChunkSize);
    };
    const std::string header = file.substr(0, headerSize);
    CHECK_NOTHROW(open(*keys, header + chunk(file, 0) + chunk(file, 1) + chunk(file, 2)));
    CHECK_THROWS_AS(open(*keys, header + chunk(file, 0) + chunk(file, 1)), Error);
    CHECK_THROWS_AS(open(*keys, header + chunk(file, 0) + chunk(file, 2)), Error);
    CHECK_THROWS_AS(open(*keys, header + chunk(file, 1) + chunk(file, 0) + chunk(file, 2)), Error);
    CHECK_THROWS_AS(open(*keys, header + chunk(file, 0) + chunk(other, 1) + chunk(file, 2)), Error);
}

TEST_CASE("a wrong secret or one of the wrong kind is refused") {
    const std::string file = seal(*keyringOf(Secret::Kind::Password), "attack at dawn");
    Keyring wrong(Secret::password("correct house"));
    CHECK(errorOf([&] { open(wrong, file); }).code() == ErrorCode::NotAuthentic);
    CHECK(contains(errorOf([&] { open(*keyringOf(Secret::Kind::Key), file); }).what(), "with a password"));
    CHECK_THROWS_AS(Secret::password(""), Error);
}

TEST_CASE("files of one keyring share the salt of scrypt but nothing else") {
    std::size_t questions = 0;
    const auto ask = [&](Secret::Kind kind) {
        ++questions;
        return secretOf(kind);
    };
    Keyring writer(ask, Secret::Kind::Password, cheap);
    const std::string first = seal(writer, "the same");
    const std::string second = seal(writer, "the same");
    CHECK(first.substr(14, 16) == second.substr(14, 16));
    CHECK(first.substr(14, 16) != seal(*keyringOf(Secret::Kind::Password), "the same").substr(14, 16));
    CHECK(first.substr(30, 32) != second.substr(30, 32));
    CHECK(first.substr(62, 12) != second.substr(62, 12));
    CHECK(first.substr(headerSize) != second.substr(headerSize));

    Keyring reader(ask);
    CHECK(open(reader, first) == open(reader, second));
    CHECK(questions == 2);
}

TEST_CASE("a file cannot demand any cost of scrypt") {
    const auto keys = keyringOf(Secret::Kind::Password);
    const auto errorWith = [&](std::size_t offset, char value) {
        std::string file = seal(*keys, "x");
        file[offset] = value;
        return errorOf([&] { keys->decrypt(asBytes(file)); });
    };
    CHECK(contains(errorWith(11, 30).what(), "key-memory"));
    CHECK(errorWith(11, 100).code() == ErrorCode::Malformed);
    CHECK(errorWith(13, 100).code() == ErrorCode::Malformed);
}

TEST_CASE("frozen files with envelopes and checksums and chains still open") {
    const auto keys = std::make_shared<Keyring>(secretOf);
    for (const char* name :
         {"key.osgb", "password.osgt", "checksum.osgb", "checksum.osgt", "checksum.osgx", "chain.osgx"}) {
        INFO(name);
        const Document document = readDocument(sourceFolder() / "tests/frozen/packaging" / name, {.keys = keys});
        CHECK(differences(parse(harbor()), document).empty());
        CHECK(document.packaging.checksum.empty() != std::string_view(name).starts_with("checksum"));
    }
}

}  // namespace osgserial::test
