#pragma once

// Unknown content cannot be converted, so it stays right only under the versions that it was written with. These are
// the rules that keep the two together.

#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/writing.h>

#include <optional>
#include <string>
#include <string_view>

namespace osgserial {

/// Thrown by a writer at unknown content from another file than the document's. See followUnknownContent().
struct ForeignRemnant {
    std::shared_ptr<const RemnantOrigin> origin;
};

/// The class whose record the object's remnant is part of.
std::string_view classOfRemnant(const Registry& registry, const Object& object);

/// The first domain that content of this class may depend on, and whose version is another in `file` than in `origin`.
std::optional<std::string> changedDomain(const Registry& registry, std::string_view className, const FileHeader& origin,
                                         const FileHeader& file);

/// Gives the header the versions of all unknown content in the scene, and counts that content as the document's own.
/// Throws Error if it needs two versions of one thing. With a target version, only the domains follow.
void followUnknownContent(const Registry& registry, Document& document, const WriteOptions& options);

/// Puts back the lines of the embedded schema that say which fields the document's unknown classes have.
void keepSchemaOfUnknownClasses(const Registry& registry, Document& document);

void setDomain(FileHeader& header, const Domain& domain);

}  // namespace osgserial
