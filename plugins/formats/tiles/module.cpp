#include <osgserial/core/tileset_module.h>

#include "reading/content.h"
#include "reading/pages.h"

namespace osgserial::tiles {
namespace {

class TilesModule final : public TilesetModule {
    Document read(std::string_view format, ByteView file, const Registry& registry,
                  const ReadOptions& options) const override {
        if (format == tilesetFormat)
            throw Error(ErrorCode::Unsupported, "a tileset is read from its file, since its tiles lie beside that");
        return {readContent(file, options.keepsAxes ? UpAxis::Z : UpAxis::Y, {}, registry, options)};
    }

    Document readPage(const PageName& name, const Registry& registry, const ReadOptions& options) const override {
        return tiles::readPage(name, {name.tileset, registry, options});
    }

    void listPages(const std::filesystem::path& tileset, const Registry& registry, const ReadOptions& options,
                   const PageVisitor& visit) const override {
        tiles::listPages(tileset, {tileset, registry, options}, visit);
    }

    void write(std::string_view format, const Document& /*document*/, Destination& /*destination*/,
               const Registry& /*registry*/, const WriteOptions& /*options*/) const override {
        throw Error(ErrorCode::Unsupported,
                    std::string(format) + " cannot be written as one file; give a folder as OUT, with --to 3dtiles");
    }
};

}  // namespace
}  // namespace osgserial::tiles

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::tiles::TilesModule)
