#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

std::string fbxProperty(const std::string& name, const std::string& values, const std::string& type = "Number",
                        const std::string& flags = "") {
    return "P: \"" + name + "\", \"" + type + "\", \"\", \"" + flags + "\", " + values + "\n";
}

std::string fbxArray(const std::string& name, const std::string& numbers) {
    return name + ": *" + std::to_string(std::ranges::count(numbers, ',') + 1) + " {\na: " + numbers + "\n}\n";
}

std::string fbxObject(const std::string& kind, int id, const std::string& subclass, const std::string& properties = "",
                      const std::string& content = "") {
    return kind + ": " + std::to_string(id) + ", \"" + kind + "::n" + std::to_string(id) + "\", \"" + subclass +
           "\" {\nProperties70: {\n" + properties + "}\n" + content + "}\n";
}

/// Node 2 has the triangle 1, whose corners are 1 along each axis. `connections` are such as "3,2" or "5,2,Name".
std::string fbxFile(const std::string& properties, const std::string& objects = "",
                    std::vector<std::string> connections = {}, const std::string& settings = "") {
    const std::string layers =
        "LayerElementUV: 0 {\nName: \"uv\"\nMappingInformationType: \"ByPolygonVertex\"\nReferenceInformationType: "
        "\"Direct\"\n" +
        fbxArray("UV", "0,0,1,0,0,1") +
        "}\nLayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: "
        "\"IndexToDirect\"\n" +
        fbxArray("Materials", "0") +
        "}\nLayer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n"
        "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n";
    std::string file =
        "; FBX 7.4.0\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n" + settings +
        "}\n}\nObjects: {\n" +
        fbxObject("Geometry", 1, "Mesh", "",
                  fbxArray("Vertices", "1,0,0,0,1,0,0,0,1") + fbxArray("PolygonVertexIndex", "0,1,-3") + layers) +
        fbxObject("Model", 2, "Mesh", properties) + objects + "}\nConnections: {\n";
    connections.insert(connections.begin(), {"2,0", "1,2"});
    for (const std::string& each : connections) {
        const std::size_t name = each.find(',', each.find(',') + 1);
        file += name == std::string::npos
                    ? "C: \"OO\"," + each + "\n"
                    : "C: \"OP\"," + each.substr(0, name) + ",\"" + each.substr(name + 1) + "\"\n";
    }
    return file + "}\n";
}

Ref<Object> fbxScene(const std::string& file) { return parse(file, {.keepsAxes = true}).root; }

/// One curve from time 0 to 1, for a property of an object.
std::string animatedFbx(const std::string& target, const std::string& component, const std::string& values, int flags,
                        const std::string& objects = "", std::vector<std::string> connections = {}) {
    connections.insert(connections.end(), {"21,20", "22,21", "22," + target, "23,22," + component});
    return fbxFile("",
                   objects + fbxObject("AnimationStack", 20, "", fbxProperty("LocalStop", "92372316000")) +
                       fbxObject("AnimationLayer", 21, "") + fbxObject("AnimationCurveNode", 22, "") +
                       fbxObject("AnimationCurve", 23, "", "",
                                 fbxArray("KeyTime", "0,46186158000") + fbxArray("KeyValueFloat", values) +
                                     fbxArray("KeyAttrFlags", std::to_string(flags)) +
                                     fbxArray("KeyAttrDataFloat", "0,0,0,0") + fbxArray("KeyAttrRefCount", "2")),
                   connections);
}

}  // namespace

TEST_CASE("an FBX node is placed by its pivots and its three rotations") {
    const auto firstCorner = [](const std::string& properties) {
        return Points{cornersIn(fbxScene(fbxFile(properties))).at(0)};
    };
    const std::string turn = fbxProperty("Lcl Rotation", "0,0,90");
    CHECK(areNear(firstCorner(turn + fbxProperty("PreRotation", "90,0,0")), {{0, 0, 1}}));
    CHECK(areNear(firstCorner(turn + fbxProperty("PostRotation", "0,90,0")), {{0, 0, 1}}));
    CHECK(areNear(firstCorner(turn + fbxProperty("PreRotation", "90,0,0") + fbxProperty("RotationActive", "0")),
                  {{0, 1, 0}}));
    CHECK(areNear(firstCorner(turn + fbxProperty("RotationPivot", "3,0,0") + fbxProperty("RotationOffset", "0,0,5")),
                  {{3, -2, 5}}));
    CHECK(areNear(firstCorner(fbxProperty("Lcl Scaling", "2,2,2") + fbxProperty("ScalingPivot", "3,0,0") +
                              fbxProperty("ScalingOffset", "0,7,0")),
                  {{-1, 7, 0}}));
    CHECK(areNear(firstCorner(fbxProperty("Lcl Rotation", "90,0,90")), {{0, 1, 0}}));
    CHECK(
        areNear(firstCorner(fbxProperty("Lcl Rotation", "90,0,90") + fbxProperty("RotationOrder", "5")), {{0, 0, 1}}));
    CHECK(areNear(firstCorner(fbxProperty("Lcl Translation", "5400000.24,0,0")), {{5400001.24, 0, 0}}));
}

