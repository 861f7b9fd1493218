#include "base/ini.h"

#include "base/files.h"
#include "base/text.h"

#include <ini.h>

#define NO_BREAK_SPACE "\xc2\xa0"

typedef struct {
    const char *rest;
    wk_where where;
    wk_ini_handler handler;
    void *context;
    wk_error *err;
    bool failed;
} parser;

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    line += *line == '\r';
    return line + (*line == '\n');
}

/// Gives inih one whole line a call. Left to itself it would take an indented line as more of the value above,
/// and the tail of a long line as a line of its own.
static char *read_line(char *line, int capacity, void *stream) {
    parser *self = stream;
    if (self->failed || !*self->rest)
        return nullptr;
    const char *start = self->rest + strspn(self->rest, " \t");
    const size_t length = *start == ';' || *start == '#' ? 0 : strcspn(start, "\r\n");
    self->rest = next_line(start);
    self->where.line++;
    if (length > WK_INI_MAX_LINE || length >= (size_t)capacity) {
        self->failed = true;
        wk_fail(self->err, self->where, "the line has %zu bytes, and the limit is %d", length, WK_INI_MAX_LINE);
        return nullptr;
    }
    memcpy(line, start, length);
    line[length] = '\0';
    // Text copied from a web page has these in place of spaces.
    for (char *space; (space = strstr(line, NO_BREAK_SPACE)) && space < line + strcspn(line, "\"");) {
        *space = ' ';
        memmove(space + 1, space + 2, strlen(space + 1));
    }
    memmove(line, line + strspn(line, " \t"), strlen(line + strspn(line, " \t")) + 1);
    return line;
}

static int take_entry(void *user, const char *section, const char *name, const char *value) {
    parser *self = user;
    const size_t length = strlen(value);
    const bool quoted = length >= 2 && value[0] == '"' && value[length - 1] == '"';
    char *unquoted = quoted ? wk_copy(value + 1, length - 2) : wk_copy_text(value);
    if (value[0] == '"' && !strchr(value + 1, '"'))
        self->failed = !wk_fail(self->err, self->where, "%s: no closing quote (\" ;\" starts a comment)", name);
    else if (!quoted && (strstr(value, " # ") || strstr(value, "\t# ")))
        self->failed =
            !wk_fail(self->err, self->where,
                     "%s: start a comment after a value with ;, or put a value that holds \" # \" in quotes", name);
    else if (!name[0])
        self->failed = !wk_fail(self->err, self->where, "expected a name before the =");
    else
        self->failed = !self->handler(self->context, &(wk_ini_entry){section, name, unquoted, self->where}, self->err);
    free(unquoted);
    return 1;
}

bool wk_ini_parse(const char *text, const char *path, wk_ini_handler handler, void *context, wk_error *err) {
    parser self = {.rest = wk_skip_bom(text), .where = {path}, .handler = handler, .context = context, .err = err};
    const int bad_line = ini_parse_stream(read_line, &self, take_entry, &self);
    if (bad_line != 0)
        return wk_fail(err, (wk_where){path, bad_line}, "expected `name = value`, `[section]` or a comment after ;");
    return !self.failed;
}

bool wk_ini_read(const char *path, wk_ini_handler handler, void *context, wk_error *err) {
    wk_buffer text = {};
    const bool ok = wk_read_text(path, WK_INI_MAX_SIZE, &text, err) &&
                    wk_ini_parse(wk_buffer_text(&text), path, handler, context, err);
    wk_buffer_free(&text);
    return ok;
}

typedef struct {
    const char *name, *value;
    int line; ///< The last that has the name.
    bool has_value;
} search;

static bool find_entry(void *context, const wk_ini_entry *entry, wk_error *) {
    search *self = context;
    if (wk_same(entry->name, self->name)) {
        self->line = entry->where.line;
        self->has_value = strcmp(entry->value, self->value) == 0;
    }
    return true;
}

static void print_value(wk_buffer *out, const char *value) {
    const size_t length = strlen(value);
    const bool quote = length > 0 && (strchr(" \t\";", value[0]) || strchr(" \t", value[length - 1]) ||
                                      strstr(value, "# ") || strstr(value, NO_BREAK_SPACE));
    wk_print(out, quote ? " \"%s\"" : " %s", value);
}

static void edit(const char *text, const search *found, wk_buffer *out) {
    if (!found->line) {
        const char *newline = strstr(text, "\r\n") ? "\r\n" : "\n";
        const bool open_line = *wk_skip_bom(text) && !wk_ends_with(text, "\n");
        wk_print(out, "%s%s%s =", text, open_line ? newline : "", found->name);
        print_value(out, found->value);
        wk_print(out, "%s", newline);
        return;
    }
    const char *start = text;
    for (int line = 1; line < found->line; line++)
        start = next_line(start);
    start += strcspn(start, "=:") + 1;
    const char *end = start;
    for (const char *c = start; *c && !strchr("\r\n", *c) && !(*c == ';' && strchr(" \t", c[-1])); c++)
        if (!strchr(" \t", *c))
            end = c + 1;
    wk_put(out, text, (size_t)(start - text));
    print_value(out, found->value);
    wk_print(out, "%s", end);
}

bool wk_ini_write(const char *path, const char *name, const char *value, wk_error *err) {
    wk_buffer old = {}, edited = {};
    search before = {name, value}, after = before;
    bool ok = !wk_file_stamp(path) ||
              (wk_ini_read(path, find_entry, &before, err) && wk_read_file(path, WK_INI_MAX_SIZE, &old, err));
    if (ok && !before.has_value) {
        edit(wk_buffer_text(&old), &before, &edited);
        ok = wk_ini_parse(wk_buffer_text(&edited), path, find_entry, &after, nullptr) && after.has_value
                 ? wk_write_file(path, edited.data, edited.size, WK_WRITE_DURABLE, err)
                 : wk_fail(err, WK_IN_FILE(path), "%s: an INI line cannot hold this value", name);
    }
    wk_buffer_free(&edited);
    wk_buffer_free(&old);
    return ok;
}
