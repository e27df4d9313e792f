#include <osgserial/assets/survey.h>
#include <osgserial/editing/editing.h>
#include <osgserial/folders/converting.h>
#include <osgserial/inspect/survey_report.h>
#include <osgserial/platform/charset.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/bounds.h>

#include "tiles.h"

namespace osgserial::test {
namespace {

Bytes bytesOf(std::string_view text) { return {text.begin(), text.end()}; }

std::optional<Georeference> parsed(std::string_view file) { return parseMetadata(bytesOf(file)); }

/// Two surveys of one triangle, 1,000.125 m apart.
void putTwoSurveys(const TemporaryFolder& folder, const std::string& westSystem = "epsg:4544") {
    folder.write("both/east/metadata.xml", metadataFile("38501000.25,3400000,10"));
    folder.write("both/west/metadata.xml", metadataFile("38500000.125,3400000,10", westSystem));
    for (const std::string side : {"east", "west"}) folder.write("both/" + side + "/Data/T/T.osgb", tileFile());
}

/// The least and the greatest easting of a scene.
Vec2d eastingsOf(const std::filesystem::path& file) {
    const Document scene = readDocument(file);
    const BoundingBoxd box = worldBounds(NodeGraph(scene.root), BoundsOf::Content);
    const double origin = statedGeoreferenceOf(scene).value_or(Georeference()).origin.x;
    return {origin + box.minimum.x, origin + box.maximum.x};
}

}  // namespace

TEST_CASE("metadata is read as people save it") {
    const std::string system = "LOCAL_CS[\"北京\"]";
    const Georeference meant{system, {500000.5, -3400000, 0}};
    const std::string clean = metadataFile("500000.5,-3400000,0", system);
    const auto declaring = [&](const std::string& charset) {
        return std::string(clean).replace(clean.find("utf-8"), 5, charset);
    };
    std::string crlf;
    for (const char each : clean) crlf += each == '\n' ? "\r\n" : std::string(1, each);

    for (const std::string& file :
         {clean, crlf, "\xEF\xBB\xBF" + clean, declaring("UTF-16"), clean.substr(clean.find('\n')),
          convertCharset(declaring("UTF-16"), "UTF-8", "UTF-16").text,
          convertCharset(declaring("GB2312"), "UTF-8", "GB2312").text,
          metadataFile("\n 500000.500, -3.4e6 \n", "\n <Name>x</Name>\n <WKT>" + system + "</WKT>\n"),
          metadataFile("500000.5 -3400000 0", "<![CDATA[" + system + "]]>"),
          metadataFile("500000.5;-3400000;0", "LOCAL_CS[&quot;北京&quot;]")}) {
        INFO(file);
        CHECK(parsed(file) == meant);
        CHECK(parseMetadata(recentredMetadata(bytesOf(file), {0.5, 0, -7})) ==
              Georeference{system, {500000, -3400000, 7}});
    }
    CHECK(asText(recentredMetadata(bytesOf(crlf), {})) == crlf);
    CHECK_FALSE(parsed("<metadata><SRS>of another program</SRS></metadata>"));
}

TEST_CASE("an origin that could be misread is an error") {
    for (const char* origin : {"500000,5;3400000,5;0", "500000,5 3400000", "1,,3", "1,2,3,4", "1", "1,2,nan", "x,y,z"})
        CHECK(contains(errorOf([&] { parsed(metadataFile(origin)); }).what(), origin));

    const TemporaryFolder folder;
    putTwoSurveys(folder);
    folder.write("both/west/metadata.xml", "<ModelMetadata><SRS>");
    for (const char* command : {"convert both/west a.glb --lod finest", "query both --ground 0,0"})
        CHECK(contains(failureOf(folder, "osgserial " + std::string(command)), "metadata.xml"));
    CHECK(contains(warningsOf(folder, "osgserial query both/west --ground 0.2,0.2"), "metadata.xml"));
}

TEST_CASE("surveys with different origins keep their places however they are put together") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    warningsOf(
        folder,
        "osgserial convert both/west w.osgb --lod finest && osgserial convert both/west w.glb --lod finest && "
        "mkdir joined && osgserial convert both/east joined/e.osgt --lod 0 --translate 5,6,7 && cp w.osgb joined");
    const std::string inputs =
        GENERATE("both --lod finest", "--merge both/west both/east --lod finest", "joined --lod finest",
                 "--merge both/east/Data/T/T.osgb both/west/Data/T/T.osgb", "--merge w.osgb joined/e.osgt",
                 "--merge joined/e.osgt w.glb", "both --lod finest --translate -20,3,0");
    INFO(inputs);
    warningsOf(folder, "osgserial convert " + inputs + " out.osgt");
    CHECK(eastingsOf(folder / "out.osgt") == Vec2d{38500000.125, 38501001.25});
    const std::string text = folder.read("out.osgt");
    CHECK(text.find("SRSOrigin") == text.rfind("SRSOrigin"));
}

