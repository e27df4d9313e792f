#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The number of threads for an option's value, where 0 means every core that this process may use. Inside a job of a
/// pool with several threads it is 1, since the cores are busy already.
unsigned threadsToUse(unsigned wanted);

/// Runs jobs in parallel and concludes them in order. A job returns its conclusion, which runs on the thread that owns
/// the pool, in the order that the jobs were added. So conclusions need no lock, and results do not depend on the
/// number of threads.
///
///     WorkerPool pool(0);
///     for (const auto& file : files) {
///         pool.add([&] {
///             const std::size_t count = countTriangles(file);  // On any thread.
///             return [&, count] { total += count; };           // On this one.
///         });
///     }
///     pool.finish();
///
/// If a job throws, no more start, and add() or finish() throws the same when it is that job's turn to conclude.
class WorkerPool {
public:
    using Conclusion = std::function<void()>;  ///< May be empty.
    using Job = std::function<Conclusion()>;

    /// `threads` is as for threadsToUse(), and counts the owner's, which runs jobs whenever it would otherwise wait.
    /// The usual backlog keeps the other threads busy while one is on a job that is a hundred times as long.
    explicit WorkerPool(unsigned threads, std::size_t backlogPerThread = 128);
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;
    /// Waits for the jobs that are running, and concludes none.
    ~WorkerPool();

    /// The most jobs that are added and not yet concluded. This bounds the memory that their results take.
    std::size_t capacity() const { return capacity_; }

    /// If the pool is full, first concludes the oldest job.
    void add(Job job);
    /// Concludes every job.
    void finish();

    /// From any thread: no more jobs start. Those that have started are still concluded.
    void cancel() { isCancelled_ = true; }
    bool isCancelled() const { return isCancelled_; }

private:
    struct Slot {
        Job job;
        Conclusion conclusion = {};
        std::exception_ptr failure = {};
        bool isDone = false;
    };

    void startHelper();
    void runNextJob(std::unique_lock<std::mutex>& lock);
    void concludeOldest();

    unsigned threads_;
    const std::size_t capacity_;
    std::vector<std::thread> helpers_;
    std::atomic<bool> isCancelled_ = false;

    std::mutex mutex_;
    std::condition_variable jobAdded_;
    std::condition_variable oldestDone_;
    std::deque<Slot> slots_;
    std::size_t started_ = 0;  ///< How many of the first slots have been taken by a thread.
    bool isClosing_ = false;
};

/// Calls `run(i)` for each i below `count`, on a pool.
void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& run);

/// Objects that jobs borrow, because a new one costs page faults or set-up. There are only as many as were ever in use
/// at once.
template <class T>
class FreeList {
public:
    /// The arguments are for a new object, if none is free.
    template <class... Arguments>
    std::shared_ptr<T> take(const Arguments&... arguments) {
        const std::lock_guard lock(mutex_);
        if (free_.empty()) return std::make_shared<T>(arguments...);
        std::shared_ptr<T> object = std::move(free_.back());
        free_.pop_back();
        return object;
    }

    void giveBack(std::shared_ptr<T> object) {
        const std::lock_guard lock(mutex_);
        free_.push_back(std::move(object));
    }

private:
    std::mutex mutex_;
    std::vector<std::shared_ptr<T>> free_;
};

/// Calls `fill(i, buffer)` for each i below `count` in parallel, and `use(buffer)` in order, until that returns false.
/// A few buffers are used again and again.
template <class Buffer, class Fill, class Use>
void fillInParallelUseInOrder(std::size_t count, unsigned threads, const Fill& fill, const Use& use) {
    FreeList<Buffer> buffers;
    WorkerPool pool(threads, 2);
    for (std::size_t i = 0; i < count && !pool.isCancelled(); ++i) {
        pool.add([&, i]() -> WorkerPool::Conclusion {
            const std::shared_ptr<Buffer> buffer = buffers.take();
            fill(i, *buffer);
            return [&, buffer] {
                if (!pool.isCancelled() && !use(*buffer)) pool.cancel();
                buffers.giveBack(buffer);
            };
        });
    }
    pool.finish();
}

}  // namespace osgserial
#pragma GCC visibility pop
