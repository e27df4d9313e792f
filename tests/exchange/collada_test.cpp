#include <osgserial/scene/lighting.h>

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
