#pragma once

#include <osgserial/scene/sim/groups.h>

namespace osgserial {

/// `beyond` is the value of the children that the list does not reach.
inline bool isOnIn(const std::vector<bool>& values, std::size_t slot, bool beyond) {
    return slot < values.size() ? values[slot] : beyond;
}

/// Empty if there is no such set.
inline const std::vector<bool>& activeValuesOf(const sim::MultiSwitch& choice) {
    static const std::vector<bool> none;
    return choice.activeSwitchSet < choice.switchSets.size() ? choice.switchSets[choice.activeSwitchSet] : none;
}

}  // namespace osgserial
