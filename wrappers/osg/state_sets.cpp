// State sets, and the base of the attributes that they hold.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/uniform.h>

#include <algorithm>

#include "osg/families.h"

namespace osgserial {
namespace {

constexpr auto stateFlags = names<std::uint32_t>({
    {"OFF", StateFlags::off},
    {"ON", StateFlags::on},
    {"OVERRIDE", StateFlags::overrides},
    {"PROTECTED", StateFlags::isProtected},
    {"INHERIT", StateFlags::inherits},
});

constexpr auto renderBinModes = names<StateSet::RenderBinMode>({
    {"INHERIT_RENDERBIN_DETAILS", StateSet::RenderBinMode::Inherit},
    {"USE_RENDERBIN_DETAILS", StateSet::RenderBinMode::Use},
    {"OVERRIDE_RENDERBIN_DETAILS", StateSet::RenderBinMode::Override},
    {"PROTECTED_RENDERBIN_DETAILS", StateSet::RenderBinMode::Protected},
    {"OVERRIDE_PROTECTED_RENDERBIN_DETAILS", StateSet::RenderBinMode::OverrideProtected},
});

constexpr auto modeList = [](auto& io, auto& modes) {
    io.compactList(modes, [&](auto& entry) { io.line(entry.mode, flags(entry.flags, stateFlags)); });
};

constexpr auto attributeList = [](auto& io, auto& attributes) {
    io.compactList(attributes, [&](auto& entry) {
        io.line(entry.attribute);
        io.line("Value", flags(entry.flags, stateFlags));
    });
};

template <const auto& entryList>
constexpr auto perTextureUnit = [](auto& io, auto& units) {
    io.list(units, [&](auto& entries) {
        io.items("Data");
        entryList(io, entries);
    });
};

constexpr auto uniformList = [](auto& io, auto& uniforms) {
    io.list(uniforms, [&](auto& entry) {
        io.line(entry.uniform);
        io.line("Value", flags(entry.flags, stateFlags));
    });
};

// From 3.6 osgText repeats a text's font resolution and backdrop as defines. Earlier releases draw from the text's
// fields.
bool hasOwnDefines(const StateSet& state) {
    const auto countOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count_if(state.defines,
                                     [&](const auto& entry) { return std::ranges::count(names, entry.name) > 0; });
    };
    const bool isOfText = countOf({"GLYPH_DIMENSION", "TEXTURE_DIMENSION"}) == 2;
    const auto derived = isOfText ? 2 + countOf({"BACKDROP_COLOR", "OUTLINE", "SHADOW", "SIGNED_DISTANCE_FIELD"}) : 0;
    return std::ssize(state.defines) > derived;
}

constexpr auto defineList = [](auto& io, auto& defines) {
    io.list(defines,
            [&](auto& entry) { io.line(entry.name, entry.replacement, "Value", flags(entry.flags, stateFlags)); });
};

// On reading RenderingHint, OpenSceneGraph picks a bin. Text may leave that bin out, and must spell out any other.
bool hintsAtTransparency(const StateSet& set) { return set.renderingHint == StateSet::transparentBin; }
bool hintPicksBin(const StateSet& set) { return hintsAtTransparency(set) || set.renderingHint == StateSet::opaqueBin; }

void takeBinModeFromHint(StateSet& set) {
    if (hintPicksBin(set)) set.renderBinMode = StateSet::RenderBinMode::Use;
}

void takeBinNumberFromHint(StateSet& set) {
    constexpr std::int32_t transparentBinNumber = 10;
    if (hintsAtTransparency(set)) set.binNumber = transparentBinNumber;
}

void takeBinNameFromHint(StateSet& set) {
    if (hintPicksBin(set)) set.binName = hintsAtTransparency(set) ? "DepthSortedBin" : "RenderBin";
}

OSGSERIAL_WRAPPER(stateAttributeWrapper, StateAttribute, "osg::StateAttribute", "osg::Object osg::StateAttribute",
    OSGSERIAL_OBJECT(UpdateCallback, updateCallback),
    OSGSERIAL_OBJECT(EventCallback, eventCallback));

OSGSERIAL_WRAPPER(stateSetWrapper, StateSet, "osg::StateSet", "osg::Object osg::StateSet",
    OSGSERIAL_USER(ModeList, modes, modeList),
    OSGSERIAL_USER(AttributeList, attributes, attributeList),
    OSGSERIAL_USER(TextureModeList, textureModes, perTextureUnit<modeList>),
    OSGSERIAL_USER(TextureAttributeList, textureAttributes, perTextureUnit<attributeList>),
    OSGSERIAL_USER(UniformList, uniforms, uniformList),
    OSGSERIAL_INT(RenderingHint, renderingHint),
    OSGSERIAL_ENUM(RenderBinMode, renderBinMode, renderBinModes)
        .writtenIf<hintPicksBin>().whenAbsent<takeBinModeFromHint>(),
    OSGSERIAL_INT(BinNumber, binNumber).writtenIf<hintsAtTransparency>().whenAbsent<takeBinNumberFromHint>(),
    OSGSERIAL_STRING(BinName, binName).writtenIf<hintPicksBin>().whenAbsent<takeBinNameFromHint>(),
    OSGSERIAL_BOOL(NestRenderBins, nestRenderBins),
    OSGSERIAL_OBJECT(UpdateCallback, updateCallback),
    OSGSERIAL_OBJECT(EventCallback, eventCallback),
    OSGSERIAL_USER(DefineList, defines, defineList).since(151).lostIf<hasOwnDefines>());

}  // namespace

void addStateSetWrappers(Registry& registry) { registry.add({stateAttributeWrapper, stateSetWrapper}); }

}  // namespace osgserial
