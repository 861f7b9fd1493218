/// The heap, arenas and growing arrays. Running out of memory ends the process, so check sizes that come
/// from files and packets against a limit first.
#pragma once

#include <stdlib.h>
#include <string.h>
#include <welkin/core.h>

/// Zeroed, never nullptr. Release with free().
void *wk_alloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
/// As wk_alloc, aligned to a cache line.
void *wk_alloc_aligned(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
/// Keeps the contents; new bytes are not zeroed.
void *wk_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
/// A heap copy with a zero byte after it.
void *wk_copy(const void *bytes, size_t size) __attribute__((returns_nonnull, malloc));
/// A heap copy. nullptr gives "".
char *wk_copy_text(const char *text) __attribute__((returns_nonnull, malloc));

#define WK_NEW(type, count) ((type *)wk_alloc(count, sizeof(type)))

/// Memory that is released all at once. A zeroed arena is ready to use.
typedef struct {
    struct wk_arena_block *block;
    size_t used;
} wk_arena;

/// Zeroed and aligned to 16 bytes. Good until the arena is reset or freed.
void *wk_arena_alloc(wk_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
/// A copy with a zero byte after it.
void *wk_arena_copy(wk_arena *arena, const void *bytes, size_t size) __attribute__((returns_nonnull));
/// nullptr gives "".
char *wk_arena_text(wk_arena *arena, const char *text) __attribute__((returns_nonnull));
/// Forgets the contents but keeps the memory, so that repeating the same work soon allocates nothing.
void wk_arena_reset(wk_arena *arena);
void wk_arena_free(wk_arena *arena);

#define WK_ARENA_NEW(arena, type, count) ((type *)wk_arena_alloc(arena, count, sizeof(type)))

/// A growing array; zeroed is empty. Growth moves the items. The macros evaluate `array` more than once.
#define WK_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

void *wk_array_grow(void *items, size_t *capacity, size_t needed, size_t size) __attribute__((returns_nonnull));

/// Makes room for `needed` items in all.
#define WK_RESERVE(array, needed)                          \
    ((array).items && (array).capacity >= (size_t)(needed) \
         ? (void)0                                         \
         : (void)((array).items =                          \
                      wk_array_grow((array).items, &(array).capacity, needed, sizeof(typeof(*(array).items)))))
/// Appends a value, which may refer to the array itself.
#define WK_PUSH(array, ...)                             \
    do {                                                \
        typeof(*(array).items) wk_pushed = __VA_ARGS__; \
        WK_RESERVE(array, (array).count + 1);           \
        (array).items[(array).count++] = wk_pushed;     \
    } while (0)
/// Removes an item by moving the last one into its place.
#define WK_SWAP_REMOVE(array, index) ((array).items[index] = (array).items[(array).count - 1], (void)(array).count--)
#define WK_RELEASE(array) \
    (free((void *)(array).items), (array).items = nullptr, (void)((array).count = (array).capacity = 0))
/// Loops with `item` pointing at each item. The body must not grow the array.
#define WK_EACH(item, array) \
    for (typeof(*(array).items) *item = (array).items; item && item < (array).items + (array).count; item++)

/// Starts loading bytes that will soon be needed.
static inline void wk_prefetch(const void *bytes, size_t size) {
    for (size_t offset = 0; offset < size + 63; offset += 64)
        __builtin_prefetch((const char *)bytes + offset);
}
