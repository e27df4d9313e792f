#include <osgserial/core/module.h>
#include <osgserial/folders/overview_module.h>

namespace osgserial {
namespace {

const OverviewModule& overviewModule() {
    static const auto& module = loadModule<OverviewModule>("overview", "making a survey's index or coarser levels");
    return module;
}

}  // namespace

Overview makeOverview(const Registry& registry, const Survey& survey, const OverviewOptions& options) {
    return overviewModule().makeOverview(registry, survey, options);
}

IndexReport writeIndex(const Registry& registry, const std::filesystem::path& survey,
                       const std::filesystem::path& output, const IndexOptions& options) {
    return overviewModule().writeIndex(registry, survey, output, options);
}

}  // namespace osgserial
