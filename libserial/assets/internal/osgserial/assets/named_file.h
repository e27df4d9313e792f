#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/error.h>

namespace osgserial {

/// A file name of a PagedLOD or a ProxyNode, after that node's DatabasePath.
inline std::string nameInDatabase(const std::string& databasePath, const std::string& name) {
    if (databasePath.empty() || isAbsoluteName(name)) return name;
    return databasePath + (databasePath.ends_with('/') || databasePath.ends_with('\\') ? "" : "/") + name;
}

}  // namespace osgserial
