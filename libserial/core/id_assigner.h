#pragma once

#include <osgserial/core/object.h>
#include <tsl/robin_map.h>

#include <cstdint>

#include "core/address_hash.h"
#include "core/id_table.h"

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
    IdTable<Ref<Object>> owners_;  ///< Holds them, so that no later object can take an address.
    tsl::robin_map<const Object*, std::uint32_t, AddressHash> renumbered_;
    std::uint32_t last_;
    bool keepsIds_;
};

}  // namespace osgserial
