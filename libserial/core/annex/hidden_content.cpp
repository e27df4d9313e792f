#include "hidden_content.h"

#include <osgserial/core/text.h>

#include <vector>

#include "dialect.h"

namespace osgserial::annex {
namespace {

std::string kindOfFile(std::string_view dialect, int version) {
    return Dialect(dialect).encoding + " of version " + std::to_string(version);
}

}  // namespace

void HiddenContent::add(const Object& owner, std::string_view className) {
    const Remnant& remnant = *owner.provenance.remnant;
    (dynamic_cast<const UnknownObject*>(&owner) != nullptr ? classes_ : classesWithFields_).emplace(className);
    homes_.insert(remnant.origin ? kindOfFile(remnant.dialect, remnant.origin->header.version) : remnant.dialect);
}

bool HiddenContent::wasVisibleIn(std::string_view dialect, int version) const {
    return homes_.contains(kindOfFile(dialect, version));
}

std::string HiddenContent::describe() const {
    const auto listOf = [](const std::set<std::string>& names) { return join({names.begin(), names.end()}, ", "); };
    std::vector<std::string> parts;
    if (!classes_.empty()) parts.push_back("the objects of the unknown classes " + listOf(classes_));
    if (!classesWithFields_.empty()) parts.push_back("the unknown fields of " + listOf(classesWithFields_));
    return "hidden from the application that knows them, which will not load them from this file: " +
           join(parts, ", and ") + "; only osgserial finds them here, so write " + listOf(homes_) +
           " as they came, or give the classes wrappers or a description";
}

}  // namespace osgserial::annex
