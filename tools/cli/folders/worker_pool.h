#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace osgserial::cli {

/// Runs jobs on several threads. Each job returns its conclusion, which the owner's thread runs in the order that the
/// jobs were added. So a conclusion needs no lock, and results do not depend on the number of threads.
class WorkerPool {
public:
    using Conclusion = std::function<void()>;
    /// Must not throw.
    using Job = std::function<Conclusion()>;

    explicit WorkerPool(unsigned threads) : mostThreads_(threads) {}
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    /// Waits for the running jobs, and drops the others.
    ~WorkerPool();

    /// First concludes earlier jobs if many are waiting, so that memory stays bounded.
    void add(Job job);
    /// Concludes every job.
    void finish();

    static bool ownsThisThread();

private:
    struct Slot {
        Job job;
        Conclusion conclusion = {};
        bool isDone = false;
    };

    void concludeOldest();
    void work();

    unsigned mostThreads_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable jobAdded_;
    std::condition_variable oldestDone_;
    std::deque<Slot> slots_;
    std::size_t started_ = 0;  ///< Of slots_, from the front.
    bool isClosing_ = false;
};

}  // namespace osgserial::cli
