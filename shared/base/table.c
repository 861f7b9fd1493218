#include "base/table.h"

#include "base/memory.h"
#include "base/text.h"

/// FNV-1a over the lower-case name, so that one hash serves both kinds of table.
static uint32_t hash_name(const char *name) {
    uint32_t hash = 2166136261u;
    for (; *name; name++)
        hash = (hash ^ (uint8_t)wk_lower(*name)) * 16777619u;
    return hash ^ hash >> 16;
}

/// The slot that holds the name, or the unused one where it belongs.
static wk_table_entry *probe(const wk_table *table, const char *name, uint32_t hash) {
    for (size_t i = hash;; i++) {
        wk_table_entry *slot = &table->slots[i & (table->capacity - 1)];
        if (!slot->name ||
            (slot->hash == hash && (table->ignore_case ? wk_same(slot->name, name) : strcmp(slot->name, name) == 0)))
            return slot;
    }
}

static void grow(wk_table *table) {
    const wk_table old = *table;
    table->capacity = old.capacity ? old.capacity * 2 : 16;
    table->slots = WK_NEW(wk_table_entry, table->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *probe(table, old.slots[i].name, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

wk_table_entry *wk_table_find(const wk_table *table, const char *name) {
    wk_table_entry *slot = table->count ? probe(table, name, hash_name(name)) : nullptr;
    return slot && slot->name ? slot : nullptr;
}

wk_table_entry *wk_table_insert(wk_table *table, const char *name) {
    if (table->count * 2 >= table->capacity)
        grow(table);
    const uint32_t hash = hash_name(name);
    wk_table_entry *slot = probe(table, name, hash);
    if (!slot->name) {
        *slot = (wk_table_entry){.name = wk_copy_text(name), .hash = hash};
        table->count++;
    }
    return slot;
}

void *wk_table_get(const wk_table *table, const char *name) {
    const wk_table_entry *entry = wk_table_find(table, name);
    return entry ? entry->pointer : nullptr;
}

void wk_table_remove(wk_table *table, const char *name) {
    wk_table_entry *entry = wk_table_find(table, name);
    if (!entry)
        return;
    free(entry->name);
    entry->name = nullptr;
    table->count--;
    // Entries that probed past this slot would be lost behind the gap, so place them again.
    const size_t mask = table->capacity - 1;
    for (size_t i = (size_t)(entry - table->slots + 1) & mask; table->slots[i].name; i = (i + 1) & mask) {
        const wk_table_entry moved = table->slots[i];
        table->slots[i].name = nullptr;
        *probe(table, moved.name, moved.hash) = moved;
    }
}

void wk_table_free(wk_table *table) {
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i].name);
    free(table->slots);
    *table = (wk_table){.ignore_case = table->ignore_case};
}
