#include "classes.h"

#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/child_process.h>

#include <algorithm>
#include <map>
#include <osgDB/Registry>
#include <set>
#include <string>

#include "serializers.h"
#include "type_names.h"

namespace osgserial::adapter {
namespace {

using OsgWrapper = osgDB::ObjectWrapper;

constexpr int noEnd = VersionRange().last;

osgDB::ObjectWrapperManager& wrapperManager() { return *osgDB::Registry::instance()->getObjectWrapperManager(); }

bool hasLink(const OsgWrapper& wrapper, const std::string& name) {
    return std::ranges::count(wrapper.getAssociates(), name, &osgDB::ObjectWrapperAssociate::_name) > 0;
}

/// The version in which the field came, or went.
int lastChangeIn(const VersionRange& range) { return range.last == noEnd ? range.first : range.last + 1; }

/// The value of a field that a description gives none.
bool isImplied(const std::string& type, const std::string& value) {
    if (type.starts_with("matrix")) return value == "{ 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 }";
    return value == "0" || value == "0x0" || value == "FALSE" || value == "\"\"";
}

std::string chainOf(const OsgWrapper& wrapper) {
    std::vector<std::string> links;
    for (const osgDB::ObjectWrapperAssociate& link : wrapper.getAssociates()) {
        const std::string first = "(" + std::to_string(link._firstVersion);
        std::string& spelled = links.emplace_back(link._name);
        if (wrapperManager().findWrapper(link._name) == nullptr || link._lastVersion < link._firstVersion) {
            spelled += "(never)";
        } else if (link._lastVersion != noEnd) {
            spelled += first + "-" + std::to_string(link._lastVersion) + ")";
        } else if (link._firstVersion > 0) {
            spelled += first + "+)";
        }
    }
    return join(links, " ");
}

/// A list of its own, since looking for an associate can load a plugin that adds more.
std::vector<OsgWrapper*> wrappersBeyond(const Registry& registry) {
    std::vector<OsgWrapper*> wrappers;
    for (const auto& [name, wrapper] : wrapperManager().getWrapperMap()) {
        if (registry.findClass(name) == nullptr) wrappers.push_back(wrapper.get());
    }
    return wrappers;
}

/// A binary does not mark where a link's fields end, so those before a link that is read must be read too.
std::set<std::string> linksBeforeKnownOnes(const std::vector<OsgWrapper*>& wrappers, const Registry& registry) {
    std::set<std::string> names;
    const auto isRead = [&](const osgDB::ObjectWrapperAssociate& link) {
        return registry.findClass(link._name) != nullptr || names.contains(link._name);
    };
    std::size_t before = 0;
    do {
        before = names.size();
        for (const OsgWrapper* wrapper : wrappers) {
            const auto& chain = wrapper->getAssociates();
            for (auto link = std::find_if(chain.rbegin(), chain.rend(), isRead); link != chain.rend(); ++link)
                names.insert(link->_name);
        }
    } while (names.size() > before);
    return names;
}

class WrapperDescriber {
public:
    WrapperDescriber(const Registry& registry, const WarningCallback& onWarning)
        : registry_(registry), onWarning_(onWarning) {
        for (const OsgWrapper* wrapper : wrappersBeyond(registry)) add(wrapper->getName());
    }

    std::vector<ClassDescription> describeAll() const {
        std::vector<ClassDescription> classes;
        for (const auto& [name, known] : classes_) {
            if (known.wrapper && registry_.findClass(name) == nullptr) classes.push_back(describe(known));
        }
        return classes;
    }

private:
    struct Class {
        osg::ref_ptr<OsgWrapper> wrapper;  ///< Null for an associate that has none.
        osg::ref_ptr<osg::Object> fresh;   ///< Null if it is abstract.
    };

    void add(const std::string& name) {
        const auto [place, isNew] = classes_.try_emplace(name);
        Class& added = place->second;
        if (isNew) added.wrapper = wrapperManager().findWrapper(name);
        if (!isNew || !added.wrapper) return;
        for (const osgDB::ObjectWrapperAssociate& link : added.wrapper->getAssociates()) add(link._name);
        if (survivesQuestions(*added.wrapper)) {
            added.fresh = added.wrapper->createInstance();
        } else if (onWarning_) {
            onWarning_({name + " crashes when a fresh object is made or asked for its values, so it is described as "
                               "abstract; give its defaults, and take that line out"});
        }
    }

    /// Constructors and getters may count on their application, so a copy of this process tries them first.
    bool survivesQuestions(const OsgWrapper& wrapper) const {
        const auto askAll = [&] {
            const osg::ref_ptr<osg::Object> fresh = wrapper.createInstance();
            for (const osgDB::ObjectWrapperAssociate& link : wrapper.getAssociates()) {
                const OsgWrapper* owner = classes_.at(link._name).wrapper.get();
                if (!fresh || owner == nullptr) continue;
                for (const osg::ref_ptr<osgDB::BaseSerializer>& each : owner->getSerializerList()) {
                    if (each->supportsReadWrite()) spelledValueOf(*each, typeOf(*each, &wrapper), *fresh);
                }
            }
            return 0;
        };
        return ChildProcess({.extraBytes = std::uint64_t{4} << 30, .processorSeconds = 20}, askAll).wait() == 0;
    }

