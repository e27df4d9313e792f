// info, check and extract, as a program calls them.

#include <osgserial/core/files.h>
#include <osgserial/inspect/check.h>
#include <osgserial/inspect/extract.h>
#include <osgserial/inspect/folder_comparison.h>
#include <osgserial/inspect/info.h>
#include <osgserial/inspect/survey_report.h>
#include <osgserial/rendering/render.h>
#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/text.h>

#include <cmath>

#include "sample_scenes.h"
#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using Kinds = std::vector<std::string>;

/// Problems by their kind, and then notes by theirs in brackets.
Kinds kindsIn(const CheckReport& report) {
    Kinds kinds;
    for (const Finding& problem : report.problems) kinds.push_back(problem.kind);
    for (const Finding& note : report.notes) kinds.push_back("(" + note.kind + ")");
    return kinds;
}

CheckReport checked(const Ref<Node>& scene, const std::filesystem::path& folder = {}) {
    return checkScene(standardRegistry(), {.root = scene, .folder = folder.string()});
}

Bytes twoPixelPng() { return encodePicture(standardRegistry(), *pixelsCalled("")); }

Ref<Group> playing(std::vector<animation::Channel> channels, const Ref<Node>& child) {
    const auto clip = make<animation::Animation>();
    clip->channels = std::move(channels);
    const auto manager = make<animation::BasicAnimationManager>();
    manager->animations = {clip};
    auto group = groupOf({child});
    group->updateCallback = manager;
    return group;
}

}  // namespace

TEST_CASE("info gives counts, bounds and images as data") {
    const Ref<Group> scene = texturedWith({imageCalled("wall.png", Image::Storage::EmbeddedFile, twoPixelPng()),
                                           imageCalled("gone.png", Image::Storage::External)});
    scene->name = "yard";
    scene->children = {placed(Matrix::translation({10, 0, 0}), doubled(triangleMesh(), 2))};
    const SceneInfo info = sceneInfo(standardRegistry(), documentOf(scene));
    CHECK(info.rootClass + " " + info.rootName == "osg::Group yard");
    CHECK(info.counts.stored.triangles == 1);
    CHECK(info.counts.instanced.triangles == 4);
    CHECK(info.contentBounds == BoundingBoxd{{10, 0, 0}, {11, 2, 0}});
    REQUIRE(info.images.size() == 2);
    CHECK(info.images[0].format == "png");
    CHECK(info.images[0].sizeText() == "2 x 1");
    REQUIRE(info.externalFiles.size() == 1);
    CHECK(info.externalFiles[0].isMissing());
}

TEST_CASE("reports show names in the encoding that the scene was read with") {
    const Ref<Group> scene = texturedWith({imageCalled("\xC7\xBD.png", Image::Storage::External)});
    scene->name = "\xC2\xA5\xB7\xBF";
    const Document document = parse(save(documentOf(scene), "osgb"), {.names = NameEncoding("gbk")});
    const SceneInfo info = sceneInfo(standardRegistry(), document);
    CHECK(info.rootName == "楼房");
    CHECK(info.externalFiles.at(0).name == "墙.png");
    CHECK(contains(checkScene(standardRegistry(), document).problems.at(0).message, "墙.png"));
}

TEST_CASE("extracting gives each embedded file with its place in the scene") {
    const TemporaryFolder folder;
    const Ref<Group> scene = texturedWith({imageCalled("art/wall.png", Image::Storage::EmbeddedFile, twoPixelPng())});
    const std::vector<ExtractedFile> files = extractFiles(standardRegistry(), documentOf(scene), folder / "out");
    REQUIRE(files.size() == 1);
    CHECK(files[0].file == folder / "out/wall.png");
    CHECK(files[0].path.starts_with("/StateSet/"));
    CHECK(readFile(files[0].file) == twoPixelPng());
}

TEST_CASE("a folder is summed up and checked as one survey") {
    const TemporaryFolder folder;
    const auto putTile = [&](const std::string& name, const std::string& format, const Georeference& place) {
        Document tile = documentOf(groupOf({triangleMesh()}));
        setGeoreference(tile, place);
        folder.write("site/" + name + "/" + name + "." + format, save(tile, format));
    };
    putTile("a", "osgb", {"EPSG:4544", {500, 0, 0}});
    putTile("a", "osgt", {"EPSG:4544", {500, 0, 0}});
    putTile("b", "osgb", {"EPSG:4544", {600, 0, 0}});
    const SurveyInfo info = surveyInfo(standardRegistry(), folder / "site");
    CHECK(info.levels.at(0).tiles == 2);
    CHECK(info.all.stored.triangles == 2);
    CHECK(info.contentBounds == BoundingBoxd{{0, 0, 0}, {101, 2, 0}});
    CHECK(kindsIn(checkSurvey(standardRegistry(), folder / "site").findings) == Kinds{"(duplicate-tile)"});

    putTile("c", "osgb", {"LOCAL", {500, 0, 0}});
    const CheckReport findings = checkSurvey(standardRegistry(), folder / "site").findings;
    REQUIRE(kindsIn(findings) == Kinds{"other-reference-system", "(duplicate-tile)"});
    CHECK(findings.problems[0].file == "c/c.osgb");
}

