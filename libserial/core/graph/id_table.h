#pragma once

#include <osgserial/platform/worker_pool.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace osgserial {

/// A pointer for each ID, null until set. Files nearly always count up, but any ID costs only its own slot.
template <class Pointer>
class IdTable {
public:
    /// For IDs that count up from `first`.
    explicit IdTable(std::uint32_t first = 0) : last_{first} {}

    /// The reference is valid until the next call.
    Pointer& operator[](std::uint32_t id) {
        if (id == last_.end() && scattered_.empty()) return last_.slots.emplace_back();
        if (const Pointer* slot = slotOf(id)) return const_cast<Pointer&>(*slot);
        if (id < last_.first || id > last_.end() + largestGap) return scattered_[id];
        while (last_.end() <= id) last_.slots.emplace_back();
        return last_.slots.back();
    }

    /// Changes nothing, so that many threads may call it.
    const Pointer& find(std::uint32_t id) const {
        static const Pointer none{};
        const Pointer* slot = id >= last_.end() && scattered_.empty() ? nullptr : slotOf(id);
        return slot != nullptr ? *slot : none;
    }

    /// Whether the other's IDs count up from beyond all of these.
    bool canAppend(const IdTable& later) const {
        return later.scattered_.empty() && scattered_.empty() && later.last_.first >= last_.end();
    }
    /// In constant time.
    void append(IdTable& later) { earlier_.push_back(std::exchange(last_, std::exchange(later.last_, {}))); }

    /// Releasing each object is a cache miss, so the appended runs are cleared in parallel.
    void clear(unsigned threads) {
        parallelFor(earlier_.size(), threads, [&](std::size_t run) { earlier_[run].slots.clear(); });
        *this = IdTable();
    }

    template <class Visit>
    void forEach(const Visit& visit) const {
        const auto visitIfSet = [&](const Pointer& pointer) {
            if (pointer) visit(pointer);
        };
        for (const Run& run : earlier_) std::ranges::for_each(run.slots, visitIfSet);
        std::ranges::for_each(last_.slots, visitIfSet);
        for (const auto& entry : scattered_) visitIfSet(entry.second);
    }

private:
    struct Run {
        std::uint32_t first = 0;
        std::vector<Pointer> slots = {};

        std::uint64_t end() const { return std::uint64_t{first} + slots.size(); }
        const Pointer* slotOf(std::uint32_t id) const { return id < end() ? &slots[id - first] : nullptr; }
    };

    /// Spreads out the IDs, which may all be multiples of one number.
    struct IdHash {
        std::size_t operator()(std::uint64_t id) const { return id * 0x9E3779B97F4A7C15 >> 32; }
    };

    const Pointer* slotOf(std::uint32_t id) const {
        if (!scattered_.empty()) {
            if (const auto found = scattered_.find(id); found != scattered_.end()) return &found->second;
        }
        if (id >= last_.first) return last_.slotOf(id);
        const auto next = std::ranges::upper_bound(earlier_, id, {}, &Run::first);
        return next == earlier_.begin() ? nullptr : std::prev(next)->slotOf(id);
    }

    static constexpr std::size_t largestGap = 16;

    std::vector<Run> earlier_;
    Run last_;
    tsl::robin_map<std::uint32_t, Pointer, IdHash> scattered_;
};

}  // namespace osgserial
