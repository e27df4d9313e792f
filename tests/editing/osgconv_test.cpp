#include <osgserial/meaning/array_view.h>

#include "support.h"

namespace osgserial::test {
namespace {

struct BothResults {
    Document theirs;
    Document ours;
};

/// Gives OpenSceneGraph's osgconv and ours the same arguments.
BothResults runBoth(const TemporaryFolder& folder, const std::string& arguments) {
    warningsOf(folder, "OSG_OPTIMIZER=OFF osgconv " + arguments + " theirs.osgb");
    warningsOf(folder, "osgserial osgconv " + arguments + " ours.osgb");
    return {readDocument(folder / "theirs.osgb"), readDocument(folder / "ours.osgb")};
}

/// Its parts differ in size, so the centre of its bounding sphere is not that of its box.
Ref<Node> lopsidedScene() {
    const auto inGeode = [](const Ref<Geometry>& mesh) {
        auto geode = make<Geode>();
        geode->drawables = {mesh};
        return geode;
    };
    return groupOf({inGeode(hillMesh(6)), placed(Matrix::translation({20, -3, 9}), inGeode(triangleMesh()))});
}

}  // namespace

TEST_CASE("osgconv's transforms put every vertex where the real one does") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", lopsidedScene());
    for (const std::string options :
         {"-t 1,2,3", "-s 2,3,4", "-o -90-1,0,0", "-t -100,0,0 -s 2,3,4 -o 30-1,2,3",
          "-t 100,0,0 -s 2,3,4 -o 0,1,0-0,0,1 --use-world-frame", "-o 0,0,1-0,0,-1", "-o 1,0,0--1,0,0",
          "-o 1,2,3--1,-2,-3", "-o 1,1,0-0,2,5", "-t 1,1,1 -t 5,5,5", "in.osgb -t 0,0,0"}) {
        INFO(options);
        const BothResults results = runBoth(folder, options + " in.osgb");
        CHECK(areClose(worldCorners(as<Node>(results.ours.root)), worldCorners(as<Node>(results.theirs.root))));
    }
}

TEST_CASE("osgconv's normals and colours are those of the real one") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", lopsidedScene());
    const auto valuesOf = [](const Document& document) {
        std::vector<Vec3d> values;
        const Ref<Geometry> mesh = objectsIn<Geometry>(document.root).at(0);
        for (const Ref<Array>& array : {mesh->normalArray, mesh->colorArray}) {
            const ArrayView view = viewOf(array.get()).value();
            for (std::size_t i = 0; i < view.size; ++i) values.push_back(view.point(i));
        }
        return values;
    };
    for (const std::string option : {"--smooth", "--overallNormal"}) {
        const BothResults results = runBoth(folder, option + " --addMissingColors in.osgb");
        CHECK(areClose(valuesOf(results.ours), valuesOf(results.theirs)));
    }
}

TEST_CASE("osgconv's repair of transparency picks the state sets that the real one picks") {
    const auto scene =
        groupOf({texturedWith({gradientImage(4, 4, 4)}), texturedWith({gradientImage(4, 4, 4, 9)}), texturedWith({})});
    for (const Ref<StateSet>& state : objectsIn<StateSet>(scene)) {
        state->modes = {{GlEnum::Blend}};
        state->renderingHint = StateSet::transparentBin;
    }
    const TemporaryFolder folder;
    store(folder, "in.osgb", scene);
    const auto blendingIn = [](const Document& document) {
        std::string flags;
        for (const Ref<StateSet>& state : objectsIn<StateSet>(document.root))
            flags += std::to_string(state->modes.size()) + std::to_string(state->renderingHint) + " ";
        return flags;
    };
    for (const std::string option : {"--fix-transparency", "--fix-transparency-mode MAKE_ALL_STATESET_OPAQUE"}) {
        const BothResults results = runBoth(folder, option + " in.osgb");
        CHECK(blendingIn(results.ours) == blendingIn(results.theirs));
    }
}

TEST_CASE("option strings give the header that the real osgconv writes") {
    const TemporaryFolder folder;
    write(lopsidedScene(), folder / "in.osgb", {.compressor = "zlib"});
    for (const std::string options : {"Ascii", "Compressor=zlib SchemaData", "TargetFileVersion=130 precision 9",
                                      "RobustBinaryFormat=false", "CustomDomains=harbor:2"}) {
        INFO(options);
        const BothResults results = runBoth(folder, "-O '" + options + "' in.osgb");
        const FileHeader& ours = results.ours.header;
        const FileHeader& theirs = results.theirs.header;
        CHECK(ours.version == theirs.version);
        CHECK(ours.domains == theirs.domains);
        CHECK(ours.binary.compressor == theirs.binary.compressor);
        CHECK(ours.binary.schema.has_value() == theirs.binary.schema.has_value());
        CHECK(ours.hasBlockSizes() == theirs.hasBlockSizes());
    }
}

