/// The words, strings and marks of an FGD. Line breaks mean nothing, and strings know no escapes.
#pragma once

#include "base/error.h"

/// A mark is its own character: one of `@ ( ) [ ] { } : = , +`.
enum { WK_FGD_END = 0, WK_FGD_WORD = 'w', WK_FGD_STRING = '"', WK_FGD_OPEN_STRING = '!' };

typedef struct {
    char kind;
    const char *start; ///< Of a string, inside its quotes.
    size_t size;
    int line;
} wk_fgd_token;

/// Start from `{.cursor = text, .line = 1}`. Copy it to look ahead.
typedef struct {
    const char *cursor;
    int line;
} wk_fgd_lexer;

wk_fgd_token wk_fgd_next(wk_fgd_lexer *lexer);
/// Whether the token is this word, ignoring case.
bool wk_fgd_is_word(wk_fgd_token token, const char *word);
