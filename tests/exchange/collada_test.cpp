#include <osgserial/scene/lighting.h>
#include <osgserial/spatial/vectors.h>

#include "exchange/exchange_support.h"

namespace osgserial::test {
namespace {

std::string daeSource(const std::string& id, const std::string& numbers, const std::string& parameters) {
    const auto count = static_cast<std::size_t>(std::ranges::count(numbers, ' ') + 1);
    std::string text = "<source id='" + id + "'><float_array id='" + id + "-a' count='" + std::to_string(count) + "'>" +
                       numbers + "</float_array><technique_common><accessor source='#" + id + "-a' count='" +
                       std::to_string(count / parameters.size()) + "' stride='" + std::to_string(parameters.size()) +
                       "'>";
    for (const char name : parameters) text += std::string("<param type='float' name='") + name + "'/>";
    return text + "</accessor></technique_common></source>";
}

constexpr const char* daeMesh = "<instance_geometry url='#g'/>";

/// The triangle `g` has its corners 1 along each axis, and the sets 1 and 3 of texture coordinates.
std::string daeFile(const std::string& nodes, const std::string& libraries = "",
                    const std::string& asset = "<up_axis>Z_UP</up_axis>") {
    return "<?xml version='1.0'?>\n<COLLADA version='1.4.1'><asset>" + asset + "</asset>" + libraries +
           "<library_geometries><geometry id='g'><mesh>" + daeSource("p", "1 0 0 0 1 0 0 0 1", "XYZ") +
           daeSource("a", "0 0 1 0 0 1", "ST") + daeSource("b", "5 5 6 5 5 6", "ST") +
           "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices><triangles count='1' material='M'>"
           "<input semantic='VERTEX' source='#v' offset='0'/><input semantic='TEXCOORD' source='#a' offset='0' "
           "set='1'/>"
           "<input semantic='TEXCOORD' source='#b' offset='0' set='3'/><p>0 1 2</p></triangles></mesh></geometry>"
           "</library_geometries>\n<library_visual_scenes><visual_scene id='s'>" +
           nodes + "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";
}

/// Its control points are the source `p`.
std::string daeWithMesh(const std::string& sources, const std::string& primitives) {
    // The geometry `g` has sources with the same identifiers.
    return replaced(daeFile("<node><instance_geometry url='#own'/></node>"), "</library_geometries>",
                    "<geometry id='own'><mesh>" + sources +
                        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>" + primitives +
                        "</mesh></geometry></library_geometries>");
}

std::string daePrimitive(const std::string& tag, const std::string& content) {
    return "<" + tag + " count='1'><input semantic='VERTEX' source='#v'/>" + content + "</" + tag + ">";
}

std::string daeWithEffect(const std::string& profile, const std::string& set = "1") {
    return daeFile(
        "<node><instance_geometry url='#g'><bind_material><technique_common><instance_material symbol='M' target='#m'>"
        "<bind_vertex_input semantic='UV' input_semantic='TEXCOORD' input_set='" +
            set + "'/></instance_material></technique_common></bind_material></instance_geometry></node>",
        "<library_images><image id='i'><init_from>old%20wall.png</init_from></image></library_images>"
        "<library_effects><effect id='e'><profile_COMMON>" +
            profile +
            "</profile_COMMON></effect></library_effects><library_materials><material id='m'>"
            "<instance_effect url='#e'/></material></library_materials>");
}

/// Two keys, at the times 0 and 1.
std::string daeAnimation(const std::string& target, const std::string& values, const std::string& interpolation) {
    return "<library_animations><animation>" + daeSource("t", "0 1", "T") + daeSource("o", values, "X") +
           daeSource("h", values, "X") + "<source id='k'><Name_array>" + interpolation + " " + interpolation +
           "</Name_array></source><sampler id='sampler'><input semantic='INPUT' source='#t'/><input semantic='OUTPUT' "
           "source='#o'/>"
           "<input semantic='IN_TANGENT' source='#h'/><input semantic='OUT_TANGENT' source='#h'/>"
           "<input semantic='INTERPOLATION' source='#k'/></sampler><channel source='#sampler' target='" +
           target + "'/></animation></library_animations>";
}

}  // namespace

TEST_CASE("COLLADA comes upright from each up axis unless its axes are kept") {
    const auto corners = [](const std::string& up, bool keepsAxes = false) {
        return cornersIn(
            parse(daeFile(std::string("<node>") + daeMesh + "</node>", "", up), {.keepsAxes = keepsAxes}).root);
    };
    CHECK(areNear(corners(""), {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}));
    CHECK(areNear(corners("<up_axis>X_UP</up_axis>"), {{0, 0, 1}, {-1, 0, 0}, {0, -1, 0}}));
    for (const char* up : {"<up_axis>X_UP</up_axis>", "<up_axis>Z_UP</up_axis>"})
        CHECK(areNear(corners(up, true), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}));
}

