#include <osgserial/core/chains.h>

#include <osgserial/core/class_layout.h>
#include <osgserial/core/error.h>

#include <algorithm>
#include <charconv>
#include <optional>

namespace osgserial {
namespace {

std::optional<VersionRange> parseRange(std::string_view text) {
    if (text == "(never)") return noVersion;
    VersionRange range;
    const char* end = text.data() + text.size();
    auto parsed = std::from_chars(text.data() + 1, end, range.first);
    if (parsed.ec != std::errc{}) return std::nullopt;
    const std::string_view rest(parsed.ptr, end);
    if (rest == "+)") return range;
    if (!rest.starts_with('-')) return std::nullopt;
    parsed = std::from_chars(parsed.ptr + 1, end, range.last);
    if (parsed.ec != std::errc{} || std::string_view(parsed.ptr, end) != ")") return std::nullopt;
    return range;
}

/// The registered classes that `sample` derives from directly.
std::vector<const RegisteredClass*> nearestBasesOf(const Registry& registry, const ObjectWrapper& own,
                                                   const Object& sample) {
    std::vector<const RegisteredClass*> bases = registry.classes();
    std::erase_if(bases, [&](const RegisteredClass* other) {
        return other->wrapper == &own || other->wrapper->isDescribed || !other->wrapper->isInstance(sample);
    });
    const auto isAbove = [all = bases](const RegisteredClass* base) {
        return std::ranges::any_of(all, [&](const RegisteredClass* other) {
            if (other == base) return false;
            if (other->wrapper->create) return base->wrapper->isInstance(*other->wrapper->create());
            return hasLink(*other, base->wrapper->name) && !hasLink(*base, other->wrapper->name);
        });
    };
    std::erase_if(bases, isAbove);
    return bases;
}

/// A chain that skips a remote base is common. One that skips the class or its direct base is more likely a slip.
void requireLink(const RegisteredClass& registered, const ObjectWrapper& link) {
    if (link.fields.empty() || hasLink(registered, link.name)) return;
    const std::string name(link.name);
    throw Error(ErrorCode::Misuse, "its chain leaves out " + name + ", whose fields would be lost; add it, as " + name +
                                       "(never) if files do not have them");
}

void matchChainToType(const Registry& registry, RegisteredClass& registered) {
    const ObjectWrapper& wrapper = *registered.wrapper;
    const Ref<Object> sample = wrapper.create();
    for (const Associate& link : registered.chain) {
        const ObjectWrapper& named = *link.wrapper;
        if (named.fields.empty() || (!named.isDescribed && named.isInstance(*sample))) continue;
        throw Error(ErrorCode::Misuse, "its chain names " + std::string(named.name) +
                                           ", but its C++ type does not derive from that class");
    }
    // OpenSceneGraph's own chains are given by the format, even where they skip a base class.
    if (isOpenSceneGraphClass(wrapper.name)) return;
    const std::vector<const RegisteredClass*> bases = nearestBasesOf(registry, wrapper, *sample);
    requireLink(registered, wrapper);
    for (const RegisteredClass* base : bases) requireLink(registered, *base->wrapper);
    for (const RegisteredClass* base : bases) appendOmitted(registered, base->chain);
}

}  // namespace

bool overlap(VersionRange a, VersionRange b) { return std::max(a.first, b.first) <= std::min(a.last, b.last); }

std::vector<ChainLink> parseChain(std::string_view chain) {
    constexpr std::size_t usualLength = 6;
    std::vector<ChainLink> links;
    links.reserve(usualLength);
    while (!chain.empty()) {
        const std::string_view link = chain.substr(0, chain.find(' '));
        chain.remove_prefix(std::min(link.size() + 1, chain.size()));
        if (link.empty()) continue;
        const std::string_view name = link.substr(0, link.find('('));
        const std::optional<VersionRange> versions =
            name == link ? VersionRange{} : parseRange(link.substr(name.size()));
        if (!versions)
            throw Error(ErrorCode::Misuse, "write the versions of " + inQuotes(link) + " as (154+) or (100-153)");
        links.push_back({name, *versions});
    }
    return links;
}

bool hasLink(const RegisteredClass& registered, std::string_view name) {
    return std::ranges::any_of(registered.chain, [&](const Associate& link) { return link.wrapper->name == name; });
}

void appendOmitted(RegisteredClass& registered, const std::vector<Associate>& links) {
    for (const Associate& link : links) {
        if (!hasLink(registered, link.wrapper->name)) registered.chain.push_back({link.wrapper, noVersion});
    }
}

RegisteredClass resolveChain(const Registry& registry, const ObjectWrapper& wrapper, bool checksBases) {
    const std::vector<ChainLink> links = parseChain(wrapper.chain);
    RegisteredClass registered{&wrapper, {}};
    registered.chain.reserve(links.size());
    for (const ChainLink& link : links) {
        if (link.name == wrapper.name) {
            registered.chain.push_back({&wrapper, link.versions});
        } else if (const RegisteredClass* associate = registry.findClass(link.name)) {
            registered.chain.push_back({associate->wrapper, link.versions});
        } else if (link.isInAnyFile()) {
            registered.missingAssociates.push_back(link.name);
        }
    }
    if (!checksBases) return registered;
    if (wrapper.create) matchChainToType(registry, registered);
    appendOmitted(registered, {{&wrapper, {}}});
    return registered;
}

}  // namespace osgserial
