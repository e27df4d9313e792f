#pragma once

// The code behind overview.h and survey_index.h is a module, since it needs meshoptimizer.

#include <osgserial/folders/overview.h>
#include <osgserial/folders/survey_index.h>

#pragma GCC visibility push(default)
namespace osgserial {

class OverviewModule {
public:
    virtual ~OverviewModule() = default;

    virtual Overview makeOverview(const Registry& registry, const Survey& survey,
                                  const OverviewOptions& options) const = 0;
    virtual IndexReport writeIndex(const Registry& registry, const std::filesystem::path& survey,
                                   const std::filesystem::path& output, const IndexOptions& options) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
