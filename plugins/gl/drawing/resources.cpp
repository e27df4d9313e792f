#include "drawing/resources.h"

namespace osgserial::gl {

void Resources::forget(const Object& object) {
    if (const auto* geometry = dynamic_cast<const Geometry*>(&object)) {
        meshes.forget(*geometry);
        batcher.forget(*geometry);
    } else if (const auto* texture = dynamic_cast<const Texture*>(&object)) {
        textures.forget(*texture);
    } else if (const auto* data = dynamic_cast<const BufferData*>(&object)) {
        buffers.forget(*data);
    } else {
        programs.forget(object);
    }
}

}  // namespace osgserial::gl
