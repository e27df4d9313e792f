#include <osgserial/core/module.h>
#include <osgserial/folders/overview_module.h>

#include "index_writer.h"
#include "page_tree.h"

namespace osgserial::overview {
namespace {

class Module final : public OverviewModule {
public:
    Overview makeOverview(const Registry& registry, const Survey& survey,
                          const OverviewOptions& options) const override {
        OverviewOptions filtered = options;
        filtered.onPage = [&](const OverviewPage& page, Document scene) {
            if (scene.root && options.onPage) options.onPage(page, std::move(scene));
        };
        return makeAllPages(registry, survey, filtered);
    }

    IndexReport writeIndex(const Registry& registry, const std::filesystem::path& survey,
                           const std::filesystem::path& output, const IndexOptions& options) const override {
        return indexSurvey(registry, survey, output, options);
    }
};

}  // namespace
}  // namespace osgserial::overview

OSGSERIAL_MODULE(osgserial::OverviewModule, osgserial::overview::Module)
