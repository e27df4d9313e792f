#pragma once

#include <osgserial/editing/editor.h>

namespace osgserial::edit {

Document joinSurvey(const std::filesystem::path& folder, const Paths& files, int level, const Context& context);

/// The canonical paths of the scenes that a file loads; none if it is damaged.
std::set<std::filesystem::path> childFilesOf(const std::filesystem::path& file, const Context& context);

/// Gives the root the user values SRS and SRSOrigin, if the document's folder is that of a survey with a metadata.xml
/// or lies in its Data folder.
void addSurveyMetadata(Document& document, const Context& context);

}  // namespace osgserial::edit
