#include "fgd/parser.h"

#include "fgd/lexer.h"

#include <welkin/math.h>

enum { LONGEST_QUOTE = 40 };

typedef struct {
    wk_fgd *fgd;
    const char *file;
    wk_fgd_lexer lexer;
    wk_fgd_token token; ///< The next to be used.
    wk_error *err;
    WK_ARRAY(const char *) words; ///< The list of bases or choices that is being read.
    WK_ARRAY(wk_fgd_key) keys;
} parser;

static wk_where here(const parser *p) {
    return (wk_where){p->file, p->token.line};
}

static bool fail_expecting(const parser *p, const char *expected) {
    if (p->token.kind == WK_FGD_END)
        return wk_fail(p->err, here(p), "expected %s, but the file ends", expected);
    if (p->token.kind == WK_FGD_OPEN_STRING)
        return wk_fail(p->err, here(p), "this string has no closing quote");
    return wk_fail(p->err, here(p), "expected %s, got \"%.*s\"", expected, (int)WK_MIN(p->token.size, LONGEST_QUOTE),
                   p->token.start);
}

static void step(parser *p) {
    p->token = wk_fgd_next(&p->lexer);
}

static char kind_after(const parser *p) {
    return wk_fgd_next(&(wk_fgd_lexer){p->lexer.cursor, 0}).kind;
}

static bool accept(parser *p, char kind) {
    const bool found = p->token.kind == kind;
    if (found)
        step(p);
    return found;
}

static bool expect(parser *p, char kind, const char *expected) {
    return accept(p, kind) || fail_expecting(p, expected);
}

static bool at_value(const parser *p) {
    return p->token.kind == WK_FGD_WORD || p->token.kind == WK_FGD_STRING;
}

/// Copies the token and steps past it.
static const char *take(parser *p) {
    const char *text = wk_arena_copy(&p->fgd->memory, p->token.start, p->token.size);
    step(p);
    return text;
}

static const char *const *take_words(parser *p) {
    WK_PUSH(p->words, nullptr);
    const char *const *list = wk_arena_copy(&p->fgd->memory, p->words.items, p->words.count * sizeof(char *));
    p->words.count = 0;
    return list;
}

/// If a bracket of this kind opens here, steps past its partner. Helpers hold expressions, so anything may be inside.
static bool skip_brackets(parser *p, char open, char close) {
    const wk_where start = here(p);
    for (size_t depth = accept(p, open); depth > 0; step(p)) {
        if (p->token.kind == WK_FGD_END || p->token.kind == WK_FGD_OPEN_STRING)
            return wk_fail(p->err, start, "this '%c' is never closed", open);
        depth += p->token.kind == open;
        depth -= p->token.kind == close;
    }
    return true;
}

/// Reads `: label : default : help`, where any slot may be empty and strings may be joined with '+'.
/// Returns the second slot. A word before '(' is the next key.
static const char *read_slots(parser *p) {
    const char *second = "";
    const bool lacks_colon = p->token.kind == WK_FGD_STRING && kind_after(p) != '('; // As in some shipped games.
    for (int slot = 1; accept(p, ':') || (slot == 1 && lacks_colon); slot++) {
        const char after = kind_after(p);
        const bool is_io = wk_fgd_is_word(p->token, "input") || wk_fgd_is_word(p->token, "output");
        if (!at_value(p) || (p->token.kind == WK_FGD_WORD && (after == '(' || is_io)))
            continue;
        if (slot == 2)
            second = take(p);
        else
            step(p);
        while (accept(p, '+'))
            accept(p, WK_FGD_STRING);
    }
    return second;
}

static bool read_choices(parser *p, wk_fgd_key *key) {
    if (!expect(p, '[', "'[' and a list of choices"))
        return false;
    while (!accept(p, ']')) {
        if (!at_value(p))
            return fail_expecting(p, "a choice's value or ']'");
        WK_PUSH(p->words, take(p));
        if (p->token.kind != ':')
            return fail_expecting(p, "':' and the choice's label");
        read_slots(p);
    }
    key->choices = take_words(p);
    return true;
}

