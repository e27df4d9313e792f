// Indexed arrays and bindings per primitive, written for file versions that cannot hold them.

#include <osgserial/core/files.h>
#include <osgserial/scene/animation/deformation.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

using Floats = std::vector<float>;

Document legacyMesh(const std::string& statements) { return parse("Geometry { " + statements + " }"); }

/// Vertex `i` is at x = `first` + `i`.
std::string verticesFrom(int first, int count) {
    std::string text = " VertexArray Vec3Array " + std::to_string(count) + " { ";
    for (int i = 0; i < count; ++i) text += std::to_string(first + i) + " 0 0 ";
    return text + "} ";
}

Floats xsIn(const Ref<Array>& array) {
    Floats xs;
    for (const Vec3f& point : as<Vec3Array>(array)->elements) xs.push_back(point.x);
    return xs;
}

Floats floatsIn(const Ref<Array>& array) { return as<FloatArray>(array)->elements; }

/// The scene that comes back. It checks what holds for every expansion.
template <class T = Geometry>
Ref<T> expandedRoot(const Document& original, const std::string& format = "osgb") {
    const std::string before = save(original, "osg");
    Warnings warnings;
    const std::string file =
        save(original, format, {.strict = true, .verify = true, .onWarning = warnings.collector()});
    CHECK(warnings.lines == std::vector<std::string>());
    CHECK_FALSE(contains(file, "Annex"));
    CHECK(save(original, "osg") == before);

    const Document copy = parse(file);
    CHECK(save(copy, format) == file);
    CHECK(differences(original, copy) == "");
    CHECK(differences(copy, original) == "");
    return as<T>(copy.root);
}

TEST_CASE("the indices of every attribute are resolved under its binding") {
    const auto mesh = expandedRoot(
        legacyMesh(
            "PrimitiveSets 2 { DrawElementsUByte LINES 2 { 2 0 } DrawArrays POINTS 1 1 }" + verticesFrom(10, 2) +
            "VertexIndices UShortArray 3 { 1 0 1 } "
            "NormalBinding OVERALL NormalArray 2 { 1 0 0  2 0 0 } NormalIndices ByteArray 1 { 1 } "
            "ColorBinding PER_PRIMITIVE_SET ColorArray FloatArray 2 { 3 4 } ColorIndices IntArray 2 { 1 0 } "
            "SecondaryColorBinding PER_VERTEX SecondaryColorArray FloatArray 1 { 5 } "
            "SecondaryColorIndices UIntArray 3 { 0 0 0 } "
            "FogCoordBinding PER_VERTEX FogCoordArray FloatArray 2 { 6 7 } FogCoordIndices ShortArray 3 { 0 1 1 } "
            "TexCoordArray 1 FloatArray 2 { 8 9 } TexCoordIndices 1 UByteArray 3 { 1 1 0 } "
            "VertexAttribBinding 6 PER_VERTEX VertexAttribNormalize 6 TRUE VertexAttribArray 6 FloatArray 2 { 1 2 } "
            "VertexAttribIndices 6 UByteArray 3 { 1 0 0 }"),
        EACH_ENCODING);
    CHECK(as<DrawElementsUByte>(mesh->primitiveSets[0])->indices == Bytes{2, 0});
    CHECK(xsIn(mesh->vertexArray) == Floats{11, 10, 11});
    CHECK(xsIn(mesh->normalArray) == Floats{2});
    CHECK(mesh->normalArray->binding == Array::Binding::Overall);
    CHECK(floatsIn(mesh->colorArray) == Floats{4, 3});
    CHECK(mesh->colorArray->binding == Array::Binding::PerPrimitiveSet);
    CHECK(floatsIn(mesh->secondaryColorArray) == Floats{5, 5, 5});
    CHECK(floatsIn(mesh->fogCoordArray) == Floats{6, 7, 7});
    CHECK(floatsIn(mesh->texCoordArrays[1]) == Floats{9, 9, 8});
    CHECK(floatsIn(mesh->vertexAttribArrays[6]) == Floats{2, 1, 1});
    CHECK(mesh->vertexAttribArrays[6]->normalize);
}

