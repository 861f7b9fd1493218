#include "render/pages.h"

#include "base/memory.h"

#include <sys/mman.h>

#define HUGE_PAGE ((size_t)2 << 20)

void *wk_alloc_pages(size_t count, size_t size) {
    const size_t bytes = count * size, huge_bytes = bytes / HUGE_PAGE * HUGE_PAGE;
    void *block = nullptr;
    if (!huge_bytes || posix_memalign(&block, HUGE_PAGE, bytes) != 0)
        return wk_alloc_aligned(count, size);
    madvise(block, huge_bytes, MADV_HUGEPAGE);
    return memset(block, 0, bytes);
}
