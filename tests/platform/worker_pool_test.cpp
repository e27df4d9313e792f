#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <latch>
#include <numeric>

#include "support/scenes.h"

namespace osgserial::test {
namespace {

std::vector<std::size_t> numbersBelow(std::size_t count) {
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

TEST_CASE("a pool concludes its jobs in order on its own thread and holds only so many") {
    std::vector<std::size_t> concluded;
    std::size_t mostWaiting = 0;
    const std::thread::id owner = std::this_thread::get_id();
    WorkerPool pool(GENERATE(1U, 4U), 3);
    for (std::size_t i = 0; i < 1000; ++i) {
        pool.add([&, i] { return [&, i] { concluded.push_back(std::this_thread::get_id() == owner ? i : 0); }; });
        mostWaiting = std::max(mostWaiting, i + 1 - concluded.size());
    }
    pool.finish();
    CHECK(concluded == numbersBelow(1000));
    CHECK(mostWaiting == pool.capacity());
}

TEST_CASE("a pool runs as many jobs at once as it has threads and they start no more threads") {
    std::latch together(3);
    std::atomic<unsigned> nestedThreads = 0;
    parallelFor(3, 3, [&](std::size_t) {
        together.arrive_and_wait();
        nestedThreads += threadsToUse(8);
    });
    CHECK(nestedThreads == 3);
    CHECK(threadsToUse(8) == 8);
}

TEST_CASE("a cancelled pool concludes exactly the jobs that it had started") {
    std::atomic<std::size_t> started = 0;
    std::vector<std::size_t> concluded;
    WorkerPool pool(GENERATE(1U, 4U), 3);
    for (std::size_t i = 0; i < 1000; ++i) {
        pool.add([&, i] {
            ++started;
            if (i == 100) pool.cancel();
            return [&, i] { concluded.push_back(i); };
        });
    }
    pool.finish();
    CHECK(concluded == numbersBelow(started));
    CHECK(started > 100);
    CHECK(started <= 100 + pool.capacity());
}

TEST_CASE("the caller gets the failure of the earliest job") {
    const unsigned threads = GENERATE(1U, 4U);
    const Error error = errorOf([&] {
        parallelFor(1000, threads, [](std::size_t i) {
            if (i >= 7) throw Error(ErrorCode::Io, "job " + std::to_string(i));
        });
    });
    CHECK(error.diagnostic().message == "job 7");
}

TEST_CASE("buffers are used in order until one is refused") {
    std::vector<std::size_t> used;
    fillInParallelUseInOrder<std::size_t>(
        1000, GENERATE(1U, 4U), [](std::size_t i, std::size_t& buffer) { buffer = i; },
        [&](std::size_t buffer) { return used.emplace_back(buffer) < 499; });
    CHECK(used == numbersBelow(500));
}

}  // namespace
}  // namespace osgserial::test
