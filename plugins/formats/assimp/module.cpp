#include <exchange/model_module.h>
#include "assimp_formats.h"

namespace osgserial::assimp {
namespace {

class AssimpModule final : public exchange::ModelModule {
    bool hasYUp(std::string_view format) const override { return format != "stl" && format != "ply"; }

    exchange::FileModel readModel(std::string_view format, ByteView file, const ReadOptions& options,
                                  Losses& losses) const override {
        return {assimp::readModel(std::string(format), file, options, losses)};
    }

    void writeModel(std::string_view format, exchange::Model /*model*/, Destination& /*destination*/,
                    const Registry& /*registry*/, const WriteOptions& /*options*/, Losses& /*losses*/) const override {
        throw Error(ErrorCode::Unsupported, std::string(format) + " cannot be written");
    }
};

}  // namespace
}  // namespace osgserial::assimp

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::assimp::AssimpModule)
