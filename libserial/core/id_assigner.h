#pragma once

#include <osgserial/core/object.h>
#include <tsl/robin_map.h>

#include <cstdint>

#include "core/address_hash.h"
#include "core/id_table.h"
#include "core/list_splitting.h"

namespace osgserial {

/// Gives each object the ID it was read with, or else the next free one.
class IdAssigner {
public:
    struct Assignment {
        std::uint32_t id;
        bool isNew;
    };

    IdAssigner(std::uint32_t highestId, bool keepsIds) : last_(keepsIds ? highestId : 0), keepsIds_(keepsIds) {}

    Assignment assign(const Ref<Object>& object) {
        if (const std::optional<std::uint32_t> own = object->provenance.id; own && keepsIds_) {
            Ref<Object>& owner = owners_[*own];
            const bool isNew = owner == nullptr;
            if (isNew) owner = object;
            if (owner == object) return {*own, isNew};
        }
        const auto [entry, isNew] = renumbered_.try_emplace(object.get());
        if (isNew) {
            while (owners_[++last_] != nullptr) continue;
            owners_[last_] = object;
            entry.value() = last_;
        }
        return {entry->second, isNew};
    }

private:
    friend class PieceIds;

    IdTable<Ref<Object>> owners_;  ///< Holds them, so that no later object can take an address.
    tsl::robin_map<const Object*, std::uint32_t, AddressHash> renumbered_;
    std::uint32_t last_;
    bool keepsIds_;
};

/// The IDs in a piece of a list. Files number their objects in order, so the guess is that every object keeps its ID,
/// and that those below the piece's first have been written before.
class PieceIds {
public:
    IdAssigner::Assignment assign(const Ref<Object>& object) {
        const std::optional<std::uint32_t> id = object->provenance.id;
        if (!id) leaveToCallingThread();
        if (!first_) owners_ = IdTable<Ref<Object>>(first_.emplace(*id));
        Ref<Object>& owner = owners_[*id];
        const bool isFirstSight = owner == nullptr;
        if (isFirstSight) owner = object;
        if (owner != object) leaveToCallingThread();
        return {*id, isFirstSight && *id >= *first_};
    }

    /// False, and nothing changes, if the guess was wrong.
    bool moveInto(IdAssigner& all) {
        bool holds = true;
        owners_.forEach([&](std::uint32_t id, const Ref<Object>& object) {
            if (object) holds = holds && all.owners_.find(id).get() == (id < *first_ ? object.get() : nullptr);
        });
        if (!holds) return false;
        owners_.forEach([&](std::uint32_t id, Ref<Object>& object) {
            if (object) all.owners_[id] = std::move(object);
        });
        return true;
    }

private:
    IdTable<Ref<Object>> owners_;
    std::optional<std::uint32_t> first_;
};

}  // namespace osgserial
