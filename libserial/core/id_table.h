#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace osgserial {

/// A value for each ID, default until set. Files nearly always count up, but any ID costs only its own slot.
template <class T>
class IdTable {
public:
    /// For IDs that count up from another than 0.
    explicit IdTable(std::uint32_t first = 0) : first_(first) {}

    /// The reference is valid until the next call.
    T& operator[](std::uint32_t id) {
        if (!scattered_.empty()) {
            const auto found = scattered_.find(id);
            if (found != scattered_.end()) return found->second;
        }
        const std::uint32_t index = id - first_;
        if (index > consecutive_.size() + largestGap) return scattered_[id];
        while (consecutive_.size() <= index) consecutive_.emplace_back();
        return consecutive_[index];
    }

    /// Changes nothing, so that many threads may call it.
    const T& find(std::uint32_t id) const {
        static const T none{};
        if (const auto found = scattered_.find(id); found != scattered_.end()) return found->second;
        return id - first_ < consecutive_.size() ? consecutive_[id - first_] : none;
    }

    /// Calls `visit(id, value)`, also for some values that are still default.
    template <class Visit>
    void forEach(const Visit& visit) {
        std::uint32_t id = first_;
        for (T& value : consecutive_) visit(id++, value);
        for (auto& entry : scattered_) visit(entry.first, entry.second);
    }

private:
    static constexpr std::size_t largestGap = 16;

    std::uint32_t first_;
    std::vector<T> consecutive_;
    std::unordered_map<std::uint32_t, T> scattered_;
};

}  // namespace osgserial
