#include "world/map_text.h"

#include "base/text.h"

#include <math.h>
#include <welkin/math.h>

// Keeps every product of coordinates, axes and scales finite.
#define LARGEST_NUMBER 1e12

static bool is_space(char c) {
    return c != '\0' && (unsigned char)c <= ' ';
}

static bool is_line_end(char c) {
    return c == '\0' || c == '\n' || c == '\r';
}

static bool starts_comment(const char *at) {
    return at[0] == ';' || (at[0] == '/' && at[1] == '/');
}

static bool line_ends_at(const char *at) {
    at += strspn(at, " \t");
    return is_line_end(*at) || starts_comment(at);
}

static void step(wk_map_text *text) {
    const char c = *text->at++;
    text->where.line += c == '\n' || (c == '\r' && *text->at != '\n');
}

static size_t word_length(const char *at) {
    size_t length = 0;
    while (at[length] && !is_space(at[length]))
        length++;
    return length;
}

char wk_map_peek(wk_map_text *text) {
    for (;;) {
        if (is_space(*text->at))
            step(text);
        else if (starts_comment(text->at))
            text->at += strcspn(text->at, "\r\n");
        else
            return *text->at;
    }
}

bool wk_map_line_ends(const wk_map_text *text) {
    return line_ends_at(text->at);
}

bool wk_map_accept(wk_map_text *text, char symbol) {
    if (wk_map_peek(text) != symbol)
        return false;
    text->at++;
    return true;
}

bool wk_map_unexpected(wk_map_text *text, const char *what) {
    const wk_where last_word = text->where;
    if (!wk_map_peek(text))
        return wk_fail(text->err, last_word, "expected %s, but the file ends", what);
    const size_t length = word_length(text->at);
    return wk_fail(text->err, text->where, "expected %s, got \"%.*s\"", what, (int)WK_MIN(length, 40), text->at);
}

bool wk_map_expect(wk_map_text *text, char symbol) {
    return wk_map_accept(text, symbol) || wk_map_unexpected(text, (const char[]){'"', symbol, '"', '\0'});
}

bool wk_map_read_numbers(wk_map_text *text, double *values, int count) {
    for (int i = 0; i < count; i++) {
        if (wk_map_line_ends(text) && wk_map_peek(text) == '(')
            return wk_fail(text->err, (wk_where){text->where.file, text->where.line - 1}, "a number is missing");
        wk_map_peek(text);
        const char *end = text->at;
        if (!wk_scan_number(&end, &values[i]) || !(is_space(*end) || strchr(")]}/;", *end)))
            return wk_map_unexpected(text, "a number");
        if (fabs(values[i]) > LARGEST_NUMBER)
            return wk_map_unexpected(text, "a smaller number");
        text->at = end;
    }
    return true;
}

static const char *too_long(wk_map_text *text, wk_where where) {
    wk_fail(text->err, where, "text is longer than the limit of %d bytes", WK_MAP_MAX_TEXT);
    return nullptr;
}

// Before the end of a line or of an entity, \" is a path's last backslash and then the closing quote.
static bool is_escaped_quote(const char *at) {
    return at[0] == '\\' && at[1] == '"' && at[2] != '}' && !is_line_end(at[2 + strspn(at + 2, " \t")]);
}

const char *wk_map_read_string(wk_map_text *text) {
    if (!wk_map_expect(text, '"'))
        return nullptr;
    const wk_where start = text->where;
    char value[WK_MAP_MAX_TEXT];
    size_t length = 0;
    for (; *text->at && *text->at != '"'; step(text)) {
        if (length == WK_MAP_MAX_TEXT && text->where.line == start.line)
            return too_long(text, start);
        if (length == WK_MAP_MAX_TEXT)
            break;
        text->at += is_escaped_quote(text->at);
        if (*text->at != '\r')
            value[length++] = *text->at;
    }
    // Text may span lines, but a quote with more after it on a later line opens the next key.
    if (*text->at != '"' || (text->where.line != start.line && !line_ends_at(text->at + 1))) {
        wk_fail(text->err, start, "a closing quote is missing");
        return nullptr;
    }
    text->at++;
    return wk_arena_copy(text->memory, value, length);
}

const char *wk_map_read_word(wk_map_text *text, const char *last) {
    if (wk_map_peek(text) == '"')
        return wk_map_read_string(text);
    const char *word = text->at;
    const size_t length = word_length(word);
    if (length > WK_MAP_MAX_TEXT)
        return too_long(text, text->where);
    text->at += length;
    if (last && strncmp(last, word, length) == 0 && last[length] == '\0')
        return last;
    return wk_arena_copy(text->memory, word, length);
}

bool wk_map_skip_block(wk_map_text *text) {
    for (int depth = 1; depth > 0;) {
        if (!wk_map_peek(text))
            return wk_map_unexpected(text, "\"}\"");
        // A brace that is part of a longer word begins the name of a masked texture.
        const size_t length = word_length(text->at);
        depth += length == 1 && *text->at == '{';
        depth -= *text->at == '}';
        text->at += *text->at == '}' ? 1 : length;
    }
    return true;
}
