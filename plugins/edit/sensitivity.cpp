#include "sensitivity.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/shader.h>
#include <osgserial/scene/shape.h>

namespace osgserial::edit {
namespace {

void addSensitivity(const StateSet::ModeEntry& entry, Sensitivity& sensitivity) {
    if ((entry.flags & StateFlags::inherits) != 0) return;
    const bool isOn = (entry.flags & StateFlags::on) != 0;
    switch (entry.mode) {
        case GlEnum::DepthTest: sensitivity.toOrder |= !isOn; break;
        case GlEnum::Blend:
        case GlEnum::StencilTest:
        case GlEnum::ColorLogicOp: sensitivity.toOrder |= isOn; break;
        case GlEnum::TextureGenS:
        case GlEnum::TextureGenT:
        case GlEnum::TextureGenR:
        case GlEnum::TextureGenQ: sensitivity.toCoordinates |= isOn; break;
        default: break;
    }
}

void addSensitivity(const StateSet::AttributeEntry& entry, Sensitivity& sensitivity) {
    const Ref<StateAttribute>& attribute = entry.attribute;
    if (!attribute) return;
    sensitivity.toOrder |= as<Depth>(attribute) || as<ColorMask>(attribute);
    sensitivity.toAnything |= as<Program>(attribute) || as<AssemblyProgram>(attribute) ||
                              as<ShaderAttribute>(attribute) || attribute->provenance.standsFor;
}

template <class Entry>
void addSensitivity(const std::vector<Entry>& entries, Sensitivity& sensitivity) {
    for (const Entry& entry : entries) addSensitivity(entry, sensitivity);
}

void addSensitivity(const Ref<Node>& node, Sensitivity& sensitivity) {
    sensitivity.toAnything |= node->provenance.standsFor || as<fx::Effect>(node);
    // Text, particles and the like blend without being told to.
    sensitivity.toOrder |= as<Drawable>(node) && !as<Geometry>(node) && !as<ShapeDrawable>(node);
    if (!node->stateSet) return;
    const StateSet& state = *node->stateSet;
    sensitivity.toAnything |= state.provenance.standsFor || state.updateCallback;
    const bool hasSortedBin = state.renderBinMode != StateSet::RenderBinMode::Inherit && !state.binName.empty() &&
                              state.binName != "RenderBin";
    sensitivity.isSorted |= state.renderingHint == StateSet::transparentBin || hasSortedBin;
    sensitivity.toOrder |= sensitivity.isSorted;
    addSensitivity(state.modes, sensitivity);
    addSensitivity(state.textureModes, sensitivity);
    addSensitivity(state.attributes, sensitivity);
    addSensitivity(state.textureAttributes, sensitivity);
}

}  // namespace

std::vector<Sensitivity> sensitivitiesOf(const NodeGraph& graph) {
    std::vector<Sensitivity> all(graph.entries.size());
    for (std::size_t position = all.size(); position-- > 0;) {
        addSensitivity(graph.entries[position].node, all[position]);
        for (const std::size_t child : graph.entries[position].children) {
            all[child].toOrder |= all[position].toOrder;
            all[child].toCoordinates |= all[position].toCoordinates;
            all[child].toAnything |= all[position].toAnything;
            all[child].isSorted |= all[position].isSorted;
        }
    }
    std::size_t turn = 0;
    for (std::size_t position = 0; position < all.size(); ++position) {
        Sensitivity& own = all[position];
        own.holdsOrdered = own.toOrder;
        for (const std::size_t child : graph.entries[position].children) own.holdsOrdered |= all[child].holdsOrdered;
        if (own.toOrder && !own.isSorted) ++turn;
        own.turn = turn;
    }
    return all;
}

}  // namespace osgserial::edit
