// Folders that are encrypted as a whole.

#include <osgserial/core/encryption.h>

#include <set>

#include "surveys.h"

namespace osgserial::test {
namespace {

const std::string withKey = " --key-file a.key";
const std::string leafTile = "Data/Tile_1/Tile_1_L16_0.osgb";

/// A survey with text, a texture and a stray file in `in`, and the same sealed in `locked`.
struct SealedSurvey : TemporaryFolder {
    SealedSurvey() {
        putSurvey(*this);
        putTile(*this, "in/Data/apart.osgx", tileWithTexture("wall.png"));
        write("in/Data/wall.png", pngOfShade(99));
        write("in/notes.txt", "");
        write("in/Data/Tile_0/by hand.osgt", harbor());
        warningsOf(*this, "osgserial keygen a.key && osgserial keygen b.key");
        warningsOf(*this, "osgserial convert in locked --encrypt" + withKey);
    }

    bool isAllEncrypted(const std::string& name) const {
        return std::ranges::all_of(contentsOf(path() / name),
                                   [](const auto& file) { return isEncrypted(asBytes(file.second)); });
    }
};

const Names folderCommands{"info locked",
                           "check locked",
                           "diff in locked",
                           "convert locked out --decrypt",
                           "convert locked --in-place --decrypt",
                           "convert locked all.osgb --lod finest",
                           "convert locked/root.osgb all.osgb --lod finest",
                           "rekey locked --in-place --new-key-file b.key",
                           "query locked --ground 0.1,0.01",
                           "query locked/root.osgb --ground 0.1,0.01",
                           "render locked -o locked.png",
                           "render locked -o thumbnails --size 8x8"};

}  // namespace

TEST_CASE("every file of a folder is sealed, and --decrypt gives the same tree back") {
    const SealedSurvey folder;
    CHECK(namesIn(folder / "locked") == namesIn(folder / "in"));
    CHECK(folder.isAllEncrypted("locked"));
    CHECK(warningsOf(folder, "osgserial convert locked open --decrypt --verify" + withKey).empty());
    CHECK(contentsOf(folder / "open") == contentsOf(folder / "in"));

    warningsOf(folder, "osgserial convert open --in-place --encrypt" + withKey);
    CHECK(folder.isAllEncrypted("open"));
    warningsOf(folder, "osgserial convert open --in-place --decrypt" + withKey);
    CHECK(contentsOf(folder / "open") == contentsOf(folder / "in"));
}

TEST_CASE("a sealed folder converts as the plain one does, and stays sealed") {
    const std::string options = GENERATE(" --to osgt", " --images external", " --images embed", " --translate 1,2,3");
    const SealedSurvey folder;
    warningsOf(folder, "osgserial convert in plain" + options);
    warningsOf(folder, "osgserial convert locked out" + options + withKey);
    CHECK(folder.isAllEncrypted("out"));
    warningsOf(folder, "osgserial convert out --in-place --decrypt" + withKey);
    CHECK(contentsOf(folder / "out") == contentsOf(folder / "plain"));
}

TEST_CASE("commands read the textures and the metadata of a sealed folder") {
    const SealedSurvey folder;
    CHECK(reportOf(folder, "osgserial diff in locked" + withKey).empty());
    CHECK(contains(reportOf(folder, "osgserial info locked/Data/apart.osgx" + withKey), "1 x 1"));
    warningsOf(folder, "osgserial diff --render in/Data/apart.osgx locked/Data/apart.osgx -o both.png" + withKey);
    warningsOf(folder, "osgserial convert in in.glb --lod finest");
    CHECK(contains(failureOf(folder, "osgserial convert locked out.glb --lod finest" + withKey),
                   "--decrypt or --encrypt"));
    CHECK(contains(failureOf(folder, "osgserial convert locked out --to glb" + withKey), "--decrypt or --encrypt"));
    warningsOf(folder, "osgserial convert locked out.glb --lod finest --decrypt" + withKey);
    CHECK(folder.read("out.glb") == folder.read("in.glb"));
    CHECK(contains(folder.read("out.glb"), "EPSG:4547"));
}

TEST_CASE("a repainted picture counts in a sealed folder, and for --resume") {
    const SealedSurvey folder;
    const std::string toBinary = "osgserial convert text binary --to osgb --resume";
    warningsOf(folder, "osgserial convert in text --to osgt && " + toBinary);
    const auto isAtTop = [](const std::string& name) { return name.starts_with("texture-"); };
    const Names names = namesIn(folder / "text");
    folder.write("text/" + *std::ranges::find_if(names, isAtTop), pngOfShade(200));
    warningsOf(folder, toBinary + " && osgserial convert text sealed --encrypt" + withKey);
    warningsOf(folder, "osgserial convert sealed/root.osgt root.osgb --decrypt" + withKey);
    for (const char* name : {"binary/root.osgb", "root.osgb"}) CHECK(contains(folder.read(name), pngOfShade(200)));
}

TEST_CASE("pictures and extracts of what is encrypted are private") {
    const SealedSurvey folder;
    warningsOf(folder, "umask 022; chmod -R a+r locked; osgserial render locked -o a.png" + withKey +
                           " && osgserial diff --render in/root.osgb locked/root.osgb -o b.png" + withKey +
                           " && osgserial extract locked/root.osgb parts" + withKey);
    CHECK(reportOf(folder, "stat --printf '%a ' a.png b.png parts/* parts") == "600 600 600 700 ");
}

TEST_CASE("a wrong or missing key is one error for a whole folder") {
    const SealedSurvey folder;
    const auto before = contentsOf(folder.path());
    for (const std::string& command : folderCommands) {
        CHECK(contains(failureOf(folder, "osgserial " + command), "--key-file"));
        CHECK(contains(failureOf(folder, "osgserial " + command + " --key-file b.key"), "key is wrong"));
    }
    CHECK(contentsOf(folder.path()) == before);
}

TEST_CASE("tiles that were encrypted one by one open as they did, and a wrong key for them is one error too") {
    const SealedSurvey folder;
    warningsOf(folder,
               "cp -r in old && for tile in old/Data/*/*.osgb; do osgserial convert $tile --in-place --encrypt" +
                   withKey + " || exit; done");
    CHECK(reportOf(folder, "osgserial diff in old" + withKey).empty());
    for (const std::string command : {"check old", "query old --ground 0.1,0.01",
                                      "query old/root.osgb --ground 0.1,0.01", "render old/root.osgb -o old.png"})
        CHECK(contains(failureOf(folder, "osgserial " + command + " --key-file b.key"), "key is wrong"));

    warningsOf(folder, "osgserial convert old --in-place --encrypt" + withKey);
    CHECK(folder.isAllEncrypted("old"));
    warningsOf(folder, "osgserial check old" + withKey);
}

TEST_CASE("a plain or foreign tile in a sealed folder is an error for every command") {
    const std::string tile = GENERATE(leafTile.c_str(), "root.osgb");
    const std::pair<std::string, std::string> intrusions[] = {
        {"cp in/" + tile, "is not encrypted"},
        {"osgserial convert in other --encrypt" + withKey + " && cp other/" + tile, "encrypted elsewhere"},
        {"osgserial convert in/" + tile + " one.osgb --encrypt" + withKey + " && cp one.osgb", "encrypted elsewhere"},
        {"cp locked/Data/Tile_0/Tile_0_L16_0.osgb", "was sealed as"},
    };
    const auto& [intrusion, words] = intrusions[GENERATE(0, 1, 2, 3)];
    const SealedSurvey folder;
    warningsOf(folder, intrusion + " locked/" + tile);
    const auto before = contentsOf(folder / "locked");
    for (const std::string& command : folderCommands) {
        // A tile that has taken the place of the root, and names nothing, leads to no file that would tell.
        if (contains(command, "locked/root.osgb") && tile == "root.osgb" && words == "was sealed as") continue;
        if (command == "convert locked all.osgb --lod finest" && tile == "root.osgb") continue;  // It joins only Data.
        const Outcome outcome = run(folder, "osgserial " + command + withKey);
        INFO(intrusion + "\n" + command + "\n" + outcome.err);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "sealed as a whole"));
        CHECK_FALSE(contains(outcome.out, "no problems"));
        if (!contains(command, "locked/root.osgb") && !command.starts_with("rekey"))
            CHECK(contains(outcome.err, words));
    }
    CHECK(contentsOf(folder / "locked") == before);
}

