// What a program on the real OpenSceneGraph reads and writes through the adapter.

#include <filesystem>

#include "shipyard.h"
#include "support/scenes.h"

namespace osgserial::test {
namespace {

const std::string withKeyA = "export OSGSERIAL_KEY_FILE=$PWD/a.key; ";

/// `in` has an index that pages four tiles. Each names the one texture, and there is a shader, a font and a model.
class Harbor : public Shipyard {
public:
    Harbor() {
        std::string pages;
        for (int i = 0; i < 4; ++i) {
            const std::string tile = "tiles/" + std::to_string(i) + (i % 2 == 0 ? ".osgt" : ".osgb");
            write("tile.osgt", textFile(R"(osg::Geometry { UniqueID 1 StateSet TRUE { osg::StateSet { UniqueID 2
                TextureAttributeList 1 { Data 1 { osg::Texture2D { UniqueID 3 Image TRUE { ClassName osg::Image UniqueID 4
                FileName "../leaf.png" WriteHint 2 2 } } Value OFF } } } } })"));
            outputOf("mkdir -p in/tiles && osgserial convert tile.osgt in/" + tile);
            pages += "osg::PagedLOD { UniqueID " + std::to_string(i + 2) +
                     " RangeList 1 { 0 100 } DatabasePath FALSE RangeDataList 1 { \"" + tile +
                     "\" } PriorityList 1 { 0 1 } }\n";
        }
        write("in/index.osgt", textFile("osg::Group { UniqueID 1 Children 4 {\n" + pages + "} }"));
        write("in/water.frag", "#pragma include waves.glsl\nvoid main() {}\n");
        write("in/waves.glsl", "float height;\n");
        write("in/sign.osgt", textFile(R"(osgText::Text { UniqueID 1 Font "pier.ttf" Text TRUE "Pier" })"));
        const std::string models = shellWord((sourceFolder() / "tests/exchange/models").string());
        outputOf("cp " + models + "/leaf.png " + models +
                 "/shed.* in && cp \"$(find /usr/share/fonts -name DejaVuSansMono.ttf | head -1)\" in/pier.ttf && "
                 "osgserial convert in sealed --encrypt --key-file a.key");
    }
};

}  // namespace

TEST_CASE("an application reads its own classes from every packed form as from the plain file") {
    const Shipyard folder;
    const std::string zeroRuns =
        "export OSGSERIAL_PLUGIN_PATH=" + shellWord(OSGSERIAL_LIBRARY_FOLDER) + "/libzero_runs.so; ";
    folder.outputOf("ferry_app fleet fleet.osgb fleet fleet.osgt options '' fleet fleet.osgx");
    const std::string encrypt = " --encrypt --key-file a.key";
    const std::vector<std::pair<std::string, std::string>> forms{{"out.osgb", "--compress zstd"},
                                                                 {"out.osgb", "--compress zstd --checksum"},
                                                                 {"out.osgb", "--compress zero-runs+zstd"},
                                                                 {"out.osgb", "--compress zlib" + encrypt},
                                                                 {"out.osgb", "--compress zstd" + encrypt},
                                                                 {"out.osgb.zst", ""},
                                                                 {"out.osgt", "--compress zlib"},
                                                                 {"out.osgt", "--compress zlib+zstd" + encrypt},
                                                                 {"out.osgt.gz", "--checksum"},
                                                                 {"out.osgx", "--checksum" + encrypt}};
    for (const auto& [output, options] : forms) {
        INFO(output + " " + options);
        const std::string input = "fleet." + output.substr(4, 4);
        folder.outputOf(zeroRuns + "osgserial convert " + input + " " + output + " " + options);
        const std::string plain = folder.outputOf("ferry_app options '' print " + input);
        CHECK_HAS(plain, "Callsign \"Skua of Lerwick\"");
        CHECK(folder.outputOf(zeroRuns + withKeyA + "ferry_app options '' print " + output) == plain);
    }
    folder.outputOf("osgserial convert fleet.osgb fleet.boat --to osgb" + encrypt);
    CHECK(folder.outputOf(withKeyA + "ferry_app print fleet.boat") == folder.outputOf("ferry_app print fleet.osgb"));
}

