// Scenes that move between file versions, and layouts that no version tells apart.

#include <osgserial/scene/geometry.h>

#include "objects.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

constexpr int oldStyle = 111;
constexpr int newStyle = 112;

const std::string oneVertex = "Array TRUE ArrayID 1 Vec3fArray 1 { 1 2 3 }";
const std::string sameVertex = "Array TRUE ArrayID 1";

std::string use(const std::string& array, const std::string& binding, const std::string& indices = "FALSE") {
    return " { " + array + " Indices " + indices + " Binding " + binding + " Normalize 0 } ";
}

Ref<Geometry> moved(const Document& document, const std::string& format, int version) {
    return as<Geometry>(roundTrip(document, format, {.targetVersion = version, .verify = true}).root);
}

/// The message that refuses the version. With permission, the same loss must be a warning.
std::string lossAt(const Document& document, const std::string& format, int version) {
    const Error error = errorOf([&] { save(document, format, {.targetVersion = version}); });
    CHECK(error.code() == ErrorCode::WouldLoseData);
    Warnings warnings;
    roundTrip(document, format, {.targetVersion = version, .allowLoss = true, .onWarning = warnings.collector()});
    CHECK(warnings.mention(error.diagnostic().message));
    return error.what();
}

TEST_CASE("old-style arrays go up and down with their sharing and gaps") {
    const std::string format = EACH_ENCODING;
    const Document old =
        recordOf("osg::Geometry",
                 "VertexData" + use(oneVertex, "BIND_PER_VERTEX") + "ColorData" +
                     use("Array TRUE ArrayID 2 Vec4ubArray 1 { 1 2 3 4 }", "BIND_OVERALL") + "TexCoordData 2 { Data" +
                     use("Array FALSE", "BIND_OFF") + "Data" + use(sameVertex, "BIND_PER_VERTEX") + "}",
                 oldStyle);
    const Ref<Geometry> up = moved(old, format, defaultFileVersion);
    const Ref<Geometry> down = moved(documentOf(up), format, oldStyle);
    for (const Ref<Geometry>& geometry : {up, down}) {
        CHECK(as<Vec3Array>(geometry->vertexArray)->elements == std::vector<Vec3f>{{1, 2, 3}});
        CHECK(geometry->vertexArray->binding == Array::Binding::PerVertex);
        CHECK(geometry->colorArray->binding == Array::Binding::Overall);
        CHECK(geometry->texCoordArrays == std::vector<Ref<Array>>{nullptr, geometry->vertexArray});
    }
}

TEST_CASE("what only old-style arrays can say is kept in their versions and expanded in later ones") {
    const std::string format = EACH_ENCODING;
    const std::string fields =
        GENERATE("NormalData" + use(oneVertex, "BIND_PER_VERTEX", "TRUE ArrayID 2 UByteArray 2 { 0 0 }"),
                 "NormalData" + use(oneVertex, "BIND_PER_PRIMITIVE"),
                 "VertexData" + use(oneVertex, "BIND_PER_VERTEX") + "NormalData" + use(sameVertex, "BIND_OVERALL"));
    CAPTURE(format, fields);
    const Document old = recordOf("osg::Geometry", fields, oldStyle);
    CHECK(differences(old, roundTrip(old, format, {.targetVersion = 80})).empty());
    const Ref<Geometry> up = moved(old, format, newStyle);
    CHECK(up->oldStyleUses.empty());
    CHECK(up->normalArray != up->vertexArray);
    CHECK(up->normalArray->binding != Array::Binding::PerPrimitive);
}

TEST_CASE("old-style primitive sets go up and down") {
    const std::string format = EACH_ENCODING;
    const Document old = recordOf("osg::Geometry",
                                  "PrimitiveSetList 3 { DrawArrays GL_QUADS 0 4 8 "
                                  "DrawArraysLength GL_LINE_STRIP 0 1 2 { 3 5 } "
                                  "DrawElementsUShort GL_TRIANGLES 2 3 { 0 1 65535 } }",
                                  oldStyle);
    const Ref<Geometry> up = moved(old, format, newStyle);
    for (const Ref<Geometry>& geometry : {up, moved(documentOf(up), format, oldStyle)}) {
        REQUIRE(geometry->primitiveSets.size() == 3);
        CHECK(as<DrawArrays>(geometry->primitiveSets[0])->count == 8);
        CHECK(as<DrawArrayLengths>(geometry->primitiveSets[1])->lengths.back() == 5);
        CHECK(as<DrawElementsUShort>(geometry->primitiveSets[2])->indices.back() == 65535);
        CHECK(geometry->primitiveSets[2]->numInstances == 2);
    }
    CHECK(contains(lossAt(old, format, 96), "NumInstances"));
}

