#include <osgserial/core/versions.h>

#include <algorithm>

namespace osgserial {
namespace {

struct Release {
    std::string_view name;
    int fileVersion;
};

constexpr Release releases[] = {
    {"3.0", 80},    {"3.0.0", 80},  {"3.0.1", 80},  {"3.2", 100},   {"3.2.0", 100}, {"3.2.1", 100}, {"3.2.2", 100},
    {"3.2.3", 100}, {"3.4", 130},   {"3.4.0", 130}, {"3.4.1", 131}, {"3.6", 156},   {"3.6.0", 156}, {"3.6.1", 157},
    {"3.6.2", 157}, {"3.6.3", 158}, {"3.6.4", 160}, {"3.6.5", 161}, {"3.7", 202},   {"3.7.0", 202},
};

}  // namespace

std::string_view libraryVersion() { return OSGSERIAL_VERSION; }

std::optional<int> fileVersionOfRelease(std::string_view release) {
    const auto* found = std::ranges::find(releases, release, &Release::name);
    if (found == std::end(releases)) return std::nullopt;
    return found->fileVersion;
}

bool isReleaseVersion(int fileVersion) {
    return std::ranges::find(releases, fileVersion, &Release::fileVersion) != std::end(releases);
}

}  // namespace osgserial
