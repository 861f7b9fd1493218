#include "entity/strings.h"

#include "base/memory.h"

enum { ENTRY_OVERHEAD = 48, SLACK_BYTES = 1 << 20 };

static size_t cost_of(const char *text) {
    return strlen(text) + ENTRY_OVERHEAD;
}

const char *wk_intern(wk_strings *strings, const char *text) {
    if (!text || !*text)
        return "";
    const size_t count = strings->table.count;
    const char *kept = wk_table_insert(&strings->table, text)->name;
    if (strings->table.count > count)
        strings->bytes += cost_of(text);
    return kept;
}

bool wk_strings_crowded(const wk_strings *strings) {
    return strings->bytes > 2 * strings->bytes_kept + SLACK_BYTES;
}

void wk_strings_mark(wk_strings *strings, const char *text) {
    wk_table_entry *entry = text && *text ? wk_table_find(&strings->table, text) : nullptr;
    if (entry)
        entry->number = 1;
}

void wk_strings_sweep(wk_strings *strings) {
    WK_ARRAY(const char *) unmarked = {};
    for (size_t i = 0; i < strings->table.capacity; i++) {
        wk_table_entry *entry = &strings->table.slots[i];
        if (entry->name && !entry->number)
            WK_PUSH(unmarked, entry->name);
        entry->number = 0;
    }
    WK_EACH (text, unmarked) {
        strings->bytes -= cost_of(*text);
        wk_table_remove(&strings->table, *text);
    }
    WK_RELEASE(unmarked);
    strings->bytes_kept = strings->bytes;
}

void wk_strings_free(wk_strings *strings) {
    wk_table_free(&strings->table);
    *strings = (wk_strings){};
}