TEST_CASE("what old-style records cannot hold is reported") {
    const std::pair<std::string, std::string> cases[] = {
        {"VertexArray TRUE { osg::Vec3Array { UniqueID 2 Name \"corners\" } }", "an array's name"},
        {"PrimitiveSetList 1 { osg::DrawArrays { UniqueID 2 Name \"lid\" } }", "a primitive set's name"},
        {"PrimitiveSetList 1 { osg::MultiDrawArrays { UniqueID 2 } }", "a later class"}};
    const std::string format = EACH_ENCODING;
    for (const auto& [fields, loss] : cases) {
        CHECK(contains(lossAt(recordOf("osg::Geometry", fields), format, oldStyle), loss));
    }
}

TEST_CASE("children that are counted but missing survive in files with and without block sizes") {
    Document document = recordOf("osg::ProxyNode", R"(FileNames 2 { "" "" } Children 2 { osg::Node { UniqueID 2 } })",
                                 GENERATE(80, 161));
    document.header.binary.blockSizes = GENERATE(false, true);
    CHECK(differences(document, roundTrip(document, EACH_ENCODING)).empty());

    const std::string binary = save(document, "osgb");
    CHECK(contains(binary, "NULL") != *document.header.binary.blockSizes);
    CHECK(save(roundTrip(parse(binary), "osgt"), "osgb") == binary);
}

struct VariantSample {
    std::string variant;
    int version;
    std::string className;
    std::string fields;
};

TEST_CASE("each layout variant is read both ways and kept through text") {
    const VariantSample samples[] = {
        {"array-objects", 161, "osg::TriangleMesh", "Vertices ArrayID 2 Vec3fArray 1 { 1 2 3 }"},
        {"bare-widgets", 161, "osgUI::Label", "Text \"hello\""},
        {"color-map-user-field", 100, "osg::TransferFunction1D", "ColorMap 1 { 0.5 1 2 3 4 }"},
        {"early-masks-and-restart-index", 90, "osg::PrimitiveRestartIndex", "RestartIndex"},
        {"early-switch-set-names", 161, "osgSim::MultiSwitch", "ActiveSwitchSet 2"},
        {"fixed-size-draggers", 100, "osgManipulator::TrackballDragger", "HandleEvents TRUE"},
        {"morph-geometry-without-node", 152, "osgAnimation::MorphGeometry", "MorphNormals FALSE"},
        {"morph-geometry-without-source-arrays", 130, "osgAnimation::MorphGeometry", "MorphNormals FALSE"},
        {"nested-callback", 100, "osg::AnimationPathCallback", "TimeOffset 2"},
        {"particle-without-drawable", 130, "osgParticle::ParticleSystem", "VisibilityDistance 5"},
        {"update-morph-without-target-names", 130, "osgAnimation::UpdateMorph", "Name \"smile\""},
    };
    for (const VariantSample& sample : samples) {
        Document document = recordOf(sample.className, sample.fields, sample.version);
        document.root->provenance = {};  // So that it has the optional fields of a new object.
        const std::string without = save(document, "osgb");
        document.layoutVariants = {sample.variant};
        const std::string with = save(document, "osgb");
        CAPTURE(sample.variant);
        CHECK(with != without);

        for (const std::string& binary : {without, with}) {
            const Document read = parse(binary);
            CHECK(read.layoutVariants.contains(sample.variant) == (binary == with));
            for (const std::string format : {"osgb", "osgt", "osgx"}) {
                CAPTURE(format);
                CHECK(save(roundTrip(read, format), "osgb") == binary);
            }
        }
    }
}

TEST_CASE("a zoo scene written for another version is the same unless a loss is reported", "[corpus]") {
    const int version = GENERATE(80, 100, 130, 161, 202);
    for (const auto& file : corpusScenes("zoo")) {
        if (file.extension() != ".osgb") continue;
        CAPTURE(file, version);
        const Document scene = readDocument(file);
        Warnings warnings;
        const Document copy =
            roundTrip(scene, "osgb", {.targetVersion = version, .allowLoss = true, .onWarning = warnings.collector()});
        CHECK(copy.header.version == version);
        CHECK((warnings.mention("has no place for") || differences(scene, copy).empty()));
    }
}

}  // namespace
}  // namespace osgserial::test
