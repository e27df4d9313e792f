// The state for assembling, clipping and rasterizing primitives.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/raster_state.h>

#include <algorithm>

#include "osg/families.h"
#include "osg/hex_byte.h"

namespace osgserial {
namespace {

constexpr auto originCorners = names<OriginCorner>({
    {"LOWER_LEFT", OriginCorner::LowerLeft},
    {"UPPER_LEFT", OriginCorner::UpperLeft},
});

constexpr auto depthModes = names<ClipControl::DepthMode>({
    {"NEGATIVE_ONE_TO_ONE", ClipControl::DepthMode::NegativeOneToOne},
    {"ZERO_TO_ONE", ClipControl::DepthMode::ZeroToOne},
});

constexpr auto culledFaces = names<CullFace::Mode>({
    {"FRONT", CullFace::Mode::Front},
    {"BACK", CullFace::Mode::Back},
    {"FRONT_AND_BACK", CullFace::Mode::FrontAndBack},
});

constexpr auto windings = names<FrontFace::Mode>({
    {"CLOCKWISE", FrontFace::Mode::Clockwise},
    {"COUNTER_CLOCKWISE", FrontFace::Mode::CounterClockwise},
});

constexpr auto polygonModes = names<PolygonMode::Mode>({
    {"POINT", PolygonMode::Mode::Point},
    {"LINE", PolygonMode::Mode::Line},
    {"FILL", PolygonMode::Mode::Fill},
});

constexpr auto filterHints = names<Multisample::FilterHint>({
    {"DONT_CARE", Multisample::FilterHint::DontCare},
    {"FASTEST", Multisample::FilterHint::Fastest},
    {"NICEST", Multisample::FilterHint::Nicest},
});

constexpr auto windowArea = [](auto& io, auto& area) { io.line(area.x, area.y, area.width, area.height); };

constexpr auto modePerFace = [](auto& io, auto& mode) {
    io.line("UseFrontAndBack", mode.frontAndBack);
    io.line("Front", named(mode.front, polygonModes));
    io.line("Back", named(mode.back, polygonModes));
};

void binaryStippleMask(InputStream& in, PolygonStipple::Mask& mask) {
    Bytes bytes;
    in.items(blob(bytes));
    if (bytes.size() != mask.size()) in.fail("a stipple mask must have 128 bytes");
    std::ranges::copy(bytes, mask.begin());
}

void binaryStippleMask(OutputStream& out, const PolygonStipple::Mask& mask) { out.iterator().writeBlob(mask); }

constexpr auto stippleMask = [](auto& io, auto& mask) {
    if (io.isBinary()) {
        binaryStippleMask(io, mask);
    } else {
        io.block([&] {
            for (auto& byte : mask) hexByteLine(io, byte);
        });
    }
};

// In older versions these two fields are empty, and OpenSceneGraph reads them so.
constexpr int firstVersionWithSampleMasks = 97;
constexpr int firstVersionWithRestartIndex = 98;

/// Asked for such a version, OpenSceneGraph 3.6.5 writes their numbers all the same.
constexpr LayoutVariant earlyMasksAndRestartIndex{.name = "early-masks-and-restart-index",
                                                  .possible = {.last = firstVersionWithRestartIndex - 1},
                                                  .alsoInText = true};

bool hasNumbersSince(InputStream& in, int firstVersion) {
    if (in.version() >= firstVersion) return true;
    if (in.isBinary()) return in.uses(earlyMasksAndRestartIndex);
    if (in.iterator().atBlockEnd()) return false;  // Each field is the last of its class.
    in.found(earlyMasksAndRestartIndex);
    return true;
}

bool hasNumbersSince(OutputStream& out, int firstVersion) {
    return out.version() >= firstVersion || out.uses(earlyMasksAndRestartIndex);
}

constexpr auto sampleMasks = [](auto& io, auto& masks) {
    if (hasNumbersSince(io, firstVersionWithSampleMasks)) {
        io.line(masks[0], masks[1]);
    } else if constexpr (!std::remove_reference_t<decltype(io)>::isReading) {
        if (masks != SampleMaski{}.masks) io.reportLoss("the sample masks");
    }
};

constexpr auto restartIndexNumber = [](auto& io, auto& index) {
    if (hasNumbersSince(io, firstVersionWithRestartIndex)) {
        io.line(index);
    } else if constexpr (!std::remove_reference_t<decltype(io)>::isReading) {
        if (index != PrimitiveRestartIndex{}.restartIndex) io.reportLoss("the restart index");
    }
};

OSGSERIAL_WRAPPER(viewportWrapper, Viewport, "osg::Viewport", "osg::Object osg::StateAttribute osg::Viewport",
    OSGSERIAL_USER(Area, area, windowArea).always());

OSGSERIAL_WRAPPER(scissorWrapper, Scissor, "osg::Scissor", "osg::Object osg::StateAttribute osg::Scissor",
    OSGSERIAL_USER(Area, area, windowArea).always());

OSGSERIAL_WRAPPER(clipPlaneWrapper, ClipPlane, "osg::ClipPlane", "osg::Object osg::StateAttribute osg::ClipPlane",
    OSGSERIAL_VEC4D(ClipPlane, equation),
    OSGSERIAL_UINT(ClipPlaneNum, number));

OSGSERIAL_WRAPPER(clipControlWrapper, ClipControl, "osg::ClipControl",
    "osg::Object osg::StateAttribute osg::ClipControl",
    OSGSERIAL_ENUM(Origin, origin, originCorners),
    OSGSERIAL_ENUM(DepthMode, depthMode, depthModes));

OSGSERIAL_WRAPPER(cullFaceWrapper, CullFace, "osg::CullFace", "osg::Object osg::StateAttribute osg::CullFace",
    OSGSERIAL_ENUM(Mode, mode, culledFaces));

OSGSERIAL_WRAPPER(frontFaceWrapper, FrontFace, "osg::FrontFace", "osg::Object osg::StateAttribute osg::FrontFace",
    OSGSERIAL_ENUM(Mode, mode, windings));

OSGSERIAL_WRAPPER(polygonModeWrapper, PolygonMode, "osg::PolygonMode",
    "osg::Object osg::StateAttribute osg::PolygonMode",
    OSGSERIAL_USER(Mode, mode, modePerFace).always());

OSGSERIAL_WRAPPER(polygonOffsetWrapper, PolygonOffset, "osg::PolygonOffset",
    "osg::Object osg::StateAttribute osg::PolygonOffset",
    OSGSERIAL_FLOAT(Factor, factor),
    OSGSERIAL_FLOAT(Units, units));

OSGSERIAL_WRAPPER(polygonStippleWrapper, PolygonStipple, "osg::PolygonStipple",
    "osg::Object osg::StateAttribute osg::PolygonStipple",
    OSGSERIAL_USER(Mask, mask, stippleMask).always());

OSGSERIAL_WRAPPER(lineWidthWrapper, LineWidth, "osg::LineWidth", "osg::Object osg::StateAttribute osg::LineWidth",
    OSGSERIAL_FLOAT(Width, width));

OSGSERIAL_WRAPPER(lineStippleWrapper, LineStipple, "osg::LineStipple",
    "osg::Object osg::StateAttribute osg::LineStipple",
    OSGSERIAL_INT(Factor, factor),
    OSGSERIAL_HEX_USHORT(Pattern, pattern));

OSGSERIAL_WRAPPER(pointWrapper, Point, "osg::Point", "osg::Object osg::StateAttribute osg::Point",
    OSGSERIAL_FLOAT(Size, size),
    OSGSERIAL_FLOAT(FadeThresholdSize, fadeThresholdSize),
    OSGSERIAL_VEC3F(DistanceAttenuation, distanceAttenuation),
    OSGSERIAL_FLOAT(MinSize, minimumSize),
    OSGSERIAL_FLOAT(MaxSize, maximumSize));

OSGSERIAL_WRAPPER(pointSpriteWrapper, PointSprite, "osg::PointSprite",
    "osg::Object osg::StateAttribute osg::PointSprite",
    OSGSERIAL_ENUM(CoordOriginMode, coordinateOrigin, originCorners));

OSGSERIAL_WRAPPER(multisampleWrapper, Multisample, "osg::Multisample",
    "osg::Object osg::StateAttribute osg::Multisample",
    OSGSERIAL_FLOAT(Coverage, coverage),
    OSGSERIAL_BOOL(Invert, invert),
    OSGSERIAL_ENUM(Hint, filterHint, filterHints));

OSGSERIAL_WRAPPER(sampleMaskiWrapper, SampleMaski, "osg::SampleMaski",
    "osg::Object osg::StateAttribute osg::SampleMaski",
    OSGSERIAL_USER(Masks, masks, sampleMasks).always());

OSGSERIAL_WRAPPER(hintWrapper, Hint, "osg::Hint", "osg::Object osg::StateAttribute osg::Hint",
    OSGSERIAL_GLENUM(Target, target),
    OSGSERIAL_GLENUM(Mode, mode));

OSGSERIAL_WRAPPER(patchParameterWrapper, PatchParameter, "osg::PatchParameter",
    "osg::Object osg::StateAttribute osg::PatchParameter",
    OSGSERIAL_INT(Vertices, vertexCount),
    OSGSERIAL_VEC2F(PatchDefaultInnerLevel, defaultInnerLevel),
    OSGSERIAL_VEC4F(PatchDefaultOuterLevel, defaultOuterLevel));

OSGSERIAL_WRAPPER(primitiveRestartIndexWrapper, PrimitiveRestartIndex, "osg::PrimitiveRestartIndex",
    "osg::Object osg::StateAttribute osg::PrimitiveRestartIndex",
    OSGSERIAL_USER(RestartIndex, restartIndex, restartIndexNumber).always());

OSGSERIAL_WRAPPER(vertexAttribDivisorWrapper, VertexAttribDivisor, "osg::VertexAttribDivisor",
    "osg::Object osg::StateAttribute osg::VertexAttribDivisor",
    OSGSERIAL_UINT(Index, index),
    OSGSERIAL_UINT(Divisor, divisor));

}  // namespace

void addRasterStateWrappers(Registry& registry) {
    registry.add({viewportWrapper, scissorWrapper, clipPlaneWrapper, clipControlWrapper, cullFaceWrapper,
                  frontFaceWrapper, polygonModeWrapper, polygonOffsetWrapper, polygonStippleWrapper, lineWidthWrapper,
                  lineStippleWrapper, pointWrapper, pointSpriteWrapper, multisampleWrapper, sampleMaskiWrapper,
                  hintWrapper, patchParameterWrapper, primitiveRestartIndexWrapper, vertexAttribDivisorWrapper});
}

}  // namespace osgserial
