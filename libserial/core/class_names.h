#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace osgserial {

inline bool isOpenSceneGraphClass(std::string_view name) {
    constexpr std::array<std::string_view, 14> libraries{
        "osg",    "osgAnimation", "osgFX",   "osgGA", "osgManipulator", "osgParticle", "osgShadow",
        "osgSim", "osgTerrain",   "osgText", "osgUI", "osgUtil",        "osgViewer",   "osgVolume"};
    return std::ranges::count(libraries, name.substr(0, name.find("::"))) > 0;
}

}  // namespace osgserial
