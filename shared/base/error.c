#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

static const char *label(wk_severity severity) {
    return severity == WK_ERROR ? "error: " : severity == WK_WARNING ? "warning: " : "";
}

static void print_place(char *text, size_t capacity, wk_where where) {
    text[0] = '\0';
    if (where.file && where.line > 0)
        snprintf(text, capacity, "%s:%d: ", where.file, where.line);
    else if (where.file)
        snprintf(text, capacity, "%s: ", where.file);
}

WK_PRINTF(2, 0) static wk_error describe(wk_where where, const char *format, va_list arguments) {
    wk_error err;
    print_place(err.text, sizeof err.text / 2, where);
    err.cause = (int)strlen(err.text);
    vsnprintf(err.text + err.cause, sizeof err.text - (size_t)err.cause, format, arguments);
    return err;
}

static void deliver(const wk_report *report, wk_severity severity, wk_where where, const wk_error *err) {
    char raw[sizeof err->text + 16];
    snprintf(raw, sizeof raw, "%.*s%s%s", err->cause, err->text, label(severity), err->text + err->cause);
    wk_buffer line = {};
    wk_print_escaped(&line, raw);
    if (report && report->receive)
        report->receive(report->context, severity, where, wk_buffer_text(&line));
    else // journald would take "<0>" at a line's start for its priority.
        fprintf(stderr, raw[0] == '<' ? " %s\n" : "%s\n", wk_buffer_text(&line));
    wk_buffer_free(&line);
}

bool wk_fail(wk_error *err, wk_where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (err)
        *err = describe(where, format, arguments);
    va_end(arguments);
    return false;
}

void wk_note(const wk_report *report, wk_severity severity, wk_where where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const wk_error err = describe(where, format, arguments);
    va_end(arguments);
    deliver(report, severity, where, &err);
}

void wk_note_error(const wk_report *report, wk_severity severity, const wk_error *err) {
    deliver(report, severity, WK_NOWHERE, err);
}

void wk_log(wk_severity severity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const wk_error err = describe(WK_NOWHERE, format, arguments);
    va_end(arguments);
    deliver(nullptr, severity, WK_NOWHERE, &err);
}
