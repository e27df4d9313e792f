#pragma once

#include <osgserial/inspect/info.h>

namespace osgserial {

/// Adds what the header of an external image's file says.
void addFileInfo(const Registry& registry, const std::filesystem::path& path, const std::shared_ptr<Sources>& sources,
                 ImageInfo& info);

}  // namespace osgserial
