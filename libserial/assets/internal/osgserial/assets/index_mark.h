#pragma once

// The files that writeIndex() makes say so, and name their survey. See docs/survey-index.md.

#include <osgserial/core/document.h>

#include <filesystem>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// `survey` leads from the folder of the root's file to that of the survey.
void markAsIndex(Object& root, const std::filesystem::path& survey);

/// The folder of the survey. Empty for any other scene, also for one that has been joined from an index.
std::optional<std::filesystem::path> surveyIndexedBy(const Document& document);

}  // namespace osgserial
#pragma GCC visibility pop
