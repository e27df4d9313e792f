// Ties descriptions to each other and to the wrappers of a registry.

#include <osgserial/core/chains.h>
#include <osgserial/core/text.h>
#include <osgserial/wrappers/descriptions.h>

#include <algorithm>
#include <map>
#include <set>

#include "described_class.h"

namespace osgserial::described {
namespace {

/// Gives an Error of `action` the description's file, and its line unless it has one.
template <class Action>
auto within(const ClassDescription& description, const Action& action) {
    try {
        return action();
    } catch (const Error& error) {
        if (error.diagnostic().position.unit != Position::Unit::None) throw error.inFile(description.file);
        throw Error(error.code(), atLine(description.line, error.diagnostic().message, description.file));
    }
}

/// The classes that a description names: its chain, and its base.
std::vector<ChainLink> namedBy(const ClassDescription& description) {
    std::vector<ChainLink> links = parseChain(description.chain);
    if (!description.base.empty()) links.push_back({description.base, noVersion});
    return links;
}

}  // namespace

class ClassLinker {
public:
    explicit ClassLinker(Registry& registry) : registry_(registry), defaultReader_(registry) {
        for (const DescribedClass* earlier : registry.services<DescribedClass>())
            described_.emplace(earlier->wrapper().name, earlier);
    }

    std::vector<Diagnostic> add(std::span<const ClassDescription> descriptions) {
        for (const ClassDescription& description : descriptions) within(description, [&] { declare(description); });
        std::vector<RegisteredClass> linked;
        for (const auto& each : added_) {
            within(each->description(), [&] {
                if (isComplete(*each)) linked.push_back(link(*each));
            });
        }
        for (RegisteredClass& registered : linked) registry_.insert(std::move(registered));
        for (const auto& each : added_) registry_.add(std::shared_ptr<const Service>(each));
        return std::move(warnings_);
    }

private:
    using Link = DescribedClass::Link;

    void declare(const ClassDescription& description) {
        if (const DescribedClass* other = findDescribed(description.name)) {
            // The descriptions of two libraries can both have a class of a third.
            const ClassDescription& first = other->description();
            if (toText({&first, 1}) == toText({&description, 1})) return;
            failAt(0,
                   description.name + " has another description, at " + first.file + ":" + std::to_string(first.line));
        }
        if (registry_.findClass(description.name) != nullptr)
            failAt(0, description.name + " has a wrapper already, built in or from a plugin; leave out one of the two");
        const auto& added = added_.emplace_back(std::make_shared<DescribedClass>(description, defaultReader_));
        registry_.classesAwaiting(added->wrapper());
        described_.emplace(added->wrapper().name, added.get());
    }

    const DescribedClass* findDescribed(std::string_view name) const {
        const auto found = described_.find(name);
        return found == described_.end() ? nullptr : found->second;
    }

    /// Its wrapper is null if there is none.
    Link find(const ChainLink& named) const {
        if (const DescribedClass* described = findDescribed(named.name))
            return {&described->wrapper(), described, named.versions};
        const RegisteredClass* registered = registry_.findClass(named.name);
        return {registered != nullptr ? registered->wrapper : nullptr, nullptr, named.versions};
    }

    /// The class, then the described classes that it names, then those that they name.
    std::vector<const DescribedClass*> familyOf(const DescribedClass& first) const {
        std::vector<const DescribedClass*> family{&first};
        for (std::size_t i = 0; i < family.size(); ++i) {
            for (const ChainLink& named : namedBy(family[i]->description())) {
                const DescribedClass* relative = findDescribed(named.name);
                if (relative != nullptr && std::ranges::count(family, relative) == 0) family.push_back(relative);
            }
        }
        return family;
    }

    /// Binary does not mark where a field ends, so one field without a layout leaves the whole class unknown.
    bool isComplete(const DescribedClass& subject) {
        for (const DescribedClass* relative : familyOf(subject)) {
            const FieldDescription* field = relative->incompleteField();
            if (field == nullptr) continue;
            const ClassDescription& owner = relative->description();
            warnings_.push_back(atLine(field->line,
                                       subject.description().name + " stays unknown, since " + owner.name + "/" +
                                           field->name + " has no layout",
                                       owner.file));
            return false;
        }
        return true;
    }

