#include <osgserial/scene/animation/deformation.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

using nlohmann::json;

/// A .gltf with one primitive, whose buffer is a side file.
class HandMadeGltf {
public:
    HandMadeGltf() { primitive()["attributes"]["POSITION"] = add<float>({0, 0, 0, 1, 0, 0, 0, 2, 0}, 5126, "VEC3", 3); }

    template <class T>
    int add(const std::vector<T>& numbers, int componentType, const char* type, int count) {
        const std::size_t size = numbers.size() * sizeof(T);
        file["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", size}});
        buffer.append(reinterpret_cast<const char*>(numbers.data()), size).resize((buffer.size() + 3) / 4 * 4);
        file["buffers"][0]["byteLength"] = buffer.size();
        const std::size_t position = file["accessors"].size();
        file["accessors"].push_back(
            {{"bufferView", position}, {"componentType", componentType}, {"type", type}, {"count", count}});
        return static_cast<int>(position);
    }

    json& primitive() { return file["meshes"][0]["primitives"][0]; }

    Ref<Object> read(const std::string& bufferName = "a.bin", const std::string& start = {}) {
        const TemporaryFolder folder;
        folder.write(bufferName, buffer);
        return parse(start + file.dump(),
                     {.folder = folder.path(), .keepsAxes = true, .onWarning = warnings.collector()})
            .root;
    }

    std::string failure() {
        return errorOf([&] { read(); }).what();
    }

    json file = json::parse(R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "buffers": [{"uri": "a.bin"}]})");
    std::string buffer;
    Warnings warnings;
};

const Points handMadeCorners{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};

Ref<Array> attributeNamed(const Ref<Object>& root, const std::string& name) {
    for (const Ref<Array>& array : nodesIn<Geometry>(root).at(0)->vertexAttribArrays) {
        if (array && array->name == name) return array;
    }
    FAIL("there is no attribute " + name);
    return nullptr;
}

}  // namespace

TEST_CASE("a glTF's integers may be written with a fraction or an exponent") {
    HandMadeGltf gltf;
    gltf.primitive()["attributes"]["POSITION"] = 1.0 * gltf.add<float>({5, 0, 0, 6, 0, 0, 5, 2, 0}, 5126, "VEC3", 3);
    gltf.file["bufferViews"][1]["byteOffset"] = 36.0;
    gltf.file["accessors"][1]["count"] = 3.0;
    gltf.file["accessors"][1]["sparse"] = nullptr;
    gltf.file["nodes"][0]["mesh"] = 0.0;
    CHECK(cornersIn(gltf.read()) == Points{{5, 0, 0}, {6, 0, 0}, {5, 2, 0}});

    gltf.file["bufferViews"][1]["byteOffset"] = 36.5;
    CHECK(contains(gltf.failure(), R"(bufferViews[1]: its "byteOffset" must be a whole number)"));
    gltf.file["nodes"][0]["mesh"] = "0";
    CHECK(contains(gltf.failure(), R"(nodes[0]: its "mesh" must be a whole number)"));
}

TEST_CASE("a glTF's buffer may be padded and its text may have a byte order mark") {
    HandMadeGltf gltf;
    gltf.buffer += std::string(12, '\0');
    CHECK(cornersIn(gltf.read("a.bin", "\xEF\xBB\xBF")) == handMadeCorners);
    gltf.buffer.resize(30);
    CHECK(contains(gltf.failure(), "runs past the end of its buffer, which has 30 bytes"));
}

TEST_CASE("a glTF's buffer is found however its URI is escaped") {
    const auto [uri, name] = GENERATE(table<std::string, std::string>({{"T_+1%20a.bin", "T_+1 a.bin"},
                                                                       {"T_%2B1 a.bin", "T_+1 a.bin"},
                                                                       {"caf%C3%A9.bin", "caf\xC3\xA9.bin"},
                                                                       {"50%25.bin", "50%25.bin"},
                                                                       {"a+b.bin", "a b.bin"},
                                                                       {"./data/a.bin?v=2", "data/a.bin"}}));
    HandMadeGltf gltf;
    gltf.file["buffers"][0]["uri"] = uri;
    CHECK(cornersIn(gltf.read(name)) == handMadeCorners);
    CHECK(contains(errorOf([&] { gltf.read("other.bin"); }).what(), "is missing"));
}

