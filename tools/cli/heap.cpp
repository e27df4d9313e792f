#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <list>

namespace osgserial::cli {

void prepareHeapFor([[maybe_unused]] const std::filesystem::path& file) {
#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
    constexpr std::uint64_t smallestFile = std::uint64_t{4} << 20;
    constexpr std::uint64_t objectBytesPerFileByte = 5;
    constexpr std::uint64_t most = std::numeric_limits<int>::max() / 4 * 3;
    constexpr int usualPad = 128 << 10;
    std::error_code error;
    const std::uint64_t fileSize = std::filesystem::file_size(file, error);
    if (error || fileSize < smallestFile) return;

    // The advice holds only for the heap as it is, so that must grow now, in one step, and stay.
    char* const start = static_cast<char*>(::sbrk(0));
    ::mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
    ::mallopt(M_MMAP_THRESHOLD, static_cast<int>(smallestFile));
    ::mallopt(M_TOP_PAD, static_cast<int>(std::min(fileSize * objectBytesPerFileByte, most)));
    void* volatile moreThanIsLeft = std::malloc(smallestFile / 2);
    std::free(moreThanIsLeft);
    ::mallopt(M_TOP_PAD, usualPad);
    ::madvise(start, static_cast<std::size_t>(static_cast<char*>(::sbrk(0)) - start), MADV_HUGEPAGE);
#endif
}

void prepareHeapForManyFiles() {
#ifdef __GLIBC__
    constexpr int largestKeptBlock = 16 << 20;
    ::mallopt(M_MMAP_THRESHOLD, largestKeptBlock);
    ::mallopt(M_TRIM_THRESHOLD, 2 * largestKeptBlock);
#endif
}

void keepUntilExit(Document document) {
    static auto* const kept = new std::list<Document>;  // Reachable, so that no leak checker complains.
    kept->push_back(std::move(document));
}

}  // namespace osgserial::cli