    /// The class itself, or for an abstract one the nearest that derives from it. Null if there is none.
    const Class* specimenOf(const Class& known) const {
        if (known.fresh) return &known;
        const Class* nearest = nullptr;
        for (const auto& [name, other] : classes_) {
            if (!other.fresh || !hasLink(*other.wrapper, known.wrapper->getName())) continue;
            if (nearest == nullptr || other.wrapper->getAssociates().size() < nearest->wrapper->getAssociates().size())
                nearest = &other;
        }
        return nearest;
    }

    ClassDescription describe(const Class& known) const {
        OsgWrapper& wrapper = *known.wrapper;
        const Class* specimen = specimenOf(known);
        ClassDescription description{.name = wrapper.getName(),
                                     .chain = chainOf(wrapper),
                                     .base = known.fresh ? omittedBaseOf(known) : "",
                                     .isAbstract = !known.fresh,
                                     .domain = wrapper.getDomain()};
        for (const osg::ref_ptr<osgDB::BaseSerializer>& serializer : wrapper.getSerializerList()) {
            if (!serializer->supportsReadWrite()) continue;
            FieldDescription field{serializer->getName(),
                                   typeOf(*serializer, specimen ? specimen->wrapper.get() : nullptr),
                                   versionsOf(*serializer)};
            const auto value = specimen ? spelledValueOf(*serializer, field.type, *specimen->fresh) : std::nullopt;
            if (value && !isImplied(field.type, *value)) field.defaultValue = *value;
            if (!description.domain.empty())
                description.domainVersion = std::max(description.domainVersion, lastChangeIn(field.versions));
            description.fields.push_back(std::move(field));
        }
        if (known.fresh) description.defaults = inheritedDefaultsOf(known);
        return description;
    }

    /// The nearest base in C++ that osgserial knows, if the chain leaves it out.
    std::string omittedBaseOf(const Class& known) const {
        const osg::Object& object = *known.fresh;
        for (const TypeName& base : ancestryOf(typeid(object))) {
            if (registry_.findClass(base.name) != nullptr) return hasLink(*known.wrapper, base.name) ? "" : base.name;
        }
        return {};
    }

    /// Where the constructor gives a base's field another value than some class of the chain does.
    std::vector<InheritedDefault> inheritedDefaultsOf(const Class& known) const {
        std::vector<InheritedDefault> defaults;
        for (const osgDB::ObjectWrapperAssociate& link : known.wrapper->getAssociates()) {
            const Class& owner = classes_.at(link._name);
            if (&owner == &known || !owner.wrapper) continue;
            const std::vector<const osg::Object*> relatives = relativesOf(known, owner);
            for (const osg::ref_ptr<osgDB::BaseSerializer>& serializer : owner.wrapper->getSerializerList()) {
                if (!serializer->supportsReadWrite() || versionsOf(*serializer).last != noEnd) continue;
                const std::string type = typeOf(*serializer, known.wrapper.get());
                const auto value = spelledValueOf(*serializer, type, *known.fresh);
                const auto differs = [&](const osg::Object* other) {
                    return spelledValueOf(*serializer, type, *other) != value;
                };
                if (std::ranges::any_of(relatives, differs))
                    defaults.push_back({link._name + "/" + serializer->getName(), *value});
            }
        }
        return defaults;
    }

    /// Fresh objects that have the fields of `owner`, and whose defaults `known` might be taken to share.
    std::vector<const osg::Object*> relativesOf(const Class& known, const Class& owner) const {
        std::vector<const osg::Object*> relatives;
        if (const Class* specimen = specimenOf(owner)) relatives.push_back(specimen->fresh.get());
        for (const osgDB::ObjectWrapperAssociate& link : known.wrapper->getAssociates()) {
            const Class& other = classes_.at(link._name);
            if (other.fresh && hasLink(*other.wrapper, owner.wrapper->getName()))
                relatives.push_back(other.fresh.get());
        }
        return relatives;
    }

    const Registry& registry_;
    const WarningCallback& onWarning_;
    std::map<std::string, Class> classes_;  ///< Those to describe, and all their associates.
};

}  // namespace

std::vector<ClassDescription> describeWrappers(const Registry& registry, const WarningCallback& onWarning) {
    return WrapperDescriber(registry, onWarning).describeAll();
}

std::vector<ClassDescription> describeChains(const Registry& registry) {
    const std::vector<OsgWrapper*> wrappers = wrappersBeyond(registry);
    const std::set<std::string> needFields = linksBeforeKnownOnes(wrappers, registry);
    std::vector<ClassDescription> classes;
    for (OsgWrapper* wrapper : wrappers) {
        classes.push_back({.name = wrapper->getName(), .chain = chainOf(*wrapper), .domain = wrapper->getDomain()});
        if (!needFields.contains(wrapper->getName())) continue;
        for (const osg::ref_ptr<osgDB::BaseSerializer>& each : wrapper->getSerializerList()) {
            if (each->supportsReadWrite())
                classes.back().fields.push_back({each->getName(), typeOf(*each, nullptr), versionsOf(*each)});
        }
    }
    return classes;
}

}  // namespace osgserial::adapter
