#include "fgd/lexer.h"

#include <string.h>
#include <strings.h>

#define MARKS "@()[]{}:=,+"
#define SPACE " \t\r\n\v\f\x1a"

static bool at_comment(const char *c) {
    return c[0] == '/' && c[1] == '/';
}

static void advance(wk_fgd_lexer *lexer, size_t size) {
    for (const char *end = lexer->cursor + size; lexer->cursor < end; lexer->cursor++)
        lexer->line += *lexer->cursor == '\n' || (*lexer->cursor == '\r' && lexer->cursor[1] != '\n');
}

wk_fgd_token wk_fgd_next(wk_fgd_lexer *lexer) {
    for (advance(lexer, strspn(lexer->cursor, SPACE)); at_comment(lexer->cursor);) {
        advance(lexer, strcspn(lexer->cursor, "\r\n"));
        advance(lexer, strspn(lexer->cursor, SPACE));
    }
    const char *c = lexer->cursor;
    wk_fgd_token token = {.kind = *c, .start = c, .size = *c != 0, .line = lexer->line};
    if (*c == '"') {
        token.size = strcspn(++token.start, "\"");
        const bool closed = token.start[token.size];
        token.kind = closed ? WK_FGD_STRING : WK_FGD_OPEN_STRING;
        advance(lexer, 1 + closed);
    } else if (!strchr(MARKS, *c)) {
        token.kind = WK_FGD_WORD;
        while (!strchr(MARKS SPACE "\"", c[token.size]) && !at_comment(c + token.size))
            token.size++;
    }
    advance(lexer, token.size);
    return token;
}

bool wk_fgd_is_word(wk_fgd_token token, const char *word) {
    return token.kind == WK_FGD_WORD && token.size == strlen(word) && strncasecmp(token.start, word, token.size) == 0;
}