TEST_CASE("folders are compared scene by scene, whatever the encodings") {
    const TemporaryFolder folder;
    const Document tile = documentOf(triangleMesh());
    folder.write("old/tile.osgb", save(tile, "osgb"));
    folder.write("new/tile.osgt", save(tile, "osgt"));
    CHECK(compareFolders(standardRegistry(), folder / "old", folder / "new").isEqual());

    tile.root->name = "renamed";
    folder.write("new/tile.osgt", save(tile, "osgt"));
    folder.write("new/notes.txt", "");
    const FolderComparison comparison = compareFolders(standardRegistry(), folder / "old", folder / "new");
    CHECK(comparison.changes.at(0).right == "tile.osgt");
    CHECK(comparison.onlyRight == std::set<std::string>{"notes.txt"});
}

TEST_CASE("a plugin's check runs with the built-in ones") {
    struct NamedMeshes final : SceneCheck {
        void check(CheckContext& context) const override {
            for (const Geometry* mesh : context.index.all<Geometry>()) {
                if (mesh->name.empty()) context.addProblem("unnamed-mesh", *mesh, "it has no name");
            }
        }
    };
    Registry registry = makeStandardRegistry();
    registry.add(std::make_shared<NamedMeshes>());
    const CheckReport report = checkScene(registry, documentOf(groupOf({make<Node>(), triangleMesh()})));
    REQUIRE(kindsIn(report) == Kinds{"unnamed-mesh"});
    CHECK(report.problems[0].className == "osg::Geometry");
    CHECK(report.problems[0].path == "/Children[1]");
}

TEST_CASE("check reports the weights that skinning leaves out") {
    const auto bone = make<animation::Bone>();
    bone->name = "hip";
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = triangleMesh();
    rig->influences = {{"hip", {{0, 1}, {2, 0}}}, {"unused", {}}};
    const auto skeleton = groupOf<animation::Skeleton>({bone, rig});
    CHECK(kindsIn(checked(skeleton)).empty());
    CHECK(kindsIn(checked(rig)) == Kinds{"(missing-skeleton)"});

    SECTION("for a bone that is not there") {
        bone->name = "knee";
        CHECK(kindsIn(checked(skeleton)) == Kinds{"missing-bone"});
        CHECK(contains(checked(skeleton).problems.at(0).message, "\"hip\""));
    }
    SECTION("for a group that is no bone, of vertices that have one") {
        rig->influences.push_back({"sleeve", {{0, 1}}});
        CHECK(kindsIn(checked(skeleton)) == Kinds{"(missing-bone)"});
    }
    SECTION("for a vertex that is not there") {
        rig->influences[0].weights[1].vertex = 3;
        CHECK(kindsIn(checked(skeleton)) == Kinds{"index-out-of-range"});
    }
    SECTION("that are no weights") {
        rig->influences[0].weights[1].weight = GENERATE(-1.0F, NAN);
        CHECK(kindsIn(checked(skeleton)) == Kinds{"bad-weight"});
    }
}

TEST_CASE("check reports a morph target with too few vertices") {
    const auto morph = make<animation::MorphGeometry>();
    morph->vertexArray = triangleMesh()->vertexArray;
    morph->targets = {{triangleMesh()}};
    CHECK(kindsIn(checked(morph)).empty());
    morph->targets.push_back({figureOf(PrimitiveSet::Mode::Points, {{0, 0, 0}})});
    CHECK(kindsIn(checked(morph)) == Kinds{"array-too-short"});
}

