#include "gl/collecting/selection.h"

#include <osgserial/scene/lod.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>

namespace osgserial::gl {

bool showsChild(const DrawNode& parent, const NodePose& pose, std::size_t slot, const FrameSettings& settings) {
    const auto isOnIn = [&](const std::vector<bool>& values, bool beyond) {
        return slot < values.size() ? values[slot] : beyond;
    };
    if (pose.shownChildren) return isOnIn(*pose.shownChildren, false);
    if (parent.role == Role::Switch) {
        const auto& choice = static_cast<const Switch&>(*parent.node);
        const auto given = settings.switchValues.find(&choice);
        return isOnIn(given != settings.switchValues.end() ? given->second : choice.values,
                      choice.newChildDefaultValue);
    }
    if (parent.role == Role::MultiSwitch) {
        const auto& choice = static_cast<const sim::MultiSwitch&>(*parent.node);
        if (settings.switchValues.contains(&choice)) return isOnIn(settings.switchValues.at(&choice), false);
        return choice.activeSwitchSet < choice.switchSets.size() &&
               isOnIn(choice.switchSets[choice.activeSwitchSet], false);
    }
    return true;
}

bool showsLevel(const LOD& levels, std::size_t slot, double measure) {
    return slot < levels.ranges.size() && measure >= levels.ranges[slot].minimum &&
           measure < levels.ranges[slot].maximum;
}

}  // namespace osgserial::gl