TEST_CASE("COLLADA behind a long comment is recognised") {
    std::string text = daeFile(std::string("<node>") + daeMesh + "</node>");
    text.insert(text.find("<COLLADA"), "<!-- <old>" + std::string(9000, ' ') + "-->");
    CHECK(cornersIn(parse(text).root).size() == 3);
}

TEST_CASE("a stated unit becomes metres with one line that is no loss and osgconv leaves it") {
    const TemporaryFolder folder;
    folder.write("a.dae", daeFile(std::string("<node>") + daeMesh + "</node>", "", "<unit meter='0.0253999996'/>"));
    CHECK(warningsOf(folder, "osgserial convert --strict a.dae a.osgb") ==
          "osgserial: warning: a.dae: the file's unit is 0.0254 m, so the model was scaled to metres\n");
    CHECK(cornersIn(readObject(folder / "a.osgb")).at(0).x == 0.0254);
    CHECK(warningsOf(folder, "osgserial osgconv a.dae b.osgb").empty());
    CHECK(cornersIn(readObject(folder / "b.osgb")).at(0).x == 1);
}

TEST_CASE("COLLADA's transforms apply last to first and keep their digits in every instance") {
    const std::string library =
        std::string("<library_nodes><node id='part'><rotate>0 0 1 90</rotate><scale>2 2 2</scale>") + daeMesh +
        "</node></library_nodes>";
    const Points corners =
        cornersIn(parse(daeFile("<node><translate>0 5400000.24 0</translate><instance_node url='#part'/></node>"
                                "<node><lookat>0 0 9 0 0 0 0 1 0</lookat><instance_node url='#part'/></node>",
                                library))
                      .root);
    CHECK(areNear({corners.at(0), corners.at(3)}, {{0, 5400002.24, 0}, {0, 2, 9}}));
    CHECK(errorOf([] { parse(daeFile("<node id='a'><instance_node url='#a'/></node>")); }).code() ==
          ErrorCode::LimitExceeded);
}

TEST_CASE("a COLLADA channel moves the node with its identifier along its curve") {
    const auto cornersWith = [](const std::string& target, const std::string& values, const std::string& interpolation,
                                double time) {
        const std::string content =
            std::string(" name='Door'><translate sid='at'>0 0 0</translate><rotate sid='turn'>0 0 1 0</rotate>") +
            daeMesh + "</node>";
        const Points corners = cornersAt(parse(daeFile("<node id='a'" + content + "<node id='b.1'" + content,
                                                       daeAnimation(target, values, interpolation)))
                                             .root,
                                         time);
        CHECK(areNear({corners.at(0)}, {{1, 0, 0}}));
        return Points{corners.at(3)};
    };
    CHECK(areNear(cornersWith("b.1/at.Z", "0 4", "LINEAR", 0.5), {{1, 0, 2}}));
    CHECK(areNear(cornersWith("b.1/at(1)", "3 4", "STEP", 0.9), {{1, 3, 0}}));
    CHECK(areNear(cornersWith("b.1/at.Y", "0 1", "BEZIER", 0.25), {{1, 0.15625, 0}}, 2e-3));
    CHECK(areNear(cornersWith("b.1/turn.ANGLE", "0 360", "LINEAR", 0.25), {{0, 1, 0}}, 2e-3));
}

