#pragma once

#include <osgserial/core/gl_enum.h>
#include <osgserial/core/object.h>
#include <osgserial/scene/callback.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct UniformBase;

/// The base of the OpenGL settings that have values, such as a material or a texture.
struct StateAttribute : Object {
    Ref<Callback> updateCallback;
    Ref<Callback> eventCallback;
};

/// How a test compares an incoming value (on the left) with a stored or reference value.
enum class CompareFunction {
    Never = 0x0200,
    Less = 0x0201,
    Equal = 0x0202,
    LessOrEqual = 0x0203,
    Greater = 0x0204,
    NotEqual = 0x0205,
    GreaterOrEqual = 0x0206,
    Always = 0x0207,
};

/// A setting that the two sides of a polygon may share.
template <class T>
struct PerFace {
    T front{};
    T back{};
    bool frontAndBack = true;  ///< `front` applies to both sides, whatever `back` holds.
    bool operator==(const PerFace&) const = default;
};

/// The bits of the `flags` in a StateSet's entries. Attributes and uniforms heed only `overrides` and `isProtected`.
struct StateFlags {
    static constexpr std::uint32_t off = 0;
    static constexpr std::uint32_t on = 1;
    static constexpr std::uint32_t overrides = 2;    ///< Wins over entries further down the graph.
    static constexpr std::uint32_t isProtected = 4;  ///< Cannot be overridden from above.
    static constexpr std::uint32_t inherits = 8;     ///< As if the entry were not there.
};

/// OpenGL state for a node and all below it. What it does not set comes from above.
struct StateSet : Object {
    /// A capability to enable or disable.
    struct ModeEntry {
        GlEnum mode = GlEnum::Zero;
        std::uint32_t flags = StateFlags::on;
        bool operator==(const ModeEntry&) const = default;
    };

    struct AttributeEntry {
        Ref<StateAttribute> attribute;
        std::uint32_t flags = StateFlags::off;
        bool operator==(const AttributeEntry&) const = default;
    };

    struct UniformEntry {
        Ref<UniformBase> uniform;
        std::uint32_t flags = StateFlags::off;
        bool operator==(const UniformEntry&) const = default;
    };

    /// A preprocessor macro for the shaders that import it.
    struct DefineEntry {
        std::string name;
        std::string replacement;
        std::uint32_t flags = StateFlags::on;
        bool operator==(const DefineEntry&) const = default;
    };

    /// Whether `binNumber` and `binName` apply, and how they rank against those above and below.
    enum class RenderBinMode { Inherit = 0, Use = 1, Override = 2, Protected = 4, OverrideProtected = 6 };

    // Values of `renderingHint`.
    static constexpr std::int32_t defaultBin = 0;
    static constexpr std::int32_t opaqueBin = 1;
    static constexpr std::int32_t transparentBin = 2;

    std::vector<ModeEntry> modes;
    std::vector<AttributeEntry> attributes;
    std::vector<std::vector<ModeEntry>> textureModes;            ///< By texture unit.
    std::vector<std::vector<AttributeEntry>> textureAttributes;  ///< By texture unit.
    std::vector<UniformEntry> uniforms;
    std::int32_t renderingHint = defaultBin;
    RenderBinMode renderBinMode = RenderBinMode::Inherit;
    std::int32_t binNumber = 0;  ///< Bins are drawn in ascending order.
    std::string binName;         ///< How the bin sorts: "RenderBin" by state, "DepthSortedBin" from back to front.
    bool nestRenderBins = true;  ///< The bin lies inside the enclosing one, not directly in the camera's.
    Ref<Callback> updateCallback;
    Ref<Callback> eventCallback;
    std::vector<DefineEntry> defines;
};

}  // namespace osgserial
#pragma GCC visibility pop
