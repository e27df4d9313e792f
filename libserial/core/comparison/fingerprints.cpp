#include "fingerprints.h"

#include <algorithm>

namespace osgserial::comparison {

using Stage = Fingerprint::Stage;

Fingerprint& Fingerprints::entryFor(const ObjectUse& reference) {
    const auto [entry, isNew] = prints_.try_emplace(reference.identity());
    Fingerprint& print = entry->second;
    if (isNew) {
        const Object* object = reference.object.get();
        print.reference = reference;
        print.className = hashOf(fields_.classOf(object));
        print.label = combine(print.className, object != nullptr ? hashOf(object->name) : 0);
        print.shallow = print.label;
        print.deep = print.label;
    }
    return print;
}

void Fingerprints::open(Fingerprint& print) {
    print.stage = Stage::Opened;
    if (!print.reference.object) return;
    const Object& object = *print.reference.object;
    for (const ComparedField& field : fields_.of(print.reference)) {
        const bool isChanged =
            field.fresh == nullptr || field.serializer->state(object, *field.fresh) == FieldState::Changed;
        if (!isChanged || !field.appliesTo(object)) continue;
        fields_.outline(field, object, outline_);
        print.values.push_back(combine(hashOf(field.serializer->name), hashOf(outline_.bytes)));
        print.shallow = combine(print.shallow, print.values.back());
        for (const ObjectUse& reference : outline_.references) {
            print.children.push_back(&entryFor(reference));
            if (reference.object) print.children.back()->users += print.label;
        }
    }
}

const Fingerprint& Fingerprints::of(const ObjectUse& reference) {
    Fingerprint& wanted = entryFor(reference);
    if (wanted.stage == Stage::Complete) return wanted;

    struct Visit {
        Fingerprint* print;
        std::size_t nextChild = 0;
    };
    std::vector<Visit> trail{{&wanted}};
    open(wanted);
    while (!trail.empty()) {
        Fingerprint& print = *trail.back().print;
        if (trail.back().nextChild < print.children.size()) {
            Fingerprint& child = *print.children[trail.back().nextChild++];
            if (child.stage != Stage::Named) continue;
            open(child);
            trail.push_back({&child});
        } else {
            Hash deep = print.shallow;
            for (const Fingerprint* child : print.children) deep = combine(deep, child->deep);
            print.deep = deep;
            deepHashes_.insert(deep);
            print.stage = Stage::Complete;
            trail.pop_back();
        }
    }
    return wanted;
}

std::vector<Hash> traitsOf(const Fingerprint& print, Hash kind) {
    constexpr std::size_t mostObjects = 24;
    std::vector<const Fingerprint*> nearest{&print};
    std::vector<Hash> traits;
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        const Fingerprint& each = *nearest[i];
        traits.insert(traits.end(), {each.label, each.deep});
        traits.insert(traits.end(), each.values.begin(), each.values.end());
        const auto taken = static_cast<std::ptrdiff_t>(std::min(each.children.size(), mostObjects - nearest.size()));
        nearest.insert(nearest.end(), each.children.begin(), each.children.begin() + taken);
    }
    for (Hash& trait : traits) trait = combine(trait, kind);
    std::ranges::sort(traits);
    traits.erase(std::unique(traits.begin(), traits.end()), traits.end());
    return traits;
}

}  // namespace osgserial::comparison