TEST_CASE("the real osgconv reads a file under the schema file that ours wrote") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", lopsidedScene());
    warningsOf(folder, "osgserial osgconv -O SchemaFile=schema.txt in.osgb ours.osgb");
    CHECK(contains(folder.read("schema.txt"), "osg::Group = Children"));
    warningsOf(folder, "OSG_OPTIMIZER=OFF osgconv -O SchemaFile=schema.txt ours.osgb back.osgb");
    CHECK(worldCorners(readNode(folder / "back.osgb")) == worldCorners(lopsidedScene()));
}

TEST_CASE("WriteImageHint decides where images go and osgconv embeds them without it") {
    const TemporaryFolder folder;
    store(folder, "pixels.osgb", texturedWith({gradientImage(4, 4)}));
    const auto imageAfter = [&](const std::string& command) {
        warningsOf(folder, "osgserial " + command);
        return objectsIn<Image>(readNode(folder / command.substr(command.rfind(' ') + 1))).at(0);
    };
    CHECK(imageAfter("convert -O WriteImageHint=UseExternal pixels.osgb named.osgb")->data.empty());
    const std::string file = folder.read("gradient.png");
    CHECK(asText(imageAfter("osgconv named.osgb out.osgb")->data) == file);
    CHECK(asText(imageAfter("convert -O WriteImageHint=IncludeFile named.osgb file.osgb")->data) == file);
    CHECK(imageAfter("osgconv -O WriteImageHint=IncludeData file.osgb out.osgb")->data == gradientImage(4, 4)->data);
    std::filesystem::create_directory(folder / "away");
    CHECK(imageAfter("osgconv -O WriteImageHint=WriteOut named.osgb away/out.osgb")->data.empty());
    CHECK(folder.read("away/gradient.png") == file);
}

TEST_CASE("osgconv compresses as the real one does but needs no display") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", texturedWith({gradientImage(32, 32), gradientImage(32, 32, 4, 85), gradientImage(8, 8)}));
    warningsOf(folder, "env -u DISPLAY osgserial osgconv --compressed-dxt3 in.osgb out.osgb");
    const auto images = objectsIn<Image>(readNode(folder / "out.osgb"));
    CHECK(images.at(0)->pixelFormat == GlEnum::CompressedRgbS3tcDxt1);
    CHECK(images.at(1)->pixelFormat == GlEnum::CompressedRgbaS3tcDxt3);
    CHECK(images.at(1)->data.at(0) == 0x55);
    CHECK(images.at(2)->pixelFormat == GlEnum::Rgb);
}

TEST_CASE("a link named osgconv has osgconv's habits") {
    const TemporaryFolder folder;
    store(folder, "data/in.osgb", meshCalled("found"));
    warningsOf(folder, "ln -s \"$(command -v osgserial)\" osgconv");
    CHECK(run(folder, "OSG_FILE_PATH=data ./osgconv -O Compressor=zlib in.osgb").out ==
          "Data written to 'converted.osgt'.\n");
    CHECK(folder.read("converted.osgt").starts_with("#Ascii Scene"));
    warningsOf(folder, "./osgconv data/in.osgb converted.osgt converted.osgt");
    CHECK(meshNames(readNode(folder / "converted.osgt")) == "found found");
    CHECK(contains(run(folder, "./osgconv --formats").out, ".osgb"));
}

TEST_CASE("what osgconv does not support is an error by name") {
    const TemporaryFolder folder;
    store(folder, "in.osgb", triangleMesh());
    const auto refusal = [&](const std::string& options) {
        return failureOf(folder, "osgserial osgconv in.osgb out.osgb " + options);
    };
    CHECK(contains(refusal("-O 'SchemaData dds_flip'"), "\"dds_flip\" is not supported"));
    CHECK(contains(refusal("-O compressor=zlib"), "did you mean Compressor?"));
    CHECK(contains(refusal("-O Compressor=lzma"), "\"lzma\""));
    CHECK(contains(refusal("-O WriteImageHint=IncludeFiles"), "did you mean \"IncludeFile\"?"));
    CHECK(contains(refusal("-l osgdb_pfb"), "osgdb_pfb"));
    CHECK(contains(refusal("-e flt"), "\"flt\" is not supported"));
    CHECK(contains(refusal("in.osgb.90,0,0.rot last.osgb"), "the pseudo-loader \"rot\" is not supported"));
    CHECK(contains(refusal("-o 90"), "-o cannot be"));
    CHECK(contains(refusal("--prune-StateSet"), "--prune-StateSet"));
    CHECK(folder.files() == std::vector<std::string>{"in.osgb"});
}

}  // namespace osgserial::test
