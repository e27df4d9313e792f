#include <exchange/model_module.h>
#include "obj.h"

namespace osgserial::obj {
namespace {

class ObjModule final : public exchange::ModelModule {
    bool flattens(std::string_view /*format*/) const override { return true; }

    exchange::FileModel readModel(std::string_view /*format*/, ByteView file, const ReadOptions& options,
                                  Losses& losses) const override {
        return {obj::readModel(file, options, losses)};
    }

    void writeModel(std::string_view /*format*/, exchange::Model model, Destination& destination,
                    const Registry& /*registry*/, const WriteOptions& options, Losses& losses) const override {
        obj::writeModel(std::move(model), destination, options.limits, losses);
    }
};

}  // namespace
}  // namespace osgserial::obj

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::obj::ObjModule)