TEST_CASE("interleaved and normalized and sparse accessors are read") {
    HandMadeGltf gltf;
    const int positions = gltf.add<std::int16_t>({9, 0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0}, 5122, "VEC3", 3);
    const int places = gltf.add<std::uint8_t>({0}, 5121, "SCALAR", 1);
    const int values = gltf.add<std::int16_t>({0, 0, 32767}, 5122, "VEC3", 1);
    gltf.primitive()["attributes"]["POSITION"] = positions;
    gltf.primitive()["indices"] = gltf.add<std::uint8_t>({2, 1, 0}, 5121, "SCALAR", 3);
    gltf.file["bufferViews"][1]["byteStride"] = 8;
    json& accessor = gltf.file["accessors"][1];
    accessor.update({{"byteOffset", 2}, {"normalized", true}});
    CHECK(cornersIn(gltf.read()) == Points{{0, -1, 0}, {1, 0, 0}, {0, 0, 0}});
    accessor["sparse"] = {{"count", 1},
                          {"indices", {{"bufferView", places}, {"componentType", 5121}}},
                          {"values", {{"bufferView", values}}}};
    CHECK(cornersIn(gltf.read()) == Points{{0, -1, 0}, {1, 0, 0}, {0, 0, 1}});
    gltf.file["bufferViews"][1]["byteStride"] = 4;
    CHECK(contains(gltf.failure(), "longer than the stride"));
}

TEST_CASE("each of glTF's modes gives its points or lines or triangles") {
    const auto [mode, points, lines, triangles] = GENERATE(table<int, unsigned, unsigned, unsigned>(
        {{0, 4, 0, 0}, {1, 0, 2, 0}, {2, 0, 4, 0}, {3, 0, 3, 0}, {4, 0, 0, 1}, {5, 0, 0, 2}, {6, 0, 0, 2}}));
    HandMadeGltf gltf;
    gltf.primitive()["attributes"]["POSITION"] = gltf.add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 1}, 5126, "VEC3", 4);
    gltf.primitive()["mode"] = mode;
    const Ref<Object> scene = gltf.read();
    const PrimitiveRun run = *runsOf(*nodesIn<Geometry>(scene).at(0)).begin();
    CHECK(run.pointCount() == points);
    CHECK(run.lineCount() == lines);
    CHECK(run.triangleCount() == triangles);
}

TEST_CASE("a glTF's further attributes go into the scene and back") {
    HandMadeGltf gltf;
    const int pairs = gltf.add<float>({0, 0.25F, 1, 0.5F, 0, 1}, 5126, "VEC2", 3);
    const int colors = gltf.add<std::uint8_t>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, 5121, "VEC4", 3);
    gltf.file["accessors"].back()["normalized"] = true;
    const json further{{"NORMAL", gltf.add<float>({0, 0, 1, 0, 0, 1, 0, 0, 1}, 5126, "VEC3", 3)},
                       {"TANGENT", gltf.add<float>({1, 0, 0, -1, 1, 0, 0, -1, 1, 0, 0, -1}, 5126, "VEC4", 3)},
                       {"TEXCOORD_0", pairs},
                       {"TEXCOORD_1", pairs},
                       {"COLOR_0", colors},
                       {"COLOR_1", colors},
                       {"_BATCHID", gltf.add<std::uint16_t>({7, 8, 9}, 5123, "SCALAR", 3)},
                       {"_heat", gltf.add<float>({0.1F, 20, -3}, 5126, "SCALAR", 3)}};
    gltf.primitive()["attributes"].update(further);
    const Ref<Object> scene = gltf.read();
    CHECK(gltf.warnings.lines.empty());

    const std::string text = save(documentOf(scene), "gltf", {.strict = true});
    const json written = json::parse(text)["meshes"][0]["primitives"][0]["attributes"];
    for (const auto& [name, accessor] : further.items()) CHECK(written.contains(name));
    for (const Ref<Object>& root : {scene, parse(text).root}) {
        CHECK(as<UShortArray>(attributeNamed(root, "_BATCHID"))->elements == std::vector<std::uint16_t>{7, 8, 9});
        CHECK(as<FloatArray>(attributeNamed(root, "heat"))->elements == std::vector{0.1F, 20.0F, -3.0F});
        CHECK(as<Vec4Array>(attributeNamed(root, "TANGENT"))->elements.at(2) == Vec4f{1, 0, 0, -1});
        CHECK(as<Vec4ubArray>(attributeNamed(root, "COLOR_1"))->elements.at(1) == Vec4ub{5, 6, 7, 8});
        CHECK(attributeNamed(root, "COLOR_1")->normalize);
    }
}

