#include "assimp_formats.h"

namespace osgserial::assimp {
namespace {

class AssimpModule final : public exchange::ModelModule {
    bool hasYUp(std::string_view format) const override { return format == "fbx"; }

    exchange::FileModel readModel(std::string_view format, ByteView file, const ReadOptions& options,
                                  Losses& losses) const override {
        return (format == "fbx" ? readFbx : format == "dae" ? readCollada : read3ds)(file, options, losses);
    }

    void writeModel(std::string_view format, exchange::Model model, Destination& destination, const Registry& registry,
                    const WriteOptions& /*options*/, Losses& losses) const override {
        (format == "fbx" ? writeFbx : writeCollada)(std::move(model), destination, registry, losses);
    }
};

}  // namespace
}  // namespace osgserial::assimp

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::assimp::AssimpModule)
