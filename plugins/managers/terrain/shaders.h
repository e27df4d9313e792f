#pragma once

#include <string_view>

namespace osgserial::land {

/// Is added to the weight of the first layer, which so shows where no layer has any. The shader does the same.
constexpr float leastBaseWeight = 1e-4F;

constexpr std::string_view groundVertexShader = R"(#version 130
uniform float tileWidth;
out vec2 place;  // From 0 to 1 across the tile.
out vec3 seen;   // In the eye's coordinates.

void main() {
    place = gl_Vertex.xy / tileWidth;
    gl_ClipVertex = gl_ModelViewMatrix * gl_Vertex;
    seen = (gl_ModelViewMatrix * gl_Vertex).xyz;
    gl_Position = ftransform();
}
)";

constexpr std::string_view groundFragmentShader = R"(#version 130
#pragma import_defines(OSGSERIAL_LIGHTS, OSGSERIAL_FOG, LAYERS, BUMPS, BLEND_MAP, COMPOSITE_MAP, COLOR_MAP, LIGHT_MAP)
uniform sampler2D normals, blendMap, compositeMap, colorMap, lightMap;
uniform sampler2D layer0, layer1, layer2, layer3, bumps0, bumps1, bumps2, bumps3;
uniform float layerRepeats[4];
uniform vec2 layerShifts[4];
uniform float compositeDistance;
in vec2 place;
in vec3 seen;

vec4 mapped(sampler2D map) {
    vec2 size = vec2(textureSize(map, 0));
    return texture(map, (place * (size - 1.0) + 0.5) / size);
}

vec4 weightedColor = vec4(0.0);
vec2 weightedLean = vec2(0.0);

void addLayer(int number, sampler2D colors, sampler2D bumps, float weight) {
    if (number >= LAYERS) return;
    vec2 at = place * layerRepeats[number] + layerShifts[number];
    weightedColor += weight * vec4(texture(colors, at).rgb, 1.0);
#ifdef BUMPS
    weightedLean += weight * (texture(bumps, at).xy * 2.0 - 1.0);
#endif
}

// `lean` is how the normal maps tilt the ground.
vec3 groundColor(out vec2 lean) {
    lean = vec2(0.0);
    vec3 color = vec3(0.7);
    float nearness = float(LAYERS > 0);
#if defined(COMPOSITE_MAP)
    color = mapped(compositeMap).rgb;
    nearness *= clamp(3.0 - 3.0 * length(seen) / max(compositeDistance, 1e-9), 0.0, 1.0);
#elif defined(COLOR_MAP)
    color = vec3(1.0);
#endif
    if (nearness > 0.0) {
        vec4 weights = vec4(1e-4, 0.0, 0.0, 0.0);
#ifdef BLEND_MAP
        weights += mapped(blendMap);
#endif
        addLayer(0, layer0, bumps0, weights.r);
        addLayer(1, layer1, bumps1, weights.g);
        addLayer(2, layer2, bumps2, weights.b);
        addLayer(3, layer3, bumps3, weights.a);
        color = mix(color, weightedColor.rgb / weightedColor.a, nearness);
        lean = weightedLean / weightedColor.a * nearness;
    }
#ifdef COLOR_MAP
    color *= mapped(colorMap).rgb;
#endif
    return color;
}

vec3 lightFrom(gl_LightSourceParameters light, vec3 normal, float unshaded) {
    vec3 way = light.position.xyz - seen * light.position.w;
    float reach = length(way), strength = 1.0;
    way /= reach;
    if (light.position.w != 0.0) {
        strength /= light.constantAttenuation + (light.linearAttenuation + light.quadraticAttenuation * reach) * reach;
        float aim = dot(-way, normalize(light.spotDirection));
        if (light.spotCutoff <= 90.0) strength *= aim <= light.spotCosCutoff ? 0.0 : pow(aim, light.spotExponent);
    }
    return strength * (light.ambient.rgb + light.diffuse.rgb * max(dot(normal, way), 0.0) * unshaded);
}

void main() {
    vec2 lean;
    vec3 color = groundColor(lean);
#ifdef OSGSERIAL_LIGHTS
    vec3 normal = normalize(gl_NormalMatrix * (mapped(normals).xyz * 2.0 - 1.0 + vec3(lean, 0.0)));
    float sunlight = 1.0;
#ifdef LIGHT_MAP
    sunlight = mapped(lightMap).r;
#endif
    vec3 light = gl_LightModel.ambient.rgb;
    for (int i = 0; i < 8; ++i) {
        if ((OSGSERIAL_LIGHTS >> i & 1) != 0) light += lightFrom(gl_LightSource[i], normal, i == 0 ? sunlight : 1.0);
    }
    color = min(color * light, 1.0);
#endif
#ifdef OSGSERIAL_FOG
    float depth = abs(seen.z), thickness = gl_Fog.density * depth;
    float clearness = OSGSERIAL_FOG == 0 ? (gl_Fog.end - depth) * gl_Fog.scale
                                         : exp(OSGSERIAL_FOG == 1 ? -thickness : -thickness * thickness);
    color = mix(gl_Fog.color.rgb, color, clamp(clearness, 0.0, 1.0));
#endif
    gl_FragColor = vec4(color, 1.0);
}
)";

}  // namespace osgserial::land
