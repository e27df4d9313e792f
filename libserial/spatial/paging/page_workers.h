#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "paging/page_reader.h"

namespace osgserial::paging {

struct PageRecord;

/// A job as it passes between the owner's thread and a worker.
struct PageOrder : PageJob {
    std::uint64_t estimate = 0;    ///< Of its memory.
    bool isStarted = false;        ///< For the owner to read only while no orders wait.
    PageRecord* record = nullptr;  ///< The owner's alone. Null once nobody wants the result.
};

/// Runs orders in turn, each as soon as there is a thread and memory for it.
class PageWorkers {
public:
    using Orders = std::deque<std::shared_ptr<PageOrder>>;

    PageWorkers(const PageReader& reader, const PagerOptions& options);
    PageWorkers(const PageWorkers&) = delete;
    PageWorkers& operator=(const PageWorkers&) = delete;
    /// Waits for the orders that have started.
    ~PageWorkers();

    /// All orders that have started and are not yet collected share `room` bytes.
    void start(Orders orders, std::uint64_t room);
    /// Withdraws the orders that have not started, and returns those that are done.
    Orders collect();
    /// Until no order runs and none can start.
    void waitUntilIdle();

private:
    bool canStart() const { return !waiting_.empty() && taken_ + waiting_.front()->estimate <= room_; }
    void work();

    const PageReader& reader_;
    const PagerOptions& options_;
    std::vector<std::thread> threads_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Orders waiting_;
    Orders done_;
    std::size_t running_ = 0;
    std::uint64_t room_ = 0;
    std::uint64_t taken_ = 0;
    bool isClosing_ = false;
};

}  // namespace osgserial::paging
