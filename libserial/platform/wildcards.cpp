#include <fnmatch.h>
#include <osgserial/platform/wildcards.h>

namespace osgserial {

bool matchesWildcards(const std::string& pattern, const std::string& name) {
    return ::fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace osgserial