    /// Of the wrappers in C++ that the family names, the one that derives from the most others; the last of equals.
    const RegisteredClass& baseOf(const std::vector<const DescribedClass*>& family) const {
        std::vector<const RegisteredClass*> candidates;
        for (const DescribedClass* relative : family) {
            const ClassDescription& description = relative->description();
            for (const ChainLink& named : namedBy(description)) {
                const Link link = find(named);
                if (link.wrapper == nullptr || link.described != nullptr || !link.wrapper->create) continue;
                if (relative == family.front() && named.name == description.base)
                    return *registry_.findClass(named.name);
                candidates.push_back(registry_.findClass(named.name));
            }
        }
        const RegisteredClass* base = registry_.findClass(typeid(Object));
        if (base == nullptr) throw Error(ErrorCode::Misuse, "class descriptions need the wrapper of osg::Object");
        std::size_t mostBases = 0;
        for (const RegisteredClass* candidate : candidates) {
            const Ref<Object> sample = candidate->wrapper->create();
            std::set<const RegisteredClass*> bases;
            for (const RegisteredClass* other : candidates) {
                if (other->wrapper->isInstance(*sample)) bases.insert(other);
            }
            if (bases.size() < mostBases) continue;
            mostBases = bases.size();
            base = candidate;
        }
        return *base;
    }

    std::string suggestClass(std::string_view name) const {
        std::vector<std::string> names;
        for (const RegisteredClass* registered : registry_.classes()) names.emplace_back(registered->wrapper->name);
        for (const auto& entry : described_) names.emplace_back(entry.first);
        const std::string nearest = nearestMatch(name, names);
        return nearest.empty() ? "" : " (did you mean " + nearest + "?)";
    }

    RegisteredClass link(DescribedClass& subject) {
        const ClassDescription& description = subject.description();
        if (!description.base.empty() && find({description.base, {}}).wrapper == nullptr)
            failAt(0, "the base " + inQuotes(description.base) + " is no known class" + suggestClass(description.base));

        std::vector<Link> links;
        std::vector<std::string_view> missing;
        for (const ChainLink& named : parseChain(description.chain)) {
            if (const Link link = find(named); link.wrapper != nullptr) {
                links.push_back(link);
            } else if (named.isInAnyFile()) {
                missing.push_back(named.name);
                warnings_.push_back(atLine(description.line,
                                           description.name + " is read as if its associate " +
                                               std::string(named.name) + suggestClass(named.name) +
                                               " had no fields; describe that class, or mark it (never) if it has none",
                                           description.file));
            }
        }

        // What the chain leaves out is in no file, and a value there is a loss that the writer reports.
        const auto addIfOmitted = [&](std::string_view name) {
            if (std::ranges::none_of(links, [&](const Link& link) { return link.wrapper->name == name; }))
                links.push_back(find({name, noVersion}));
        };
        const std::vector<const DescribedClass*> family = familyOf(subject);
        const RegisteredClass& base = baseOf(family);
        for (const Associate& link : base.chain) addIfOmitted(link.wrapper->name);
        for (const DescribedClass* relative : family) addIfOmitted(relative->wrapper().name);

        RegisteredClass registered = subject.link(*base.wrapper, links);
        registered.missingAssociates = std::move(missing);
        return registered;
    }

    Registry& registry_;
    DefaultReader defaultReader_;
    std::map<std::string_view, const DescribedClass*> described_;
    std::vector<std::shared_ptr<DescribedClass>> added_;
    std::vector<Diagnostic> warnings_;
};

}  // namespace osgserial::described

std::vector<osgserial::Diagnostic> osgserial::addClasses(Registry& registry,
                                                         std::span<const ClassDescription> classes) {
    return described::ClassLinker(registry).add(classes);
}