TEST_CASE("a sealed folder may be renamed, lie among other files, give up a tile and take one in") {
    const SealedSurvey folder;
    warningsOf(folder, "mkdir all && mv locked all/first && osgserial convert in all/second --encrypt" + withKey);
    warningsOf(folder, "cp in/" + leafTile + " all/plain.osgb && cp all/first/" + leafTile + " all/copy.osgb");
    warningsOf(folder, "osgserial convert all out --compress zlib" + withKey + " && osgserial check out" + withKey);
    CHECK(folder.isAllEncrypted("out/first"));
    CHECK_FALSE(isEncrypted(asBytes(folder.read("out/plain.osgb"))));

    warningsOf(folder,
               "cp all/plain.osgb all/first/new.osgb && osgserial convert all/first --in-place --encrypt" + withKey);
    warningsOf(folder, "osgserial convert all/first/new.osgb --in-place --compress zlib" + withKey);
    warningsOf(folder, "osgserial check all/first" + withKey);
}

TEST_CASE("what is copied out of a sealed folder does not seal the folder that it lands in") {
    const SealedSurvey folder;
    warningsOf(folder, "cp -r locked/root.osgb locked/Data . && osgserial diff root.osgb in/root.osgb" + withKey);
    warningsOf(folder, "osgserial convert --merge root.osgb in/root.osgb both.osgb" + withKey);
    warningsOf(folder, "osgserial convert root.osgb --in-place --decrypt" + withKey);
    CHECK(contains(failureOf(folder, "cp in/" + leafTile + " " + leafTile +
                                         " && osgserial convert Data all.osgb --lod finest" + withKey),
                   "is not encrypted"));
}

