#include "drawing/shading.h"

#include <osgserial/scene/lighting.h>

#include <cmath>

#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

// It finds its place from gl_FragCoord alone, so it links with any vertex shader. The uniforms' prefix keeps them apart
// from that shader's. What it writes is blended as rgb + alpha * framebuffer.
constexpr std::string_view shadingSource = R"(
uniform sampler2DArrayShadow shade_depths;
uniform mat4 shade_maps[MOST_MAPS];
uniform int shade_mapCount;
uniform float shade_mapSize;
uniform vec4 shade_light;
uniform vec4 shade_spot;
uniform float shade_brightness;
uniform float shade_blur;
uniform vec4 shade_viewport;
uniform int shade_fogMode;

vec3 placeInEye() {
    mat4 projection = gl_ProjectionMatrix;
    vec2 onScreen = (gl_FragCoord.xy - shade_viewport.xy) / shade_viewport.zw * 2.0 - 1.0;
    float w = 1.0 / gl_FragCoord.w;
    float z = projection[2].w != 0.0 ? (w - projection[3].w) / projection[2].w : (gl_FragCoord.z * 2.0 - 1.0 - projection[3].z) / projection[2].z;
    vec2 rest = onScreen * w - projection[2].xy * z - projection[3].xy;
    float determinant = projection[0].x * projection[1].y - projection[1].x * projection[0].y;
    return vec3(mat2(projection[1].y, -projection[0].y, -projection[1].x, projection[0].x) * rest / determinant, z);
}

