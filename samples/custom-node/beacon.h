#pragma once

#include <osgserial/core/fields.h>
#include <osgserial/scene/node.h>

namespace harbor {

struct Beacon : osgserial::Node {
    osgserial::Vec3f color{1, 1, 1};
    float range = 1000;  ///< Metres.
};

OSGSERIAL_WRAPPER(beaconWrapper, Beacon, "harbor::Beacon", "osg::Object osg::Node harbor::Beacon",
    OSGSERIAL_VEC3F(Color, color),
    OSGSERIAL_FLOAT(Range, range));

}  // namespace harbor
