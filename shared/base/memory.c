#include "base/memory.h"

#include <stdckdint.h>
#include <stdio.h>
#include <welkin/math.h>

enum { CACHE_LINE = 64, ARENA_ALIGNMENT = 16, SMALLEST_BLOCK = 4096, SMALLEST_ARRAY = 8 };

struct wk_arena_block {
    struct wk_arena_block *older;
    size_t size;
    alignas(ARENA_ALIGNMENT) uint8_t bytes[];
};

static void *require(void *block) {
    if (!block) {
        fputs("error: out of memory\n", stderr);
        abort();
    }
    return block;
}

/// At least 1, rounded up to `multiple`.
static size_t total_size(size_t count, size_t size, size_t multiple) {
    size_t total;
    if (ckd_mul(&total, count, size) || total > SIZE_MAX / 4)
        require(nullptr);
    return (WK_MAX(total, 1) + multiple - 1) / multiple * multiple;
}

void *wk_alloc(size_t count, size_t size) {
    return require(calloc(1, total_size(count, size, 1)));
}

void *wk_alloc_aligned(size_t count, size_t size) {
    const size_t total = total_size(count, size, CACHE_LINE);
    return memset(require(aligned_alloc(CACHE_LINE, total)), 0, total);
}

void *wk_resize(void *block, size_t count, size_t size) {
    return require(realloc(block, total_size(count, size, 1)));
}

void *wk_copy(const void *bytes, size_t size) {
    void *copy = wk_alloc(size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *wk_copy_text(const char *text) {
    return wk_copy(text, text ? strlen(text) : 0);
}

void *wk_arena_alloc(wk_arena *arena, size_t count, size_t size) {
    const size_t total = total_size(count, size, ARENA_ALIGNMENT);
    if (!arena->block || arena->block->size - arena->used < total) {
        const size_t next = arena->block ? arena->block->size * 2 : SMALLEST_BLOCK;
        struct wk_arena_block *block = wk_resize(nullptr, 1, sizeof *block + WK_MAX(total, next));
        block->older = arena->block;
        block->size = WK_MAX(total, next);
        *arena = (wk_arena){.block = block};
    }
    arena->used += total;
    return memset(arena->block->bytes + arena->used - total, 0, total);
}

void *wk_arena_copy(wk_arena *arena, const void *bytes, size_t size) {
    void *copy = wk_arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *wk_arena_text(wk_arena *arena, const char *text) {
    return wk_arena_copy(arena, text, text ? strlen(text) : 0);
}

static void free_blocks(struct wk_arena_block *block) {
    while (block) {
        struct wk_arena_block *older = block->older;
        free(block);
        block = older;
    }
}

void wk_arena_reset(wk_arena *arena) {
    if (arena->block) {
        free_blocks(arena->block->older);
        arena->block->older = nullptr;
    }
    arena->used = 0;
}

void wk_arena_free(wk_arena *arena) {
    free_blocks(arena->block);
    *arena = (wk_arena){};
}

void *wk_array_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    *capacity = WK_MAX(needed, WK_MAX(*capacity * 2, SMALLEST_ARRAY));
    return wk_resize(items, *capacity, size);
}