static bool read_key(parser *p) {
    const bool is_io =
        (wk_fgd_is_word(p->token, "input") || wk_fgd_is_word(p->token, "output")) && kind_after(p) != '(';
    if (is_io)
        step(p);
    if (!at_value(p))
        return fail_expecting(p, "a key or ']'");
    wk_fgd_key key = {.name = take(p)};
    if (!expect(p, '(', "'(' and the key's type"))
        return false;
    key.type = p->token.kind == WK_FGD_WORD ? take(p) : "";
    if (!expect(p, ')', "')' after the key's type"))
        return false;
    while ((wk_fgd_is_word(p->token, "readonly") || wk_fgd_is_word(p->token, "report")) && kind_after(p) != '(')
        step(p);
    key.init = read_slots(p);
    if (accept(p, '=') && !read_choices(p, &key))
        return false;
    if (!is_io)
        WK_PUSH(p->keys, key);
    return true;
}

static bool read_helpers(parser *p) {
    while (!accept(p, '=')) {
        const bool is_base = wk_fgd_is_word(p->token, "base") && kind_after(p) == '(';
        if (!expect(p, WK_FGD_WORD, "'=' and the class's name"))
            return false;
        if (!is_base && !skip_brackets(p, '(', ')'))
            return false;
        if (!is_base)
            continue;
        for (step(p); p->token.kind == WK_FGD_WORD && p->words.count < WK_FGD_MAX_BASES; accept(p, ','))
            WK_PUSH(p->words, take(p));
        if (!expect(p, ')', "')' after at most 64 base classes"))
            return false;
    }
    return true;
}

static bool read_class(parser *p) {
    wk_fgd_class *cls = WK_ARENA_NEW(&p->fgd->memory, wk_fgd_class, 1);
    *cls = (wk_fgd_class){.is_base = wk_fgd_is_word(p->token, "BaseClass"), .where = here(p)};
    step(p);
    if (!read_helpers(p))
        return false;
    cls->bases = take_words(p);
    if (p->token.kind != WK_FGD_WORD)
        return fail_expecting(p, "the class's name");
    cls->name = take(p);
    read_slots(p);
    const bool lacks_keys = p->token.kind == '@'; // As in some shipped games.
    if (!lacks_keys && !expect(p, '[', "'[' and the class's keys"))
        return false;
    for (p->keys.count = 0; !lacks_keys && !accept(p, ']');)
        if (!read_key(p))
            return false;
    cls->key_count = p->keys.count;
    cls->keys = wk_arena_copy(&p->fgd->memory, p->keys.items, p->keys.count * sizeof(wk_fgd_key));
    wk_table_insert(cls->is_base ? &p->fgd->bases : &p->fgd->classes, cls->name)->pointer = cls;
    return true;
}

/// Source's @mapsize(...), @MaterialExclusion [...] and @AutoVisGroup = "name" [...].
static bool skip_setting(parser *p) {
    step(p);
    if (accept(p, '=') && !expect(p, WK_FGD_STRING, "a name in quotes"))
        return false;
    return skip_brackets(p, '(', ')') && skip_brackets(p, '[', ']');
}

static bool read_directive(parser *p, wk_fgd_includer *include, void *context) {
    if (p->token.kind == '[') // The keys of a class whose first line was commented out.
        return skip_brackets(p, '[', ']');
    if (!expect(p, '@', "'@' and a kind of class"))
        return false;
    if (wk_fgd_is_word(p->token, "include")) {
        const wk_where where = here(p);
        step(p);
        return p->token.kind == WK_FGD_STRING ? include(context, take(p), where, p->err)
                                              : fail_expecting(p, "a file's name in quotes");
    }
    if (wk_fgd_is_word(p->token, "mapsize") || wk_fgd_is_word(p->token, "MaterialExclusion") ||
        wk_fgd_is_word(p->token, "AutoVisGroup"))
        return skip_setting(p);
    const size_t tail = strlen("class");
    wk_fgd_token ending = p->token;
    ending.start += ending.size - WK_MIN(ending.size, tail);
    ending.size = WK_MIN(ending.size, tail);
    return wk_fgd_is_word(ending, "class") ? read_class(p) : fail_expecting(p, "a kind of class, such as PointClass");
}

bool wk_fgd_add_text(wk_fgd *fgd, const char *name, const char *text, wk_fgd_includer *include, void *context,
                     wk_error *err) {
    parser p = {.fgd = fgd, .file = name, .lexer = {text, 1}, .err = err};
    step(&p);
    bool ok = true;
    while (ok && p.token.kind != WK_FGD_END)
        ok = read_directive(&p, include, context);
    WK_RELEASE(p.words);
    WK_RELEASE(p.keys);
    return ok;
}
