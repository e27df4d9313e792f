#include <osgserial/assets/assets.h>
#include <osgserial/assets/survey_scan.h>
#include <osgserial/core/encryption.h>
#include <osgserial/editing/editing.h>
#include <osgserial/folders/converting.h>
#include <osgserial/inspect/check.h>
#include <osgserial/rendering/render.h>

#include "tiles.h"

namespace osgserial::test {
namespace {

struct Archive final : Resolver {
    std::vector<std::string> names() const override {
        Names all;
        for (const auto& [name, content] : files) all.push_back(name);
        return all;
    }
    Bytes read(const std::string& name) const override { return {files.at(name).begin(), files.at(name).end()}; }

    std::map<std::string, std::string> files;
};

std::shared_ptr<Archive> archivedSurvey() {
    auto archive = std::make_shared<Archive>();
    archive->files = {{"s/metadata.xml", metadataFile("1,2,3")},
                      {"s/Data/", ""},
                      {"s/Data/A/A.osgb", tileFile({"A_L1.osgb"})},
                      {"s\\Data\\A\\A_L1.osgb", tileFile({}, "..\\..\\Images\\RED.png")},
                      {"./s/images/red.png", pngFile(255)}};
    return archive;
}

}  // namespace

TEST_CASE("a survey in an archive is scanned and joined and exported") {
    const ReadOptions options{.resolver = archivedSurvey()};
    const SurveyScan scan = scanSurvey(standardRegistry(), "s", {options});
    CHECK(scan.tiles.size() == 2);
    CHECK(scan.survey.missing.empty());
    const Document joined = edit::joinSurvey(standardRegistry(), "s", {.read = options});
    CHECK(georeferenceOf(joined) == Georeference{"EPSG:4544", {1, 2, 3}});
    CHECK(checkScene(standardRegistry(), joined).problems.empty());
    CHECK(contains(save(joined, "glb"), pngFile(255)));

    CHECK_FALSE(contains(save(joined, "osgb"), pngFile(255)));
    embedImages(standardRegistry(), joined.root, EmbedAs::File, {FileFinder::of(joined)});
    CHECK(contains(save(joined, "osgb"), pngFile(255)));
}

TEST_CASE("the pages and textures of a picture come from the archive") {
    const auto archive = archivedSurvey();
    Warnings warnings;
    const auto picture = [&] {
        const Document scene = openScene(standardRegistry(), "s", {.resolver = archive});
        return render(standardRegistry(), scene, {.frame = {.width = 32, .height = 32}}, warnings.collector())->data;
    };
    const Bytes bright = picture();
    archive->files["./s/images/red.png"] = pngFile(60);
    CHECK(picture() != bright);
    CHECK(warnings.lines.empty());
}

TEST_CASE("the files of a model come from the archive") {
    const auto archive = std::make_shared<Archive>();
    archive->files = {{"m/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl x\nf 1/1 2/1 3/1\n"},
                      {"m/a.mtl", "newmtl x\nmap_Kd x.png\n"},
                      {"m/x.png", pngFile(9)}};
    CHECK(contains(save(readDocument("m/a.obj", {.strict = true, .resolver = archive}), "osgb"), pngFile(9)));
}

TEST_CASE("a scene in an archive reaches neither the disk nor other folders of the archive") {
    const TemporaryFolder folder;
    const auto archive = std::make_shared<Archive>();
    archive->files = {{"mine/a.osgb", tileFile()}, {"theirs/b.png", pngFile(1)}};
    const FileFinder finder = FileFinder::of(readDocument("mine/a.osgb", {.resolver = archive}));
    CHECK_FALSE(finder.read(folder.write("disk.png", pngFile(2)).string(), true));
    CHECK(errorOf([&] { finder.read("../theirs/b.png"); }).code() == ErrorCode::NotAllowed);
    CHECK(errorOf([&] { readDocument(folder.write("a.osgb", tileFile()), {.resolver = archive}); }).code() ==
          ErrorCode::Io);
}

TEST_CASE("a sealed folder in an archive opens with its key and admits no stranger") {
    const TemporaryFolder folder;
    folder.write("plain/A/A.osgb", tileFile({}, "red.png"));
    folder.write("plain/A/red.png", pngFile(255));
    warningsOf(folder, "OSGSERIAL_PASSWORD=sesame osgserial convert plain s --encrypt");
    const auto archive = std::make_shared<Archive>();
    for (const std::string name : {"s/A/A.osgb", "s/A/red.png"}) archive->files[name] = folder.read(name);
    CHECK(errorOf([&] { openScene(standardRegistry(), "s", {.resolver = archive}); }).code() == ErrorCode::KeyNeeded);

    const ReadOptions options{.keys = std::make_shared<Keyring>(Secret::password("sesame")), .resolver = archive};
    const Document joined = edit::joinSurvey(standardRegistry(), "s", {.read = options});
    CHECK(errorOf([&] { save(joined, "glb"); }).code() == ErrorCode::WouldExpose);
    CHECK(contains(save(joined, "glb", {.decrypt = true}), pngFile(255)));

    archive->files[GENERATE("s/0/0.osgb", "s/Z/Z.osgb")] = tileFile();
    CHECK(errorOf([&] { openScene(standardRegistry(), "s", options); }).code() == ErrorCode::NotSealed);
}

TEST_CASE("a merge from an archive onto the disk takes its images along and cannot name tiles") {
    const TemporaryFolder folder;
    const auto archive = std::make_shared<Archive>();
    archive->files = {
        {"a.osgb", tileFile({}, "red.png")}, {"red.png", pngFile(255)}, {"top.osgb", tileFile({"a.osgb"})}};
    const auto mergeWith = [&](const std::filesystem::path& other, const std::string& output) {
        convertFile(standardRegistry(), "a.osgb", folder / output,
                    {.read = {.resolver = archive}, .mergeWith = {other}});
    };
    mergeWith("a.osgb", "twice.osgb");
    CHECK(contains(folder.read("twice.osgb"), pngFile(255)));
    CHECK(contains(errorOf([&] { mergeWith("top.osgb", "paged.osgb"); }).what(), "--lod"));
}

}  // namespace osgserial::test
