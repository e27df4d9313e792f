#include <exchange/model_module.h>
#include "gltf.h"

namespace osgserial::gltf {
namespace {

class GltfModule final : public exchange::ModelModule {
    exchange::FileModel readModel(std::string_view /*format*/, ByteView file, const ReadOptions& options,
                                  Losses& losses) const override {
        return {gltf::readModel(file, options, losses)};
    }

    void writeModel(std::string_view format, exchange::Model model, Destination& destination, const Registry& registry,
                    const WriteOptions& options, Losses& losses) const override {
        gltf::writeModel(std::move(model), format == "glb", destination, registry, options, losses);
    }
};

}  // namespace
}  // namespace osgserial::gltf

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::gltf::GltfModule)
