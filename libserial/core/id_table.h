#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace osgserial {

/// A value for each ID, default until set. Files nearly always count up from 1, but any ID costs only its own slot.
template <class T>
class IdTable {
public:
    /// The reference is valid until the next call.
    T& operator[](std::uint32_t id) {
        if (!scattered_.empty()) {
            const auto found = scattered_.find(id);
            if (found != scattered_.end()) return found->second;
        }
        if (id < consecutive_.size()) return consecutive_[id];
        if (id > consecutive_.size() + largestGap) return scattered_[id];
        consecutive_.resize(std::size_t{id} + 1);
        return consecutive_[id];
    }

    template <class Visit>
    void forEach(const Visit& visit) {
        for (T& value : consecutive_) visit(value);
        for (auto& entry : scattered_) visit(entry.second);
    }

private:
    static constexpr std::size_t largestGap = 16;

    std::vector<T> consecutive_;
    std::unordered_map<std::uint32_t, T> scattered_;
};

}  // namespace osgserial