TEST_CASE("a query meets each survey in its place") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    CHECK(openSurvey(standardRegistry(), folder / "both").georeference ==
          Georeference{"EPSG:4544", {38501000.25, 3400000, 10}});
    const auto hasGroundAt = [&](const std::string& place) {
        return contains(run(folder, "osgserial query both --ground " + place).out, "geometry");
    };
    CHECK(hasGroundAt("0.2,0.2"));
    CHECK(hasGroundAt("-1000,0.2"));
    CHECK_FALSE(hasGroundAt("-1000.2,0.2"));
}

TEST_CASE("a local survey beside one on the Earth is refused but can be described") {
    const TemporaryFolder folder;
    putTwoSurveys(folder, "LOCAL");
    for (const std::string command : {"convert both a.glb --lod finest", "query both --ground 0,0",
                                      "convert --merge both/east both/west a.osgb --lod 0"})
        CHECK(contains(failureOf(folder, "osgserial " + command), "different reference systems"));
    CHECK(run(folder, "osgserial info both").status == 0);
}

TEST_CASE("a scene that is turned or scaled has no place on the map") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    warningsOf(folder, "osgserial convert both/east small.osgb --lod 0 --scale 2 && mv small.osgb both/east");
    CHECK_FALSE(georeferenceOf(readDocument(folder / "both/east/small.osgb")));
}

TEST_CASE("a folder that is recentred file by file keeps its place") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    warningsOf(folder, "osgserial convert both moved --translate 0.25,0,-10");
    CHECK(folder.read("moved/east/metadata.xml") == metadataFile("38501000,3400000,20"));
    warningsOf(folder, "osgserial convert moved out.osgb --lod finest");
    CHECK(eastingsOf(folder / "out.osgb") == Vec2d{38500000.125, 38501001.25});
}

TEST_CASE("recentring a part of a survey keeps its place or is refused") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("500000,0,0"));
    folder.write("s/index.osgb", tileFile({"Tiles/A/A.osgb"}));
    folder.write("s/Tiles/A/A.osgb", tileFile());
    const std::string convert = "osgserial convert --translate 100,0,0 ";
    CHECK(contains(failureOf(folder, convert + "s/Tiles --in-place"), "translate all of"));
    for (const char* choice : {"s --in-place --include '*.osgb'", "s --in-place --exclude index.osgb"})
        CHECK(contains(failureOf(folder, convert + choice), "must move together"));
    for (const char* choice : {"s/Tiles/A/A.osgb --in-place", "s/Tiles/A/A.osgb --in-place --recursive"})
        CHECK(contains(failureOf(folder, convert + choice), "no root of its survey"));

    Document opened = openScene(standardRegistry(), folder / "s");
    edit::apply(standardRegistry(), opened, {edit::Placement{.position = Vec3d{100, 0, 0}}});
    CHECK(georeferenceOf(opened) == Georeference{"EPSG:4544", {499900, 0, 0}});

    const auto [words, result] = GENERATE(table<std::string, std::string>({{"s/index.osgb --in-place", "s"},
                                                                           {"s/index.osgb --in-place --recursive", "s"},
                                                                           {"s/index.osgb d/ --recursive", "d"},
                                                                           {"s/Tiles d", "d"},
                                                                           {"s d", "d"}}));
    INFO(words);
    warningsOf(folder, convert + words + " && osgserial convert " + result + " out.osgb --lod finest");
    CHECK(eastingsOf(folder / "out.osgb") == Vec2d{500000, 500001});
    const SurveyInfo info = surveyInfo(standardRegistry(), folder / result);
    CHECK(info.scan.survey.georeference == Georeference{"EPSG:4544", {499900, 0, 0}});
    CHECK(info.contentBounds.minimum.x == 100);
}

