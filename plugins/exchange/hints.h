#pragma once

// What a material means to a scene beyond what a format can say. It travels where other programs ignore it, so that the
// way back gives the same picture.

#include <map>

#include "exchange/model.h"

namespace osgserial::exchange {

using Hints = std::map<std::string, std::vector<double>>;

/// The word that marks them in a file.
constexpr const char* hintsKey = "osgserial";

Hints hintsOf(const ModelMaterial& material);

/// Passes over hints that it does not know, or that have the wrong shape.
void applyHints(const Hints& hints, ModelMaterial& material);

}  // namespace osgserial::exchange
