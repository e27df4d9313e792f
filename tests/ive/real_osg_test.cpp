// The real OpenSceneGraph judges what we read.

#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/geometry.h>

#include <set>

#include "ive/ive_file.h"

namespace osgserial::test {
namespace {

namespace fs = std::filesystem;

std::string osgSame(const fs::path& original, const fs::path& converted) {
    return shellWord((corpusFolder() / "../tools/osg").string()) + " same " + shellWord(original.string()) + " " +
           shellWord(converted.string());
}

TEST_CASE("OpenSceneGraph sees the same in an ive file of each version and in our osgb", "[command]") {
    std::vector<std::string> roots;
    for (const IveSample& sample : iveSamples()) roots.push_back(sample.root);
    const std::string all = "@ #3 +Node ( " + join(roots, " | ") + " )";
    const TemporaryFolder folder;
    for (int version = 2; version <= 45; ++version) {
        CAPTURE(version);
        const fs::path original =
            folder.write("original.ive", iveFile(all, {version, version % 2 == 1, version % 3 == 0 && version >= 33}));
        write(readDocument(original, {.strict = true}), folder / "ours.osgb");
        const std::string osgconv = "OSG_OPTIMIZER=OFF timeout 60 osgconv -O 'precision 6' ";
        warningsOf(folder, osgconv + "original.ive left.osgt && " + osgconv + "ours.osgb right.osgt");
        CHECK(contains(folder.read("left.osgt"), "osgVolume::FixedFunctionTechnique"));
        CHECK(run(folder, "diff left.osgt right.osgt").out == "");
    }
}

TEST_CASE("OpenSceneGraph sees the same in each real ive file and in our osgb", "[corpus]") {
    // These have index arrays or colours for each primitive, which it no longer draws rightly.
    const std::set<std::string> expanded = {"bsp_gamelevel.ive", "wavyroom.ive", "wavyroom-53ee0b4.ive"};
    const TemporaryFolder folder;
    std::size_t converted = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(corpusFolder() / "ive")) {
        const std::string name = entry.path().filename().string();
        if (extensionOf(name) != "ive") continue;
        CAPTURE(name);
        write(readDocument(entry.path(), {.strict = true}), folder / "ours.osgb");
        CHECK(run(folder, osgSame(entry.path(), "ours.osgb")).status == (expanded.contains(name) ? 1 : 0));
        if (expanded.contains(name)) {
            forEachObject(standardRegistry(), readObject(folder / "ours.osgb"), [](const Ref<Object>& object) {
                if (const auto mesh = as<Geometry>(object)) CHECK(mesh->oldStyleUses.empty());
            });
        }
        ++converted;
    }
    CHECK(converted >= 30);
}

TEST_CASE("OpenSceneGraph sees the same in the ive files that it writes from the zoo and in our osgb", "[corpus]") {
    const std::string option =
        GENERATE("", "compressed", "noTexturesInIVEFile", "includeImageFileInIVEFile", "compressImageData");
    const TemporaryFolder folder;
    std::set<std::string> seen;
    for (const fs::path& scene : corpusScenes("zoo")) {
        const std::string name = scene.stem().string();
        if (scene.extension() != ".osgb") continue;
        if (!option.empty() && !contains(asText(readFile(scene)), "osg::Image")) continue;
        CAPTURE(option, name);
        const Outcome writing = run(folder, "OSG_OPTIMIZER=OFF timeout 60 osgconv -O '" + option + "' " +
                                                shellWord(scene.string()) + " zoo.ive");
        if (!seen.insert(folder.read("zoo.ive")).second) continue;
        if (contains(writing.out + writing.err, "Error writing IVE")) {
            CHECK(errorOf([&] { readDocument(folder / "zoo.ive"); }).diagnostic().position.value > 0);
            continue;
        }
        write(readDocument(folder / "zoo.ive"), folder / "ours.osgb");
        // It cannot read the first one from .ive, and misreads the second one from any .osgb.
        const int expected = name == "osgFX-SpecularHighlights" ? 2 : name == "osg-Camera-image" ? 1 : 0;
        const Outcome comparison = run(folder, osgSame("zoo.ive", "ours.osgb"));
        INFO(comparison.out);
        CHECK(comparison.status == expected);
    }
    CHECK(seen.size() >= (option.empty() ? 140 : 15));
}

}  // namespace
}  // namespace osgserial::test
