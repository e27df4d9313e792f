#include <osgserial/core/stack.h>

#include <pthread.h>

#include <cstddef>
#include <cstdint>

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

}  // namespace osgserial
