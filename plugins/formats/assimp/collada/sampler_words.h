#pragma once

#include <osgserial/core/gl_enum.h>

#include <string_view>
#include <utility>

namespace osgserial::assimp::collada {

/// A sampler's ways of wrapping and filtering.
constexpr std::pair<std::string_view, GlEnum> samplerWords[] = {
    {"WRAP", GlEnum::Repeat},
    {"MIRROR", GlEnum::MirroredRepeat},
    {"CLAMP", GlEnum::ClampToEdge},
    {"BORDER", GlEnum::ClampToBorder},
    {"NEAREST", GlEnum::Nearest},
    {"LINEAR", GlEnum::Linear},
    {"NEAREST_MIPMAP_NEAREST", GlEnum::NearestMipmapNearest},
    {"LINEAR_MIPMAP_NEAREST", GlEnum::LinearMipmapNearest},
    {"NEAREST_MIPMAP_LINEAR", GlEnum::NearestMipmapLinear},
    {"LINEAR_MIPMAP_LINEAR", GlEnum::LinearMipmapLinear},
};

}  // namespace osgserial::assimp::collada
