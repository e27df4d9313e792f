#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#pragma GCC visibility push(default)
namespace osgserial {

/// Keeps neighbours in memory near each other in a table, which suits the order in which a graph is read and walked.
struct AddressHash {
    std::size_t operator()(const void* address) const { return reinterpret_cast<std::uintptr_t>(address) >> 4; }

    template <class T>
    std::size_t operator()(const std::shared_ptr<T>& object) const {
        return (*this)(object.get());
    }
};

}  // namespace osgserial
#pragma GCC visibility pop
