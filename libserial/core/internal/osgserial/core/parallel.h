#pragma once

#include <cstddef>
#include <functional>

namespace osgserial {

/// The number that an option asks for; 0 stands for the cores that this process may use.
unsigned threadsToUse(unsigned wanted);

/// Calls `run` for the pieces from 0 to `count`, on up to `threads` threads with the caller's. Starts no more once one
/// has returned false. The caller gets the first exception.
void runInParallel(std::size_t count, unsigned threads, const std::function<bool(std::size_t piece)>& run);

/// Has up to `threads` workers call `make(piece, worker)` for the pieces from 0 to `count`. Each then waits for its
/// turn to call `use(worker)`, so results are used one at a time and in order. Ends early once `use` returns false.
/// The caller is worker 0, and gets the first exception.
void makeInParallelUseInOrder(std::size_t count, unsigned threads,
                              const std::function<void(std::size_t piece, unsigned worker)>& make,
                              const std::function<bool(unsigned worker)>& use);

}  // namespace osgserial
