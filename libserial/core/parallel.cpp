#include <osgserial/core/parallel.h>
#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <system_error>
#include <thread>
#include <vector>

namespace osgserial {
namespace {

/// Hands out pieces, and then turns in the same order.
class Turnstile {
public:
    explicit Turnstile(std::size_t count) : count_(count) {}

    /// Keeps every worker from starting.
    std::unique_lock<std::mutex> hold() { return std::unique_lock(mutex_); }

    std::optional<std::size_t> takePiece() {
        const std::lock_guard lock(mutex_);
        return isClosed_ || nextPiece_ == count_ ? std::nullopt : std::optional(nextPiece_++);
    }

    /// False if the work ended before the turn came.
    bool awaitTurn(std::size_t piece) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return isClosed_ || turn_ == piece; });
        return !isClosed_;
    }

    void endTurn() {
        const std::lock_guard lock(mutex_);
        ++turn_;
        changed_.notify_all();
    }

    void close(const std::exception_ptr& failure = {}) {
        const std::lock_guard lock(mutex_);
        isClosed_ = true;
        if (!failure_) failure_ = failure;
        changed_.notify_all();
    }

    /// Once all workers have ended.
    void rethrowFailure() const {
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t count_;
    std::size_t nextPiece_ = 0;
    std::size_t turn_ = 0;
    bool isClosed_ = false;
    std::exception_ptr failure_;
};

/// Some schedulers queue a new thread behind its maker for many milliseconds, though another core is idle.
void moveToAnotherCore(std::jthread& thread) {
    cpu_set_t allowed;
    const int own = ::sched_getcpu();
    if (own < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
    cpu_set_t others = allowed;
    CPU_CLR(static_cast<std::size_t>(own), &others);
    ::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
    ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

void runWorkers(Turnstile& turnstile, std::size_t workers,
                const std::function<bool(std::size_t piece, unsigned worker)>& run) {
    const auto work = [&](unsigned worker) {
        try {
            while (const std::optional<std::size_t> piece = turnstile.takePiece()) {
                if (!run(*piece, worker)) turnstile.close();
            }
        } catch (...) {
            turnstile.close(std::current_exception());
        }
    };
    std::vector<std::jthread> helpers;
    try {
        // Until each has been moved, since a thread that has ended cannot be told from the caller.
        const auto gate = turnstile.hold();
        for (unsigned worker = 1; worker < workers; ++worker) moveToAnotherCore(helpers.emplace_back(work, worker));
    } catch (const std::system_error&) {
        // The system has no more threads to give, and fewer do the same work.
    }
    work(0);
    helpers.clear();
    turnstile.rethrowFailure();
}

}  // namespace

unsigned threadsToUse(unsigned wanted) {
    if (wanted > 0) return wanted;
    cpu_set_t allowed;  // A job scheduler grants only some of a machine's cores.
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

void runInParallel(std::size_t count, unsigned threads, const std::function<bool(std::size_t piece)>& run) {
    Turnstile turnstile(count);
    runWorkers(turnstile, std::min<std::size_t>(threads, count),
               [&](std::size_t piece, unsigned /*worker*/) { return run(piece); });
}

void makeInParallelUseInOrder(std::size_t count, unsigned threads,
                              const std::function<void(std::size_t piece, unsigned worker)>& make,
                              const std::function<bool(unsigned worker)>& use) {
    Turnstile turnstile(count);
    runWorkers(turnstile, std::min<std::size_t>(threads, count), [&](std::size_t piece, unsigned worker) {
        make(piece, worker);
        if (!turnstile.awaitTurn(piece) || !use(worker)) return false;
        turnstile.endTurn();
        return true;
    });
}

}  // namespace osgserial