TEST_CASE("textures, shaders, fonts and pages of a sealed folder are those of the plain one") {
    const Harbor folder;
    // A process that may not write a byte to any file leaves no plain one.
    const auto readIn = [&](const std::string& place, const std::string& actions) {
        return folder.outputOf(withKeyA + "cd " + place + " && (ulimit -f 0 && ferry_app " + actions + " 2>&1) | cat");
    };
    const std::vector<std::pair<std::string, std::string>> cases{
        {"print tiles/1.osgb", "Data 1"},         {"print leaf.png", "FileName \"leaf.png\""},
        {"print water.frag", "float height;"},    {"print water.frag", "Type FRAGMENT"},
        {"print sign.osgt", "Font \"pier.ttf\""}, {"print ./index.osgt", "DatabasePath TRUE \"./\""},
        {"page index.osgt", "4 drawables"}};
    for (const auto& [actions, expected] : cases) {
        const std::string sealed = readIn("sealed", actions);
        CHECK_HAS(sealed, expected);
        CHECK(sealed == readIn("in", actions));
    }
    CHECK(readIn(".", "page sealed/index.osgt") == readIn(".", "page in/index.osgt"));
    CHECK_HAS(readIn(".", "print sealed/shed.obj"), "osg::Texture2D");
}

TEST_CASE("a wrong or missing secret is a read error, whatever the kind of file") {
    const Harbor folder;
    for (const std::string file : {"index.osgt", "leaf.png", "water.frag", "shed.obj"}) {
        CHECK_HAS(folder.refusalOf("OSGSERIAL_KEY_FILE=b.key ferry_app print sealed/" + file),
                  "read error (sealed/" + file + ": cannot decrypt: the key is wrong");
        CHECK_HAS(folder.refusalOf("ferry_app print sealed/" + file), "set OSGSERIAL_KEY_FILE");
    }
    CHECK_HAS(folder.refusalOf("OSGSERIAL_KEY_FILE=gone.key ferry_app print sealed/leaf.png"), "gone.key");
    CHECK_HAS(folder.refusalOf("ferry_app keyfile in/waves.glsl"), "not a key file");

    // A later secret is tried, and an earlier one stays.
    const Outcome retried = folder.attempt(
        "ferry_app keyfile b.key page sealed/index.osgt keyfile a.key keyfile b.key "
        "page sealed/index.osgt");
    CHECK(retried.out == folder.outputOf("ferry_app page in/index.osgt"));
}

TEST_CASE("a survey costs one run of scrypt, on any number of the pager's threads") {
    const Harbor folder;
    folder.outputOf("OSGSERIAL_PASSWORD=tide osgserial convert in worded --encrypt");
    const std::string expected = folder.outputOf("ferry_app page in/index.osgt") + "scrypt ran 1 times\n";
    CHECK(folder.outputOf("OSGSERIAL_PASSWORD=tide ferry_app page worded/index.osgt scrypts") == expected);
    CHECK(folder.outputOf("ferry_app password tide page worded/index.osgt scrypts") == expected);
    CHECK_HAS(folder.refusalOf("ferry_app password ebb page worded/index.osgt"), "the password is wrong");
}

TEST_CASE("a stranger in a sealed folder is refused, also under the application's own callbacks") {
    const Harbor folder;
    folder.outputOf(
        "cp in/tiles/0.osgt sealed/tiles && cp sealed/tiles/1.osgb sealed/tiles/3.osgb && "
        "osgserial convert in/index.osgt sealed/alien.osgt --encrypt --key-file a.key");
    for (const std::string setup : {"", "keyfile a.key ", "callbacks registry ", "callbacks options ", "cache "}) {
        const std::string opened = withKeyA + "ferry_app " + setup + "print sealed/leaf.png ";
        CHECK_HAS(folder.refusalOf(opened + "print sealed/tiles/0.osgt"), "\"0.osgt\" is not encrypted");
        CHECK_HAS(folder.refusalOf(opened + "print sealed/tiles/3.osgb"), "was sealed as \"tiles/1.osgb\"");
        CHECK_HAS(folder.refusalOf(opened + "print sealed/alien.osgt"), "was encrypted elsewhere");
        CHECK_HAS(folder.outputOf(opened + "page sealed/index.osgt"), "2 drawables");
    }

    folder.outputOf("cp in/leaf.png sealed");
    CHECK_HAS(folder.refusalOf(withKeyA + "ferry_app print sealed/tiles/1.osgb"), "\"leaf.png\" is not encrypted");
}

