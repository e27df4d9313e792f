// The osgFX effects that are made of lines.

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/uniform.h>

#include "passes/extra_pass.h"
#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

using EffectPasses = std::array<StateSet, 2>;

constexpr std::string_view cartoonVertices = R"(
uniform int cartoon_light;
varying float facing;
void main() {
    facing = dot(normalize(gl_NormalMatrix * gl_Normal), normalize(gl_LightSource[cartoon_light].position.xyz));
    gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;
    gl_Position = ftransform();
    gl_FrontColor = gl_Color;
})";

constexpr std::string_view cartoonFragments = R"(
varying float facing;
void main() {
    float band = facing > 0.75 ? 1.0 : facing > 0.5 ? 0.8 : facing > 0.25 ? 0.4 : 0.2;
    gl_FragColor = vec4(gl_Color.rgb * band, gl_Color.a);
})";

Ref<Program> effectProgram(std::string_view vertices, std::string_view fragments) {
    auto program = make<Program>();
    for (const auto& [type, source] :
         {std::pair(Shader::Type::Vertex, vertices), {Shader::Type::Fragment, fragments}}) {
        if (source.empty()) continue;
        Shader& shader = *program->shaders.emplace_back(make<Shader>());
        shader.type = type;
        setSource(shader, source);
    }
    return program;
}

/// Draws the edges of polygons in one colour.
Overrides edgesIn(const Vec4f& color, float width) {
    static const Ref<Program> flat = effectProgram("", "void main() { gl_FragColor = gl_Color; }");
    return Overrides()
        .on({GlEnum::Lighting})
        .with(flat)
        .with<PolygonMode>([](PolygonMode& polygons) { polygons.mode.front = PolygonMode::Mode::Line; })
        .with<LineWidth>([&](LineWidth& line) { line.width = width; })
        .with<Material>([&](Material& material) {
            material.ambient.front = material.diffuse.front = {0, 0, 0, color.w};
            material.emission.front = color;
        });
}

Overrides pushedBack() {
    return Overrides().on({GlEnum::PolygonOffsetFill}).with<PolygonOffset>([](PolygonOffset& offset) {
        offset.factor = offset.units = 1;
    });
}

EffectPasses passesOf(const fx::Scribe& scribe) {
    return {pushedBack().set(), edgesIn(scribe.wireframeColor, scribe.wireframeLineWidth).inBin(1).set()};
}

/// The first pass marks the pixels that it covers, and the second keeps out of them.
EffectPasses passesOf(const fx::Outline& outline) {
    const auto stencil = [](CompareFunction function, StencilOperation operation) {
        return [=](Stencil& test) {
            test.function = function;
            test.referenceValue = 1;
            test.onDepthPass = operation;
        };
    };
    return {Overrides()
                .on({GlEnum::StencilTest})
                .with<Stencil>(stencil(CompareFunction::Always, StencilOperation::Replace))
                .set(),
            edgesIn(outline.color, outline.width)
                .on({GlEnum::StencilTest})
                .with<Stencil>(stencil(CompareFunction::NotEqual, StencilOperation::Keep))
                .inBin(1)
                .set()};
}

EffectPasses passesOf(const fx::Cartoon& cartoon) {
    static const Ref<Program> bands = effectProgram(cartoonVertices, cartoonFragments);
    const auto light = make<IntUniform>();
    light->name = "cartoon_light";
    light->value = std::clamp(cartoon.lightNumber, 0, 7);
    StateSet surfaces = pushedBack().with(bands).set();
    surfaces.uniforms = {{light}};
    return {surfaces, edgesIn(cartoon.outlineColor, cartoon.outlineLineWidth)
                          .on({GlEnum::CullFace})
                          .with<CullFace>([](CullFace& cull) { cull.mode = CullFace::Mode::Front; })
                          .inBin(1)
                          .set()};
}

class EffectHandler final : public NodeHandler {
public:
    explicit EffectHandler(EffectPasses passes) : passes_(std::move(passes)) {}

    void collect(Collector& collector, const DrawNode& entry, const CullState& inner) override {
        if (collector.isSurvey() || inner.stage->purpose == Stage::Purpose::ShadowMap)
            return collector.collectInside(entry, inner);
        for (const StateSet& pass : passes_) {
            CullState own = inner;
            collector.enterState(pass, own);
            collector.collectInside(entry, own);
        }
    }

private:
    const EffectPasses passes_;
};

class EffectFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override { return passesFor(node).has_value(); }

    std::unique_ptr<NodeHandler> handlerFor(const DrawGraph& /*graph*/, DrawNode& entry) override {
        if (!static_cast<const fx::Effect&>(*entry.node).enabled) return nullptr;
        return std::make_unique<EffectHandler>(*passesFor(*entry.node));
    }

private:
    static std::optional<EffectPasses> passesFor(const Node& node) {
        if (const auto* scribe = dynamic_cast<const fx::Scribe*>(&node)) return passesOf(*scribe);
        if (const auto* outline = dynamic_cast<const fx::Outline*>(&node)) return passesOf(*outline);
        if (const auto* cartoon = dynamic_cast<const fx::Cartoon*>(&node)) return passesOf(*cartoon);
        return std::nullopt;
    }
};

}  // namespace

std::unique_ptr<Feature> makeEffectFeature(const FeatureContext& /*context*/) {
    return std::make_unique<EffectFeature>();
}

}  // namespace osgserial::gl
