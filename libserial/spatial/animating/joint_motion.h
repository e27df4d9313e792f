#pragma once

#include <osgserial/scene/sim/groups.h>

namespace osgserial::animation {

/// Null unless the node is a DofTransform whose animation is on.
const sim::DofTransform* runningJointOf(const Node& node);

/// Each value moves by its increment in a second, and to and fro if it has limits.
Matrix matrixOfJoint(const sim::DofTransform& joint, double time);
/// Seconds for its slowest value to go to and fro, or to turn once.
double durationOfJoint(const sim::DofTransform& joint);

}  // namespace osgserial::animation
