/// Keeps one copy of each string that fields hold, so that equal strings have equal pointers.
#pragma once

#include "base/table.h"

/// Zeroed is empty.
typedef struct {
    wk_table table;
    size_t bytes, bytes_kept; ///< Now, and after the last sweep
} wk_strings;

/// Good until a sweep finds it unmarked. nullptr gives "".
const char *wk_intern(wk_strings *strings, const char *text) __attribute__((returns_nonnull));
/// True when the pool has grown enough since the last sweep to be worth another.
bool wk_strings_crowded(const wk_strings *strings);
/// Keeps a string through the next sweep. Strings from elsewhere, and nullptr, are ignored.
void wk_strings_mark(wk_strings *strings, const char *text);
/// Frees the strings that were not marked since the last sweep. Their addresses may be reused.
void wk_strings_sweep(wk_strings *strings);
void wk_strings_free(wk_strings *strings);
