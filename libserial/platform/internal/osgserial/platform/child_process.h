#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#pragma GCC visibility push(default)
namespace osgserial {

/// A silent copy of this process with limits, for trying code that may crash, never end or take all memory. It has only
/// the thread that made it, so `run` must take no lock that another thread may hold at that moment.
class ChildProcess {
public:
    struct Budget {
        std::uint64_t extraBytes = 0;  ///< Beyond what this process has.
        std::uint64_t processorSeconds = 0;
    };

    /// `run` returns the exit status. Throws Error if the system starts no process.
    ChildProcess(const Budget& budget, const std::function<int()>& run);

    /// Must be called once. Gives the exit status, or nothing if the child crashed or ran out of time.
    std::optional<int> wait() const;

private:
    int id_;
};

}  // namespace osgserial
#pragma GCC visibility pop
