#pragma once

#include <osgserial/core/bytes.h>

#include <functional>
#include <string>
#include <string_view>

#include "object_index.h"

namespace osgserial::inspect {

/// Something inside a scene that can be a file of its own.
struct EmbeddedFile {
    enum class Form {
        Original,  ///< The bytes that the scene holds.
        Encoded,   ///< Pixels, in an image file that gives them back exactly.
        Raw,       ///< Pixels that no image file holds exactly, as the scene has them.
    };

    std::string_view kind;  ///< `image` or `shader`.
    const Object* object = nullptr;
    std::string name;  ///< Safe as a file name, but not unique.
    ByteView content;  ///< Valid during the visit.
    Form form = Form::Original;
};

void forEachEmbeddedFile(const ObjectIndex& index, const std::function<void(const EmbeddedFile&)>& visit);

}  // namespace osgserial::inspect
