// What fields mean when text leaves them out, and the faults of OpenSceneGraph 3.6.5 that single classes have.

#include <osgserial/core/object_walk.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/callback.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/particle/processors.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/transform.h>

#include "objects.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

/// Fields of a class, as text.
struct Sample {
    std::string className;
    std::string fields;
    std::string other = {};
};

TEST_CASE("an absent field takes the value of a new object of the concrete class") {
    CHECK(objectOf<Drawable>("osg::Drawable", "")->supportsDisplayList);
    CHECK_FALSE(objectOf<Drawable>("osgText::Text3D", "")->supportsDisplayList);
    CHECK(objectOf<PositionAttitudeTransform>("osg::PositionAttitudeTransform", "")->scale == Vec3d{1, 1, 1});

    const auto text = make<text::Text3D>();
    text->supportsDisplayList = true;
    CHECK(roundTrip(text, EACH_ENCODING)->supportsDisplayList);
}

TEST_CASE("an absent field takes the value that the fields before it imply") {
    const Sample samples[] = {
        {"osg::StateSet", "RenderingHint 1", "RenderBinMode USE_RENDERBIN_DETAILS BinName \"RenderBin\""},
        {"osg::StateSet", "RenderingHint 2",
         "RenderBinMode USE_RENDERBIN_DETAILS BinNumber 10 BinName \"DepthSortedBin\""},
        {"osg::StateSet", "RenderingHint 3", "RenderBinMode INHERIT_RENDERBIN_DETAILS BinNumber 0"},
        {"osg::Camera", "ClearMask DEPTH ClearColor 1 0 0 1", "InheritanceMask 0x7fff9fff"},
        {"osg::Camera", "DrawBuffer 1028 ReadBuffer 1028", "InheritanceMask 0x7ff9ffff"},
        {"osg::Texture2DArray", "Images 1 { ClassName osg::Image UniqueID 2 FileName \"a.png\" WriteHint 0 2 }",
         "TextureDepth 1"},
        {"osgText::Text", "AxisAlignment XZ_PLANE", "Rotation 0.70710679664085752 0 0 0.70710676573223719"},
        {"osgText::Text", "AxisAlignment SCREEN", "AutoRotateToScreen TRUE"},
        {"osgText::Text3D", "CharacterSize 12 1", "CharacterDepth 0"},
        {"osgShadow::SoftShadowMap", "PolygonOffset 0.5 0", "Bias 0.5"},
    };
    for (const auto& [className, fields, implied] : samples) {
        CAPTURE(className, fields);
        CHECK(differences(recordOf(className, fields), recordOf(className, join({fields, implied}, " "))).empty());
    }
}

TEST_CASE("text spells out a default that OpenSceneGraph would not restore") {
    const Sample samples[] = {
        {"osg::StateSet", "RenderingHint 2", "RenderBinMode INHERIT_RENDERBIN_DETAILS"},
        {"osg::StateSet", "RenderingHint 2", "BinNumber 0"},
        {"osg::Texture2DArray", "Images 1 { ClassName osg::Image UniqueID 2 FileName \"a.png\" WriteHint 0 2 }",
         "TextureDepth 0"},
        {"osgText::Text", "AxisAlignment XZ_PLANE", "Rotation 0 0 0 1"},
        {"osgText::Text", "AxisAlignment SCREEN", "AutoRotateToScreen FALSE"},
        {"osgShadow::SoftShadowMap", "PolygonOffset 0.5 0", "Bias 1"},
        {"osgSim::DirectionalSector", "HorizLobeAngle 1", "FadeAngle 0"},
        // OpenSceneGraph's own text omits these zeros, though its constructors set something else.
        {"osg::PositionAttitudeTransform", "", "Scale 0 0 0"},
        {"osg::Light", "", "Diffuse 0 0 0 0"},
        {"osg::BlendFunc", "", "SourceRGB ZERO"},
    };
    for (const auto& [className, fields, spelledOut] : samples) {
        CAPTURE(className, spelledOut);
        CHECK(contains(save(recordOf(className, join({fields, spelledOut}, " ")), "osgt"), spelledOut));
    }
    const auto camera = make<Camera>();
    camera->clearColor = {1, 0, 0, 1};
    CHECK(roundTrip(camera, EACH_ENCODING)->inheritanceMask == Camera::InheritanceBits::all);
}