TEST_CASE("an FBX child takes neither the geometric transform nor a scale that it declines") {
    const auto childCorner = [](const std::string& parent, const std::string& child) {
        const Points corners =
            cornersIn(fbxScene(fbxFile(parent, fbxObject("Model", 3, "Mesh", child), {"3,2", "1,3"})));
        REQUIRE(corners.size() == 6);
        return Points{corners[0].x < corners[3].x ? corners[0] : corners[3]};
    };
    CHECK(areNear(childCorner(fbxProperty("GeometricTranslation", "100,0,0"), ""), {{1, 0, 0}}));
    const std::string wide = fbxProperty("Lcl Scaling", "5,1,1");
    const std::string turn = fbxProperty("Lcl Rotation", "0,0,90");
    CHECK(areNear(childCorner(wide, turn + fbxProperty("InheritType", "1")), {{0, 1, 0}}));
    CHECK(areNear(childCorner(wide, turn + fbxProperty("InheritType", "0")), {{0, 5, 0}}));
    CHECK(areNear(childCorner(wide, fbxProperty("Lcl Translation", "-1,0,0") + fbxProperty("InheritType", "2")),
                  {{-4, 0, 0}}));
}

TEST_CASE("an FBX comes upright and in metres from any axes") {
    const auto axes = [](const std::string& right, const std::string& up, const std::string& front,
                         const std::string& frontSign) {
        return fbxFile("", "", {},
                       fbxProperty("CoordAxis", right) + fbxProperty("UpAxis", up) + fbxProperty("FrontAxis", front) +
                           fbxProperty("FrontAxisSign", frontSign) + fbxProperty("UnitScaleFactor", "200"));
    };
    CHECK(areNear(cornersIn(parse(axes("0", "1", "2", "1")).root), {{2, 0, 0}, {0, 0, 2}, {0, -2, 0}}));
    CHECK(areNear(cornersIn(parse(axes("0", "2", "1", "-1")).root), {{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}));
    CHECK(areNear(cornersIn(parse(axes("2", "0", "1", "1")).root), {{0, 0, 2}, {0, -2, 0}, {2, 0, 0}}));
    CHECK(areNear(cornersIn(parse(axes("0", "1", "2", "-1")).root), {{2, 0, 0}, {0, 0, 2}, {0, 2, 0}}));
    CHECK(areNear(cornersIn(parse(axes("2", "0", "1", "1"), {.keepsAxes = true, .keepsUnits = true}).root),
                  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
}

TEST_CASE("FBX nodes that are each other's parents are read once") {
    CHECK(cornersIn(fbxScene(fbxFile("", fbxObject("Model", 3, "Null"), {"3,2", "2,3"}))).size() == 3);
}

TEST_CASE("a vertex that no FBX bone moves stays with its mesh") {
    const std::string skin = fbxObject("Model", 3, "LimbNode", fbxProperty("Lcl Translation", "0,10,0")) +
                             fbxObject("Deformer", 4, "Skin") +
                             fbxObject("Deformer", 5, "Cluster", "",
                                       fbxArray("Indexes", "0,1") + fbxArray("Weights", "1,0.5") +
                                           fbxArray("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,100,0,0,1") +
                                           fbxArray("TransformLink", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"));
    CHECK(areNear(
        cornersIn(fbxScene(fbxFile(fbxProperty("Lcl Translation", "100,0,0"), skin, {"3,0", "4,1", "5,4", "3,5"}))),
        {{101, 10, 0}, {100, 11, 0}, {100, 0, 1}}));
}

TEST_CASE("FBX curves keep their shape between their keys") {
    const auto cornerAt = [](const std::string& file, double time) {
        return Points{cornersAt(fbxScene(file), time).at(0)};
    };
    CHECK(areNear(cornerAt(animatedFbx("2,Lcl Rotation", "d|Z", "0,720", 4), 0.125), {{0, 1, 0}}, 2e-3));
    CHECK(areNear(cornerAt(animatedFbx("2,Lcl Translation", "d|Y", "0,1", 8), 0.25), {{1, 0.15625, 0}}, 2e-3));
    const std::string stepped = animatedFbx("2,Lcl Translation", "d|Y", "0,1", 2);
    CHECK(areNear(cornerAt(stepped, 0.99), {{1, 0, 0}}));
    CHECK(areNear(cornerAt(stepped, 1.5), {{1, 1, 0}}));
    CHECK(
        contains(errorOf([] { parse(animatedFbx("2,Visibility", "d|Visibility", "1,0", 2), {.strict = true}); }).what(),
                 "animations of other properties (1: \"Visibility\")"));
}

TEST_CASE("an FBX morph passes through its in-between shapes") {
    const auto shape = [](int id, const std::string& offset) {
        return fbxObject("Geometry", id, "Shape", "",
                         fbxArray("Indexes", "0") + fbxArray("Vertices", offset) + fbxArray("Normals", "0,0,0"));
    };
    const Ref<Object> scene =
        fbxScene(animatedFbx("5,DeformPercent", "d|DeformPercent", "0,100", 4,
                             fbxObject("Deformer", 4, "BlendShape") +
                                 fbxObject("Deformer", 5, "BlendShapeChannel", "", fbxArray("FullWeights", "50,100")) +
                                 shape(6, "0,2,0") + shape(7, "4,0,0"),
                             {"4,1", "5,4", "6,5", "7,5"}));
    CHECK(areNear({cornersAt(scene, 0.25).at(0), cornersAt(scene, 0.75).at(0)}, {{1, 1, 0}, {3, 1, 0}}, 1e-2));
}

TEST_CASE("each instance of an FBX mesh has its own material") {
    const std::string objects = fbxObject("Model", 3, "Mesh") +
                                fbxObject("Material", 4, "", fbxProperty("DiffuseColor", "1,0,0", "Color")) +
                                fbxObject("Material", 5, "", fbxProperty("DiffuseColor", "0,0,1", "Color"));
    const std::string text = save(parse(fbxFile("", objects, {"3,0", "1,3", "4,2", "5,3"})), "osgt");
    CHECK(contains(text, "Diffuse TRUE Front 1 0 0 1"));
    CHECK(contains(text, "Diffuse TRUE Front 0 0 1 1"));
}

TEST_CASE("an FBX texture keeps its placement and its clamping") {
    const TemporaryFolder folder;
    folder.write("wall.png", asText(samplePng()));
    const std::string objects =
        fbxObject("Material", 4, "") +
        fbxObject("Texture", 5, "",
                  fbxProperty("Scaling", "2,3,1", "Vector") + fbxProperty("Translation", "0.5,0,0", "Vector") +
                      fbxProperty("WrapModeV", "1", "enum"),
                  "RelativeFilename: \"wall.png\"\n");
    const Ref<Object> scene = readObject(folder.write("a.fbx", fbxFile("", objects, {"4,2", "5,4,DiffuseColor"})));
    CHECK(firstTextureIn(scene)->wrapS == GlEnum::Repeat);
    CHECK(firstTextureIn(scene)->wrapT == GlEnum::ClampToEdge);
    CHECK(as<Vec2Array>(nodesIn<Geometry>(scene).at(0)->texCoordArrays.at(0))->elements ==
          std::vector<Vec2f>{{0.5, 0}, {2.5, 0}, {0.5, 3}});
}

TEST_CASE("FBX colours arrive from each kind of layer or are listed") {
    const auto withLayer = [](const std::string& mapping, const std::string& indices) {
        return replaced(fbxFile(""), "LayerElementUV: 0",
                        "LayerElementColor: 0 {\nMappingInformationType: \"" + mapping +
                            "\"\nReferenceInformationType: \"IndexToDirect\"\n" +
                            fbxArray("Colors", "1,0,0,1,0,1,0,1") + fbxArray("ColorIndex", indices) +
                            "}\nLayerElementUV: 0");
    };
    const auto lastColor = [&](const std::string& mapping, const std::string& indices) {
        const auto colors = as<Vec4Array>(nodesIn<Geometry>(fbxScene(withLayer(mapping, indices))).at(0)->colorArray);
        REQUIRE(colors);
        return colors->elements.back();
    };
    for (const char* mapping : {"ByPolygonVertex", "ByVertice", "ByControlPoint"})
        CHECK(lastColor(mapping, "0,0,1") == Vec4f{0, 1, 0, 1});
    for (const char* mapping : {"ByPolygon", "AllSame"}) CHECK(lastColor(mapping, "1") == Vec4f{0, 1, 0, 1});
    CHECK(contains(errorOf([&] { parse(withLayer("ByPolygonVertex", "0,1"), {.strict = true}); }).what(),
                   "do not fit their mesh (1: \"Color\")"));
}

TEST_CASE("an FBX's far vertices keep their digits") {
    const std::string file = replaced(fbxFile(""), "1,0,0,0,1,0,0,0,1", "5400001.24,0,0,5400000.24,1,0,5400000.24,0,1");
    CHECK(areNear(cornersIn(parse(file, {.strict = true, .keepsAxes = true}).root),
                  {{5400001.24, 0, 0}, {5400000.24, 1, 0}, {5400000.24, 0, 1}}));
}

TEST_CASE("an FBX mesh without a layer of materials has its node's first") {
    const std::string file = fbxFile("", fbxObject("Material", 4, "", fbxProperty("DiffuseColor", "1,0,0")), {"4,2"});
    CHECK(contains(save(parse(replaced(file, "LayerElementMaterial: 0", "Other: 0")), "osgt"),
                   "Diffuse TRUE Front 1 0 0 1"));
}

TEST_CASE("an FBX texture is found behind a node and by its full name or is listed") {
    const TemporaryFolder folder;
    folder.write("wall.png", asText(samplePng()));
    const auto fileWith = [&](const std::string& property) {
        const std::string objects = fbxObject("Material", 4, "") + fbxObject("Texture", 5, "") +
                                    fbxObject("Texture", 6, "", "", "FileName: \"wall.png\"\n");
        return folder.write("a.fbx", fbxFile("", objects, {"4,2", "5,4," + property, "6,5,map"}));
    };
    CHECK(firstTextureIn(readObject(fileWith("3dsMax|Parameters|base_color_map")))->image->data == samplePng());
    fileWith("Maya|sheenColor");
    CHECK(contains(warningsOf(folder, "osgserial convert a.fbx a.osgb"), "maps of other kinds (1: \"wall.png\")"));
}

TEST_CASE("an FBX's procedural textures and bare smoothing groups are listed") {
    const std::string file = replaced(
        fbxFile("", fbxObject("Material", 4, "") + fbxObject("Texture", 5, ""), {"4,2", "5,4,DiffuseColor"}),
        "LayerElementUV: 0", "LayerElementSmoothing: 0 {\n" + fbxArray("Smoothing", "1") + "}\nLayerElementUV: 0");
    Warnings warnings;
    parse(file, {.onWarning = warnings.collector()});
    CHECK(warnings.mention("procedural textures (1: \"n5\")"));
    CHECK(warnings.mention("smoothing groups"));
}

TEST_CASE("a text FBX's escapes become their characters") {
    const std::string file = replaced(fbxFile(""), "Model::n2", "Model::a &quot;b&quot;&lf;&amp;");
    CHECK(as<Group>(fbxScene(file))->children.at(0)->name == "a \"b\"\n&amp;");
}

TEST_CASE("an FBX's user properties and author become user values") {
    const std::string file =
        replaced(fbxFile(fbxProperty("serial", "17", "int", "A+U")), "FBXVersion: 7400\n",
                 "FBXVersion: 7400\nSceneInfo: \"\" {\nMetaData: {\nAuthor: \"Harbor Works\"\n}\n}\n");
    const Ref<Node> root = as<Node>(fbxScene(file));
    const auto valueOf = [](const Node& node) {
        return as<DefaultUserDataContainer>(node.userDataContainer)->userObjects.at(0);
    };
    CHECK(as<StringValueObject>(valueOf(*root))->value == "Harbor Works");
    CHECK(as<IntValueObject>(valueOf(*as<Group>(root)->children.at(0)))->value == 17);
}

TEST_CASE("a damaged or old FBX is an error that says why") {
    const std::string text = fbxFile("");
    CHECK(contains(errorOf([&] { parse(text.substr(0, text.find("PolygonVertexIndex"))); }).what(),
                   "the file ends within a record"));
    CHECK(contains(errorOf([&] { parse(replaced(text, "7400", "6100")); }).what(), "save it as FBX 2011 or later"));
    CHECK(errorOf([&] { parse(text, {.limits = {.maxDepth = 3}}); }).code() == ErrorCode::LimitExceeded);
    const std::string binary = save(parse(text), "fbx");
    for (std::size_t size = 30; size + 200 < binary.size(); size += 37) {
        const Error error = errorOf([&] { parse(binary.substr(0, size)); });
        REQUIRE(contains(error.what(), "byte " + std::to_string(size) + ": the file ends within a record"));
    }
}

}  // namespace osgserial::test
