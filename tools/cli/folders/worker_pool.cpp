#include "worker_pool.h"

namespace osgserial::cli {
namespace {

thread_local bool isPoolThread = false;

}  // namespace

bool WorkerPool::ownsThisThread() { return isPoolThread; }

WorkerPool::~WorkerPool() {
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    jobAdded_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void WorkerPool::add(Job job) {
    // Enough to keep the others busy while one thread is on a file that is a hundred times as large.
    constexpr std::size_t slotsPerThread = 128;
    if (slots_.size() >= slotsPerThread * mostThreads_) concludeOldest();
    if (threads_.size() < mostThreads_) threads_.emplace_back([this] { work(); });
    {
        const std::lock_guard lock(mutex_);
        slots_.push_back({std::move(job)});
    }
    jobAdded_.notify_one();
}

void WorkerPool::finish() {
    while (!slots_.empty()) concludeOldest();
}

void WorkerPool::concludeOldest() {
    std::unique_lock lock(mutex_);
    oldestDone_.wait(lock, [this] { return slots_.front().isDone; });
    const Conclusion conclusion = std::move(slots_.front().conclusion);
    slots_.pop_front();
    --started_;
    lock.unlock();
    if (conclusion) conclusion();
}

void WorkerPool::work() {
    isPoolThread = true;
    std::unique_lock lock(mutex_);
    while (true) {
        jobAdded_.wait(lock, [this] { return isClosing_ || started_ < slots_.size(); });
        if (isClosing_) return;
        Slot& slot = slots_[started_++];
        lock.unlock();
        slot.conclusion = slot.job();
        lock.lock();
        slot.isDone = true;
        if (&slot == &slots_.front()) oldestDone_.notify_one();
    }
}

}  // namespace osgserial::cli
