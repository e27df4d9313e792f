#pragma once

#include <osgserial/core/object.h>

#include <functional>

namespace osgserial {

class Registry;

/// Calls `visit` once for every object that `root` leads to through any field, the content of unknown classes
/// included, parents first. Depth, sharing and cycles cost nothing extra.
void forEachObject(const Registry& registry, const Ref<Object>& root,
                   const std::function<void(const Ref<Object>&)>& visit);

}  // namespace osgserial