// Samples lie in the surface's own plane, lifted by the depth that a texel spans there, so it never shadows itself.
float litShare(vec3 place, vec3 normal, vec3 toLight) {
    int layer = -1;
    mat4 map = mat4(1.0);
    for (int i = shade_mapCount - 1; i >= 0; --i) {
        vec4 seen = shade_maps[i] * vec4(place, 1.0);
        if (max(abs(seen.x), abs(seen.y)) < seen.w * USABLE_SHARE) {
            layer = i;
            map = shade_maps[i];
        }
    }
    mat4 rows = transpose(map);
    float texel = 2.0 * dot(rows[3], vec4(place, 1.0)) / (shade_mapSize * min(length(rows[0].xyz), length(rows[1].xyz)));
    vec3 lift = normal * 1.5 * length(cross(normal, toLight)) + toLight * 0.5;
    vec4 middle = map * vec4(place + lift * texel, 1.0);

    int samples = shade_blur > 0.0 ? 24 : 1;
    float radius = shade_blur > 0.0 ? clamp(shade_blur, 2.0 * texel, 10.0 * texel) : 0.0;
    vec3 tangent = normalize(cross(normal, abs(normal.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
    vec4 across = map * vec4(tangent * radius, 0.0);
    vec4 along = map * vec4(cross(normal, tangent) * radius, 0.0);
    const mat2 goldenTurn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    vec2 heading = vec2(1.0, 0.0);
    float lit = 0.0;
    for (int i = 0; i < samples; ++i) {
        vec2 offset = heading * sqrt((float(i) + 0.5) / float(samples));
        vec4 seen = middle + across * offset.x + along * offset.y;
        vec3 inMap = seen.xyz / seen.w * 0.5 + 0.5;
        lit += texture(shade_depths, vec4(inMap.xy, float(layer), min(inMap.z, 1.0) - 3e-7));
        heading = goldenTurn * heading;
    }
    return layer < 0 ? 1.0 : lit / float(samples);
}

float fogShare(float depth) {
    if (shade_fogMode == 0) return 0.0;
    if (shade_fogMode == 0x2601) return 1.0 - clamp((gl_Fog.end - depth) * gl_Fog.scale, 0.0, 1.0);
    float thickness = gl_Fog.density * depth;
    return 1.0 - exp(shade_fogMode == 0x0800 ? -thickness : -thickness * thickness);
}

#ifdef HAS_FIXED_VERTICES
uniform bool shade_isLit;
uniform bool shade_isBlended;
uniform bool shade_isTextured;
uniform sampler2D shade_texture;

// Where the light does not reach, a shadow has nothing to take away.
float exposure(vec3 toLight) {
    float facing = dot(normalize(gl_TexCoord[NORMAL_UNIT].xyz), toLight);
    float share = shade_isLit ? smoothstep(0.0, 0.25, gl_FrontFacing ? facing : abs(facing)) : 1.0;
    if (!shade_isBlended) return share;
    return share * gl_Color.a * (shade_isTextured ? textureProj(shade_texture, gl_TexCoord[0]).a : 1.0);
}
#else
float exposure(vec3 toLight) { return 1.0; }
#endif

void main() {
    vec3 place = placeInEye();
    vec3 toLight = normalize(shade_light.xyz - place * shade_light.w);
    vec3 normal = cross(normalize(dFdx(place)), normalize(dFdy(place)));
    normal = length(normal) > 0.0 ? normalize(normal) : toLight;
    float shadow = exposure(toLight) * (1.0 - litShare(place, normal, toLight));
    if (!(shadow > 0.0) || dot(-toLight, shade_spot.xyz) < shade_spot.w) discard;
    float taken = shadow * (1.0 - shade_brightness);
    gl_FragColor = vec4(gl_Fog.color.rgb * fogShare(abs(place.z)) * taken, 1.0 - taken);
}
)";

Shader shadingShader(bool hasFixedVertices) {
    Shader shader;
    shader.name = "the shadow";
    shader.type = Shader::Type::Fragment;
    setSource(shader, "#version 130\n#define MOST_MAPS " + std::to_string(Shadows::mostMaps) +
                          "\n#define USABLE_SHARE (" + std::to_string(std::lround(Shadows::usableShare * 100)) +
                          ".0 / 100.0)\n#define NORMAL_UNIT " + std::to_string(shadeNormalUnit) +
                          (hasFixedVertices ? "\n#define HAS_FIXED_VERTICES" : "") + std::string(shadingSource));
    return shader;
}

GLint fogModeOf(const State& state) {
    if (!state.isOn(GlEnum::Fog)) return 0;
    const auto* fog = state.attribute<Fog>();
    return fog != nullptr ? glInt(fog->mode) : GL_EXP;
}

}  // namespace

const LinkedProgram& shadingProgramFor(const State& receiver, Programs& programs) {
    static const Shader forFixedVertices = shadingShader(true), forOwnVertices = shadingShader(false);
    const auto placesVertices = [](const Ref<Shader>& shader) {
        return shader && shader->type == Shader::Type::Vertex;
    };
    const bool hasOwnVertices =
        (programs.programFor(receiver).name != 0 && std::ranges::any_of(receiver.program->shaders, placesVertices)) ||
        receiver.isOn(GlEnum{GL_VERTEX_PROGRAM_ARB});
    return programs.programFor(receiver, hasOwnVertices ? forOwnVertices : forFixedVertices);
}

void setUpShading(const LinkedProgram& program, const Shadows& shadows, const State& receiver,
                  const WindowArea<double>& viewport, Textures& textures) {
    glBindTexture(GL_TEXTURE_2D_ARRAY, textures.entryFor(*shadows.depths).name);
    const auto set = [&](std::string_view name, const std::vector<double>& numbers) {
        const auto found = std::ranges::find(program.uniforms, name, &ActiveUniform::name);
        if (found != program.uniforms.end()) setUniform(*found, numbers);
    };
    const auto setFlag = [&](std::string_view name, bool isSet) { set(name, {isSet ? 1.0 : 0.0}); };
    std::vector<double> maps;
    for (const Matrix& map : shadows.maps) std::ranges::copy(numbersOf(map), std::back_inserter(maps));
    set("shade_depths", {shadowMapUnit});
    set("shade_maps", maps);
    set("shade_mapCount", {static_cast<double>(shadows.maps.size())});
    set("shade_mapSize", {1.0 * shadows.mapSize});
    set("shade_light", {shadows.light.x, shadows.light.y, shadows.light.z, shadows.light.w});
    set("shade_spot", {shadows.spotAxis.x, shadows.spotAxis.y, shadows.spotAxis.z, shadows.spotCosine});
    set("shade_brightness", {shadows.brightness});
    set("shade_blur", {shadows.blur});
    set("shade_viewport", {viewport.x, viewport.y, viewport.width, viewport.height});
    set("shade_fogMode", {1.0 * fogModeOf(receiver)});
    setFlag("shade_isLit", receiver.isOn(GlEnum::Lighting));
    setFlag("shade_isBlended", receiver.isOn(GlEnum::Blend));
    setFlag("shade_isTextured", receiver.isOn(GlEnum::Texture2D, 0));
}

void clearShadeMarks() {
    const GLint unmarked = 0;
    glStencilMask(shadeStencilBit);
    glClearBufferiv(GL_STENCIL, 0, &unmarked);
    glStencilMask(UINT32_MAX);
}

}  // namespace osgserial::gl
