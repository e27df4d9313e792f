#pragma once

#include <exchange/model.h>
#include <osgserial/core/name_encoding.h>
#include <osgserial/core/registry.h>

namespace osgserial::exchange {

/// Converts the names and the user values that a model has taken from a scene. The scene is not changed.
void convertNamesToUtf8(Model& model, const NameEncoding& names, const Registry& registry);

}  // namespace osgserial::exchange