TEST_CASE("every tile of a recentred folder has its place when it is opened alone") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("500000,0,0"));
    folder.write("s/index.osgb", tileFile({"Data/A/A.osgb"}));
    folder.write("s/Data/A/A.osgb", tileFile({"A_L1.osgb"}));
    folder.write("s/Data/A/A_L1.osgb", tileFile());
    warningsOf(folder, "osgserial convert s d --translate 60,0,0 && osgserial convert d --in-place --translate 40,0,0");
    CHECK(folder.read("d/metadata.xml") == metadataFile("499900,0,0"));
    for (const std::string part : {"d", "d/Data", "d/Data/A/A.osgb", "d/Data/A/A_L1.osgb"}) {
        for (const std::string level : {"finest", "0"}) {
            warningsOf(folder, "osgserial convert " + part + " out.osgb --lod " + level);
            CHECK(eastingsOf(folder / "out.osgb") == Vec2d{500000, 500001});
        }
    }
    CHECK(contains(run(folder, "osgserial query d --ground 100.2,0.2").out, "A_L1"));
}

TEST_CASE("surveys with different origins are not scaled file by file") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    CHECK(contains(failureOf(folder, "osgserial convert both out --scale 2"), "different origins"));
    warningsOf(folder, "osgserial convert both/east out --scale 2");
}

TEST_CASE("a camera at the root stays the viewer's own when the scene is placed or merged into a model") {
    const TemporaryFolder folder;
    const auto camera = make<Camera>();
    camera->referenceFrame = ReferenceFrame::Absolute;
    camera->children = {as<Node>(parse(tileFile()).root)};
    write(camera, folder / "camera.osgb");
    folder.write("b.osgb", movedBy(5, tileFile()));
    warningsOf(folder, "osgserial convert camera.osgb moved.osgb --translate 10,0,0");
    CHECK(contains(run(folder, "osgserial query moved.osgb --ground 10.2,0.2").out, "geometry"));
    warningsOf(folder, "osgserial convert --merge camera.osgb b.osgb both.glb");
    CHECK(eastingsOf(folder / "both.glb") == Vec2d{0, 6});
}

TEST_CASE("an open survey converts as its folder does and is not saved inside it") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("500000,0,0"));
    folder.write("s/Data/A/A.osgb", tileFile({"A_L1.osgb"}));
    folder.write("s/Data/A/A_L1.osgb", movedBy(7, tileFile()));
    const Registry& registry = standardRegistry();
    const Document survey = openScene(registry, folder / "s");
    const std::string before = save(survey, "osgb");
    convertDocument(registry, survey, folder / "s", folder / "s.glb");
    CHECK(eastingsOf(folder / "s.glb") == Vec2d{500007, 500008});
    convertDocument(registry, survey, folder / "s", folder / "s.osgb");
    CHECK(filesNamedBy(folder / "s.osgb") == Names{"s/Data/A/A.osgb"});
    CHECK(save(survey, "osgb") == before);
    CHECK(contains(errorOf([&] { convertDocument(registry, survey, folder / "s", folder / "s/all.osgb"); }).what(),
                   "would count as a tile"));

    const std::filesystem::path tile = folder / "s/Data/A/A.osgb";
    CHECK(contains(
        errorOf([&] { convertDocument(registry, readDocument(tile), tile, folder / "s/Data/A/A_L1.osgb"); }).what(),
        "the scene names this file"));
}

