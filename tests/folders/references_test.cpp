// How the tiles of a converted tree name each other.

#include <osgserial/assets/references.h>

#include "surveys.h"

namespace osgserial::test {
namespace fs = std::filesystem;

TEST_CASE("a reference keeps its spelling and gets the new extension") {
    const TemporaryFolder folder;
    for (const char* name : {"in/a/near.osgb", "in/b/far.osgb", "in/b/Xml.osgx"}) putTile(folder, name);
    folder.write("in/a/model.xyz", "no scene");
    putTile(folder, "in/a/top.osgb",
            pagedTile({"NEAR.OSGB", "..\\b\\far.osgb", "../B/xml.osgx", "D:\\gone\\near.osgb", "model.xyz"}));
    const auto proxy = make<ProxyNode>();
    proxy->databasePath = "b\\";
    proxy->fileNames = {"far.osgb"};
    putTile(folder, "in/proxy.osgb", proxy);

    CHECK(warningsOf(folder, "osgserial convert in out --to osgt").empty());
    CHECK(scenesNamedBy(folder / "out/a/top.osgt") ==
          Names{"NEAR.osgt", "..\\b\\far.osgt", "../B/xml.osgt", "D:\\gone\\near.osgt", "model.xyz"});
    CHECK(scenesNamedBy(folder / "out/proxy.osgt") == Names{"b\\far.osgt"});
    const std::string report = reportOf(folder, "osgserial check out", 1);
    CHECK(contains(report, "gone\\near.osgt\" is found only by dropping folders"));
    CHECK(contains(report, " 1 problem"));
}

TEST_CASE("of the references that lead to no converted file only those to missing tiles change") {
    const TemporaryFolder folder;
    putTile(folder, "beside.osgb");
    putTile(folder, "library/tree.osgb");
    putTile(folder, "in/top.osgb",
            pagedTile({"late.osgb", "late.osgx", "../gone.osgb", "../beside.osgb", "tree.osgb",
                       "http://tiles.example/a.osgb"}));
    const std::string warnings = warningsOf(folder, "OSG_FILE_PATH=library osgserial convert in deep/out --to osgt");
    CHECK(scenesNamedBy(folder / "deep/out/top.osgt") == Names{"late.osgt", "late.osgx", "../gone.osgb",
                                                               "../beside.osgb", "tree.osgb",
                                                               "http://tiles.example/a.osgb"});
    CHECK(warnings ==
          "osgserial: warning: in/top.osgb: it names \"late.osgb\", which is missing (and 2 more like this)\n"
          "osgserial: warning: in/top.osgb: \"../beside.osgb\" lies outside IN, and the output does not reach it\n");
}

TEST_CASE("a reference that would still lead into IN is made relative") {
    const TemporaryFolder folder;
    putTile(folder, "in/sub/child.osgb");
    putTile(folder, "beside.osgb");
    const Ref<PagedLOD> pinned = pagedTile({"child.osgb", "../../beside.osgb"});
    pinned->databasePath = (folder / "in/sub/").string();
    putTile(folder, "in/pinned.osgb", pinned);
    putTile(folder, "in/sub/around.osgb", pagedTile({"../../in/sub/child.osgb"}));

    CHECK(contains(warningsOf(folder, "osgserial convert in out --to osgt"), "made relative"));
    CHECK(scenesNamedBy(folder / "out/pinned.osgt") ==
          Names{"sub/child.osgt", pinned->databasePath + "../../beside.osgb"});
    CHECK(scenesNamedBy(folder / "out/sub/around.osgt") == Names{"child.osgt"});
}

TEST_CASE("convert --recursive takes what a root leads to and nothing else") {
    const TemporaryFolder folder;
    putTile(folder, "in/root.osgb", pagedTile({"sub\\a.osgb", "sub/a.osgb"}));
    const Ref<PagedLOD> child = pagedTile({"b.osgb", "../root.osgb"});
    pictureOf(*child) = make<Image>();
    pictureOf(*child)->storage = Image::Storage::External;
    pictureOf(*child)->fileName = "wall.png";
    putTile(folder, "in/sub/a.osgb", child);
    putTile(folder, "in/sub/b.osgb");
    putTile(folder, "in/sub/unused.osgb");
    folder.write("in/sub/wall.png", "wall");

    warningsOf(folder, "osgserial convert in/root.osgb packed --recursive --compress zlib");
    CHECK(namesIn(folder / "packed") == Names{"root.osgb", "sub/a.osgb", "sub/b.osgb", "sub/wall.png"});

    const std::string command = "osgserial convert in/root.osgb out/top.osgx --recursive --resume";
    CHECK(contains(reportOf(folder, command), "3 scenes converted, 1 other file copied"));
    CHECK(scenesNamedBy(folder / "out/top.osgx") == Names{"sub\\a.osgx", "sub/a.osgx"});
    CHECK(scenesNamedBy(folder / "out/sub/a.osgx") == Names{"b.osgx", "../top.osgx"});
    fs::remove(folder / "out/sub/b.osgx");
    CHECK(contains(reportOf(folder, command), "1 scene converted, 3 skipped"));

    warningsOf(folder, "cd in && osgserial convert root.osgb root.osgt --recursive");
    CHECK(scenesNamedBy(folder / "in/sub/a.osgt") == Names{"b.osgt", "../root.osgt"});
}

TEST_CASE("the references gathered while reading are those that a walk finds") {
    const std::string format = EACH_ENCODING;
    const Ref<PagedLOD> tile = pagedTile({"a.osgb"});
    tile->children.front() = pagedTile({"b.osgb"});
    FileReferenceIndex index;
    const Document document = parse(save(documentOf(tile), format),
                                    {.onObject = [&](const Ref<Object>& object) { return index.add(object); }});
    const auto namesOf = [](const std::vector<FileReference>& references) {
        Names names;
        for (const FileReference& reference : references) names.push_back(*reference.name);
        return names;
    };
    CHECK(namesOf(index.references()) == Names{"a.osgb", "b.osgb"});
    CHECK(namesOf(fileReferencesOf(standardRegistry(), document.root)) == Names{"a.osgb", "b.osgb"});
}

}  // namespace osgserial::test
