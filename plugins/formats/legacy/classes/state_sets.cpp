#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/uniform.h>

#include "classes/families.h"
#include "scanner.h"

namespace osgserial::legacy {
namespace {

using Modes = std::vector<StateSet::ModeEntry>;
using Attributes = std::vector<StateSet::AttributeEntry>;

constexpr auto textureModeNames =
    sequence(GlEnum::TextureGenS, "GL_TEXTURE_GEN_S", "GL_TEXTURE_GEN_T", "GL_TEXTURE_GEN_R", "GL_TEXTURE_GEN_Q") +
    sequence(GlEnum::Texture1D, "GL_TEXTURE_1D", "GL_TEXTURE_2D") + sequence(GlEnum::Texture3D, "GL_TEXTURE_3D") +
    sequence(GlEnum::TextureRectangle, "GL_TEXTURE_RECTANGLE") +
    sequence(GlEnum::TextureCubeMap, "GL_TEXTURE_CUBE_MAP");

// Only the names that OpenSceneGraph reads. Any other mode is a number.
constexpr auto modeNames =
    names<GlEnum>({{"GL_LIGHTING", GlEnum::Lighting},
                   {"GL_CULL_FACE", GlEnum::CullFace},
                   {"GL_BLEND", GlEnum::Blend},
                   {"GL_ALPHA_TEST", GlEnum::AlphaTest},
                   {"GL_COLOR_MATERIAL", GlEnum::ColorMaterial},
                   {"GL_DEPTH_TEST", GlEnum::DepthTest},
                   {"GL_FOG", GlEnum::Fog},
                   {"GL_POINT_SMOOTH", GlEnum::PointSmooth},
                   {"GL_LINE_STIPPLE", GlEnum::LineStipple},
                   {"GL_POLYGON_OFFSET_FILL", GlEnum::PolygonOffsetFill},
                   {"GL_COLOR_SUM", GlEnum::ColorSum},
                   {"GL_NORMALIZE", GlEnum::Normalize},
                   {"GL_RESCALE_NORMAL", GlEnum::RescaleNormal},
                   {"GL_STENCIL_TEST", GlEnum::StencilTest}}) +
    textureModeNames + sequence(GlEnum::PolygonOffsetPoint, "GL_POLYGON_OFFSET_POINT", "GL_POLYGON_OFFSET_LINE") +
    sequence(GlEnum::ClipPlane0, "GL_CLIP_PLANE0", "GL_CLIP_PLANE1", "GL_CLIP_PLANE2", "GL_CLIP_PLANE3",
             "GL_CLIP_PLANE4", "GL_CLIP_PLANE5") +
    sequence(GlEnum::Light0, "GL_LIGHT0", "GL_LIGHT1", "GL_LIGHT2", "GL_LIGHT3", "GL_LIGHT4", "GL_LIGHT5", "GL_LIGHT6",
             "GL_LIGHT7") +
    sequence(GlEnum::VertexProgramPointSize, "GL_VERTEX_PROGRAM_POINT_SIZE", "GL_VERTEX_PROGRAM_TWO_SIDE");

constexpr auto modeValues = sequence(StateFlags::off, "OFF", "ON", "OVERRIDE|OFF", "OVERRIDE|ON", "PROTECTED|OFF",
                                     "PROTECTED|ON", "PROTECTED|OVERRIDE|OFF", "PROTECTED|OVERRIDE|ON", "INHERIT") +
                            sequence(StateFlags::overrides, "OVERRIDE_OFF", "OVERRIDE_ON");

constexpr auto binModes =
    sequence(StateSet::RenderBinMode::Inherit, "INHERIT", "USE", "OVERRIDE") +
    names<StateSet::RenderBinMode>({{"PROTECTED", StateSet::RenderBinMode::Protected},
                                    {"OVERRIDE|PROTECTED", StateSet::RenderBinMode::OverrideProtected},
                                    {"ENCLOSE", StateSet::RenderBinMode::Use}});

template <class T>
bool entryObject(Fields& io, Ref<T>& object, std::uint32_t flags) {
    if ((flags & (StateFlags::overrides | StateFlags::isProtected)) != 0)
        io.lose("OVERRIDE and PROTECTED on attributes and uniforms");
    return io.object(object);
}

void stateEntries(Fields& io, Modes& modes, Attributes& attributes) {
    io.each(modes, [&](StateSet::ModeEntry& entry) {
        return io.line({}, {hexadecimal(namedOrNumber(entry.mode, modeNames)), named(entry.flags, modeValues)});
    });
    io.each(attributes, [&](StateSet::AttributeEntry& entry) { return entryObject(io, entry.attribute, entry.flags); });
}

void textureUnits(Fields& io, StateSet& set) {
    Modes noModes;
    Attributes noAttributes;
    std::uint32_t unit = 0;
    const auto entries = [&] {
        const bool hasModes = io.wants(unit < set.textureModes.size());
        const bool hasAttributes = io.wants(unit < set.textureAttributes.size());
        stateEntries(io, hasModes ? slotAt(io, set.textureModes, unit) : noModes,
                     hasAttributes ? slotAt(io, set.textureAttributes, unit) : noAttributes);
    };
    io.holds(set.textureModes, set.textureAttributes);
    if (io.isReading()) return static_cast<void>(io.block("textureUnit", {unit}, entries));
    for (; unit < std::max(set.textureModes.size(), set.textureAttributes.size()); ++unit)
        io.block("textureUnit", {unit}, entries);
}

void chooseBinByHint(StateSet& set) {
    const bool isTransparent = set.renderingHint == StateSet::transparentBin;
    const bool isOpaque = set.renderingHint == StateSet::opaqueBin;
    set.renderBinMode = isTransparent || isOpaque ? StateSet::RenderBinMode::Use : StateSet::RenderBinMode::Inherit;
    set.binNumber = isTransparent ? 10 : 0;
    set.binName = isTransparent ? "DepthSortedBin" : isOpaque ? "RenderBin" : "";
}

void binFields(Fields& io, StateSet& set) {
    constexpr auto hints = sequence(StateSet::defaultBin, "DEFAULT_BIN", "OPAQUE_BIN", "TRANSPARENT_BIN");
    if (io.field("rendering_hint", namedOrNumber(set.renderingHint, hints)) && io.isReading()) chooseBinByHint(set);
    io.field("renderBinMode", named(set.renderBinMode, binModes));
    if (!io.wants(set.renderingHint != StateSet::defaultBin || set.binNumber != 0 || !set.binName.empty())) return;
    io.field("binNumber", set.binNumber);
    io.field("binName", isWord(set.binName) ? word(set.binName) : wordOrQuoted(set.binName));
}

void stateSetFields(Fields& io, StateSet& set) {
    objectFields(io, set);
    binFields(io, set);
    stateEntries(io, set.modes, set.attributes);
    io.each(set.uniforms, [&](StateSet::UniformEntry& entry) { return entryObject(io, entry.uniform, entry.flags); });
    textureUnits(io, set);
    if (io.isEnding()) sortIntoUnits(set);
}

/// The forerunner of StateSet had a keyword for each mode.
void geoStateFields(Fields& io, StateSet& set) {
    static constexpr auto switches = names<GlEnum>({{"transparency", GlEnum::Blend},
                                                    {"face_culling", GlEnum::CullFace},
                                                    {"lighting", GlEnum::Lighting},
                                                    {"texturing", GlEnum::Texture2D},
                                                    {"fogging", GlEnum::Fog},
                                                    {"point_smoothing", GlEnum::PointSmooth},
                                                    {"alpha_test", GlEnum::AlphaTest}});
    StateSet::ModeEntry entry;
    while (io.line({}, {named(entry.mode, switches), named(entry.flags, modeValues)})) {
        set.modes.push_back(entry);
        if (entry.mode != GlEnum::Blend) continue;
        set.renderingHint = (entry.flags & StateFlags::on) != 0 ? StateSet::transparentBin : StateSet::opaqueBin;
        chooseBinByHint(set);
    }
    stateSetFields(io, set);
}

}  // namespace

void attributeFields(Fields& io, StateAttribute& attribute) {
    objectFields(io, attribute);
    if (io.wants(attribute.updateCallback != nullptr))
        io.block("UpdateCallback", {}, [&] { io.object(attribute.updateCallback); });
    if (io.wants(attribute.eventCallback != nullptr))
        io.block("EventCallback", {}, [&] { io.object(attribute.eventCallback); });
}

Family stateSetClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<StateSet, stateSetFields>("StateSet"),
        classOf<StateSet, geoStateFields>("GeoState"),
    };
    return classes;
}

}  // namespace osgserial::legacy
