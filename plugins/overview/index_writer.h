#pragma once

#include <osgserial/folders/survey_index.h>

namespace osgserial::overview {

/// What writeIndex() does.
IndexReport indexSurvey(const Registry& registry, const std::filesystem::path& folder,
                        const std::filesystem::path& output, const IndexOptions& options);

}  // namespace osgserial::overview