TEST_CASE("check reports the channels and keys that are never played") {
    const animation::LinearCurve<float> rising{{{0, 0}, {1, 1}}}, falling{{{1, 0}, {0, 1}}};
    const auto door = make<MatrixTransform>();
    door->updateCallback = make<animation::UpdateMatrixTransform>();
    door->updateCallback->name = "door";
    const auto paint = make<Material>();
    paint->updateCallback = make<animation::UpdateMaterial>();
    paint->updateCallback->name = "paint";
    door->stateSet = make<StateSet>();
    door->stateSet->attributes = {{paint}};

    CHECK(kindsIn(checked(playing({{"turn", "door", rising}, {"diffuse", "paint", rising}}, door))).empty());
    CHECK(kindsIn(checked(playing({{"turn", "gate", rising}}, door))) == Kinds{"(missing-target)"});
    CHECK(kindsIn(checked(groupOf({door, playing({{"turn", "door", rising}}, make<Node>())}))) ==
          Kinds{"(missing-target)"});
    CHECK(kindsIn(checked(playing({{"turn", "door", falling}}, door))) == Kinds{"(keys-out-of-order)"});
}

TEST_CASE("check reports what has no finite place") {
    const auto drawable = make<ShapeDrawable>();
    Ref<Node> scene = drawable;
    SECTION("a matrix that floats cannot hold") { scene = placed(Matrix::translation({1e308, 0, 0}), triangleMesh()); }
    SECTION("a shape within another") {
        const auto ball = make<Sphere>();
        ball->radius = NAN;
        const auto both = make<CompositeShape>();
        both->children = {make<Box>(), ball};
        drawable->shape = both;
    }
    SECTION("a point of a path") {
        const auto mover = make<AnimationPathCallback>();
        mover->animationPath = make<AnimationPath>();
        mover->animationPath->controlPoints = {{0, {}, {}}, {1, {HUGE_VAL, 0, 0}, {}}, {2, {HUGE_VAL, 0, 0}, {}}};
        scene = make<MatrixTransform>();
        scene->updateCallback = mover;
    }
    SECTION("a text") {
        const auto label = make<text::Text>();
        label->position.y = NAN;
        scene = label;
    }
    CHECK(kindsIn(checked(scene)) == Kinds{"not-finite"});
}

TEST_CASE("check reports the triangles that a mesh shape loses") {
    const auto mesh = make<TriangleMesh>();
    mesh->vertices = triangleMesh()->vertexArray;
    mesh->indices = make<UShortArray>(std::vector<std::uint16_t>{0, 1, 2, 0, 1, 3});
    const auto drawable = make<ShapeDrawable>();
    drawable->shape = mesh;
    CHECK(kindsIn(checked(drawable)) == Kinds{"index-out-of-range"});
}

TEST_CASE("check reports an image that does not decode, inside the scene or beside it") {
    const TemporaryFolder folder;
    const bool isEmbedded = GENERATE(true, false);
    const auto kindsFor = [&](const std::string& name, const Bytes& file) {
        if (isEmbedded) return kindsIn(checked(texturedWith({imageCalled(name, Image::Storage::EmbeddedFile, file)})));
        writeFile(folder / name, file);
        return kindsIn(checked(texturedWith({imageCalled(name, Image::Storage::External)}), folder / ""));
    };
    const Bytes whole = twoPixelPng();
    CHECK(kindsFor("whole.png", whole).empty());
    CHECK(kindsFor("cut.png", Bytes(whole.begin(), whole.begin() + 45)) == Kinds{"bad-image"});
    CHECK(kindsFor("page.png", {'<', 'h', 't', 'm', 'l', '>'}) == Kinds{"bad-image"});
    CHECK(kindsFor("film.mov", {'m', 'o', 'o', 'v'}) == Kinds{"(unchecked-image)"});
}

TEST_CASE("check reports mipmaps that are cut short") {
    const Ref<Image> image = pixelsCalled("wall");
    image->mipmapOffsets = {8};
    image->data.resize(12);
    CHECK(kindsIn(checked(texturedWith({image}))).empty());
    image->data.resize(10);
    CHECK(kindsIn(checked(texturedWith({image}))) == Kinds{"image-too-short"});
}

TEST_CASE("check says how a file was found, unless it is where its name says") {
    const TemporaryFolder folder;
    folder.write("site/art/wall.png", asText(twoPixelPng()));
    folder.write("private.png", asText(twoPixelPng()));
    const auto kindsFor = [&](const std::string& name) {
        return kindsIn(checked(texturedWith({imageCalled(name, Image::Storage::External)}), folder / "site"));
    };
    CHECK(kindsFor("art\\wall.png").empty());
    CHECK(kindsFor("ART/WALL.PNG") == Kinds{"(misnamed-file)"});
    CHECK(kindsFor("D:\\old\\art\\wall.png") == Kinds{"misnamed-file"});
    CHECK(kindsFor("../private.png") == Kinds{"(outside-file)"});
}

}  // namespace osgserial::test
