#pragma once

// Hints that change only how long memory takes. A scene of many small objects spends a third of its time waiting for
// it.

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <memory>

namespace osgserial {

/// Objects lie in memory in the order that they were read, and the processor does not look beyond a page by itself.
[[gnu::always_inline]] inline void prefetchAfter(const void* object) {
    constexpr std::uintptr_t distance = 2048;
    constexpr std::uintptr_t cacheLine = 64;
    const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(object) + distance;
    for (std::uintptr_t line = 0; line < 5; ++line)
        __builtin_prefetch(reinterpret_cast<void*>(ahead + line * cacheLine));
}

/// Has the system back the next part of this thread's heap in one call, which costs less than a fault for each page.
inline void prepareHeap([[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    const auto block = std::make_unique_for_overwrite<char[]>(size);
    void* firstPage = block.get();
    const auto pageSize = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    if (std::align(pageSize, pageSize, firstPage, size) != nullptr)
        ::madvise(firstPage, size - size % pageSize, MADV_POPULATE_WRITE);
#endif
}

}  // namespace osgserial