TEST_CASE("a tile that is handed over with its key is decrypted beside itself") {
    const SealedSurvey folder;
    warningsOf(
        folder,
        "mkdir post && cp a.key locked/root.osgb post && cd post && osgserial convert root.osgb plain.osgb --decrypt" +
            withKey);
    warningsOf(folder, "rm post/a.key && osgserial diff post/root.osgb post/plain.osgb" + withKey);
}

TEST_CASE("a folder with a tile that was copied into it is converted as it is") {
    const SealedSurvey folder;
    warningsOf(folder,
               "mkdir work && cp locked/root.osgb in/Data/Tile_1/* work && osgserial convert work out" + withKey);
    CHECK(reportOf(folder, "osgserial diff work out" + withKey).empty());
    CHECK(isEncrypted(asBytes(folder.read("out/root.osgb"))));
}

TEST_CASE("no number of plain files undoes a seal") {
    const SealedSurvey folder;
    warningsOf(folder, "cp in/metadata.xml in/notes.txt in/root.osgb in/Data/Tile_1/* locked");
    CHECK(contains(reportOf(folder, "osgserial convert locked out --decrypt" + withKey, 2), "6 failed"));
}

TEST_CASE("no command puts a plain file into a sealed folder") {
    const SealedSurvey folder;
    const auto before = contentsOf(folder.path());
    for (const std::string command : {"render locked/root.osgb -o locked/root.png", "extract locked/root.osgb locked",
                                      "convert locked/root.osgb --in-place --decrypt"})
        CHECK(contains(failureOf(folder, "osgserial " + command + withKey), "cannot lie in the sealed folder"));
    reportOf(folder, "osgserial convert locked/Data --in-place --decrypt" + withKey, 2);
    CHECK(contentsOf(folder.path()) == before);
}

