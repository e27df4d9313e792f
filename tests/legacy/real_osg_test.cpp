// The real OpenSceneGraph judges what we read and what we write.

#include <osgserial/core/file_names.h>
#include "legacy/legacy_support.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;

/// The lines in which OpenSceneGraph's readings of two files differ.
std::string osgDifferences(const TemporaryFolder& folder, const std::string& left, const std::string& right) {
    const std::string osgconv = "OSG_OPTIMIZER=OFF timeout 60 osgconv -O 'precision 7' ";
    warningsOf(folder, osgconv + left + " left.osgt && " + osgconv + right + " right.osgt");
    CHECK(contains(folder.read("left.osgt"), "osg::Geode"));
    return run(folder, "diff left.osgt right.osgt").out;
}

TEST_CASE("OpenSceneGraph sees the same in a legacy file and in what we write from it") {
    const std::string name = EACH_LEGACY_SAMPLE;
    const TemporaryFolder folder;
    folder.write("original.osg", legacySample(name));
    CHECK(warningsOf(folder,
                     "osgserial convert original.osg ours.osg --strict && osgserial convert original.osg ours.osgb") ==
          "");
    CHECK(osgDifferences(folder, "original.osg", "ours.osg") == "");
    CHECK(osgDifferences(folder, "original.osg", "ours.osgb") == "");
}

TEST_CASE("OpenSceneGraph sees the same texture weights in a legacy file and in our osgb") {
    const TemporaryFolder folder;
    std::string file = "Group { Geode { }";
    for (const std::string weights : {"2 { 0 0 }", "3 { 0 1 0 }", "2 { 1 3 }", "3 { 1 3 4 }", "4 { 1 1 1 1 }"})
        file += " osgFX::MultiTextureControl { TextureWeights " + weights + " }";
    folder.write("original.osg", file + " }");
    warningsOf(folder, "osgserial convert original.osg ours.osgb --verify");
    CHECK(osgDifferences(folder, "original.osg", "ours.osgb") == "");
}

TEST_CASE("OpenSceneGraph sees a plain mesh in what we write from old-style arrays") {
    const TemporaryFolder folder;
    const std::string start = "Geode { Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } ";
    folder.write("old.osg", start +
                                "VertexArray 2 { 0 0 0  1 1 1 } VertexIndices UByteArray 3 { 1 0 1 } "
                                "NormalBinding PER_PRIMITIVE NormalArray 1 { 0 0 1 } } }");
    folder.write("plain.osg", start +
                                  "VertexArray 3 { 1 1 1  0 0 0  1 1 1 } "
                                  "NormalBinding PER_VERTEX NormalArray 3 { 0 0 1  0 0 1  0 0 1 } } }");
    CHECK(warningsOf(folder, "osgserial convert old.osg ours.osgb --verify && osgserial diff old.osg ours.osgb") == "");
    CHECK(osgDifferences(folder, "plain.osg", "ours.osgb") == "");
}

TEST_CASE("OpenSceneGraph sees the same in each real legacy file and in our osgb and osg", "[corpus]") {
    const std::string same = shellWord((corpusFolder() / "../tools/osg").string()) + " same ";
    std::size_t compared = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpusFolder() / "public")) {
        const std::string name = entry.path().filename().string();
        const bool hasUnknownRoot = name == "default-spaceball.osg" || name == "viewerconfig-2x1.osg";
        if (extensionOf(name) != "osg" || hasUnknownRoot) continue;
        const TemporaryFolder folder;
        const std::string original = shellWord(entry.path().string());
        for (const std::string ours : {"ours.osgb", "ours.osg"}) {
            if (name == "morphing.osg" && ours == "ours.osgb") continue;  // Its indices are expanded.
            warningsOf(folder, "osgserial convert " + original + " " + ours + " && " + same + original + " " + ours);
        }
        ++compared;
    }
    CHECK(compared >= 30);
}

TEST_CASE("each scene of the zoo gives a legacy file that reads back without a remark", "[corpus]") {
    for (const fs::path& scene : corpusScenes("zoo")) {
        if (scene.extension() != ".osgb") continue;
        CAPTURE(scene.string());
        Warnings warnings;
        const Document first = parse(save(readDocument(scene), "osg"), {.onWarning = warnings.collector()});
        CHECK(warnings.lines == std::vector<std::string>());
        CHECK(differences(first, roundTrip(first, "osg")) == "");
    }
}

}  // namespace
}  // namespace osgserial::test
