#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/uniform.h>

#include "studio.h"

namespace osgserial::test {
namespace {

void glowIn(const Vec4f& color, Node& node, std::uint32_t flags) {
    Material& material = attach<Material>(node, flags);
    material.emission.front = color;
    material.ambient.front = material.diffuse.front = black;
    setMode(node, GlEnum::Lighting);
}

void addShader(Program& program, Shader::Type type, std::string_view source) {
    program.shaders.push_back(make<Shader>());
    program.shaders.back()->type = type;
    setSource(*program.shaders.back(), source);
}

}  // namespace

TEST_CASE("a child's state wins unless its parent overrides it and it is not protected") {
    const auto colorWith = [](std::uint32_t parentFlags, std::uint32_t childFlags) {
        const auto child = square(white);
        const auto parent = holding({child});
        glowIn(red, *parent, parentFlags);
        glowIn(green, *child, childFlags);
        return shoot(parent).at(0, 0);
    };
    CHECK(colorWith(0, 0) == green);
    CHECK(colorWith(StateFlags::overrides, 0) == red);
    CHECK(colorWith(StateFlags::overrides, StateFlags::overrides) == red);
    CHECK(colorWith(StateFlags::overrides, StateFlags::isProtected) == green);
}

TEST_CASE("state does not reach a sibling") {
    const auto first = square(white, {-1, 0, 0});
    attach<ColorMask>(*first).green = false;
    const Shot shot = shoot(holding({first, square(white, {1, 0, 0})}));
    CHECK(shot.at(-1, 0) == Vec4f{1, 0.2F, 1, 1});
    CHECK(shot.at(1, 0) == white);
}

TEST_CASE("bins are drawn in ascending order and nest") {
    const auto first = square(red), second = square(green);
    const auto outer = holding({first});
    const auto scene = holding({outer, second});
    setMode(*scene, GlEnum::DepthTest, StateFlags::off);
    CHECK(shoot(scene).at(0, 0) == green);
    putInBin(*first, 5);
    CHECK(shoot(scene).at(0, 0) == red);
    putInBin(*outer, -1);
    CHECK(shoot(scene).at(0, 0) == green);
    stateOf(*first).nestRenderBins = false;
    CHECK(shoot(scene).at(0, 0) == red);
}

TEST_CASE("transparent things are blended from back to front") {
    const auto glass = holding({square({1, 0, 0, 0.5F}, {0, 0, 1}), square({0, 1, 0, 0.5F})});
    setMode(*glass, GlEnum::Blend);
    putInBin(*glass, 10, "DepthSortedBin");
    CHECK(shoot(holding({glass, square(blue, {0, 0, -1})})).at(0, 0) == Vec4f{0.5F, 0.25F, 0.25F, 1});

    Studio onNothing;
    onNothing.settings.background = {};
    const Seen seen = onNothing.shoot(glass).at(0, 0);
    CHECK(seen == Vec4f{0.667F, 0.333F, 0, 1});
    CHECK(std::abs(seen.color.w - 0.75F) < 0.01F);
}

TEST_CASE("the tests on fragments decide what is drawn") {
    const auto subject = square({1, 0, 0, 0.4F});
    SECTION("alpha") {
        AlphaFunc& test = attach<AlphaFunc>(*subject);
        setMode(*subject, GlEnum::AlphaTest);
        test.function = CompareFunction::Greater;
        test.referenceValue = 0.3F;
        CHECK(shoot(subject).at(0, 0) == red);
        test.referenceValue = 0.5F;
        CHECK(shoot(subject).covered() == 0);
    }
    SECTION("depth") {
        const auto scene = holding({square(green, {0, 0, 1}), subject});
        CHECK(shoot(scene).at(0, 0) == green);
        attach<Depth>(*subject).function = CompareFunction::Always;
        CHECK(shoot(scene).at(0, 0) == red);
    }
    SECTION("stencil") {
        const auto hole = square(green, {0.5F, 0, -1});
        attach<Stencil>(*hole).onDepthPass = StencilOperation::Increment;
        attach<Stencil>(*subject).function = CompareFunction::NotEqual;
        const auto scene = holding({hole, subject});
        setMode(*scene, GlEnum::StencilTest);
        CHECK(shoot(scene).at(0.25, 0) == red);
        CHECK(shoot(scene).at(-0.25, 0) == backdrop);
    }
    SECTION("facing") {
        setMode(*subject, GlEnum::CullFace);
        CHECK(shoot(subject).at(0, 0) == red);
        attach<FrontFace>(*subject).mode = FrontFace::Mode::Clockwise;
        CHECK(shoot(subject).covered() == 0);
    }
}

TEST_CASE("fog and blend functions mix colours") {
    const auto subject = square(red);
    SECTION("fog") {
        Fog& fog = attach<Fog>(*subject);
        fog.mode = Fog::Mode::Linear;
        fog.end = 40;
        fog.color = blue;
        setMode(*subject, GlEnum::Fog);
        CHECK(shoot(subject).at(0, 0) == Vec4f{0.75F, 0, 0.25F, 1});
    }
    SECTION("addition") {
        attach<BlendFunc>(*subject).destinationRgb = GlEnum::One;
        setMode(*subject, GlEnum::Blend);
        CHECK(shoot(subject).at(0, 0) == Vec4f{1, 0.2F, 0.4F, 1});
    }
}

TEST_CASE("polygons and lines and points follow their state") {
    const auto outline = square(red);
    attach<PolygonMode>(*outline).mode.front = PolygonMode::Mode::Line;
    CHECK(shoot(outline).at(0.25, -0.2) == backdrop);
    CHECK(shoot(outline).covered() > 60);

    const auto line = unlitMesh(PrimitiveSet::Mode::Lines, {{-1, 0, 0}, {1, 0, 0}});
    attach<LineWidth>(*line).width = 4;
    CHECK(shoot(line).covered() == 4 * 32);
    attach<LineStipple>(*line).pattern = 0x0F0F;
    setMode(*line, GlEnum::LineStipple);
    CHECK(shoot(line).covered() == 2 * 32);

    const auto dot = unlitMesh(PrimitiveSet::Mode::Points, {{0, 0, 0}});
    attach<Point>(*dot).size = 6;
    CHECK(shoot(dot).covered() == 36);
}

TEST_CASE("a preview can show wireframes and points and switch lighting off") {
    const auto wall = square(white);
    wall->stateSet = nullptr;
    Studio studio;
    studio.settings.lighting = Lighting::Off;
    CHECK(studio.shoot(wall).at(0.25, -0.2) == white);
    studio.settings.polygons = FrameSettings::Polygons::Lines;
    CHECK(studio.shoot(wall).at(0.25, -0.2) == backdrop);
    CHECK(studio.shoot(wall).covered() > 60);
    studio.settings.polygons = FrameSettings::Polygons::Points;
    CHECK(studio.shoot(wall).covered() == 4);
}

TEST_CASE("ARB programs run with their local parameters") {
    const auto subject = square(white);
    auto& mover = attach<VertexProgram>(*subject);
    mover.source =
        "!!ARBvp1.0 TEMP at; ADD at, vertex.position, program.local[0];\n"
        "DP4 result.position.x, state.matrix.mvp.row[0], at; DP4 result.position.y, state.matrix.mvp.row[1], at;\n"
        "DP4 result.position.z, state.matrix.mvp.row[2], at; DP4 result.position.w, state.matrix.mvp.row[3], at; END";
    mover.localParameters = {{0, {1, 0, 0, 0}}};
    auto& tint = attach<FragmentProgram>(*subject);
    tint.source = "!!ARBfp1.0 MOV result.color, program.local[2]; END";
    tint.localParameters = {{2, {0, 1, 0, 1}}};
    setMode(*subject, GlEnum{0x8620});  // GL_VERTEX_PROGRAM_ARB
    setMode(*subject, GlEnum{0x8804});  // GL_FRAGMENT_PROGRAM_ARB
    const Shot shot = shoot(holding({subject, square(red, {-1, 0, 0})}));
    CHECK(shot.warnings.empty());
    CHECK(shot.at(1, 0) == green);
    CHECK(shot.at(0, 0) == backdrop);
    CHECK(shot.at(-1, 0) == red);
}

TEST_CASE("quads in a display list keep the colours of their state and leave none behind") {
    const auto quad = square(white);
    quad->primitiveSets[0]->mode = PrimitiveSet::Mode::Quads;
    quad->colorArray = nullptr;
    const auto tinted = [&](const Vec4f& color, double x) {
        const auto placed = movedBy(Matrix::translation({x, 0, 0}), quad);
        attach<Material>(*placed).diffuse.front = color;
        return placed;
    };
    const Shot shot = shoot(holding({tinted(red, -1), tinted(green, 1), square(blue)}));
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == green);
    CHECK(shot.at(0, 0) == blue);
}

