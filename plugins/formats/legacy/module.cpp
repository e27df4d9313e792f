#include <osgserial/core/module_format.h>

#include "reader.h"
#include "writer.h"

namespace osgserial::legacy {
namespace {

class LegacyModule final : public FormatModule {
public:
    Document read(std::string_view /*format*/, ByteView file, const Registry& registry,
                  const ReadOptions& options) const override {
        return Reader(asText(file), registry, options).read();
    }

    void write(std::string_view /*format*/, const Document& document, Destination& destination,
               const Registry& registry, const WriteOptions& options) const override {
        Writer(document, destination, registry, options).write();
    }
};

}  // namespace
}  // namespace osgserial::legacy

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::legacy::LegacyModule)