TEST_CASE("a drawable's box and a node's sphere share the name InitialBound") {
    const std::string box = "InitialBound { Minimum 1 2 3 Maximum 4 5 6 } UseDisplayList FALSE";
    const std::string sphere = GENERATE("", "InitialBound { Center 7 8 9 Radius 10 } ");
    const auto geometry = roundTrip(objectOf<Geometry>("osg::Geometry", sphere + box), EACH_ENCODING);
    REQUIRE(geometry->initialBox);
    CHECK(geometry->initialBox->maximum == Vec3d{4, 5, 6});
    CHECK(geometry->initialBound.has_value() != sphere.empty());
    CHECK_FALSE(geometry->useDisplayList);
}

TEST_CASE("a field that a chain has twice holds one value") {
    const auto geometry = objectOf<Geometry>("osg::Geometry", "NodeMask 0x5");
    const std::string text = save(documentOf(geometry), "osgt");
    CHECK(text.find("NodeMask 0x5") < text.rfind("NodeMask 0x5"));
    CHECK(roundTrip(geometry, EACH_ENCODING)->nodeMask == 5);
}

TEST_CASE("an inherited member that no file has a place for is a reported loss") {
    const std::string format = EACH_ENCODING;
    const auto dragger = objectOf<Group>("osgManipulator::TrackballDragger", "");
    dragger->children.push_back(make<Node>());
    const auto system = objectOf<Node>("osgParticle::ParticleSystem", "");
    system->initialBound.emplace();
    const auto handler = objectOf<Callback>("osgGA::TrackballManipulator", "");
    handler->nestedCallback = make<Callback>();

    const std::pair<Ref<Object>, std::string> cases[] = {
        {dragger, "Children"}, {system, "InitialBound"}, {handler, "NestedCallback"}};
    for (const auto& each : cases) {
        const Error error = errorOf([&] { save(documentOf(each.first), format); });
        CHECK(error.code() == ErrorCode::WouldLoseData);
        CHECK(contains(error.what(), each.second));
    }
}

TEST_CASE("a callback whose chain lacks osg::Callback keeps its nested callback") {
    const auto callback =
        objectOf<Callback>(GENERATE("osg::AnimationPathCallback", "osgAnimation::BasicAnimationManager"), "");
    callback->nestedCallback = objectOf<Callback>("osg::NodeCallback", "Name \"inner\"");
    const auto copy = roundTrip(callback, EACH_ENCODING);
    REQUIRE(copy->nestedCallback);
    CHECK(copy->nestedCallback->name == "inner");
}

TEST_CASE("the name of the full implicit mask counts only when it stands alone") {
    const auto maskOf = [](const std::string& text) {
        return objectOf<Camera>("osg::Camera", "ImplicitBufferAttachmentRenderMask " + text)->implicitBufferRenderMask;
    };
    CHECK(maskOf("USE_DISPLAY_SETTINGS_MASK") == 0xFFFFFFFF);
    CHECK(maskOf("USE_DISPLAY_SETTINGS_MASK|IMPLICIT_DEPTH_BUFFER_ATTACHMENT") == 1);
    CHECK(maskOf("IMPLICIT_COLOR_BUFFER_ATTACHMENT|8|0x10") == 28);
    CHECK(maskOf("NONE") == 0);
    CHECK(contains(errorOf([&] { maskOf("DEPHT"); }).what(), "DEPHT"));
}

