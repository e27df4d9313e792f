// Encryption, through the command.

#include <osgserial/core/encryption.h>

#include "tools/command_support.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;

struct Vault : TemporaryFolder {
    Vault() {
        write("in.osgt", harbor());
        warningsOf(*this, "osgserial keygen a.key && osgserial convert in.osgt locked.osgb --encrypt --key-file a.key");
    }

    bool isLocked(const fs::path& name) const { return isEncrypted(asBytes(read(name))); }
};

/// Runs the command on a terminal, and types each answer once it has been asked for. Returns all that the terminal
/// showed.
Outcome runTyping(const TemporaryFolder& folder, const std::string& command, const std::vector<std::string>& answers) {
    std::string typist;
    for (std::size_t i = 0; i < answers.size(); ++i) {
        typist += "for n in $(seq 200); do [ $(grep -cE 'assword: |again: ' screen) -gt " + std::to_string(i) +
                  " ] && break; sleep 0.05; done; echo " + shellWord(answers[i]) + "; ";
    }
    return run(folder, ": >screen; { " + typist + "} | script -qefc " + shellWord(command) + " screen");
}

}  // namespace

TEST_CASE("keygen makes a private key file and never replaces one") {
    const Vault folder;
    CHECK(fs::status(folder / "a.key").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    const std::string key = folder.read("a.key");
    CHECK(contains(failureOf(folder, "osgserial keygen a.key"), "exists"));
    warningsOf(folder, "osgserial keygen b.key");
    CHECK(folder.read("a.key") == key);
    CHECK(folder.read("b.key") != key);
    CHECK(contains(failureOf(folder, "osgserial convert locked.osgb out.osgb --key-file in.osgt"), "not a key file"));
}

TEST_CASE("every command opens an encrypted file with its key and only with that") {
    const Vault folder;
    warningsOf(folder, "osgserial keygen b.key");
    for (const std::string command :
         {"info locked.osgb", "tree locked.osgb", "check locked.osgb", "diff locked.osgb in.osgt",
          "extract locked.osgb parts", "convert locked.osgb out.osgt"}) {
        INFO(command);
        CHECK(contains(failureOf(folder, "osgserial " + command), "--key-file"));
        CHECK(contains(failureOf(folder, "osgserial " + command + " --key-file b.key"), "key is wrong"));
        CHECK(folder.files().size() == 4);
        warningsOf(folder, "osgserial " + command + " --key-file a.key");
    }
}

TEST_CASE("an encrypted input gives an encrypted output unless --decrypt is given") {
    const Vault folder;
    const auto convert = [](const std::string& arguments) {
        return "osgserial convert " + arguments + " --key-file a.key";
    };
    for (const char* arguments : {"locked.osgb out.osgt", "locked.osgb - --to osgt >piped", "locked.osgb old.osg",
                                  "locked.osgb model.glb --encrypt", "--merge in.osgt locked.osgb both.osgb",
                                  "locked.osgb --in-place --compress zstd", "locked.osgb plain.osgt --decrypt"})
        warningsOf(folder, convert(std::string("--allow-loss ") + arguments));
    for (const char* name : {"out.osgt", "piped", "old.osg", "model.glb", "both.osgb", "locked.osgb"})
        CHECK(folder.isLocked(name));
    CHECK_FALSE(folder.isLocked("plain.osgt"));

    CHECK(contains(failureOf(folder, convert("locked.osgb open.glb")), "--decrypt or --encrypt"));
    CHECK(contains(failureOf(folder, convert("locked.osgb both.osgb --encrypt --decrypt")), "exclude each other"));
    CHECK(contains(failureOf(folder, convert("in.osgt forgot.osgb")), "--encrypt"));
}

TEST_CASE("a password comes from a file or the environment and rekey changes it") {
    const Vault folder;
    folder.write("password", "\xEF\xBB\xBFopen sesame\r\nthe second line does not count");
    CHECK(contains(failureOf(folder, "setsid osgserial convert in.osgt out.osgb --encrypt"), "OSGSERIAL_PASSWORD"));
    CHECK(contains(failureOf(folder, "OSGSERIAL_PASSWORD= osgserial convert in.osgt out.osgb --encrypt"), "empty"));
    CHECK(contains(failureOf(folder, "osgserial rekey in.osgt out.osgb --new-key-file a.key"), "not encrypted"));
    CHECK_FALSE(fs::exists(folder / "out.osgb"));

    warningsOf(folder, "osgserial rekey locked.osgb --in-place --key-file a.key --new-password-file password");
    failureOf(folder, "setsid osgserial convert locked.osgb out.osgb --key-file a.key");
    warningsOf(folder, "OSGSERIAL_PASSWORD='open sesame' osgserial convert locked.osgb out.osgb --decrypt");
    CHECK(folder.read("out.osgb") == save(parse(harbor()), "osgb"));
}

TEST_CASE("the prompt does not echo and asks twice when writing") {
    const Vault folder;
    const std::string encrypt = "osgserial convert in.osgt typed.osgb --encrypt";
    const Outcome mistyped = runTyping(folder, encrypt, {"open sesame", "open salami"});
    CHECK(mistyped.status == 2);
    CHECK(contains(mistyped.out, "differ"));
    CHECK_FALSE(fs::exists(folder / "typed.osgb"));

    const Outcome typed = runTyping(folder, encrypt, {"open sesame", "open sesame"});
    CHECK(typed.status == 0);
    CHECK_FALSE(contains(typed.out, "sesame"));
    CHECK(runTyping(folder, "osgserial convert typed.osgb out.osgb --decrypt", {"open sesame"}).status == 0);
    CHECK(folder.read("out.osgb") == save(parse(harbor()), "osgb"));
}

TEST_CASE("no output replaces a secret's file or leaves in doubt which secret it has") {
    const Vault folder;
    folder.write("password", "open sesame");
    folder.write("utf16", std::string("\xFF\xFEo\0", 4));
    const std::string key = folder.read("a.key");
    const auto refusal = [&](const std::string& arguments) { return failureOf(folder, "osgserial " + arguments); };
    CHECK(contains(refusal("convert in.osgt a.key --to osgb --encrypt --key-file a.key"), "holds the secret"));
    CHECK(contains(refusal("rekey locked.osgb password --key-file a.key --new-password-file password"),
                   "holds the secret"));
    CHECK(
        contains(refusal("convert in.osgt out.osgb --encrypt --key-file a.key --password-file password"), "not both"));
    CHECK(contains(refusal("convert in.osgt out.osgb --encrypt --password-file utf16"), "UTF-16"));
    CHECK(contains(refusal("convert in.osgt out.osgb.gz --encrypt --key-file a.key"), "no .gz file"));
    CHECK(folder.read("a.key") == key);
    CHECK(warningsOf(folder, "gzip locked.osgb && osgserial diff locked.osgb.gz in.osgt --key-file a.key").empty());
}

TEST_CASE("an encrypted scene has no plain side files and takes its external images inside") {
    const std::string name = "out." + EACH_ENCODING;
    const Vault folder;
    const auto image = make<Image>();
    image->fileName = "wall.jpg";
    image->storage = Image::Storage::EmbeddedFile;
    image->data = {0xFF, 0xD8, 0xFF, 0xE0};
    write(image, folder / "embedded.osgb");
    image->storage = Image::Storage::External;
    image->data.clear();
    write(image, folder / "external.osgb");
    folder.write("wall.jpg", "\xFF\xD8\xFF\xE0 wall");
    const std::size_t before = folder.files().size();
    const std::string options = " " + name + " --encrypt --key-file a.key";

    CHECK(
        contains(failureOf(folder, "osgserial convert embedded.osgb" + options + " --images external"), "plain files"));
    CHECK(contains(failureOf(folder, "osgserial convert external.osgb" + options + " --copy-assets"), "plain files"));
    CHECK(warningsOf(folder, "osgserial convert external.osgb" + options).empty());
    const ReadOptions withKey{.keys = std::make_shared<Keyring>(Secret::fromKeyFile(folder / "a.key"))};
    CHECK(asText(readImage(folder / name, withKey)->data) == folder.read("wall.jpg"));
    CHECK(warningsOf(folder, "osgserial convert embedded.osgb" + options).empty());
    CHECK(folder.files().size() == before + 1);

    warningsOf(folder, "osgserial convert embedded.osgb text.osgt");
    CHECK(contains(warningsOf(folder, "osgserial convert text.osgt --in-place --encrypt --key-file a.key"),
                   "a plain copy"));
}

}  // namespace osgserial::test
