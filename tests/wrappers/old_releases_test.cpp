// Files for the releases before 3.6, and files from them.

#include <osgserial/scene/callback.h>
#include <osgserial/scene/geometry.h>

#include "objects.h"

namespace osgserial::test {
namespace {

using ClassAndFields = std::pair<std::string, std::string>;

std::string vertexBufferWith(const std::string& fields) {
    return "VertexArray TRUE { osg::Vec3Array { UniqueID 2 BufferObject TRUE { osg::VertexBufferObject { UniqueID 3 " +
           fields + " } } Binding BIND_PER_VERTEX vector 1 { 1 2 3 } } }";
}

const std::string textDefines = R"("GLYPH_DIMENSION" "20.0" Value ON "TEXTURE_DIMENSION" "1024.0" Value ON )";

TEST_CASE("what every release makes by itself is no loss for an old target") {
    const ClassAndFields cases[] = {
        {"osg::Geometry", vertexBufferWith("")},
        {"osg::Geometry",
         "PrimitiveSetList 1 { osg::DrawElementsUByte { UniqueID 2 DataVariance DYNAMIC "
         "BufferObject TRUE { osg::ElementBufferObject { UniqueID 3 } } } }"},
        {"osg::StateSet", "DefineList 3 { " + textDefines + R"("OUTLINE" "0.07" Value ON })"},
        {"osgAnimation::RigGeometry",
         "RigTransformImplementation TRUE { osgAnimation::RigTransformSoftware { UniqueID 2 } }"},
        {"osgAnimation::MorphGeometry",
         vertexBufferWith("") + " VertexData { ArrayID 1 Vec3fArray 1 { 1 2 3 } } MorphTransformImplementation "
                                "TRUE { osgAnimation::MorphTransformSoftware { UniqueID 4 } }"},
        {"osg::Camera", "ClearMask DEPTH"}};
    const int version = GENERATE(80, 100, 130);
    for (const auto& [className, fields] : cases) {
        CAPTURE(version, fields);
        Warnings warnings;
        const WriteOptions options{.targetVersion = version, .verify = true, .onWarning = warnings.collector()};
        const Document original = recordOf(className, fields);
        const Document copy = roundTrip(original, "osgb", options);
        CHECK(copy.header.version == version);
        const bool dropsVariance = version < 112 && contains(fields, "DataVariance");
        CHECK(differences(original, copy).empty() != dropsVariance);
        CHECK(warnings.lines.empty());
    }
}

TEST_CASE("the same objects are a loss once they hold something") {
    const ClassAndFields cases[] = {
        {"osg::Geometry", vertexBufferWith("Name \"shared\"")},
        {"osg::Geometry", vertexBufferWith("Usage 35048")},
        {"osg::StateSet", "DefineList 3 { " + textDefines + R"("FOG" "1" Value ON })"},
        {"osg::StateSet", R"(DefineList 1 { "SHADOW" "1" Value ON })"},
        {"osgAnimation::RigGeometry",
         "RigTransformImplementation TRUE { osgAnimation::RigTransformHardware { UniqueID 2 } }"},
        {"osgAnimation::MorphGeometry", vertexBufferWith("") + " VertexData { ArrayID 1 Vec3fArray 1 { 4 5 6 } }"},
        {"osg::Camera", "InheritanceMask LIGHT"}};
    for (const ClassAndFields& record : cases) {
        CAPTURE(record.second);
        const Document document = recordOf(record.first, record.second);
        CHECK(errorOf([&] { save(document, "osgb", {.targetVersion = 100}); }).code() == ErrorCode::WouldLoseData);
        CHECK(differences(document, roundTrip(document, "osgb", {.targetVersion = 100, .allowLoss = true})) != "");
        if (record.first != "osg::Camera") CHECK_THROWS_AS(save(document, "osgb", {.targetVersion = 130}), Error);
    }
}

TEST_CASE("callbacks that an old release wrote without fields are read in any mixture") {
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{1, 2, 3}});
    mesh->computeBoundingBoxCallback = make<ComputeBoundingBoxCallback>();
    mesh->updateCallback = make<UpdateCallback>();
    const auto geode = make<Geode>();
    geode->computeBoundingSphereCallback = make<ComputeBoundingSphereCallback>();
    geode->updateCallback = make<NodeCallback>();
    geode->eventCallback = make<Callback>();
    geode->drawables = {mesh};
    Document document = documentOf(geode);
    document.header.version = GENERATE(80, 100);
    const std::size_t fullSize = save(document, "osgb").size();

    const std::string kinds[] = {"box-", "update-", "sphere-", "node-", ""};
    for (unsigned mixture = 1; mixture < 32; ++mixture) {
        CAPTURE(document.header.version, mixture);
        document.layoutVariants.clear();
        for (unsigned i = 0; i < 5; ++i) {
            if ((mixture >> i & 1U) != 0) document.layoutVariants.insert(kinds[i] + "callback-without-fields");
        }
        const std::string file = save(document, "osgb");
        CHECK(file.size() < fullSize);
        const Document read = parse(file);
        CHECK(differences(document, read) == "");
        CHECK(save(roundTrip(read, "osgt"), "osgb") == file);
    }
}

}  // namespace
}  // namespace osgserial::test