TEST_CASE("a program gets inherited uniforms and defines and the built-in uniforms") {
    const auto subject = square(white, {1, 0, 0});
    const auto scene = holding({subject, square(white, {-1, 0, 0})});
    Program& program = attach<Program>(*subject);
    addShader(program, Shader::Type::Vertex,
              "attribute vec4 osg_Vertex; uniform mat4 osg_ModelViewProjectionMatrix;\n"
              "void main() { gl_Position = osg_ModelViewProjectionMatrix * osg_Vertex; }");
    addShader(program, Shader::Type::Fragment,
              "#version 120\n#pragma import_defines ( BLUE )\nuniform vec2 tints[2]; uniform float osg_FrameTime;\n"
              "void main() { gl_FragColor = vec4(tints[1].y, osg_FrameTime, BLUE, 1.0); }");
    const auto tints = make<Uniform>();
    tints->name = "tints";
    tints->type = UniformType::FloatVec2;
    tints->elementCount = 2;
    tints->elements = make<FloatArray>(std::vector{0.0F, 0.0F, 0.0F, 0.25F});
    stateOf(*scene).uniforms = {{tints}};
    stateOf(*scene).defines = {{"BLUE", "0.75"}};
    Studio studio;
    studio.settings.time = 0.5;
    const Shot shot = studio.shoot(scene);
    CHECK(shot.warnings.empty());
    CHECK(shot.at(1, 0) == Vec4f{0.25F, 0.5F, 0.75F, 1});
    CHECK(shot.at(-1, 0) == white);
}

