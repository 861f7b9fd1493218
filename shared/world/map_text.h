/// The words of a .map file.
#pragma once

#include "world/map.h"

typedef struct {
    const char *at; ///< In text that ends with a zero byte.
    wk_where where;
    wk_arena *memory; ///< For the strings that are read.
    wk_error *err;
} wk_map_text;

/// Steps over white space and comments, and returns the next character without taking it; 0 at the end.
char wk_map_peek(wk_map_text *text);
/// True if only white space or a comment is left on this line.
bool wk_map_line_ends(const wk_map_text *text);
/// Takes the next character if it is that one.
bool wk_map_accept(wk_map_text *text, char symbol);
/// Fails with "expected `what`", and says what is there instead.
bool wk_map_unexpected(wk_map_text *text, const char *what);
bool wk_map_expect(wk_map_text *text, char symbol);
bool wk_map_read_numbers(wk_map_text *text, double *values, int count);
/// Quoted text. nullptr on failure.
const char *wk_map_read_string(wk_map_text *text);
/// Quoted text, or all up to white space. `last`, which may be nullptr, is returned if it is equal. nullptr on failure.
const char *wk_map_read_word(wk_map_text *text, const char *last);
/// Steps past the brace that closes the block that the text is in.
bool wk_map_skip_block(wk_map_text *text);
