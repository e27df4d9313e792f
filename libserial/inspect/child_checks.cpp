#include <osgserial/meaning/levels.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/terrain.h>

#include "checks.h"

namespace osgserial {
namespace {

void checkValues(CheckContext& context, const Group& choice, const std::vector<bool>& values) {
    if (values.size() < choice.children.size())
        context.addProblem("array-too-short", choice,
                           "it has fewer values than children, so viewers differ on the rest");
}

void checkLevels(CheckContext& context, const LOD& lod) {
    const std::vector<Slot> slots = slotsOf(lod);
    std::vector<bool> hasRange(slots.size());
    const DetailLevels levels(lod);
    for (const DetailLevel& level : levels.all()) {
        if (level.slot < slots.size()) {
            hasRange[level.slot] = true;
        } else {
            context.addNote("range-without-level", lod,
                            "range " + std::to_string(level.slot) + " has no child or file");
        }
    }
    for (std::size_t slot = 0; slot < slots.size(); ++slot) {
        if (hasRange[slot] || (!slots[slot].child && slots[slot].fileName.empty())) continue;
        const std::string level = "level " + std::to_string(slot);
        if (slot >= lod.ranges.size())
            return context.addProblem("level-without-range", lod, level + " has no range, so it never shows");
        context.addNote("empty-range", lod, level + " has an empty range, so it never shows");
    }
}

}  // namespace

void checkChildren(CheckContext& context) {
    for (const LOD* lod : context.index.all<LOD>()) checkLevels(context, *lod);
    for (const ProxyNode* proxy : context.index.all<ProxyNode>()) {
        if (proxy->loadingMode == ProxyNode::LoadingMode::NotAutomatically && !proxy->fileNames.empty())
            context.addNote("not-loaded", *proxy, "its files are not loaded automatically, so no command shows them");
    }
    for (const Switch* choice : context.index.all<Switch>()) {
        if (!choice->values.empty()) checkValues(context, *choice, choice->values);
    }
    for (const auto* choice : context.index.all<sim::MultiSwitch>()) {
        if (choice->activeSwitchSet < choice->switchSets.size())
            checkValues(context, *choice, choice->switchSets[choice->activeSwitchSet]);
        if (choice->activeSwitchSet >= choice->switchSets.size() && !choice->children.empty())
            context.addProblem("index-out-of-range", *choice,
                               "its active switch set is not there, so it shows nothing");
    }
    for (const Billboard* billboard : context.index.all<Billboard>()) {
        if (billboard->positions.size() < billboard->drawables.size())
            context.addProblem("array-too-short", *billboard,
                               "it has fewer positions than drawables, so some stand at its origin");
    }
    for (const auto* tile : context.index.all<terrain::TerrainTile>()) {
        if (!tile->children.empty())
            context.addNote("children-not-shown", *tile, "a terrain tile does not draw its children");
    }
}

}  // namespace osgserial