TEST_CASE("a shader that fails is reported once and its geometry is still drawn") {
    const auto scene = holding({square(red, {-1, 0, 0}), square(green, {1, 0, 0})});
    Program& program = attach<Program>(*scene);
    program.name = "rust";
    addShader(program, Shader::Type::Fragment, "void main() { gl_FragColor = noSuchThing; }");
    const Shot shot = shoot(scene);
    CHECK(shot.at(-1, 0) == red);
    CHECK(shot.at(1, 0) == green);
    REQUIRE(shot.warnings.size() == 1);
    CHECK(contains(shot.warnings[0], "\"rust\""));
    CHECK(contains(shot.warnings[0], "noSuchThing"));
}

TEST_CASE("instances take their place from an attribute with a divisor") {
    const auto subject = square(white);
    subject->primitiveSets[0]->numInstances = 2;
    subject->vertexAttribArrays = {nullptr, make<FloatArray>(std::vector{-1.0F, 1.0F})};
    VertexAttribDivisor& divisor = attach<VertexAttribDivisor>(*subject);
    divisor.index = divisor.divisor = 1;
    Program& program = attach<Program>(*subject);
    program.attributeBindings = {{"shift", 1}};
    addShader(program, Shader::Type::Vertex,
              "attribute float shift; void main() { gl_FrontColor = gl_Color;\n"
              "gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(shift, 0, 0, 0)); }");
    const Shot shot = shoot(subject);
    CHECK(shot.at(-1, 0) == white);
    CHECK(shot.at(0, 0) == backdrop);
    CHECK(shot.at(1, 0) == white);
}

}  // namespace osgserial::test
