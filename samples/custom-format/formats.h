#pragma once

#include <osgserial/core/format.h>

#include <memory>

namespace survey {

/// A FileFormat: the line `#points`, then `x y z` for each point.
std::shared_ptr<const osgserial::Format> pointList();

/// An Encoding: the line `SURVEY 1`, then a binary OpenSceneGraph file.
std::shared_ptr<const osgserial::Format> stampedBinary();

}  // namespace survey
