#pragma once

#include <filesystem>
#include <string>

namespace osgserial::test {

/// A shared library of this build, such as a sample's plugin.
inline std::filesystem::path library(const std::string& name) {
    return std::filesystem::path(OSGSERIAL_LIBRARY_FOLDER) / ("lib" + name + ".so");
}

}  // namespace osgserial::test
