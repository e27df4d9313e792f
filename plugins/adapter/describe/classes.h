#pragma once

#include <osgserial/wrappers/descriptions.h>

#include <functional>
#include <vector>

namespace osgserial::adapter {

using WarningCallback = std::function<void(const Warning&)>;

/// The classes that have a wrapper in this process's OpenSceneGraph and none in `registry`, sorted by name.
std::vector<ClassDescription> describeWrappers(const Registry& registry, const WarningCallback& onWarning);

/// The same classes with only the fields that come before a base's; a reader keeps the others as unknown content. That
/// is enough for them to behave as their bases do. It runs none of the application's code.
std::vector<ClassDescription> describeChains(const Registry& registry);

}  // namespace osgserial::adapter
