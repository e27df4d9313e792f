// What a document owes the files that it was read from.

#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/sources.h>
#include <osgserial/scene/array.h>

#include "tools/command_support.h"

namespace osgserial::test {
namespace {

std::shared_ptr<Keyring> askingKeyring() {
    const auto ask = [](Secret::Kind kind) {
        REQUIRE(kind == Secret::Kind::Key);
        return Secret::key(Bytes(Secret::keySize, 7));
    };
    return std::make_shared<Keyring>(ask);
}

std::shared_ptr<Keyring> sevensKeyring() { return std::make_shared<Keyring>(Secret::key(Bytes(Secret::keySize, 7))); }

}  // namespace

TEST_CASE("a document that was encrypted is written back with the same secret unless it is to be decrypted") {
    const TemporaryFolder folder;
    write(parse(harbor()), folder / "locked.osgb", {.encryptWith = sevensKeyring()});
    const Document document = readDocument(folder / "locked.osgb", {.keys = askingKeyring()});

    for (const char* name : {"locked.osgb", "copy.osgt"}) {
        write(document, folder / name);
        CHECK(readDocument(folder / name, {.keys = sevensKeyring()}).packaging.isEncrypted);
    }
    CHECK(isEncrypted(writeToMemory(document)));
    CHECK(asText(writeToMemory(document, {.decrypt = true})) == save(parse(harbor()), "osgb"));
    CHECK(errorOf([&] { write(document, folder / "model.glb"); }).code() == ErrorCode::WouldExpose);
    CHECK(folder.files() == std::vector<std::string>{"copy.osgt", "locked.osgb"});
}

TEST_CASE("a document does not replace a change that was made to its file after reading") {
    const TemporaryFolder folder;
    const auto path = folder.write("a.osgt", harbor());
    const Document first = readDocument(path), second = readDocument(path);
    first.root->name = "first";
    write(first, path);
    write(first, path);
    CHECK(contains(errorOf([&] { write(second, path); }).what(), "changed this file since it was read"));
    CHECK(readObject(path)->name == "first");
}

TEST_CASE("an input that shrinks while it is read is an error") {
    const std::string format = GENERATE("osgb", "osgt");
    const TemporaryFolder folder;
    const auto path = folder / ("large." + format);
    write(make<Vec3Array>(std::vector<Vec3f>(200'000, {1, 2, 3})), path);
    const auto cutFile = [&](const Ref<Object>& /*object*/) {
        std::filesystem::resize_file(path, 100);
        return true;
    };
    const Error error = errorOf([&] { readDocument(path, {.onObject = cutFile}); });
    CHECK(error.code() == ErrorCode::Io);
    CHECK(contains(error.what(), "changed while it was being read"));
}

TEST_CASE("a keyring refuses a stranger in a sealed folder, whichever it meets first, until the seal is gone") {
    const TemporaryFolder folder;
    const auto writer = sevensKeyring();
    writer->folders().add(folder.path());
    write(parse(harbor()), folder / "member.osgb", {.encryptWith = writer});
    folder.write("below/plain.osgt", harbor());

    const bool meetsMemberFirst = GENERATE(true, false);
    const ReadOptions options{.keys = sevensKeyring()};
    readDocument(folder / (meetsMemberFirst ? "member.osgb" : "below/plain.osgt"), options);
    const auto readOther = [&] {
        readDocument(folder / (meetsMemberFirst ? "below/plain.osgt" : "member.osgb"), options);
    };
    const Error error = errorOf(readOther);
    CHECK(error.code() == ErrorCode::NotSealed);
    CHECK(error.diagnostic().file.ends_with("plain.osgt"));

    write(parse(harbor()), folder / "member.osgb");
    CHECK_NOTHROW(readOther());
}

}  // namespace osgserial::test