TEST_CASE("the application's callback and the object cache see encrypted files") {
    const Harbor folder;
    const std::string app = withKeyA + "ferry_app ";
    CHECK_HAS(folder.attempt(app + "callbacks registry page sealed/index.osgt").err, "asked for 3.osgb");
    CHECK(folder.attempt(app + "cache print sealed/leaf.png print sealed/leaf.png").err == "from the cache\n");
}

TEST_CASE("damage is a read error") {
    const Shipyard folder;
    folder.outputOf(
        "ferry_app fleet fleet.osgb fleet fleet.osgt && osgserial convert fleet.osgb small.osgb --compress zstd "
        "&& truncate -s -9 small.osgb && osgserial convert fleet.osgt summed.osgt --checksum && "
        "sed -i s/Lerwick/Orkney/ summed.osgt");
    CHECK_HAS(folder.refusalOf("ferry_app print small.osgb"), "the compressed data is cut");
    CHECK_HAS(folder.refusalOf("ferry_app print summed.osgt"), "the checksum does not fit");
    CHECK_HAS(folder.outputOf("ferry_app options IgnoreChecksum print summed.osgt"), "Skua of Orkney");
    CHECK_HAS(folder.refusalOf("ferry_app print gone.osgb"), "not found");
}

TEST_CASE("osgconv reads and writes glTF through the adapter") {
    const Harbor folder;
    const std::string osgconv = withKeyA + "OSG_OPTIMIZER=OFF osgconv -e osgserial ";
    folder.outputOf("osgserial convert in/shed.obj shed.osgb && osgserial convert shed.osgb ours.glb");
    for (const std::string model : {"theirs.glb", "theirs.gltf"}) {
        folder.outputOf(osgconv + "shed.osgb " + model + " && " + osgconv + model + " back.osgb");
        CHECK(folder.attempt("osgserial diff --render ours.glb " + model).status == 0);
        CHECK(folder.attempt("osgserial diff --render ours.glb back.osgb").status == 0);
    }

    folder.outputOf("mkdir models && mv theirs* models && osgserial convert models locked --encrypt --key-file a.key");
    CHECK(folder.outputOf(withKeyA + "ferry_app print locked/theirs.gltf") ==
          folder.outputOf("ferry_app print models/theirs.gltf"));
    CHECK_HAS(folder.refusalOf(withKeyA + "ferry_app copy locked/theirs.glb locked/plain.glb"),
              "a plain file cannot lie in the sealed folder");
    CHECK_FALSE(std::filesystem::exists(folder / "locked/plain.glb"));
}

TEST_CASE("an application's own classes go into glTF as their bases do") {
    const Shipyard folder;
    folder.outputOf("ferry_app fleet fleet.gltf");
    const std::string model = folder.outputOf("osgserial convert fleet.gltf - --to obj -O noRotation");
    CHECK_HAS(model, "v 101 0 0");
    CHECK_HAS(model, "v 201 0 0");
}

TEST_CASE("an application cannot save in plain over an encrypted file, or into a sealed folder") {
    const Harbor folder;
    const std::string before = folder.read("sealed/tiles/1.osgb");
    const std::string copy = withKeyA + "ferry_app copy sealed/tiles/1.osgb ";
    CHECK_HAS(folder.refusalOf(copy + "sealed/tiles/1.osgb"), "cannot replace this encrypted one");
    CHECK_HAS(folder.refusalOf("ferry_app fleet sealed/tiles/1.osgb"), "cannot replace this encrypted one");
    CHECK(folder.read("sealed/tiles/1.osgb") == before);
    CHECK_HAS(folder.refusalOf(copy + "sealed/new.osgt"), "cannot lie in the sealed folder");
    CHECK_FALSE(std::filesystem::exists(folder / "sealed/new.osgt"));
    folder.outputOf(copy + "outside.osgb && " + copy + "outside.osgb");
}

}  // namespace osgserial::test
