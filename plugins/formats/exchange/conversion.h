#pragma once

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// What the scene shows at its finest inline level of detail, still with Z up. Every number in it is finite.
Model modelOf(const Document& document, const Registry& registry, const WriteOptions& options, Losses& losses);

/// The model must have been turned to Z up.
Document documentOf(Model model, const Registry& registry, const Limits& limits);

}  // namespace osgserial::exchange
