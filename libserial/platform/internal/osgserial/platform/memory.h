#pragma once

#include <cstddef>

#pragma GCC visibility push(default)
namespace osgserial {

/// Whether so little of this thread's stack is left that recursion should stop. False where that cannot be told.
bool isStackNearlyFull();

/// Has the system back the next `size` bytes of this thread's heap in one call, which costs less than a fault for each
/// page. A scene of many small objects otherwise spends a third of its time in those.
void prepareHeap(std::size_t size);

/// Gives the free pages in all threads' heaps back to the system.
void trimHeap();

/// For a reader that has passed these bytes: if they are part of a mapped file, they stop counting as this process's
/// memory. They can still be read.
void releaseMappedPages(const void* start, std::size_t size);

}  // namespace osgserial
#pragma GCC visibility pop
