#pragma once

#include <osgserial/core/registry.h>

#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

struct ChainLink {
    std::string_view name;
    VersionRange versions;

    bool isInAnyFile() const { return versions.first <= versions.last; }
};

/// Whether any version is in both.
bool overlap(VersionRange a, VersionRange b);

/// Throws Error for a range that is not `(154+)`, `(100-153)` or `(never)`.
std::vector<ChainLink> parseChain(std::string_view chain);

bool hasLink(const RegisteredClass& registered, std::string_view name);

/// Appends, in no version, those of `links` that the chain lacks. A value in their fields is then a loss that the
/// writer reports, where OpenSceneGraph would drop it.
void appendOmitted(RegisteredClass& registered, const std::vector<Associate>& links);

/// Looks up the chain of a wrapper in C++. Throws Error if it names fields that the C++ type does not have.
RegisteredClass resolveChain(const Registry& registry, const ObjectWrapper& wrapper, bool checksBases);

}  // namespace osgserial
#pragma GCC visibility pop
