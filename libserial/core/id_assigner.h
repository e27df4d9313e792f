#pragma once

#include <osgserial/core/object.h>

#include <cstdint>
#include <memory_resource>
#include <unordered_map>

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
        const auto [entry, isNew] = assigned_.try_emplace(object.get());
        if (isNew) entry->second = {object, take(object->provenance.id)};
        return {entry->second.id, isNew};
    }

private:
    struct Assigned {
        Ref<Object> object;  ///< Held, so that no later object can take its address.
        std::uint32_t id = 0;
    };

    std::uint32_t take(std::optional<std::uint32_t> wanted) {
        std::uint32_t id = keepsIds_ && wanted ? *wanted : ++last_;
        while (isTaken_[id] != 0) id = ++last_;
        isTaken_[id] = 1;
        return id;
    }

    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_map<const Object*, Assigned> assigned_{&memory_};
    IdTable<char> isTaken_;
    std::uint32_t last_;
    bool keepsIds_;
};

}  // namespace osgserial
