#include "collecting/selection.h"

#include <osgserial/scene/lod.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/switch_values.h>

namespace osgserial::gl {

bool showsChild(const DrawNode& parent, const NodePose& pose, std::size_t slot, const FrameSettings& settings) {
    if (pose.shownChildren) return isOnIn(*pose.shownChildren, slot, false);
    if (parent.role == Role::Switch) {
        const auto& choice = static_cast<const Switch&>(*parent.node);
        const auto given = settings.switchValues.find(&choice);
        return isOnIn(given != settings.switchValues.end() ? given->second : choice.values, slot,
                      choice.newChildDefaultValue);
    }
    if (parent.role == Role::MultiSwitch) {
        const auto& choice = static_cast<const sim::MultiSwitch&>(*parent.node);
        const auto given = settings.switchValues.find(&choice);
        return isOnIn(given != settings.switchValues.end() ? given->second : activeValuesOf(choice), slot, false);
    }
    return true;
}

bool showsLevel(const LOD& levels, std::size_t slot, double measure) {
    return slot < levels.ranges.size() && measure >= levels.ranges[slot].minimum &&
           measure < levels.ranges[slot].maximum;
}

}  // namespace osgserial::gl
