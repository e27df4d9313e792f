#include <osgserial/scene/animation/animation.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/particle/particle.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/uniform.h>

#include "legacy/legacy_support.h"

namespace osgserial::test {
namespace {

TEST_CASE("statements of a legacy file may come in any order and share objects by ID") {
    const auto root = legacyRoot<MatrixTransform>(R"(MatrixTransform {
      osg::Geode { name "a \"b\" c\d" UniqueID it }
      Matrix { 1 0 0 0  0 1 0 0  0 0 1 0  512345.25 4412345.678 0 1 }
      Use it
      nodeMask 0xff
    })");
    CHECK(root->matrix == Matrix::translation({512345.25, 4412345.678, 0}));
    CHECK(root->nodeMask == 0xFF);
    REQUIRE(root->children.size() == 2);
    CHECK(root->children[0] == root->children[1]);
    CHECK(root->children[0]->name == R"(a "b" c\d)");
}

TEST_CASE("a legacy file is recognised after remarks and a byte order mark and with any line ends") {
    const std::string start = GENERATE("", "\xEF\xBB\xBF", "# made by hand\r\n// don't edit\r\n", "\n\n  ");
    const Document document = parse(start + "Geode\r\n{\r\n\tname \"pier\"\r\n}");
    CHECK(document.format == "osg");
    CHECK(document.root->name == "pier");
}

TEST_CASE("several roots of a legacy file become a group") {
    const auto root = legacyRoot<Group>("Geode { name \"a\" } Node { name \"b\" }");
    CHECK(root->name == "import group");
    REQUIRE(root->children.size() == 2);
    CHECK(root->children[1]->name == "b");
}

TEST_CASE("unknown classes and statements of a legacy file are reported by name and line") {
    const std::string file =
        "Group {\n osgVolume::VolumeTile {\n Node { UniqueID nobody } }\n Node { }\n glow 1 2\n Use nobody\n}";
    Warnings warnings;
    CHECK(as<Group>(parse(file, {.onWarning = warnings.collector()}).root)->children.size() == 1);
    REQUIRE(warnings.lines.size() == 3);
    CHECK(contains(warnings.lines[0], "2: Group: the unknown class \"osgVolume::VolumeTile\" is left out"));
    CHECK(contains(warnings.lines[1], "5: Group: the unknown statement \"glow\" is left out"));
    CHECK(contains(warnings.lines[2], "6: Group: the use of \"nobody\""));

    const Error error = errorOf([&] { parse(file, {.strict = true}); });
    CHECK(error.code() == ErrorCode::WouldLoseData);
    CHECK(error.diagnostic().position.value == 2);
    CHECK(contains(errorOf([] { parse("tools::Map { }"); }).what(), "\"tools::Map\""));
}

TEST_CASE("the old names of legacy nodes and of their fields are read") {
    const auto root = legacyRoot<MatrixTransform>(R"(DCS {
      Type STATIC
      referenceFrame RELATIVE_TO_ABSOLUTE
      Matrix { DataVariance DYNAMIC 2 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1 }
      LOD { Ranges 3 { 0 10 20 } Node { } Node { } Node { } }
      Switch { Node { } Node { } Node { } value 1 }
    })");
    CHECK(root->dataVariance == DataVariance::Static);
    CHECK(root->referenceFrame == ReferenceFrame::Absolute);
    CHECK(root->matrix.rows[0].x == 2);
    CHECK(as<LOD>(root->children.at(0))->ranges == std::vector<LOD::Range>{{0, 10}, {10, 20}, {20, 20}});
    CHECK(as<Switch>(root->children.at(1))->values == std::vector<bool>{false, true, false});
}

TEST_CASE("legacy state from before texture units goes to unit 0") {
    const auto set = legacyRoot<StateSet>("GeoState { transparency ON texturing ON Texture { } Transparency { } }");
    CHECK(set->modes == std::vector<StateSet::ModeEntry>{{GlEnum::Blend, StateFlags::on}});
    CHECK(set->textureModes.at(0) == std::vector<StateSet::ModeEntry>{{GlEnum::Texture2D, StateFlags::on}});
    CHECK(as<Texture2D>(set->textureAttributes.at(0).at(0).attribute));
    CHECK(set->attributes.size() == 1);
    CHECK(set->binName == "DepthSortedBin");
}

TEST_CASE("a legacy material takes three-part colours and lets a face count for the next colour") {
    const auto material = legacyRoot<Material>(
        "Material { ambientColor 1 0 0 diffuseColor BACK 0 1 0 1 emissiveColor 0 0 1 transparency 0.25 }");
    CHECK(material->ambient == PerFace<Vec4f>{{1, 0, 0, 0.75F}, {1, 0, 0, 0.75F}, true});
    CHECK(material->emission == PerFace<Vec4f>{{0, 0, 0, 0.75F}, {0, 0, 1, 0.75F}, false});
}

TEST_CASE("the old forms of legacy uniforms and channels are read") {
    const auto uniform = legacyRoot<Uniform>("Uniform { name \"tint\" vec3 1 0.5 0 }");
    CHECK(uniform->type == UniformType::FloatVec3);
    CHECK(uniform->elementCount == 1);
    CHECK(elementsIn<float>(uniform->elements) == std::vector<float>{1, 0.5F, 0});
    CHECK(legacyRoot<Uniform>("Uniform { type unsigned int 1 UIntArray 1 { 7 } }")->type == UniformType::UnsignedInt);

    const auto clip = legacyRoot<animation::Animation>(
        R"(osgAnimation::Animation { Channel { name "position" target "arm" Keyframes "Vec3" 1 { key 0.1 1 2 3 } } })");
    const auto& key = std::get<animation::LinearCurve<Vec3f>>(clip->channels.at(0).curve).keys.at(0);
    CHECK(key.time == double{0.1F});
    CHECK(key.value == Vec3f{1, 2, 3});
}

