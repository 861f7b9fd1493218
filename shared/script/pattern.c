#include "script/pattern.h"

#include <ctype.h>
#include <string.h>

enum { DEEPEST = 200 };

/// A place in the text and one in the pattern. `text` becomes nullptr when the match has failed.
typedef struct {
    const char *text, *pattern;
} cursor;

static const char *match(wk_matcher *m, const char *text, const char *pattern);

static int is_zero(int c) {
    return c == 0;
}

static bool in_class(unsigned char c, unsigned char name) {
    static const char names[] = "acdglpsuwxz";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph,  islower, ispunct,
                                        isspace, isupper, isalnum, isxdigit, is_zero};
    const char *found = memchr(names, tolower(name), WK_COUNT(tests));
    return found ? (tests[found - names](c) != 0) != (isupper(name) != 0) : c == name;
}

/// `set` points at '[' and `close` at its ']'.
static bool in_set(unsigned char c, const char *set, const char *close) {
    const bool negated = set[1] == '^';
    for (const char *p = set + 1 + negated; p < close; p++) {
        const unsigned char first = *p;
        bool found = first == c;
        if (first == '%') {
            found = in_class(c, *++p);
        } else if (p[1] == '-' && p + 2 < close) {
            p += 2;
            found = first <= c && c <= (unsigned char)*p;
        }
        if (found)
            return !negated;
    }
    return negated;
}

/// The end of the character, class or set that starts at `p`.
static const char *item_end(const wk_matcher *m, const char *p) {
    if (*p == '%' && p + 1 == m->pattern_end)
        luaL_error(m->lua, "malformed pattern (ends with '%%')");
    if (*p != '[')
        return p + 1 + (*p == '%');
    p += 1 + (p[1] == '^');
    do {
        if (p >= m->pattern_end)
            luaL_error(m->lua, "malformed pattern (missing ']')");
        p += 1 + (*p == '%' && p + 1 < m->pattern_end);
    } while (*p != ']');
    return p + 1;
}

static bool item_matches(const wk_matcher *m, const char *text, const char *item, const char *end) {
    wk_lua_check_time(m->lua);
    if (text >= m->text_end)
        return false;
    if (*item == '%')
        return in_class(*text, item[1]);
    return *item == '[' ? in_set(*text, item, end - 1) : *item == '.' || *item == *text;
}

/// The rest of the match has been tried, and ended there.
static cursor finished(const wk_matcher *m, const char *end) {
    return (cursor){end, m->pattern_end};
}

static cursor step_item(wk_matcher *m, cursor at) {
    const char *end = item_end(m, at.pattern), *text = at.text, *found = nullptr;
    const char repeat = *end;
    if (repeat == '-') {
        while (!(found = match(m, text, end + 1)) && item_matches(m, text, at.pattern, end))
            text++;
        return finished(m, found);
    }
    if (repeat != '*' && repeat != '+' && repeat != '?')
        return (cursor){item_matches(m, text, at.pattern, end) ? text + 1 : nullptr, end};
    while ((repeat != '?' || text == at.text) && item_matches(m, text, at.pattern, end))
        text++;
    for (; text > at.text; text--)
        if ((found = match(m, text, end + 1)))
            return finished(m, found);
    return (cursor){repeat == '+' ? nullptr : text, end + 1};
}

static cursor open_capture(wk_matcher *m, cursor at) {
    if (m->capture_count == WK_PATTERN_MAX_CAPTURES)
        luaL_error(m->lua, "too many captures");
    const bool is_position = at.pattern[1] == ')';
    m->captures[m->capture_count++] = (wk_capture){at.text, is_position ? at.text : nullptr, is_position};
    const char *end = match(m, at.text, at.pattern + 1 + is_position);
    m->capture_count -= !end;
    return finished(m, end);
}

static cursor close_capture(wk_matcher *m, cursor at) {
    for (int i = m->capture_count - 1; i >= 0; i--) {
        if (m->captures[i].end)
            continue;
        m->captures[i].end = at.text;
        const char *end = match(m, at.text, at.pattern + 1);
        if (!end)
            m->captures[i].end = nullptr;
        return finished(m, end);
    }
    luaL_error(m->lua, "invalid pattern capture");
    return finished(m, nullptr);
}

static cursor step_balanced(const wk_matcher *m, cursor at) {
    if (m->pattern_end - at.pattern < 4)
        luaL_error(m->lua, "malformed pattern (missing arguments to '%%b')");
    const char opening = at.pattern[2], closing = at.pattern[3];
    size_t open = at.text < m->text_end && *at.text == opening;
    for (const char *c = at.text + 1; open > 0 && c < m->text_end; c++) {
        if (*c != closing)
            open += *c == opening;
        else if (--open == 0)
            return (cursor){c + 1, at.pattern + 4};
    }
    return finished(m, nullptr);
}

static cursor step_frontier(const wk_matcher *m, cursor at) {
    const char *set = at.pattern + 2;
    if (*set != '[')
        luaL_error(m->lua, "missing '[' after '%%f' in pattern");
    const char *end = item_end(m, set);
    const bool was_in = in_set(at.text == m->text ? 0 : at.text[-1], set, end - 1);
    return (cursor){!was_in && in_set(*at.text, set, end - 1) ? at.text : nullptr, end};
}

static cursor step_repeat_of_capture(const wk_matcher *m, cursor at) {
    const int index = at.pattern[1] - '1';
    if (index < 0 || index >= m->capture_count || !m->captures[index].end) {
        luaL_error(m->lua, "invalid capture index %%%d", index + 1);
        return finished(m, nullptr);
    }
    const wk_capture *capture = &m->captures[index];
    const ptrdiff_t size = capture->end - capture->start;
    const bool same = !capture->is_position && m->text_end - at.text >= size && !memcmp(capture->start, at.text, size);
    return (cursor){same ? at.text + size : nullptr, at.pattern + 2};
}

static cursor step(wk_matcher *m, cursor at) {
    const char first = at.pattern[0], second = at.pattern[1];
    if (first == '(')
        return open_capture(m, at);
    if (first == ')')
        return close_capture(m, at);
    if (first == '$' && at.pattern + 1 == m->pattern_end)
        return finished(m, at.text == m->text_end ? at.text : nullptr);
    if (first == '%' && second == 'b')
        return step_balanced(m, at);
    if (first == '%' && second == 'f')
        return step_frontier(m, at);
    if (first == '%' && second >= '0' && second <= '9')
        return step_repeat_of_capture(m, at);
    return step_item(m, at);
}

static const char *match(wk_matcher *m, const char *text, const char *pattern) {
    if (++m->depth > DEEPEST)
        luaL_error(m->lua, "pattern too complex");
    cursor at = {text, pattern};
    while (at.text && at.pattern < m->pattern_end) {
        wk_lua_check_time(m->lua);
        at = step(m, at);
    }
    m->depth--;
    return at.text;
}

const char *wk_match_at(wk_matcher *matcher, const char *at) {
    matcher->depth = matcher->capture_count = 0;
    return match(matcher, at, matcher->pattern);
}
