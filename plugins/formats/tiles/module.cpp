#include <osgserial/core/module_format.h>

namespace osgserial::tiles {
namespace {

class TilesModule final : public FormatModule {
    Document read(std::string_view format, ByteView /*file*/, const Registry& /*registry*/,
                  const ReadOptions& /*options*/) const override {
        throw Error(ErrorCode::Unsupported, std::string(format) + " cannot be read");
    }

    void write(std::string_view format, const Document& /*document*/, Destination& /*destination*/,
               const Registry& /*registry*/, const WriteOptions& /*options*/) const override {
        throw Error(ErrorCode::Unsupported, std::string(format) + " cannot be written as one file");
    }
};

}  // namespace
}  // namespace osgserial::tiles

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::tiles::TilesModule)