TEST_CASE("legacy text is turned by its axis alignment and takes any code point") {
    const auto label = legacyRoot<text::Text>("osgText::Text { axisAlignment XZ_PLANE text 2 { 65 30721 } }");
    CHECK(std::abs(label->rotation.x - std::sqrt(0.5)) < 1e-6);
    CHECK(codePointsOf(*label) == U"A\u7801");
}

TEST_CASE("legacy indices and bindings per primitive are kept in legacy output with a warning") {
    const auto original = legacyRoot<Geometry>(R"(Geometry {
      VertexArray 2 { 0 0 0  1 1 1 }
      VertexIndices UByteArray 3 { 1 0 1 }
      ColorBinding PER_PRIMITIVE
      ColorArray FloatArray 1 { 7 }
    })");
    Warnings warnings;
    const auto mesh = roundTrip(original, "osg", {.verify = true, .onWarning = warnings.collector()});
    CHECK(warnings.mention("indexed arrays and PER_PRIMITIVE are kept"));
    CHECK(elementsIn<Vec3f>(mesh->vertexArray) == std::vector<Vec3f>{{0, 0, 0}, {1, 1, 1}});
    REQUIRE(mesh->oldStyleUses.size() == 2);
    CHECK(elementsIn<std::uint8_t>(mesh->oldStyleUses[0].indices) == std::vector<std::uint8_t>{1, 0, 1});
    CHECK(mesh->colorArray->binding == Array::Binding::PerPrimitive);
}

TEST_CASE("the indices of a legacy morph target count when it goes to glTF") {
    const auto inGltf = [](const std::string& targetVertices) {
        return roundTrip(parse(R"(Geode { osgAnimation::MorphGeometry {
          PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 }
          VertexArray 3 { 0 0 0  1 0 0  0 1 0 }
          MorphTarget { Geometry { )" +
                               targetVertices + " } } } }"),
                         "glb");
    };
    const Document indexed = inGltf("VertexArray 2 { 1 2 3  4 5 6 } VertexIndices UByteArray 3 { 1 0 1 }");
    CHECK(differences(indexed, inGltf("VertexArray 3 { 4 5 6  1 2 3  4 5 6 }")) == "");
    CHECK(differences(indexed, inGltf("VertexArray 2 { 1 2 3  4 5 6 }")) != "");
}

TEST_CASE("legacy particle settings that no other format has come back in legacy output") {
    const std::string file = R"(Group {
      osgParticle::FireEffect { particleDuration 2.5 particleSizeRange 1   4 }
      osgParticle::ModularProgram { osgParticle::FluidFrictionOperator { fluidViscosity 0.001 } }
    })";
    const Document original = parse(file, {.strict = true});
    const std::string back = save(roundTrip(original, "osgb"), "osg");
    for (const char* statement : {"particleDuration 2.5\n", "particleSizeRange 1 4\n", "fluidViscosity 0.001\n"})
        CHECK(contains(back, statement));
    CHECK(differences(original, parse(back)) == "");
}

TEST_CASE("the state of legacy particles survives in every encoding") {
    const std::string format = EACH_ENCODING;
    const Document document = parse("osgParticle::ParticleSystem { StateSet { name \"smoke\" } }");
    CHECK(as<particle::ParticleSystem>(roundTrip(document, format).root)->stateSet->name == "smoke");
}

TEST_CASE("a legacy file names the images that exist and keeps the names of missing ones aside") {
    const TemporaryFolder folder;
    folder.write("images/wood.png", "any");
    const auto path = folder.write("cube.osg", R"(TextureCubeMap {
      image POSITIVE_X "images\\wood.png"
      image NEGATIVE_Z gone.png
    })");
    Warnings warnings;
    const Document document = readDocument(path, {.onWarning = warnings.collector()});
    const auto& faces = as<TextureCubeMap>(document.root)->faces;
    CHECK(faces[0]->fileName == "images\\wood.png");
    CHECK(faces[5] == nullptr);
    CHECK(warnings.mention("cube.osg:3: TextureCubeMap: the image \"gone.png\" is missing"));
    CHECK(contains(save(roundTrip(document, "osgb"), "osg"), "image NEGATIVE_Z \"gone.png\""));

    CHECK(legacyRoot<TextureCubeMap>(folder.read("cube.osg"))->faces[5]->fileName == "gone.png");
}

TEST_CASE("the source file of a legacy shader is taken in only from inside the folder") {
    const TemporaryFolder folder;
    folder.write("scene/glow.vert", "one\n\ntwo");
    folder.write("other.vert", "outside");
    const auto inside = folder.write("scene/a.osg", "Shader { file glow.vert }");
    const auto outside = folder.write("scene/b.osg", "Shader { file \"../other.vert\" }");
    CHECK(sourceOf(*as<Shader>(readObject(inside))) == "one\n\ntwo\n");
    CHECK(errorOf([&] { readObject(outside); }).code() == ErrorCode::NotAllowed);
    CHECK(sourceOf(*as<Shader>(readObject(outside, {.allowOutside = true}))) == "outside\n");
}

}  // namespace
}  // namespace osgserial::test
