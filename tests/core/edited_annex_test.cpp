// What a text shows, and the side copies that it names, count for more than its annex.

#include <osgserial/core/files.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/user_data.h>

#include "core/examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// A scene with an embedded JPEG, and its side copy.
struct SceneWithCopy {
    explicit SceneWithCopy(const std::string& format) : name("scene." + format) {
        write(texturedWith({original}), folder / name);
        copy = folder.files().at(0);
    }
    Ref<Image> read(const ReadOptions& options = {}) const {
        return imageOf(readDocument(folder / name, options).root);
    }

    Ref<Image> original = jpegImage("roof.jpg");
    TemporaryFolder folder;
    std::string name;
    std::string copy;
};

/// It draws more vertices than it has, so it cannot be expanded and its indices go in the annex.
Ref<Geometry> indexedMesh() {
    const auto mesh = make<Geometry>();
    const auto points = make<DrawArrays>();
    points->count = 12;
    mesh->primitiveSets = {points};
    mesh->normalArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::PerPrimitive);
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {7, 7, 7}, {9, 9, 9}});
    mesh->vertexArray->name = "corners";
    mesh->colorArray = make<Vec4Array>(std::vector<Vec4f>{{1, 0, 0, 1}}, Array::Binding::Overall);
    mesh->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{5, 5}})};
    const auto indices = make<UShortArray>(std::vector<std::uint16_t>{0, 1, 2, 0});
    const auto zeros = make<UShortArray>(std::vector<std::uint16_t>{0, 0, 0, 0});
    mesh->oldStyleUses = {{Geometry::Attribute::Vertex, 0, indices, Array::Binding::PerVertex},
                          {Geometry::Attribute::Color, 0, zeros, Array::Binding::Overall},
                          {Geometry::Attribute::TexCoord, 0, zeros, Array::Binding::PerVertex}};
    return mesh;
}

Document mipmappedScene() {
    const auto image = pixelImage(2, 1, {1, 2, 3});
    image->fileName = "old.png";
    image->mipmapOffsets = {2};
    return texturedWith({image});
}

}  // namespace

TEST_CASE("a repainted side copy changes the embedded image") {
    const SceneWithCopy scene(EACH_TEXTUAL_ENCODING);
    const Bytes repainted = jpegImage("", "repainted")->data;
    writeFile(scene.folder / scene.copy, repainted);
    CHECK(scene.read()->data == repainted);
    CHECK(scene.read()->storage == Image::Storage::EmbeddedFile);
    CHECK(scene.read()->fileName == "roof.jpg");
    CHECK_NOTHROW(write(readDocument(scene.folder / scene.name), scene.folder / "again.osgt", {.verify = true}));

    const std::string text = scene.folder.read(scene.name);
    CHECK(imageOf(parse(text).root)->data == scene.original->data);
    CHECK(imageOf(parse(text, {.folder = scene.folder.path()}).root)->data == repainted);

    scene.folder.write(scene.name, replaceFirst(text, text.starts_with('#') ? "UniqueID 4" : "attribute=\"4\"",
                                                text.starts_with('#') ? "UniqueID 40" : "attribute=\"40\""));
    CHECK(scene.read()->data == repainted);
    std::filesystem::remove(scene.folder / scene.copy);
    CHECK(scene.read()->data == scene.original->data);
}

TEST_CASE("a side copy in another format gives the embedded image that extension") {
    const SceneWithCopy scene(EACH_TEXTUAL_ENCODING);
    scene.folder.write(scene.copy, "P5 1 1 255\nx");
    CHECK(asText(scene.read()->data) == "P5 1 1 255\nx");
    CHECK(std::filesystem::path(scene.read()->fileName).extension().string().starts_with(".p"));
}

TEST_CASE("a side copy that is no picture is an error that names it and the way on") {
    const SceneWithCopy scene(EACH_TEXTUAL_ENCODING);
    for (const std::string_view content : {{}, {"not a picture"}, asText(scene.original->data).substr(0, 30)}) {
        scene.folder.write(scene.copy, content);
        const Error error = errorOf([&] { scene.read(); });
        CHECK(contains(error.what(), scene.copy));
        CHECK(contains(error.what(), "delete it"));
    }
}

TEST_CASE("a side copy takes nothing in from outside the scene's folder") {
    const SceneWithCopy scene(EACH_TEXTUAL_ENCODING);
    const TemporaryFolder outside;
    const Bytes secret = jpegImage("", "secret")->data;
    writeFile(outside / scene.copy, secret);
    std::filesystem::remove(scene.folder / scene.copy);
    std::filesystem::create_symlink(outside / scene.copy, scene.folder / scene.copy);
    CHECK(errorOf([&] { scene.read(); }).code() == ErrorCode::NotAllowed);
    CHECK(scene.read({.allowOutside = true})->data == secret);

    const std::string text = scene.folder.read(scene.name);
    for (const auto& way : {outside.path(), ".." / outside.path().filename()}) {
        scene.folder.write(scene.name, replaced(text, scene.copy, (way / scene.copy).string()));
        CHECK(scene.read()->storage == Image::Storage::External);
        CHECK(scene.read()->data.empty());
    }
}

