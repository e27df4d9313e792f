#include <osgserial/platform/file_mapping.h>
#include <osgserial/platform/memory.h>

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

namespace osgserial {

struct GuardedRange {
    std::atomic<bool> isTaken;
    std::atomic<const std::uint8_t*> start;
    std::atomic<std::size_t> size;  ///< Set last and cleared first.
    std::atomic<bool> hasFailed;
};

namespace {

// A signal handler can reach only what is global, and can take no lock.
std::array<GuardedRange, 256> guardedRanges;
struct sigaction previousBusAction;

void onBusError(int signal, siginfo_t* info, void* context) {
    for (GuardedRange& range : guardedRanges) {
        const std::size_t size = range.size;
        const std::uint8_t* const start = range.start;
        if (reinterpret_cast<std::uintptr_t>(info->si_addr) - reinterpret_cast<std::uintptr_t>(start) >= size) continue;
        range.hasFailed = true;
        const std::size_t page = static_cast<std::size_t>(::getpagesize());
        const std::size_t kept =
            static_cast<std::size_t>(static_cast<std::uint8_t*>(info->si_addr) - start) / page * page;
        if (::mmap(const_cast<std::uint8_t*>(start) + kept, size - kept, PROT_READ,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED)
            return;
    }
    if ((previousBusAction.sa_flags & SA_SIGINFO) != 0) return previousBusAction.sa_sigaction(signal, info, context);
    ::sigaction(signal, &previousBusAction, nullptr);
    std::raise(signal);
}

void handleBusErrors() {
    struct sigaction action {};
    action.sa_sigaction = onBusError;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    ::sigaction(SIGBUS, &action, &previousBusAction);
}

}  // namespace

bool FileMapping::map(const File& file, std::size_t size) {
    static std::once_flag once;
    std::call_once(once, handleBusErrors);
    const auto vacant =
        std::ranges::find_if(guardedRanges, [](GuardedRange& each) { return !each.isTaken.exchange(true); });
    if (vacant == guardedRanges.end()) return false;
    range_ = &*vacant;
    range_->hasFailed = false;

    const void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor_, 0);
    if (address == MAP_FAILED) return false;
    bytes_ = {static_cast<const std::uint8_t*>(address), size};
    range_->start = bytes_.data();
    range_->size = size;
    return true;
}

FileMapping::~FileMapping() {
    if (range_ == nullptr) return;
    range_->size = 0;
    if (!bytes_.empty()) ::munmap(const_cast<std::uint8_t*>(bytes_.data()), bytes_.size());
    range_->isTaken = false;
}

void releaseMappedPages(const void* start, std::size_t size) {
    // Any other memory would lose its content. A mapping starts at a page.
    const auto first = reinterpret_cast<std::uintptr_t>(start);
    const bool isMapped = std::ranges::any_of(guardedRanges, [&](const GuardedRange& range) {
        const std::uint8_t* const rangeStart = range.start;
        const std::size_t rangeSize = range.size;
        const std::size_t offset = first - reinterpret_cast<std::uintptr_t>(rangeStart);
        return range.start == rangeStart && offset < rangeSize && size <= rangeSize - offset;
    });
    const std::size_t intoPage = first % static_cast<std::size_t>(::getpagesize());
    if (isMapped) ::madvise(reinterpret_cast<void*>(first - intoPage), size + intoPage, MADV_DONTNEED);
}

bool FileMapping::hasFailed() const { return range_ != nullptr && range_->hasFailed; }

}  // namespace osgserial
