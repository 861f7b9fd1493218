/// Memory that is read or written all over in every frame.
#pragma once

#include <stddef.h>

/// As wk_alloc_aligned. Large blocks ask for huge pages, which spares a frame thousands of TLB misses.
void *wk_alloc_pages(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