TEST_CASE("a wrong key is never what the rest of a folder is encrypted with") {
    const SealedSurvey folder;
    warningsOf(folder, "osgserial convert in/root.osgb --in-place --encrypt" + withKey);
    const auto before = contentsOf(folder / "in");
    CHECK(contains(failureOf(folder, "osgserial convert in --in-place --encrypt --key-file b.key"), "key is wrong"));
    CHECK(contentsOf(folder / "in") == before);
}

TEST_CASE("a link and a program come through rekey and --decrypt") {
    const SealedSurvey folder;
    warningsOf(folder,
               "ln -s root.osgb in/latest.osgb && chmod +x in/notes.txt && osgserial convert in --in-place --encrypt" +
                   withKey);
    warningsOf(folder, "osgserial rekey in new --new-key-file b.key" + withKey);
    warningsOf(folder, "osgserial convert new out --decrypt --key-file b.key && test -x out/notes.txt");
    CHECK(folder.read("out/latest.osgb") == folder.read("out/root.osgb"));
}

TEST_CASE("an encrypted result is not mixed with plain files") {
    const SealedSurvey folder;
    warningsOf(folder, "osgserial convert in out --to osgt");
    CHECK(contains(failureOf(folder, "osgserial convert in out --encrypt" + withKey), "this plain file would stay"));
    CHECK(contains(failureOf(folder, "osgserial convert in new" + withKey), "add --encrypt"));
}

TEST_CASE("shards that know nothing of each other make one sealed folder") {
    const SealedSurvey folder;
    const std::string encrypt = " --encrypt" + withKey + " --shard ";
    warningsOf(folder,
               "osgserial convert in a" + encrypt + "1/2 && osgserial convert in b" + encrypt + "2/2 && cp -r b/. a");
    CHECK(reportOf(folder, "osgserial diff in a" + withKey).empty());
    warningsOf(folder, "cp -r in c; osgserial convert c --in-place" + encrypt + "1/2 & osgserial convert c --in-place" +
                           encrypt + "2/2 && wait $!");
    CHECK(reportOf(folder, "osgserial diff in c" + withKey).empty());
}

TEST_CASE("rekey gives a folder one salt for scrypt, also after a kill") {
    const SealedSurvey folder;
    folder.write("password", "open sesame");
    const std::string rekey = "osgserial rekey locked --in-place --jobs 1" + withKey;
    killAtCall(folder, rekey + " --new-password-file password", 20);
    const auto halfway = contentsOf(folder / "locked");
    failureOf(folder, rekey + " --new-key-file b.key");
    CHECK(contentsOf(folder / "locked") == halfway);

    CHECK(contains(reportOf(folder, rekey + " --new-password-file password"), "skipped as done"));
    std::set<std::string> origins;
    for (const auto& [name, content] : contentsOf(folder / "locked")) origins.insert(content.substr(10, 20));
    CHECK(origins.size() == 1);
    CHECK(reportOf(folder, "osgserial diff in locked --password-file password").empty());
}

TEST_CASE("a frozen sealed folder still opens") {
    const TemporaryFolder folder;
    std::string key = "osgserial-key-1:";
    for (int i = 0; i < 32; ++i) key += "42";
    folder.write("a.key", key);
    const std::string frozen = shellWord((sourceFolder() / "tests/frozen/packaging/sealed").string());
    warningsOf(folder, "osgserial convert " + frozen + " out --decrypt" + withKey);
    CHECK(differences(readDocument(folder / "out/Data/harbor.osgb"), parse(harbor())).empty());
    CHECK(folder.read("out/metadata.xml") == "<ModelMetadata/>\n");
}

}  // namespace osgserial::test
