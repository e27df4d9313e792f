#include "to_scene/portable_pictures.h"

#include <osgserial/core/image_codec.h>
#include <osgserial/platform/worker_pool.h>

namespace osgserial::exchange {

void makePicturesPortable(std::vector<ModelPicture>& pictures, const Registry& registry, const ReadOptions& options,
                          Losses& losses) {
    WorkerPool pool(pictures.size() > 1 ? options.threads : 1);
    for (ModelPicture& picture : pictures) {
        if (picture.file.empty()) continue;
        pool.add([&]() -> WorkerPool::Conclusion {
            try {
                makePortable(registry, picture.name, picture.file, options.limits.maxImageBytes);
                return {};
            } catch (const Error& error) {
                if (error.code() == ErrorCode::LimitExceeded) throw;
                return [&] { losses.add("textures that cannot be decoded", 1, picture.name); };
            }
        });
    }
    pool.finish();
}

}  // namespace osgserial::exchange
