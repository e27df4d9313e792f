#include <osgserial/platform/worker_pool.h>

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <system_error>
#include <utility>

namespace osgserial {
namespace {

thread_local bool isInParallelJob = false;

/// Some schedulers queue a new thread behind its maker for many milliseconds, though another core is idle.
void moveToAnotherCore(std::thread& thread) {
    cpu_set_t allowed;
    const int own = ::sched_getcpu();
    if (own < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(own), &others);
    ::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
    ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

}  // namespace

unsigned threadsToUse(unsigned wanted) {
    if (isInParallelJob) return 1;
    if (wanted > 0) return wanted;
    cpu_set_t allowed;  // A job scheduler grants only some of a machine's cores.
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

WorkerPool::WorkerPool(unsigned threads, std::size_t backlogPerThread)
    : threads_(threadsToUse(threads)),
      capacity_(threads_ == 1 ? 1 : threads_ * std::max<std::size_t>(backlogPerThread, 1)) {}

WorkerPool::~WorkerPool() {
    cancel();
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    jobAdded_.notify_all();
    for (std::thread& helper : helpers_) helper.join();
}

void WorkerPool::add(Job job) {
    if (slots_.size() == capacity_) concludeOldest();
    {
        const std::lock_guard lock(mutex_);
        slots_.push_back({std::move(job)});
    }
    jobAdded_.notify_one();
    if (helpers_.size() + 1 < std::min<std::size_t>(threads_, slots_.size())) startHelper();
}

// Each helper ends as soon as it finds no job. Waking it later just to end it would take as long as a short job.
void WorkerPool::finish() {
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    jobAdded_.notify_all();
    while (!slots_.empty()) concludeOldest();
    for (std::thread& helper : std::exchange(helpers_, {})) helper.join();
    isClosing_ = false;
}

void WorkerPool::startHelper() try {
    moveToAnotherCore(helpers_.emplace_back([this] {
        isInParallelJob = true;
        std::unique_lock lock(mutex_);
        while (true) {
            jobAdded_.wait(lock, [this] { return isClosing_ || started_ < slots_.size(); });
            if (started_ == slots_.size()) return;
            runNextJob(lock);
        }
    }));
} catch (const std::system_error&) {
    threads_ = 1;  // The system has no more threads to give, and fewer do the same work.
}

void WorkerPool::runNextJob(std::unique_lock<std::mutex>& lock) {
    Slot& slot = slots_[started_++];
    // Asked under the lock, so that no job runs after an earlier one was skipped.
    if (!isCancelled_) {
        lock.unlock();
        try {
            slot.conclusion = slot.job();
        } catch (...) {
            slot.failure = std::current_exception();
            cancel();
        }
        lock.lock();
    }
    slot.isDone = true;
    if (&slot == &slots_.front()) oldestDone_.notify_one();
}

void WorkerPool::concludeOldest() {
    std::unique_lock lock(mutex_);
    const bool wasInParallelJob = std::exchange(isInParallelJob, isInParallelJob || !helpers_.empty());
    while (!slots_.front().isDone && started_ < slots_.size()) runNextJob(lock);
    isInParallelJob = wasInParallelJob;
    oldestDone_.wait(lock, [this] { return slots_.front().isDone; });

    const Slot oldest = std::move(slots_.front());
    slots_.pop_front();
    --started_;
    lock.unlock();
    if (oldest.failure) std::rethrow_exception(oldest.failure);
    if (oldest.conclusion) oldest.conclusion();
}

void parallelFor(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& run) {
    WorkerPool pool(threads);
    for (std::size_t i = 0; i < count; ++i) {
        pool.add([&run, i] {
            run(i);
            return WorkerPool::Conclusion();
        });
    }
    pool.finish();
}

}  // namespace osgserial
