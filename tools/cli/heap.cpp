#include "heap.h"

#include <malloc.h>

#include <list>
#include <mutex>

namespace osgserial::cli {

void growHeapInLargeSteps() {
#ifdef __GLIBC__
    ::mallopt(M_TOP_PAD, 64 << 20);
    // Any such call freezes this limit, at a value for which each piece of a list would map its buffers anew.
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

void keepUntilExit(Document document) {
    static auto* const kept = new std::list<Document>;  // Reachable, so that no leak checker complains.
    kept->push_back(std::move(document));
}

}  // namespace osgserial::cli
