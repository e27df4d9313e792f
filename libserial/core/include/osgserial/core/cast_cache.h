#pragma once

#include <osgserial/core/object.h>

#include <array>
#include <cstdint>
#include <typeinfo>

#pragma GCC visibility push(default)
namespace osgserial::detail {

/// Remembers which classes derive from which. Asking dynamic_cast for every object takes a tenth of a file's reading.
class CastCache {
public:
    template <class T>
    bool isA(const Object& object) {
        const std::type_info* const from = &typeid(object);
        Entry& entry = entries_[slotOf(from, &typeid(T))];
        if (entry.from != from || entry.to != &typeid(T)) entry = {from, &typeid(T), isInstance<T>(object)};
        return entry.derives;
    }

private:
    struct Entry {
        const std::type_info* from = nullptr;
        const std::type_info* to = nullptr;
        bool derives = false;
    };

    static constexpr unsigned slotBits = 7;

    static std::size_t slotOf(const std::type_info* from, const std::type_info* to) {
        constexpr std::uint64_t goldenRatio = 0x9E3779B97F4A7C15;
        const std::uint64_t key = reinterpret_cast<std::uintptr_t>(from) + 3 * reinterpret_cast<std::uintptr_t>(to);
        return key * goldenRatio >> (64 - slotBits);
    }

    std::array<Entry, 1U << slotBits> entries_;
};

}  // namespace osgserial::detail
#pragma GCC visibility pop