TEST_CASE("a small model in the middle of a survey is no earlier export") {
    const TemporaryFolder folder;
    const auto large = make<MatrixTransform>();
    large->matrix =
        Matrix::translation({-0.5, -0.5, 0}) * scalingMatrix({20, 20, 20}) * Matrix::translation({0.5, 0.5, 0});
    large->children = {as<Node>(parse(tileFile()).root)};
    folder.write("s/metadata.xml", metadataFile("0,0,0"));
    folder.write("s/Data/A/A.osgb", save(documentOf(large), "osgb"));
    folder.write("s/Models/house.osgb", tileFile());
    CHECK(openSurvey(standardRegistry(), folder / "s").roots.size() == 2);
}

TEST_CASE("an origin in degrees is not moved by metres") {
    const TemporaryFolder folder;
    folder.write("s/metadata.xml", metadataFile("113,22,0", GENERATE("EPSG:4326", "EPSG:4269", "epsg:4610+5737")));
    folder.write("s/A/A.osgb", tileFile());
    for (const std::string words : {"s --in-place", "s a.glb", "s/A/A.osgb a.osgb"})
        CHECK(contains(failureOf(folder, "osgserial convert --translate 100,0,0 " + words), "degrees"));
    CHECK(folder.read("s/A/A.osgb") == tileFile());
    CHECK(recentred({"EPSG:4326", {113, 22, 0}}, {0, 0, 5}).origin == Vec3d{113, 22, -5});
    CHECK(recentred({"EPSG:4547", {113, 22, 0}}, {13, 0, 0}).origin == Vec3d{100, 22, 0});
}

TEST_CASE("tiles have their origin in a folder of any name and an index cannot mix two") {
    const TemporaryFolder folder;
    for (const std::string side : {"east", "west"}) {
        folder.write("s/" + side + "/metadata.xml", metadataFile(side == "east" ? "1000,0,0" : "0,0,0"));
        folder.write("s/" + side + "/Tiles/T/T.osgb", tileFile());
    }
    const std::string part = GENERATE("Tiles", "Tiles/T/T.osgb");
    warningsOf(folder, "osgserial convert --merge s/east/" + part + " s/west/" + part + " out.osgb --lod finest");
    CHECK(eastingsOf(folder / "out.osgb") == Vec2d{0, 1001});
    warningsOf(folder, "osgserial convert s/east/Tiles/T/T.osgb leaf.gltf");
    CHECK(contains(folder.read("leaf.gltf"), "1000,0,0"));

    folder.write("s/index.osgb", tileFile({"east/Tiles/T/T.osgb", "west/Tiles/T/T.osgb"}));
    for (const std::string command : {"convert s a.glb", "query s --ground 0,0", "convert s/index.osgb a.glb",
                                      "query s/index.osgb --ground 0,0", "convert s/index.osgb a.osgb --lod 0"})
        CHECK(contains(failureOf(folder, "osgserial " + command), "different origins"));
    CHECK(checkSurvey(standardRegistry(), folder / "s").findings.problems.size() == 1);
    warningsOf(folder, "osgserial convert s/index.osgb s/index.osgt");

    folder.write("s/index.osgb", tileFile({"east/Tiles/T/T.osgb"}));
    warningsOf(folder, "osgserial convert s/index.osgb east.osgb --lod finest");
    CHECK(eastingsOf(folder / "east.osgb") == Vec2d{1000, 1001});
}

TEST_CASE("merging leaves its inputs as they were") {
    const TemporaryFolder folder;
    putTwoSurveys(folder);
    folder.write("paged/a.osgb", tileFile({"fine.osgb"}, "wall.png"));
    folder.write("paged/wall.png", pngFile(1));
    const std::vector parts{edit::joinSurvey(standardRegistry(), folder / "both/east"),
                            edit::joinSurvey(standardRegistry(), folder / "both/west"),
                            readDocument(folder / "paged/a.osgb")};
    const auto files = [&] { return Names{save(parts[0], "osgb"), save(parts[1], "osgb"), save(parts[2], "osgb")}; };
    const Names before = files();
    const Document merged = edit::merge(standardRegistry(), parts, folder / "both");
    CHECK(georeferenceOf(merged) == georeferenceOf(parts[0]));
    CHECK(files() == before);
}

}  // namespace osgserial::test
