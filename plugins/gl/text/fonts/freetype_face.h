#pragma once

#include "text/font_engine.h"

namespace osgserial::gl {

/// See FontEngine::open().
std::unique_ptr<Typeface> openWithFreeType(const FontFile& file, std::optional<Bytes> content);

}  // namespace osgserial::gl
