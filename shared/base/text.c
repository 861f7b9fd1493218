#include "base/text.h"

#include "base/memory.h"

#include <errno.h>
#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <welkin/math.h>

#define WHITE_SPACE " \t\r\n\v\f"

enum { REPLACEMENT = 0xfffd, LONGEST_COMPARED = 64 };

char *wk_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        abort();
    va_end(arguments);
    return text;
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

void wk_set_text(char *destination, size_t capacity, const char *text) {
    size_t length = strnlen(text, capacity - 1);
    for (int back = 0; back < 3 && length > 0 && continues_character(text[length]); back++)
        length--;
    memmove(destination, text, length);
    destination[length] = '\0';
}

bool wk_same(const char *a, const char *b) {
    while (*a && wk_lower(*a) == wk_lower(*b))
        a++, b++;
    return *a == *b;
}

bool wk_starts_with(const char *text, const char *prefix) {
    while (*prefix && wk_lower(*text) == wk_lower(*prefix))
        text++, prefix++;
    return !*prefix;
}

bool wk_ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && wk_same(text + length - suffix_length, suffix);
}

static const char *skip_space(const char *text) {
    while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        text++;
    return text;
}

char *wk_trim(char *text) {
    size_t length = strlen(text);
    while (length > 0 && strchr(WHITE_SPACE, text[length - 1]))
        text[--length] = '\0';
    return text + strspn(text, WHITE_SPACE);
}

const char *wk_skip_bom(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

// Welkin never calls setlocale, so strtod and printf keep the decimal point whatever the environment says.
bool wk_scan_number(const char **cursor, double *value) {
    const char *start = skip_space(*cursor), *digits = start + (*start == '-' || *start == '+');
    if (digits[0] == '0' && wk_lower(digits[1]) == 'x')
        return false;
    char *end;
    const double number = strtod(start, &end);
    if (end == start || !isfinite(number))
        return false;
    *value = number;
    *cursor = end;
    return true;
}

bool wk_parse_numbers(const char *text, double *values, int count) {
    for (int i = 0; i < count; i++)
        if (!wk_scan_number(&text, &values[i]) || (*text && skip_space(text) == text))
            return false;
    return !*skip_space(text);
}

bool wk_parse_integer(const char *text, int64_t *value) {
    char *end;
    errno = 0;
    const long long number = strtoll(text, &end, 10);
    if (end == text || errno || *skip_space(end))
        return false;
    *value = number;
    return true;
}

bool wk_parse_bool(const char *text, bool *value) {
    static const char *const words[] = {"0", "1", "false", "true", "no", "yes", "off", "on"};
    for (size_t i = 0; i < WK_COUNT(words); i++)
        if (wk_same(text, words[i])) {
            *value = i % 2;
            return true;
        }
    return false;
}

void wk_print_float(wk_buffer *buffer, float value) {
    char text[32];
    // %g drops trailing zeros, so starting at the digits that every float keeps loses nothing.
    for (int digits = fabsf(value) < 1e6f ? FLT_DIG : FLT_DECIMAL_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value + 0.0);
        if (strtof(text, nullptr) == value)
            break;
    }
    wk_put(buffer, text, strlen(text));
}

uint32_t wk_next_character(const char **cursor) {
    const uint8_t lead = (uint8_t)**cursor;
    if (lead == 0)
        return 0;
    const char *rest = ++*cursor;
    if (lead < 0x80)
        return lead;
    const int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    uint32_t code = lead & (0x3fu >> more);
    for (int i = 0; i < more; i++) {
        if (!continues_character(rest[i]))
            return REPLACEMENT;
        code = code << 6 | (rest[i] & 0x3f);
    }
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    if (lead < 0xc0 || lead > 0xf4 || code < smallest[more] || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        return REPLACEMENT;
    *cursor += more;
    return code;
}

void wk_print_escaped(wk_buffer *buffer, const char *text) {
    while (*text) {
        const char *start = text;
        const uint32_t code = wk_next_character(&text);
        const bool breaks_line = code < ' ' || (code >= 0x7f && code < 0xa0) || code == 0x2028 || code == 0x2029;
        if (!breaks_line && code != REPLACEMENT)
            wk_put(buffer, start, (size_t)(text - start));
        else
            for (; start < text; start++)
                wk_print(buffer, "\\x%02x", (uint8_t)*start);
    }
}

/// Insertions, deletions, changes and swaps of neighbours.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            int best = i + j;
            if (i > 0 && j > 0) {
                best = WK_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = WK_MIN(best, cost[i - 1][j - 1] + (wk_lower(a[i - 1]) != wk_lower(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = WK_MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    return cost[a_length][b_length];
}

void wk_near_miss_offer(wk_near_miss *search, const char *candidate) {
    const int wanted = (int)strnlen(search->wanted, LONGEST_COMPARED),
              other = (int)strnlen(candidate, LONGEST_COMPARED);
    const int allowed = search->best ? search->distance - 1 : WK_MIN(3, 1 + wanted / 6);
    if (abs(wanted - other) > allowed)
        return;
    const int distance = edit_distance(search->wanted, wanted, candidate, other);
    if (distance <= allowed) {
        search->best = candidate;
        search->distance = distance;
    }
}