TEST_CASE("a value per primitive goes to the corners of that primitive in every mode") {
    const std::pair<std::string, Floats> modes[] = {{"POINTS", {1, 2, 3, 4, 5, 6}},
                                                    {"LINES", {1, 1, 2, 2, 3, 3}},
                                                    {"TRIANGLES", {1, 1, 1, 2, 2, 2}},
                                                    {"QUADS", {1, 1, 1, 1, 2, 2, 2, 2}},
                                                    {"LINE_STRIP", {1, 1, 1}},
                                                    {"LINE_LOOP", {1, 1, 1}},
                                                    {"TRIANGLE_STRIP", {1, 1, 1, 1}},
                                                    {"TRIANGLE_FAN", {1, 1, 1, 1}},
                                                    {"QUAD_STRIP", {1, 1, 1, 1, 1, 1}},
                                                    {"POLYGON", {1, 1, 1, 1, 1}},
                                                    {"LINES_ADJACENCY", {1, 1, 1, 1, 2, 2, 2, 2}}};
    for (auto [mode, colors] : modes) {
        CAPTURE(mode);
        const auto mesh =
            expandedRoot(legacyMesh("PrimitiveSets 2 { DrawArrays " + mode + " 1 " + std::to_string(colors.size()) +
                                    " DrawArrays POINTS 0 1 }" + verticesFrom(0, 9) +
                                    "ColorBinding PER_PRIMITIVE ColorArray FloatArray 7 { 1 2 3 4 5 6 7 }"));
        colors.push_back(colors.back() + 1);
        CHECK(floatsIn(mesh->colorArray) == colors);
        CHECK(mesh->colorArray->binding == Array::Binding::PerVertex);
        CHECK(xsIn(mesh->vertexArray).front() == 1);
        CHECK(as<DrawArrays>(mesh->primitiveSets[1])->first == std::ssize(colors) - 1);
    }
}

TEST_CASE("primitives that shared vertices get their own and keep their sets") {
    const auto mesh = expandedRoot(
        legacyMesh(
            "PrimitiveSets 2 { DrawElementsUShort LINES 4 5 { 0 1 1 2 } DrawArrayLengths LINE_STRIP 0 2 { 2 2 } }" +
            verticesFrom(10, 3) +
            "VertexIndices UByteArray 4 { 0 1 2 0 } "
            "NormalBinding PER_PRIMITIVE_SET NormalArray 2 { 1 0 0  2 0 0 } "
            "ColorBinding PER_PRIMITIVE ColorArray FloatArray 2 { 6 7 } ColorIndices UByteArray 4 { 1 0 0 1 }"),
        EACH_ENCODING);
    CHECK(xsIn(mesh->vertexArray) == Floats{10, 11, 11, 12, 10, 11, 12, 10});
    CHECK(floatsIn(mesh->colorArray) == Floats{7, 7, 6, 6, 6, 6, 7, 7});
    CHECK(xsIn(mesh->normalArray) == Floats{1, 2});
    CHECK(mesh->primitiveSets[0]->numInstances == 5);
    CHECK(as<DrawArrayLengths>(mesh->primitiveSets[1])->first == 4);
    CHECK(as<DrawArrayLengths>(mesh->primitiveSets[1])->lengths == std::vector<std::int32_t>{2, 2});
}

TEST_CASE("expanding keeps what is shared and leaves the other users of an array alone") {
    const auto geode = expandedRoot<Geode>(parse(R"(Geode {
      Geometry { VertexArray UniqueID v Vec3Array 2 { 1 0 0  2 0 0 } ColorBinding PER_VERTEX ColorArray UniqueID c FloatArray 2 { 3 4 } }
      Geometry { UniqueID g VertexArray Use v VertexIndices UniqueID i UByteArray 1 { 1 } }
      Geometry { VertexArray Use v VertexIndices Use i }
      Use g
      Geometry { PrimitiveSets 1 { DrawArrays LINES 0 2 } VertexArray Use v ColorBinding PER_PRIMITIVE ColorArray Use c }
    })"));
    const auto mesh = [&](std::size_t number) { return as<Geometry>(geode->drawables.at(number)); };
    CHECK(xsIn(mesh(0)->vertexArray) == Floats{1, 2});
    CHECK(floatsIn(mesh(0)->colorArray) == Floats{3, 4});
    CHECK(mesh(0)->colorArray->binding == Array::Binding::PerVertex);
    CHECK(xsIn(mesh(1)->vertexArray) == Floats{2});
    CHECK(mesh(1)->vertexArray == mesh(2)->vertexArray);
    CHECK(mesh(1) == mesh(3));
    CHECK(floatsIn(mesh(4)->colorArray) == Floats{3, 3});
}

