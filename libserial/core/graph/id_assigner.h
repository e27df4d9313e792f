#pragma once

#include <osgserial/core/address_hash.h>
#include <osgserial/core/object.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "id_table.h"
#include "list_splitting.h"

namespace osgserial {

/// Gives each object the ID it was read with, or else the next free one.
class IdAssigner {
public:
    struct Assignment {
        std::uint32_t id;
        bool isNew;
    };

    IdAssigner(std::uint32_t highestId, bool keepsIds) : last_(keepsIds ? highestId : 0), keepsIds_(keepsIds) {}

    /// A layout may make an object just to write it. Such an object is kept alive, so that no later one gets its
    /// address and with that its ID. Those that the standard layouts make are known by having no ID.
    Assignment assign(const Ref<Object>& object, bool mayBeTemporary) {
        const Assignment assigned = choose(object);
        if (assigned.isNew && (mayBeTemporary || !object->provenance.id)) held_.push_back(object);
        return assigned;
    }

    /// From here on, each new object gets the lowest free ID, whichever it was read with.
    /// The objects so far must all be alive.
    void numberFromStart() {
        last_ = 0;
        keepsIds_ = false;
        owners_.forEach([&](const Object* owner) { renumbered_.try_emplace(owner, owner->provenance.id.value_or(0)); });
    }

private:
    friend class PieceIds;

    Assignment choose(const Ref<Object>& object) {
        if (const std::optional<std::uint32_t> own = object->provenance.id; own && keepsIds_) {
            const Object*& owner = owners_[*own];
            const bool isNew = owner == nullptr;
            if (isNew) owner = object.get();
            if (owner == object.get()) return {*own, isNew};
        }
        const auto [entry, isNew] = renumbered_.try_emplace(object.get());
        if (isNew) {
            while (owners_[++last_] != nullptr) continue;
            owners_[last_] = object.get();
            entry.value() = last_;
        }
        return {entry->second, isNew};
    }

    IdTable<const Object*> owners_;
    tsl::robin_map<const Object*, std::uint32_t, AddressHash> renumbered_;
    std::vector<Ref<Object>> held_;
    std::uint32_t last_;
    bool keepsIds_;
};

/// The IDs in a piece of a list. Files number their objects in order, so the guess is that every object keeps its ID,
/// and that those below the piece's first have been written before.
class PieceIds {
public:
    IdAssigner::Assignment assign(const Object& object) {
        const std::optional<std::uint32_t> id = object.provenance.id;
        if (!id) leaveToCallingThread();
        if (!first_) owners_ = IdTable<const Object*>(first_.emplace(*id));
        if (*id < *first_) {
            writtenBefore_.emplace_back(*id, &object);
            return {*id, false};
        }
        const Object* const owner = std::exchange(owners_[*id], &object);
        if (owner != nullptr && owner != &object) leaveToCallingThread();
        return {*id, owner == nullptr};
    }

    /// False, and nothing changes, if the guess was wrong.
    bool moveInto(IdAssigner& all) {
        const auto isSo = [&](const auto& entry) { return all.owners_.find(entry.first) == entry.second; };
        if (!all.owners_.canAppend(owners_) || !std::ranges::all_of(writtenBefore_, isSo)) return false;
        all.owners_.append(owners_);
        return true;
    }

private:
    std::optional<std::uint32_t> first_;
    IdTable<const Object*> owners_;
    std::vector<std::pair<std::uint32_t, const Object*>> writtenBefore_;
};

}  // namespace osgserial