TEST_CASE("an edited hint or name of an image wins over the annex") {
    const std::string embedded = save(texturedWith({jpegImage("a.jpg")}), "osgt");
    const Ref<Image> hinted = imageOf(parse(replaceFirst(embedded, "WriteHint 1", "WriteHint 2")).root);
    CHECK(hinted->writeHint == Image::WriteHint::ExternalFile);
    CHECK(hinted->storage == Image::Storage::EmbeddedFile);

    const std::string format = EACH_TEXTUAL_ENCODING;
    const Ref<Image> renamed = imageOf(parse(replaceFirst(save(mipmappedScene(), format), "old.png", "new.png")).root);
    CHECK(renamed->fileName == "new.png");
    CHECK(renamed->data == Bytes{1, 2, 3});

    const auto container = make<DefaultUserDataContainer>();
    container->userObjects = {jpegImage("old.jpg")};
    const Document edited = parse(replaceFirst(save(documentOf(container), format), "old.jpg", "new.jpg"));
    CHECK(as<Image>(as<DefaultUserDataContainer>(edited.root)->userObjects.at(0))->fileName == "new.jpg");
}

TEST_CASE("edited pixels do not keep the mipmaps of the old ones") {
    const Document repainted = parse(replaced(save(mipmappedScene(), EACH_TEXTUAL_ENCODING), "AQI=", "CQk="));
    CHECK(imageOf(repainted.root)->data == Bytes{9, 9});
    CHECK(imageOf(repainted.root)->mipmapOffsets.empty());
    CHECK(repainted.omission);
}

TEST_CASE("a resized image in the release's text wins over its annex") {
    const std::string frozen(asText(readFile(sourceFolder() / "tests/frozen/0.1.0.osgt")));
    const Document document = parse(replaceFirst(frozen, "Size 2 1 1", "Size 1 2 1"));
    const Ref<Image> image = imageOf(childOf(document, 2), 1);
    CHECK(image->height == 2);
    CHECK(image->data == Bytes{1, 2});
    CHECK(image->mipmapOffsets.empty());
}

TEST_CASE("the frozen file with a checksum of its first mipmap level opens whole") {
    checkSame(readDocument(sourceFolder() / "tests/frozen/first-level.osgt"), mipmappedScene());
}

TEST_CASE("the arrays of an indexed mesh are those of its record") {
    const std::string text = save(documentOf(indexedMesh()), EACH_TEXTUAL_ENCODING);
    const std::string edited =
        replaceFirst(replaceFirst(replaceFirst(text, "7 7 7", "8 8 8"), "5 5", "6 6"), "BIND_OVERALL", "BIND_OFF");
    const auto expected = indexedMesh();
    as<Vec3Array>(expected->vertexArray)->elements[1] = {8, 8, 8};
    as<Vec2Array>(expected->texCoordArrays[0])->elements[0] = {6, 6};
    expected->colorArray->binding = expected->oldStyleUses[1].binding = Array::Binding::Off;
    const Document document = parse(edited);
    checkSame(document, documentOf(expected));
    CHECK(as<Geometry>(document.root)->vertexArray->name == "corners");
    CHECK_FALSE(document.omission);
}

TEST_CASE("an indexed mesh keeps its bytes and what it shares with other meshes") {
    const auto indexed = indexedMesh();
    indexed->vertexArray->name.clear();
    indexed->oldStyleUses[1].binding = Array::Binding::PerVertex;
    const auto plain = make<Geometry>();
    plain->colorArray = indexed->colorArray;
    const auto root = make<Group>();
    root->children = {plain, indexed};

    const std::string binary = save(documentOf(root), "osgb");
    const Document copy = roundTrip(parse(binary), EACH_ENCODING);
    CHECK(as<Geometry>(childOf(copy, 0))->colorArray == as<Geometry>(childOf(copy, 1))->colorArray);
    CHECK(save(copy, "osgb") == binary);
}

TEST_CASE("an array that has become too short for the annex's indices is an error") {
    const std::string text = save(documentOf(indexedMesh()), "osgt");
    const Error error = errorOf([&] { parse(replaceFirst(replaceFirst(text, "vector 3", "vector 2"), "7 7 7", "")); });
    CHECK(contains(error.what(), "fewer elements than these Indices"));
    CHECK(error.diagnostic().position.unit == Position::Unit::Line);
}

TEST_CASE("an annex entry that no longer has an object is an omission") {
    const std::string text = save(documentOf(indexedMesh()), "osgt");
    const Document document = parse(replaceFirst(text, "UniqueID 1\n", "UniqueID 0\n"));
    REQUIRE(document.omission);
    CHECK(document.omission->message == "the annex's entry for UniqueID 1 would be left out");
    CHECK(parse(replaceFirst(save(texturedWith({jpegImage("a.jpg")}), "osgt"), "a.jpg", "b.jpg")).omission);
}

}  // namespace osgserial::test