TEST_CASE("a rig's weights and a morph's targets follow their vertices") {
    const auto morph = as<animation::MorphGeometry>(
        parse("osgAnimation::MorphGeometry { PrimitiveSets 1 { DrawElementsUByte LINES 4 { 0 1 1 2 } }" +
              verticesFrom(10, 3) +
              "NormalBinding PER_PRIMITIVE NormalArray 2 { 1 0 0  2 0 0 } MorphTarget { Geometry {" +
              verticesFrom(20, 3) + "} } }")
            .root);
    morph->sourceVertices = make<Vec3Array>(std::vector<Vec3f>{{30, 0, 0}, {31, 0, 0}, {32, 0, 0}});
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = morph;
    rig->influences = {{"arm", {{1, 0.5F}, {2, 1}}}};
    const auto geode = make<Geode>();
    geode->drawables = {rig, morph->targets[0].geometry};

    const auto copy = expandedRoot<Geode>(documentOf(geode));
    const auto newRig = as<animation::RigGeometry>(copy->drawables[0]);
    const auto newMorph = as<animation::MorphGeometry>(newRig->sourceGeometry);
    CHECK(newRig->influences == decltype(rig->influences){{"arm", {{1, 0.5F}, {2, 0.5F}, {3, 1}}}});
    CHECK(xsIn(newMorph->vertexArray) == Floats{10, 11, 11, 12});
    CHECK(xsIn(newMorph->targets[0].geometry->vertexArray) == Floats{20, 21, 21, 22});
    CHECK(xsIn(newMorph->sourceVertices) == Floats{30, 31, 31, 32});
    CHECK(xsIn(as<Geometry>(copy->drawables[1])->vertexArray) == Floats{20, 21, 22});
}

TEST_CASE("a comparison sees other indices and a changed expansion") {
    const auto indexed = [](const std::string& indices) {
        return legacyMesh(verticesFrom(0, 2) + "VertexIndices UByteArray 2 { " + indices + " }");
    };
    CHECK(differences(indexed("1 0"), indexed("1 0")) == "");
    CHECK(contains(differences(indexed("1 0"), indexed("1 1")), "VertexData"));
    CHECK(contains(differences(indexed("1 0"), legacyMesh(verticesFrom(0, 2))), "VertexArray"));
    CHECK(contains(differences(indexed("1 0"), roundTrip(indexed("1 1"), "osgb")), "VertexArray"));
}

TEST_CASE("an index outside its array is reported") {
    const Document damaged = legacyMesh(verticesFrom(5, 2) + "VertexIndices IntArray 3 { 1 2 -1 }");
    Warnings warnings;
    const Document copy = roundTrip(damaged, "osgb", {.onWarning = warnings.collector()});
    CHECK(xsIn(as<Geometry>(copy.root)->vertexArray) == Floats{6, 5, 5});
    CHECK(warnings.mention("indices outside their arrays (2)"));
    CHECK(errorOf([&] { save(damaged, "osgb", {.strict = true}); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("a mesh that draws vertices that it lacks is kept as it is") {
    const Document damaged = legacyMesh("PrimitiveSets 1 { DrawArrays POINTS 0 2000000000 }" + verticesFrom(0, 2) +
                                        "ColorBinding PER_PRIMITIVE ColorArray FloatArray 1 { 1 }");
    Warnings warnings;
    const Document copy = roundTrip(damaged, "osgb", {.verify = true, .onWarning = warnings.collector()});
    CHECK(as<Geometry>(copy.root)->colorArray->binding == Array::Binding::PerPrimitive);
    CHECK(warnings.mention("kept where OpenSceneGraph does not look"));
    CHECK(errorOf([&] { save(damaged, "osgb", {.targetVersion = 161}); }).code() == ErrorCode::WouldLoseData);
}

TEST_CASE("expanding obeys the limit on inflated data") {
    const Document scene = legacyMesh(verticesFrom(0, 1) + "VertexIndices UByteArray 3 { 0 0 0 }");
    CHECK(contains(errorOf([&] { save(scene, "osgb", {.limits = {.maxInflatedBytes = 35}}); }).what(), "\"inflated\""));
}

TEST_CASE("indices in the annex of a frozen file are read and then expanded") {
    const auto mesh = expandedRoot(readDocument(sourceFolder() / "tests/frozen/indexed.osgt"), EACH_ENCODING);
    CHECK(xsIn(mesh->vertexArray) == Floats{2, 1, 1, 2});
    CHECK(floatsIn(mesh->colorArray) == Floats{3, 3, 4, 4});
}

}  // namespace
}  // namespace osgserial::test
