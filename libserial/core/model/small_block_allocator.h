#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace osgserial {

/// For the reference counts of objects that are read. Each thread cuts them from a page of its own, without the lock
/// that the heap takes for each, and they lie close together. A page is freed with the last of its blocks.
template <class T>
class SmallBlockAllocator {
public:
    using value_type = T;

    SmallBlockAllocator() = default;
    template <class Other>
    SmallBlockAllocator(const SmallBlockAllocator<Other>& /*other*/) {}

    /// One block; that is all a shared_ptr asks for.
    T* allocate(std::size_t /*count*/) {
        thread_local Cutter cutter;
        return cutter.cut();
    }

    void deallocate(T* block, std::size_t /*count*/) {
        release(reinterpret_cast<Page*>(reinterpret_cast<std::uintptr_t>(block) & ~(pageSize - 1)), 1);
    }

private:
    static constexpr std::size_t pageSize = 16 << 10;

    struct Page {
        std::atomic<std::size_t> unreleased;  ///< Includes the blocks not yet cut.
    };

    static constexpr std::size_t blocksPerPage() { return (pageSize - sizeof(Page)) / sizeof(T); }

    static void release(Page* page, std::size_t blocks) {
        if (page->unreleased.fetch_sub(blocks) == blocks) ::operator delete (page, std::align_val_t{pageSize});
    }

    class Cutter {
    public:
        ~Cutter() {
            if (left_ > 0) release(page_, std::exchange(left_, 0));
        }

        T* cut() {
            static_assert(alignof(T) <= sizeof(Page));
            if (left_ == 0) {
                page_ = new (::operator new (pageSize, std::align_val_t{pageSize})) Page{blocksPerPage()};
                left_ = blocksPerPage();
            }
            return reinterpret_cast<T*>(page_ + 1) + (blocksPerPage() - left_--);
        }

    private:
        Page* page_ = nullptr;
        std::size_t left_ = 0;
    };
};

}  // namespace osgserial
