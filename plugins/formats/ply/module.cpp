#include <exchange/model_module.h>

#include "ply.h"

namespace osgserial::ply {
namespace {

class PlyModule final : public exchange::ModelModule {
    bool hasYUp(std::string_view /*format*/) const override { return false; }
    bool flattens(std::string_view /*format*/) const override { return true; }

    exchange::FileModel readModel(std::string_view /*format*/, ByteView file, const ReadOptions& options,
                                  Losses& losses) const override {
        return {ply::readModel(file, options, losses)};
    }

    void writeModel(std::string_view format, exchange::Model model, Destination& destination,
                    const Registry& /*registry*/, const WriteOptions& options, Losses& losses) const override {
        ply::writeModel(std::move(model), format == "ply-text", destination, options.limits, losses);
    }
};

}  // namespace
}  // namespace osgserial::ply

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::ply::PlyModule)