TEST_CASE("what OpenSceneGraph garbles in some encoding comes back from all of them") {
    const Sample samples[] = {
        {"osg::MatrixTransform", "Matrix { 1 0 0 0 0 1 0 0 0 0 1 0 4412345.678 0.3 0 1 }", "4412345.678 0.3 0 1"},
        {"osg::ClearNode", "ClearMask 1|COLOR", "ClearMask COLOR|1"},
        {"osg::ShaderBinary", "Data 2 { 10 ff }", "0x10"},
        {"osg::StateSet", R"(DefineList 2 { "A" "1" Value ON "B" "" Value ON })", R"("B" "" Value ON)"},
        {"osg::StateSet", "ModeList 1 { 36281 ON }", "36281 ON"},
        {"osg::Program", "AttribBinding 2 { a--b 1 a/b 2 }", "a--b 1"},
        {"osg::TriangleMesh", "Vertices osg::Vec3Array { UniqueID 2 vector 1 { 1 2 3 } }", "1 2 3"},
        {"osg::Camera",
         "BufferAttachmentMap 1 { Attachment COLOR_BUFFER { Type 1 Image ClassName osg::Image UniqueID 2 "
         "FileName \"a.png\" WriteHint 0 2 MultisampleSamples 4 MultisampleColorSamples 2 } }",
         "MultisampleSamples 4"},
        {"osgAnimation::ActionStripAnimation", "Loop 3", "Loop 3"},
        {"osgAnimation::Animation",
         R"(Channels 1 { Type MatrixLinearChannel { Name "n" TargetName "t" KeyFrameContainer TRUE 1 {
            0.5 { 2 0 0 0 0 3 0 0 0 0 4 0 5 6 7 1 } } } })",
         "5 6 7 1"},
        {"osgGA::KeySwitchMatrixManipulator",
         "KeyManipMap 0 1 { 49 Fly osgGA::FlightManipulator { UniqueID 2 Name \"wings\" } }", "wings"},
        {"osgGA::DriveManipulator", "Name \"car\"", "osgGA::DriveManipulator"},
        {"osg::NodeTrackerCallback", "TrackNode TRUE { osg::Node { UniqueID 2 } }", "TrackNode"},
        {"osgParticle::FireEffect", "Children 1 { osg::Node { UniqueID 2 } }", "Children 1"},
    };
    const std::string format = EACH_ENCODING;
    for (const auto& [className, fields, expected] : samples) {
        const Document original = recordOf(className, fields);
        const Document copy = roundTrip(original, format);
        const std::string text = save(copy, "osgt");
        CAPTURE(format, text, expected);
        CHECK(differences(original, copy).empty());
        CHECK(contains(text, expected));
    }
}

TEST_CASE("Chinese text survives") {
    const auto label = make<text::Text>();
    label->characters = std::u32string(U"北京 1");
    const auto copy = roundTrip(label, EACH_ENCODING);
    const auto codePoints = as<UIntArray>(std::get<Ref<Array>>(copy->characters));
    REQUIRE(codePoints);
    CHECK(codePoints->elements == std::vector<std::uint32_t>{0x5317, 0x4EAC, ' ', '1'});
}

TEST_CASE("a particle's tile count is the same after three saves") {
    const std::string format = EACH_ENCODING;
    auto system = make<particle::ParticleSystem>();
    system->defaultParticleTemplate.textureTiles = {4, 2, 7};
    for (int saves = 0; saves < 3; ++saves) system = roundTrip(system, format);
    CHECK(system->defaultParticleTemplate.textureTiles.count == 7);
}

TEST_CASE("the scenes that OpenSceneGraph misreads keep their content", "[corpus]") {
    const std::pair<std::string, std::string> scenes[] = {{"osg-Camera-image.osgb", "MultisampleColorSamples"},
                                                          {"osg-Geometry-box.osgt", "Maximum"},
                                                          {"osg-PolygonStipple-hex.osgt", "0xff"},
                                                          {"osg-ConvexHull-arrays.osgt", "Indices"},
                                                          {"osgText-Text-wide.osgt", "UIntArray"},
                                                          {"osgSim-ScalarBar.osgb", "TextProperties"},
                                                          {"osgSim-ScalarBar.osgt", "TextProperties"},
                                                          {"osgText-FadeText.osgb", "osg::DrawableUpdateCallback"}};
    for (const auto& [name, expected] : scenes) {
        CAPTURE(name);
        const Document original = readDocument(corpusFolder() / "zoo" / name);
        const Document copy = roundTrip(original, "osgx");
        CHECK(differences(original, copy).empty());
        CHECK(contains(save(copy, "osgt"), expected));
    }
}

TEST_CASE("boxman keeps its 8 animation paths", "[corpus]") {
    const Document boxman =
        readDocument(corpusFolder() / "public/inet-framework-inet/tutorials/visualization/boxman.osgb");
    int paths = 0;
    forEachObject(standardRegistry(), roundTrip(boxman, EACH_ENCODING).root, [&](const Ref<Object>& object) {
        const auto path = as<AnimationPath>(object);
        if (path && !path->controlPoints.empty()) ++paths;
    });
    CHECK(paths == 8);
}

}  // namespace
}  // namespace osgserial::test
