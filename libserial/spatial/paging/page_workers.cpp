#include "paging/page_workers.h"

#include <osgserial/platform/worker_pool.h>

#include <algorithm>

namespace osgserial::paging {

PageWorkers::PageWorkers(const PageReader& reader, const PagerOptions& options) : reader_(reader), options_(options) {}

PageWorkers::~PageWorkers() {
    {
        const std::lock_guard lock(mutex_);
        isClosing_ = true;
    }
    changed_.notify_all();
    for (std::thread& thread : threads_) thread.join();
}

void PageWorkers::start(Orders orders, std::uint64_t room) {
    if (orders.empty()) return;
    constexpr unsigned mostUsualThreads = 4;
    const unsigned most = options_.threads > 0 ? options_.threads : std::min(threadsToUse(0), mostUsualThreads);
    while (threads_.size() < std::min<std::size_t>(most, orders.size())) threads_.emplace_back([this] { work(); });
    const std::lock_guard lock(mutex_);
    waiting_ = std::move(orders);
    room_ = room;
    changed_.notify_all();
}

PageWorkers::Orders PageWorkers::collect() {
    const std::lock_guard lock(mutex_);
    waiting_.clear();
    for (const auto& order : done_) taken_ -= order->memory;
    return std::exchange(done_, {});
}

void PageWorkers::waitUntilIdle() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return running_ == 0 && !canStart(); });
}

void PageWorkers::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return isClosing_ || canStart(); });
        if (isClosing_) return;
        std::shared_ptr<PageOrder> order = std::move(waiting_.front());
        waiting_.pop_front();
        order->isStarted = true;
        taken_ += order->estimate;
        ++running_;

        lock.unlock();
        reader_.run(*order);
        lock.lock();

        taken_ = taken_ - order->estimate + order->memory;
        done_.push_back(std::move(order));
        --running_;
        changed_.notify_all();

        lock.unlock();
        if (options_.onArrival) options_.onArrival();
        lock.lock();
    }
}

}  // namespace osgserial::paging