TEST_CASE("a COLLADA texture has its sampler and the coordinates that are bound to it") {
    const TemporaryFolder folder;
    folder.write("old wall.png", asText(samplePng()));
    const std::string profile =
        "<newparam sid='surface'><surface><init_from>i</init_from></surface></newparam><newparam sid='s'><sampler2D>"
        "<source>surface</source><wrap_s>MIRROR</wrap_s><wrap_t>CLAMP</wrap_t><magfilter>NEAREST</magfilter></"
        "sampler2D></newparam>"
        "<technique><lambert><diffuse><texture texture='s' texcoord='UV'/></diffuse></lambert></technique>";
    for (const auto& [set, first] : {std::pair("1", 0.0F), {"3", 5.0F}}) {
        const Ref<Object> scene = readObject(folder.write("a.dae", daeWithEffect(profile, set)));
        CHECK(as<Vec2Array>(nodesIn<Geometry>(scene).at(0)->texCoordArrays.at(0))->elements.at(0).x == first);
        const Ref<Texture2D> texture = firstTextureIn(scene);
        CHECK(texture->image->data == samplePng());
        CHECK(std::array{texture->wrapS, texture->wrapT, texture->magFilter} ==
              std::array{GlEnum::MirroredRepeat, GlEnum::ClampToEdge, GlEnum::Nearest});
    }
}

TEST_CASE("each of COLLADA's modes of transparency gives its alpha") {
    const auto alphaOf = [](const std::string& mode, const std::string& factor) {
        const Document document =
            parse(daeWithEffect("<technique><lambert><transparent opaque='" + mode +
                                "'><color>0.5 0.5 0.5 0.25</color></transparent><transparency><float>" + factor +
                                "</float></transparency></lambert></technique>"));
        return as<Material>(nodesIn<Geometry>(document.root).at(0)->stateSet->attributes.at(0).attribute)
            ->diffuse.front.w;
    };
    CHECK(alphaOf("A_ONE", "0.5") == 0.125F);
    CHECK(alphaOf("A_ZERO", "0.5") == 0.875F);
    CHECK(std::abs(alphaOf("RGB_ONE", "0.5") - 0.25F) < 1e-5F);
    CHECK(std::abs(alphaOf("RGB_ZERO", "0.5") - 0.75F) < 1e-5F);
    CHECK(alphaOf("A_ONE", "0") == 1);
}

TEST_CASE("a COLLADA surface is invisible only where its program means that") {
    const auto isBlended = [](const std::string& tool, const std::string& slot) {
        const std::string file =
            daeWithEffect("<technique><lambert><transparent" + slot + "</color></transparent></lambert></technique>");
        const std::string asset = "<asset><contributor><authoring_tool>" + tool + "</authoring_tool></contributor>";
        return contains(save(parse(replaced(file, "<asset>", asset)), "osgt"), "GL_BLEND ON");
    };
    CHECK(isBlended("SketchUp", " opaque='RGB_ZERO'><color>1 1 1 1"));
    CHECK_FALSE(isBlended("FBX COLLADA exporter", " opaque='RGB_ZERO'><color>1 1 1 1"));
    CHECK_FALSE(isBlended("", "><color>0 0 0 0"));
}

TEST_CASE("COLLADA faces that have twins for their backs are one-sided") {
    const auto culls = [](const std::string& count, const std::string& corners) {
        std::string file = replaced(daeFile(std::string("<node>") + daeMesh + "</node>"), "<p>0 1 2", "<p>" + corners);
        file = replaced(replaced(file, "triangles count='1'", "triangles count='" + count + "'"),
                        "<input semantic='TEXCOORD'", "<!--");
        file = replaced(replaced(file, "<p>", "--><p>"), daeSource("p", "1 0 0 0 1 0 0 0 1", "XYZ"),
                        daeSource("p", "1 0 0 0 1 0 0 0 1 0 0 0", "XYZ"));
        return contains(save(parse(file), "osgt"), "GL_CULL_FACE ON");
    };
    CHECK(culls("2", "0 1 2 1 0 2"));
    CHECK_FALSE(culls("1", "0 1 2"));
    CHECK_FALSE(culls("4", "0 1 2 1 0 3 2 1 3 0 2 3"));
}

