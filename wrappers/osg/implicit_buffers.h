#pragma once

// A camera's masks of implicit attachments. OpenSceneGraph puts the name of the full mask before any other mask but 0,
// and then reads that as the full mask. So we never write the name, and it counts only where it stands alone.

#include <osgserial/core/text.h>
#include <osgserial/scene/camera.h>
#include <osgserial/wrappers/layouts.h>

#include <algorithm>
#include <charconv>

namespace osgserial {

inline constexpr std::string_view fullImplicitMaskName = "USE_DISPLAY_SETTINGS_MASK";

inline constexpr auto implicitBufferBits = names<std::uint32_t>({
    {"NONE", 0},
    {"IMPLICIT_DEPTH_BUFFER_ATTACHMENT", Camera::ImplicitBufferBits::depth},
    {"IMPLICIT_STENCIL_BUFFER_ATTACHMENT", Camera::ImplicitBufferBits::stencil},
    {"IMPLICIT_COLOR_BUFFER_ATTACHMENT", Camera::ImplicitBufferBits::color},
});

inline std::uint32_t implicitBitsOf(const InputStream& in, std::string_view part) {
    const auto* known = std::ranges::find(implicitBufferBits, part, &NamedValue::name);
    if (known != implicitBufferBits.end()) return static_cast<std::uint32_t>(known->value);

    const bool isHex = part.starts_with("0x");
    const char* const end = part.data() + part.size();
    std::int64_t bits = 0;
    const auto [stop, error] = std::from_chars(part.data() + (isHex ? 2 : 0), end, bits, isHex ? 16 : 10);
    if (error != std::errc{} || stop != end) in.fail("expected an implicit attachment, found " + inQuotes(part));
    return static_cast<std::uint32_t>(bits);
}

inline void readImplicitBuffers(InputStream& in, std::uint32_t& mask) {
    if (in.isBinary()) return in.items(flags(mask, implicitBufferBits));
    const std::string_view token = in.iterator().readWord();
    mask = token == fullImplicitMaskName ? ~0U : 0U;
    for (const std::string_view part : split(token, "|")) {
        if (part != fullImplicitMaskName) mask |= implicitBitsOf(in, part);
    }
}

inline void writeImplicitBuffers(OutputStream& out, std::uint32_t mask) { out.items(flags(mask, implicitBufferBits)); }

inline constexpr layouts::TwoWay<readImplicitBuffers, writeImplicitBuffers> implicitBuffers;

}  // namespace osgserial
