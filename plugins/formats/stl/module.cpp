#include <exchange/model_module.h>
#include <osgserial/core/text.h>

#include "stl.h"

namespace osgserial::stl {
namespace {

/// Many binary files start with "solid" too. The top byte of their count is no character of a text.
bool isText(ByteView file) {
    if (file.size() == firstFacet + facetSize * statedCountOf(file)) return false;
    if (file.size() >= firstFacet && file[firstFacet - 1] >= '\t') return true;
    const std::string start = lowerCase(withoutLeadingSpace(asText(file).substr(0, 1024)));
    const auto has = [&](std::string_view word) { return start.find(word) != std::string::npos; };
    return start.starts_with("solid") && (!has({"\0", 1}) || has("endfacet") || has("endsolid"));
}

class StlModule final : public exchange::ModelModule {
    bool hasYUp(std::string_view /*format*/) const override { return false; }
    bool flattens(std::string_view /*format*/) const override { return true; }

    exchange::FileModel readModel(std::string_view /*format*/, ByteView file, const ReadOptions& /*options*/,
                                  Losses& losses) const override {
        return {isText(file) ? readText(asText(file), losses) : readBinary(file, losses)};
    }

    void writeModel(std::string_view /*format*/, exchange::Model model, Destination& destination,
                    const Registry& registry, const WriteOptions& options, Losses& losses) const override {
        writeBinary(std::move(model), destination.sink, registry, options.limits, losses);
    }
};

}  // namespace
}  // namespace osgserial::stl

OSGSERIAL_MODULE(osgserial::FormatModule, osgserial::stl::StlModule)