TEST_CASE("what a glTF's primitives hold and a scene cannot is listed") {
    HandMadeGltf gltf;
    gltf.primitive()["attributes"]["_FRAME"] = gltf.add(std::vector<float>(12), 5126, "MAT2", 3);
    gltf.primitive()["attributes"]["NORMAL"] = gltf.add(std::vector<float>(9, NAN), 5126, "VEC3", 3);
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.add(std::vector<float>(9, 2), 5126, "VEC3", 3);
    gltf.primitive()["targets"].push_back({{"TANGENT", 0}});
    gltf.file["accessors"][0]["extras"] = {{"surveyor", "Ada"}};
    gltf.file["meshes"][0]["primitives"].push_back({{"attributes", {{"NORMAL", 0}}}});
    CHECK(cornersIn(gltf.read()) == handMadeCorners);
    for (const char* loss :
         {"vertex attributes of matrices", "numbers that are not finite (9", "attributes of morph targets",
          "extras of accessors", "primitives without positions", "vertex colours beyond 0 to 1"})
        CHECK(gltf.warnings.mention(loss));
}

TEST_CASE("a negative morph weight becomes a positive one of the opposite target") {
    HandMadeGltf gltf;
    gltf.primitive()["targets"].push_back(
        {{"POSITION", gltf.add<float>({0, 0, 4, 0, 0, 0, 0, 0, 0}, 5126, "VEC3", 3)}});
    gltf.file["meshes"][0]["weights"] = {-0.5};
    const Ref<Object> still = gltf.read();
    CHECK(areNear({cornersIn(still).at(0)}, {{0, 0, -2}}));
    const auto& targets = nodesIn<animation::MorphGeometry>(still).at(0)->targets;
    REQUIRE(targets.size() == 2);
    CHECK(targets[0].weight == 0);
    CHECK(targets[1].weight == 0.5F);

    json& animation = gltf.file["animations"][0];
    animation["samplers"][0]["input"] = gltf.add<float>({0, 4}, 5126, "SCALAR", 2);
    animation["samplers"][0]["output"] = gltf.add<float>({1, -1}, 5126, "SCALAR", 2);
    animation["channels"] = json::parse(R"([{"sampler": 0, "target": {"node": 0, "path": "weights"}}])");
    for (const double time : {1.0, 2.0, 3.0})
        CHECK(areNear({cornersAt(gltf.read(), time).at(0)}, {{0, 0, 4 - 2 * time}}));
}

TEST_CASE("an attribute that glTF's floats cannot hold is listed") {
    const auto mesh = triangleMesh();
    const auto times = make<DoubleArray>(std::vector<double>{1, 2, 3});
    times->name = "time";
    mesh->vertexAttribArrays = {nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, times};
    CHECK(contains(save(documentOf(mesh), "gltf", {.strict = true}), "\"_time\""));
    times->elements[0] = 1700000000.5;
    CHECK(contains(errorOf([&] { save(documentOf(mesh), "gltf", {.strict = true}); }).what(), "no finite floats"));
}

}  // namespace osgserial::test
