#pragma once

#include <limits>
#include <optional>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// The version of osgserial itself, such as "0.1.0".
std::string_view libraryVersion();

/// File versions: the range whose layouts are known, and that of OpenSceneGraph 3.6.5, which new files get.
constexpr int oldestFileVersion = 70;
constexpr int newestFileVersion = 202;
constexpr int defaultFileVersion = 161;

/// The file version that a release of OpenSceneGraph ("3.4", "3.6.5") writes. A series stands for its first release.
std::optional<int> fileVersionOfRelease(std::string_view release);

/// Whether a release wrote this version. The others belong to development builds, whose layouts were in flux.
bool isReleaseVersion(int fileVersion);

/// Both ends are included.
struct VersionRange {
    int first = 0;
    int last = std::numeric_limits<int>::max();

    constexpr bool contains(int version) const { return first <= version && version <= last; }
};

constexpr VersionRange noVersion{0, -1};

/// A layout that differs from the one OpenSceneGraph 3.6.5 reads, with nothing in the file to say so. The reader of a
/// binary file finds out by trying, and the Document remembers.
struct LayoutVariant {
    std::string_view name;           ///< Stored in files, so it never changes.
    VersionRange possible;           ///< The versions whose files can have it.
    VersionRange usual = noVersion;  ///< Those whose own release wrote it: tried first, and written for a target.
    bool alsoInText = false;         ///< Text made from such a binary needs the variant too, or something is lost.
};

}  // namespace osgserial
#pragma GCC visibility pop
