/// Strings and numbers as people type them. Nothing here depends on the locale.
#pragma once

#include "base/bytes.h"

/// A new heap string.
char *wk_format(const char *format, ...) WK_PRINTF(1, 2) __attribute__((returns_nonnull));
/// Copies as much as fits, cutting between UTF-8 characters, and always terminates.
void wk_set_text(char *destination, size_t capacity, const char *text);

static inline char wk_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c);
}
// These three ignore ASCII letter case.
bool wk_same(const char *a, const char *b);
bool wk_starts_with(const char *text, const char *prefix);
bool wk_ends_with(const char *text, const char *suffix);

/// Cuts trailing white space in place and returns the first character that is not white space.
char *wk_trim(char *text);
/// The text after a UTF-8 byte order mark, if it has one.
const char *wk_skip_bom(const char *text);

/// Reads a finite decimal number after optional white space and moves `*cursor` past it. False if there is none.
bool wk_scan_number(const char **cursor, double *value);
/// True if the whole text is `count` finite numbers with white space between them.
bool wk_parse_numbers(const char *text, double *values, int count);
/// True if the whole text is a decimal integer.
bool wk_parse_integer(const char *text, int64_t *value);
/// Takes 1, true, yes, on and their opposites.
bool wk_parse_bool(const char *text, bool *value);
/// Appends the shortest decimal text that reads back as the same float.
void wk_print_float(wk_buffer *buffer, float value);

/// Appends text as valid UTF-8 on one line: control characters and stray bytes become \xNN.
void wk_print_escaped(wk_buffer *buffer, const char *text);
/// The code point at `*cursor`, which it steps past. A stray byte gives U+FFFD; the end gives 0 and stays put.
uint32_t wk_next_character(const char **cursor);

/// Finds the closest of many names to a misspelt one. Start from `{.wanted = name}`.
typedef struct {
    const char *wanted;
    const char *best; ///< nullptr while nothing offered is close.
    int distance;
} wk_near_miss;

void wk_near_miss_offer(wk_near_miss *search, const char *candidate);
