/// A hash table from names to pointers or numbers. Zeroed is empty.
#pragma once

#include <welkin/core.h>

typedef struct {
    char *name; ///< nullptr in an unused slot.
    uint32_t hash;
    union {
        void *pointer;
        size_t number;
    };
} wk_table_entry;

/// To visit every entry, loop over `capacity` slots and skip the unused ones.
typedef struct {
    wk_table_entry *slots;
    size_t count, capacity;
    bool ignore_case; ///< Set before the first insertion.
} wk_table;

/// nullptr if absent. Entries are good until the next insertion or removal; their names, until their own removal.
wk_table_entry *wk_table_find(const wk_table *table, const char *name);
/// The entry of that name, added with a copy of the name and a zero value if it was absent.
wk_table_entry *wk_table_insert(wk_table *table, const char *name) __attribute__((returns_nonnull));
/// The pointer stored under the name, or nullptr.
void *wk_table_get(const wk_table *table, const char *name);
void wk_table_remove(wk_table *table, const char *name);
/// Frees the names and slots, not what the pointers point to. The table can be used again.
void wk_table_free(wk_table *table);
