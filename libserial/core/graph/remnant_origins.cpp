#include "remnant_origins.h"

#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "packaging/checksum.h"

namespace osgserial {
namespace {

std::string_view libraryOfClass(std::string_view name) { return name.substr(0, name.find("::")); }

/// A file does not say which domains a class is in, and one that it does not list has version 0. So every domain
/// counts, except an unlisted one that the registry knows to belong to other libraries.
bool mayDependOn(const Registry& registry, std::string_view className, const FileHeader& origin,
                 const std::string& domain) {
    if (const RegisteredClass* known = registry.findClass(className))
        return std::ranges::any_of(known->chain, [&](const Associate& link) { return link.wrapper->domain == domain; });
    if (std::ranges::count(origin.domains, domain, &Domain::name) > 0 || !registry.domains().contains(domain))
        return true;
    return std::ranges::any_of(registry.classes(), [&](const RegisteredClass* other) {
        return other->wrapper->domain == domain && libraryOfClass(other->wrapper->name) == libraryOfClass(className);
    });
}

/// The lines of the embedded schema, by class.
std::map<std::string_view, std::string_view> schemaLinesOf(const FileHeader& header) {
    std::map<std::string_view, std::string_view> lines;
    if (!header.binary.schema) return lines;
    for (const std::string_view line : split(*header.binary.schema, "\n"))
        lines[line.substr(0, line.find_first_of(" ="))] = line;
    return lines;
}

/// The unknown content of one class from one file.
struct UnknownPart {
    std::shared_ptr<const RemnantOrigin> origin;
    std::string_view className;
    auto operator<=>(const UnknownPart&) const = default;
};

/// In the order of the scene.
std::vector<UnknownPart> unknownPartsOf(const Registry& registry, const Ref<Object>& root) {
    std::vector<UnknownPart> parts;
    std::set<UnknownPart> seen;
    forEachObject(registry, root, [&](const Ref<Object>& object) {
        const Ref<Remnant>& remnant = object->provenance.remnant;
        if (!remnant || !remnant->origin) return;
        const UnknownPart part{remnant->origin, classOfRemnant(registry, *object)};
        if (seen.insert(part).second) parts.push_back(part);
    });
    return parts;
}

/// What unknown content needs of a header, which has room for one value of each thing.
class HeaderNeeds {
public:
    /// `value` is spelled for a message, such as `file version 130`.
    void add(const std::string& thing, const std::string& value, const UnknownPart& part) {
        const auto& [firstValue, firstClass] = needs_.try_emplace(thing, value, part.className).first->second;
        if (firstValue == value) return;
        throw Error(ErrorCode::Unsupported,
                    "one file cannot hold both the unknown content of " + std::string(firstClass) + ", written with " +
                        firstValue + ", and that of " + std::string(part.className) + ", written with " + value +
                        "; give the classes wrappers or a description, or have their application save all files anew");
    }

private:
    std::map<std::string, std::pair<std::string, std::string_view>> needs_;
};

void followFileVersion(Document& document, const std::vector<UnknownPart>& parts, HeaderNeeds& needs) {
    const RemnantOrigin* leader = nullptr;
    bool isPinned = false;
    for (const UnknownPart& part : parts) {
        const int version = part.origin->header.version;
        const bool isOwn = document.origins.contains(part.origin);
        if (isOwn && version != document.header.version) continue;  // It stays in the annex.
        needs.add("version", "file version " + std::to_string(version), part);
        isPinned = isPinned || isOwn;
        if (leader == nullptr) leader = part.origin.get();
    }
    if (leader == nullptr || isPinned) return;

    FileHeader& header = document.header;
    if (std::exchange(header.version, leader->header.version) != leader->header.version)
        document.layoutVariants.clear();
    document.layoutVariants.insert(leader->layoutVariants.begin(), leader->layoutVariants.end());
    header.binary.blockSizes = leader->header.binary.blockSizes;
    header.binary.bigEndian = leader->header.binary.bigEndian;
    header.binary.statedVersion = leader->header.binary.statedVersion;
}

void followDomains(const Registry& registry, FileHeader& header, const std::vector<UnknownPart>& parts,
                   HeaderNeeds& needs) {
    std::set<std::string> names;
    for (const Domain& domain : header.domains) names.insert(domain.name);
    for (const UnknownPart& part : parts) {
        for (const Domain& domain : part.origin->header.domains) names.insert(domain.name);
    }
    for (const std::string& name : names) {
        for (const UnknownPart& part : parts) {
            if (!mayDependOn(registry, part.className, part.origin->header, name)) continue;
            const int version = part.origin->header.domainVersion(name);
            needs.add("domain " + name, name + ":" + std::to_string(version), part);
            if (header.domainVersion(name) != version) setDomain(header, {name, version});
        }
    }
}

void requireOneSchema(const Registry& registry, const std::vector<UnknownPart>& parts, HeaderNeeds& needs) {
    for (const UnknownPart& part : parts) {
        if (registry.findClass(part.className) != nullptr) continue;
        const std::string_view line = schemaLinesOf(part.origin->header)[part.className];
        needs.add("schema " + std::string(part.className),
                  line.empty() ? "no schema" : "the schema \"" + std::string(line) + '"', part);
    }
}

}  // namespace

std::string_view classOfRemnant(const Registry& registry, const Object& object) {
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&object)) return unknown->className;
    if (const auto* image = dynamic_cast<const Image*>(&object); image != nullptr && !image->unknownClassName.empty())
        return image->unknownClassName;
    const RegisteredClass* registered = registry.findClass(object);
    return registered != nullptr ? registered->wrapper->name : std::string_view();
}

std::optional<std::string> changedDomain(const Registry& registry, std::string_view className, const FileHeader& origin,
                                         const FileHeader& file) {
    for (const FileHeader* header : {&origin, &file}) {
        for (const Domain& domain : header->domains) {
            if (origin.domainVersion(domain.name) != file.domainVersion(domain.name) && !checksum::isChecksum(domain) &&
                mayDependOn(registry, className, origin, domain.name))
                return domain.name;
        }
    }
    return std::nullopt;
}

void followUnknownContent(const Registry& registry, Document& document, const WriteOptions& options) {
    const std::vector<UnknownPart> parts = unknownPartsOf(registry, document.root);
    HeaderNeeds needs;
    if (!options.targetVersion) followFileVersion(document, parts, needs);
    followDomains(registry, document.header, parts, needs);
    requireOneSchema(registry, parts, needs);
    for (const UnknownPart& part : parts) document.origins.insert(part.origin);
}

void keepSchemaOfUnknownClasses(const Registry& registry, Document& document) {
    std::map<std::string_view, std::string_view> missing;
    for (const auto& origin : document.origins) missing.merge(schemaLinesOf(origin->header));
    for (const auto& [className, line] : schemaLinesOf(document.header)) missing.erase(className);
    std::optional<std::string>& schema = document.header.binary.schema;
    for (const auto& [className, line] : missing) {
        if (registry.findClass(className) == nullptr) schema = std::string(line) + '\n' + schema.value_or("");
    }
}

void setDomain(FileHeader& header, const Domain& domain) {
    const auto listed = std::ranges::find(header.domains, domain.name, &Domain::name);
    if (listed != header.domains.end()) {
        *listed = domain;
    } else {
        header.domains.push_back(domain);
    }
}

}  // namespace osgserial
