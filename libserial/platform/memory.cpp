#include <osgserial/platform/memory.h>

#include <malloc.h>
#include <osgserial/platform/process.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>

namespace osgserial {
namespace {

std::uintptr_t lowestStackAddress() {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return 0;
    void* lowest = nullptr;
    std::size_t size = 0;
    ::pthread_attr_getstack(&attributes, &lowest, &size);
    ::pthread_attr_destroy(&attributes);
    return reinterpret_cast<std::uintptr_t>(lowest);
}

}  // namespace

bool isStackNearlyFull() {
    constexpr std::uintptr_t reserve = 64 << 10;
    thread_local const std::uintptr_t lowest = lowestStackAddress();
    // On another stack than the thread's own, such as a fibre's, the difference is huge.
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - lowest < reserve;
}

void prepareHeap([[maybe_unused]] std::size_t size) {
#ifdef MADV_POPULATE_WRITE
    const auto block = std::make_unique_for_overwrite<char[]>(size);
    void* firstPage = block.get();
    const auto pageSize = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    if (std::align(pageSize, pageSize, firstPage, size) != nullptr)
        ::madvise(firstPage, size - size % pageSize, MADV_POPULATE_WRITE);
#endif
}

void trimHeap() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

void growHeapInLargeSteps() {
#ifdef __GLIBC__
    ::mallopt(M_TOP_PAD, 64 << 20);
    // Any mallopt() stops this threshold from adapting, at a value where each piece of a list would map new buffers.
    ::mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void returnFreedMemoryPromptly() {
#ifdef __GLIBC__
    static std::once_flag once;
    std::call_once(once, [] {
        ::mallopt(M_TOP_PAD, 128 << 10);
        ::mallopt(M_MMAP_THRESHOLD, 128 << 10);
    });
#endif
}

void wipe(void* memory, std::size_t size) noexcept { ::explicit_bzero(memory, size); }

}  // namespace osgserial
