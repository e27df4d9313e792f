#pragma once

#include <osgserial/core/encoding.h>
#include <osgserial/core/reading.h>

#include <functional>
#include <set>
#include <string>

#include "graph/warning_log.h"

namespace osgserial::annex {

/// Reads a file's records and annex, and leaves what that carries as it is.
using RecordReader = std::function<Document(const Encoding&, ByteView, const ReadOptions&, WarningLog&)>;

/// Turns the carried objects whose classes are registered by now into objects of those classes. For each of their
/// `dialects`, as the annex states them, the scene takes the way back in memory: written in that dialect the content is
/// in its place again, where it reads like any other. Content that does not fit its wrapper stays unknown, with a
/// warning. `document` was read without ReadOptions::dropUnknown, which this applies.
void openCarriedClasses(const Registry& registry, Document& document, const std::set<std::string>& dialects,
                        const ReadOptions& options, const RecordReader& read, WarningLog& warnings);

}  // namespace osgserial::annex
