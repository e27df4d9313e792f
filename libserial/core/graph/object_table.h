#pragma once

#include <osgserial/core/address_hash.h>
#include <osgserial/core/reading.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <vector>

#include "id_table.h"
#include "list_splitting.h"

namespace osgserial {

/// The objects that have been read, by UniqueID. It hands each to ReadOptions::onObject.
class ObjectTable {
public:
    /// The table of a piece of a list has the calling thread's table as `earlier`, which must not change meanwhile.
    ObjectTable(const ReadOptions& options, const ObjectTable* earlier) : options_(options), earlier_(earlier) {}

    std::uint32_t highestId() const { return highestId_; }

    /// Null if no object has that ID yet.
    const Ref<Object>& find(std::uint32_t id) const {
        const Ref<Object>& own = byId_.find(id);
        return own || earlier_ == nullptr ? own : earlier_->byId_.find(id);
    }

    void add(const Ref<Object>& object, std::uint32_t id) {
        if (earlier_ != nullptr) {
            if (highestId_ == 0) byId_ = IdTable<Ref<Object>>(id);
            // A lower ID is likely a reference into a piece that is still being read.
            if (id <= highestId_) leaveToCallingThread();
        }
        object->provenance.id = id;
        byId_[id] = object;
        highestId_ = std::max(highestId_, id);
        notify(object);
    }

    /// Calls `onObject`. A piece leaves that to append(), which runs on the calling thread.
    void notify(const Ref<Object>& object) {
        const Object& plain = *object;
        if (!options_.onObject || (earlier_ != nullptr ? earlier_ : this)->unwantedTypes_.contains(classKeyOf(plain)))
            return;
        if (earlier_ != nullptr) return toNotify_.push_back(object);
        if (!options_.onObject(object)) unwantedTypes_.insert(classKeyOf(plain));
    }

    /// Takes over a piece's objects. False, and nothing changes, unless its IDs count up from beyond all of these.
    bool append(ObjectTable& piece) {
        if (!byId_.canAppend(piece.byId_)) return false;
        for (const Ref<Object>& object : piece.toNotify_) notify(object);
        byId_.append(piece.byId_);
        highestId_ = std::max(highestId_, piece.highestId_);
        return true;
    }

    void forEach(const auto& visit) const { byId_.forEach(visit); }
    void clear(unsigned threads) { byId_.clear(threads); }

private:
    const ReadOptions& options_;
    const ObjectTable* earlier_;
    IdTable<Ref<Object>> byId_;
    std::uint32_t highestId_ = 0;
    std::vector<Ref<Object>> toNotify_;
    tsl::robin_set<const void*, AddressHash> unwantedTypes_;
};

}  // namespace osgserial
