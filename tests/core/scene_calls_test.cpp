#include <osgserial/core/dismantle.h>
#include <osgserial/core/remnant.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/texturing.h>
#include <osgserial/scene/user_values.h>

#include "examples.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

TEST_CASE("a clone keeps sharing and cycles within itself") {
    const auto root = as<Group>(tiny().root);
    root->children.push_back(root);
    const Ref<Group> copy = clone(root);
    REQUIRE(copy->children.size() == 3);
    CHECK(copy->name == "a b");
    CHECK(copy->children[0] == copy->children[1]);
    CHECK(copy->children[0] != root->children[0]);
    CHECK(copy->children[2] == copy);
    CHECK(clone(Ref<Node>()) == nullptr);
    dismantle(standardRegistry(), root);
    dismantle(standardRegistry(), copy);
}

TEST_CASE("a graph far deeper than a file may be is cloned") {
    constexpr int depth = 30'000;
    auto root = make<Group>();
    for (int i = 1; i < depth; ++i) {
        auto parent = make<Group>();
        parent->children = {root};
        root = parent;
    }
    int found = 1;
    for (auto node = clone(root); !node->children.empty(); node = as<Group>(node->children[0])) ++found;
    CHECK(found == depth);
}

TEST_CASE("a clone has its own unknown objects and its own objects within those") {
    const std::string file = HandBuilt().unknownClassFile();
    Document document = parse(file);
    const Ref<Object> original = std::exchange(document.root, clone(document.root));
    findByName(original, "shared")->name = "changed";
    CHECK(save(document, "osgb") == file);
}

TEST_CASE("a class without a wrapper cannot be cloned") {
    struct Unregistered : Group {};
    const auto root = make<Group>();
    root->children = {root, make<Unregistered>()};
    CHECK(contains(errorOf([&] { clone(root); }).what(), "Unregistered has no wrapper"));
    root->children.clear();
}

TEST_CASE("findByName gives the first object of that name and type") {
    const auto root = as<Group>(tiny().root);
    stateSetOf(*root->children[0]).name = "a b";
    CHECK(findByName(root, "a b") == root);
    CHECK(findByName<StateSet>(root, "a b") == root->children[0]->stateSet);
    CHECK(findByName<Texture>(root, "a b") == nullptr);
    CHECK(findByName(root, "a") == nullptr);
}

TEST_CASE("user values are replaced by name and come back from a file with their types") {
    const auto node = make<Node>();
    setUserValue(*node, "owner", 1);
    setUserValue(*node, "depth", 12.5);
    setUserValue(*node, "owner", "harbor master");
    const Ref<Node> copy = roundTrip(node, EACH_ENCODING);
    CHECK(as<DefaultUserDataContainer>(copy->userDataContainer)->userObjects.size() == 2);
    CHECK(userValueOf<std::string>(*copy, "owner") == "harbor master");
    CHECK(userValueOf<double>(*copy, "depth") == 12.5);
    CHECK_FALSE(userValueOf<float>(*copy, "depth"));
    CHECK_FALSE(userValueOf<double>(Node(), "depth"));
}

TEST_CASE("a user value never takes the place of user data of an unknown class") {
    const Document document = parseBody("osg::Node { UniqueID 1 UserDataContainer TRUE { my::Data { UniqueID 2 } } }");
    CHECK(errorOf([&] { setUserValue(*document.root, "depth", 1); }).code() == ErrorCode::Unsupported);
    CHECK(contains(save(document, "osgt"), "my::Data"));
}

TEST_CASE("setTexture replaces the texture of one unit and its mode") {
    StateSet state;
    const auto blending = make<TexEnv>();
    state.textureAttributes = {{}, {{blending}, {make<TextureCubeMap>(), StateFlags::overrides}}};
    state.textureModes = {{}, {{GlEnum::TextureGenS}, {GlEnum::TextureCubeMap}}};

    const Ref<Texture2D> first = setTexture(state, jpegImage("a.jpg"), 1);
    CHECK(state.textureAttributes[1] ==
          std::vector<StateSet::AttributeEntry>{{first, StateFlags::overrides}, {blending}});
    CHECK(state.textureModes[1] ==
          std::vector<StateSet::ModeEntry>{{GlEnum::TextureGenS},
                                           {GlEnum::Texture2D, StateFlags::on | StateFlags::overrides}});

    first->wrapS = GlEnum::Repeat;
    const Ref<Texture2D> second = setTexture(state, jpegImage("b.jpg"), 1);
    CHECK(second->wrapS == GlEnum::Repeat);
    CHECK(second->image->fileName == "b.jpg");
    CHECK(first->image->fileName == "a.jpg");

    setTexture(state, Ref<Texture>(), 1);
    CHECK(state.textureAttributes[1] == std::vector<StateSet::AttributeEntry>{{blending}});
    CHECK(state.textureModes[1] == std::vector<StateSet::ModeEntry>{{GlEnum::TextureGenS}});
}

TEST_CASE("readImage decodes an image file from a path or from memory") {
    const Bytes png = image_samples::png(1, 2, 8, 0, {0, 10, 0, 20});
    const TemporaryFolder folder;
    const Ref<Image> image = readImage(folder.write("grey.png", asText(png)));
    CHECK(image->fileName == "grey.png");
    CHECK(image->height == 2);
    CHECK(image->data == Bytes{20, 10});
    CHECK(readImage(png)->data == image->data);
    CHECK(readImage(writeToMemory(image))->data == image->data);
    CHECK(readImage(image_samples::jpeg())->height == 16);
    write(jpegImage("photo.jpg"), folder / "photo.osgt");  // With a side file.
    CHECK(readImage(folder / "photo.osgt")->data == image_samples::jpeg());

    CHECK(errorOf([&] { readImage(png, {.limits = {.maxImageBytes = 1}}); }).code() == ErrorCode::LimitExceeded);
    CHECK(contains(errorOf([&] { readImage(folder.write("note.png", "hello")); }).what(),
                   "note.png: this is no kind of image"));
}

}  // namespace
}  // namespace osgserial::test