TEST_CASE("a COLLADA polygon covers all but its holes") {
    // A wall of 9 by 4 has a notch and three windows of 1 by 1, which line up and wind both ways.
    std::string places = "0 0 0 9 0 0 9 0 4 8 0 4 8 0 3 7 0 3 7 0 4 0 0 4";
    for (const std::string left : {"1", "3", "5"}) {
        const std::string right(1, static_cast<char>(left[0] + 1));
        places += " " + left + " 0 1 " + right + " 0 1 " + right + " 0 2 " + left + " 0 2";
    }
    const Points corners =
        cornersIn(parse(daeWithMesh(daeSource("p", places, "XYZ"),
                                    daePrimitive("polygons",
                                                 "<ph><p>0 1 2 3 4 5 6 7</p><h>8 9 10 11</h><h>19 18 17 16</h>"
                                                 "<h>12 13 14 15</h></ph>")),
                        {.strict = true})
                      .root);
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const double own = -cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).y / 2;
        CHECK(own >= 0);
        area += own;
    }
    CHECK(area == 32);
}

TEST_CASE("each kind of COLLADA primitive gives its faces whatever its count says") {
    const auto cornersOf = [](const std::string& tag, const std::string& lists) {
        return cornersIn(
            parse(daeWithMesh(daeSource("p", "0 0 0 1 0 0 1 1 0 0 1 0", "XYZ"), daePrimitive(tag, lists))).root);
    };
    const Points square{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    CHECK(areNear(cornersOf("triangles", "<p>0 1 2 <!-- and --> 0 2 3</p>"), square));
    CHECK(areNear(cornersOf("polylist", "<vcount>4</vcount><p>0 1 2 3</p>"), square));
    CHECK(areNear(cornersOf("polygons", "<p>0 1 2</p><p>0 2 3</p>"), square));
    CHECK(areNear(cornersOf("trifans", "<p>0 1 2 3</p>"), square));
    CHECK(areNear(cornersOf("tristrips", "<p>1 2 0 3</p>"),
                  {{1, 0, 0}, {1, 1, 0}, {0, 0, 0}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}));
    CHECK(contains(errorOf([&] { cornersOf("triangles", "<p>0 1 2 3</p>"); }).what(), "does not fit its faces"));
    CHECK(contains(errorOf([&] { cornersOf("triangles", "<p>0 1 4</p>"); }).what(), "does not exist"));
}

TEST_CASE("COLLADA's far vertices keep their digits and odd normals do no harm") {
    const std::string file =
        daeWithMesh(daeSource("p", "5400000.24 0 0 5400001.24 0 0 5400000.24 1 0", "XYZ") +
                        daeSource("n", "-1.#IND00 NaN 1 0 0 1 0 0 1", "XYZ"),
                    daePrimitive("triangles", "<input semantic='NORMAL' source='#n'/><p>0 1 2</p>"));
    CHECK(areNear(cornersIn(parse(file, {.strict = true}).root),
                  {{5400000.24, 0, 0}, {5400001.24, 0, 0}, {5400000.24, 1, 0}}));
    CHECK(contains(errorOf([&] { parse(replaced(file, "'NORMAL'", "'CHARGE'"), {.strict = true}); }).what(),
                   "vertex attributes (1: \"CHARGE\")"));
}

TEST_CASE("a COLLADA mesh without faces is a cloud of points") {
    const Document document = parse(daeWithMesh(daeSource("p", "1 2 3", "XYZ"), ""));
    const Geometry* cloud = nodesIn<Geometry>(document.root).at(0);
    CHECK(cloud->primitiveSets.at(0)->mode == PrimitiveSet::Mode::Points);
    CHECK(as<Vec3Array>(cloud->vertexArray)->elements == std::vector<Vec3f>{{1, 2, 3}});
}

TEST_CASE("the joint -1 of a COLLADA skin is its bind shape") {
    const std::string skin =
        "<library_controllers><controller id='c'><skin source='#g'><source "
        "id='j'><Name_array>bone</Name_array></source>" +
        daeSource("m", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1", "M") + daeSource("w", "1 0.5", "W") +
        "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' source='#m'/></joints>"
        "<vertex_weights><input semantic='JOINT' source='#j' offset='0'/><input semantic='WEIGHT' source='#w' "
        "offset='1'/><vcount>1 2 1</vcount><v>0 0 0 1 -1 1 -1 0</v></vertex_weights></skin></controller>"
        "</library_controllers>";
    const std::string nodes =
        "<node sid='bone'><translate>0 0 8</translate></node><node><instance_controller url='#c'/></node>";
    CHECK(areNear(cornersIn(parse(daeFile(nodes, skin)).root), {{1, 0, 8}, {0, 1, 4}, {0, 0, 1}}));
}

TEST_CASE("a COLLADA node can instance a whole scene") {
    const std::string library = std::string("<library_visual_scenes><visual_scene id='part'><node>") + daeMesh +
                                "</node></visual_scene></library_visual_scenes>";
    CHECK(
        cornersIn(parse(daeFile("<node><instance_node url='#part'/></node>", library), {.strict = true}).root).size() ==
        3);
}

TEST_CASE("a constant COLLADA material shows its diffuse texture") {
    const TemporaryFolder folder;
    folder.write("old wall.png", asText(samplePng()));
    const std::string file = daeWithEffect(
        "<technique><constant><emission><color>0 0 0 1</color></emission><diffuse><texture texture='i' "
        "texcoord='UV'/></diffuse></constant></technique>");
    CHECK(firstTextureIn(readObject(folder.write("a.dae", file)))->image->data == samplePng());
}

TEST_CASE("a small COLLADA file with a billion instances is refused") {
    std::string library;
    for (int i = 0; i < 30; ++i) {
        const std::string next = "<instance_node url='#n" + std::to_string(i + 1) + "'/>";
        library += "<node id='n" + std::to_string(i) + "'>" + next + next + "</node>";
    }
    const std::string file =
        daeFile("<node><instance_node url='#n0'/></node>", "<library_nodes>" + library + "</library_nodes>");
    CHECK(contains(errorOf([&] { parse(file); }).what(), "the limit \"instances\""));
}

TEST_CASE("COLLADA's authorship and extras are kept and the rest is listed") {
    const std::string text =
        save(parse(daeFile("<node><extra><technique profile='x'><floor>third</floor></technique></extra></node>", "",
                           "<contributor><copyright>Harbor Works</copyright></contributor>"),
                   {.strict = true}),
             "osgt");
    for (const char* part : {"\"copyright\"", "\"Harbor Works\"", "\"floor\"", "\"third\""})
        CHECK(contains(text, part));
    Warnings warnings;
    parse(daeFile("<node name='a'><skew>45 0 1 0 1 0 0</skew><instance_light url='#l'/><instance_node "
                  "url='b.dae#c'/></node>"),
          {.onWarning = warnings.collector()});
    for (const char* part : {"skews (1", "lights (1", "in other files (1: \"b.dae#c\")"}) CHECK(warnings.mention(part));
}

TEST_CASE("damaged COLLADA is an error that says where or what") {
    const auto errorIn = [](const std::string& file) -> std::string { return errorOf([&] { parse(file); }).what(); };
    CHECK(contains(errorIn(daeFile("<node>")), "3: the XML is damaged"));
    CHECK(contains(errorIn(daeFile("").substr(0, 200)), "2: the file ends before </COLLADA>"));
    CHECK(contains(errorIn(daeFile("<node><translate>1 two 3</translate></node>")), "found \"two\""));
}

}  // namespace osgserial::test
