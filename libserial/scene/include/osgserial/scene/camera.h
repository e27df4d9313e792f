#pragma once

#include <osgserial/core/image.h>
#include <osgserial/scene/transform.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct ColorMask;
struct Texture;
struct Viewport;

/// The bits of a clear mask, with OpenGL's values.
struct ClearBits {
    static constexpr std::uint32_t depth = 0x100;
    static constexpr std::uint32_t accum = 0x200;
    static constexpr std::uint32_t stencil = 0x400;
    static constexpr std::uint32_t color = 0x4000;
};

/// Draws its children with a view and a projection of its own, to the window or to attachments.
struct Camera : Transform {
    /// How a camera with a relative reference frame combines its matrices with those above it.
    enum class TransformOrder { PreMultiply = 0, PostMultiply = 1 };
    /// Which field of view changes when the window does.
    enum class ProjectionResizePolicy { Fixed = 0, Horizontal = 1, Vertical = 2 };
    enum class RenderTarget {
        FrameBufferObject = 0,
        PixelBufferRenderToTexture = 1,
        PixelBuffer = 2,
        FrameBuffer = 3,
        SeparateWindow = 4,
    };
    /// Whether changing a setting clears its bit in inheritanceMask.
    enum class InheritanceMaskAction { DisableAssociatedBit = 0, DoNotModify = 1 };

    /// When the camera draws, relative to the one above it.
    struct RenderOrder {
        enum class Stage { PreRender = 0, NestedRender = 1, PostRender = 2 };

        Stage stage = Stage::PostRender;
        std::int32_t number = 0;  ///< Within a stage, lower numbers draw first.
        bool operator==(const RenderOrder&) const = default;
    };

    enum class BufferComponent {
        // clang-format off
        Depth = 0, Stencil = 1, PackedDepthStencil = 2, Color = 3,
        Color0 = 4, Color1, Color2, Color3, Color4, Color5, Color6, Color7,
        Color8, Color9, Color10, Color11, Color12, Color13, Color14, Color15,
        // clang-format on
    };

    /// What receives one of the camera's buffers. A file holds only the members that `kind` calls for.
    struct Attachment {
        enum class Kind : std::int8_t { None = -1, Format = 0, Image = 1, Texture = 2 };

        BufferComponent component = BufferComponent::Color;
        Kind kind = Kind::None;

        GlEnum internalFormat = GlEnum::Zero;  ///< Kind::Format: a render buffer of this format.
        Ref<Image> image;                      ///< Kind::Image; not null.

        // Kind::Texture.
        Ref<Texture> texture;
        std::uint32_t level = 0;
        std::uint32_t face = 0;  ///< Of a cube map; or the layer of an array or 3D texture.
        bool mipmapGeneration = false;

        // Kind::Image and Kind::Texture.
        std::uint32_t multisampleSamples = 0;
        std::uint32_t multisampleColorSamples = 0;

        bool operator==(const Attachment&) const = default;
    };

    /// The settings that a camera can take from the one above it.
    struct InheritanceBits {
        static constexpr std::uint32_t computeNearFarMode = 0x1;
        static constexpr std::uint32_t cullingMode = 0x2;
        static constexpr std::uint32_t lodScale = 0x4;
        static constexpr std::uint32_t smallFeatureCullingPixelSize = 0x8;
        static constexpr std::uint32_t clampProjectionMatrixCallback = 0x10;
        static constexpr std::uint32_t nearFarRatio = 0x20;
        static constexpr std::uint32_t impostorActive = 0x40;
        static constexpr std::uint32_t depthSortImpostorSprites = 0x80;
        static constexpr std::uint32_t impostorPixelErrorThreshold = 0x100;
        static constexpr std::uint32_t numFramesToKeepImpostorSprites = 0x200;
        static constexpr std::uint32_t cullMask = 0x400;
        static constexpr std::uint32_t cullMaskLeft = 0x800;
        static constexpr std::uint32_t cullMaskRight = 0x1000;
        static constexpr std::uint32_t clearColor = 0x2000;
        static constexpr std::uint32_t clearMask = 0x4000;
        static constexpr std::uint32_t lightingMode = 0x8000;
        static constexpr std::uint32_t light = 0x10000;
        static constexpr std::uint32_t drawBuffer = 0x20000;
        static constexpr std::uint32_t readBuffer = 0x40000;
        static constexpr std::uint32_t all = 0x7FFFFFFF;
    };

    /// The buffers that a frame buffer object gets even when no attachment asks for them.
    struct ImplicitBufferBits {
        static constexpr std::uint32_t depth = 0x1;
        static constexpr std::uint32_t stencil = 0x2;
        static constexpr std::uint32_t color = 0x4;
        static constexpr std::uint32_t useDisplaySettings = 0xFFFFFFFF;  ///< A whole mask: the viewer decides.
    };

    bool allowEventFocus = true;
    std::uint32_t clearMask = ClearBits::color | ClearBits::depth;
    Vec4f clearColor{0, 0, 0, 1};
    Vec4f clearAccum{0, 0, 0, 1};
    double clearDepth = 1;
    std::int32_t clearStencil = 0;
    Ref<ColorMask> colorMask;
    Ref<Viewport> viewport;
    TransformOrder transformOrder = TransformOrder::PreMultiply;
    ProjectionResizePolicy projectionResizePolicy = ProjectionResizePolicy::Horizontal;
    Matrix projectionMatrix;
    Matrix viewMatrix;
    RenderOrder renderOrder;
    GlEnum drawBuffer = GlEnum::Zero;
    GlEnum readBuffer = GlEnum::Zero;
    RenderTarget renderTarget = RenderTarget::FrameBuffer;
    std::vector<Attachment> attachments;
    Ref<Object> initialDrawCallback;
    Ref<Object> preDrawCallback;
    Ref<Object> postDrawCallback;
    Ref<Object> finalDrawCallback;
    InheritanceMaskAction inheritanceMaskAction = InheritanceMaskAction::DisableAssociatedBit;
    std::uint32_t inheritanceMask = InheritanceBits::all;
    std::uint32_t implicitBufferRenderMask = ImplicitBufferBits::useDisplaySettings;
    std::uint32_t implicitBufferResolveMask = ImplicitBufferBits::useDisplaySettings;
};

/// Says how the frame is cleared. Its children, such as a sky, are drawn before the rest of the scene.
struct ClearNode : Group {
    ClearNode() { cullingActive = false; }

    bool requiresClear = true;
    Vec4f clearColor{0, 0, 0, 1};
    std::uint32_t clearMask = ClearBits::color | ClearBits::depth;
};

}  // namespace osgserial
#pragma GCC visibility pop
