/// Text commands. Every console knows `help`, `settings`, `set NAME VALUE` and `NAME [VALUE]` for a setting.
#pragma once

#include "base/settings.h"

#define WK_CONSOLE_MAX_LINE 4096
#define WK_CONSOLE_MAX_WORDS 64

typedef struct wk_console wk_console;

/// One command being run. Words are split at white space; double quotes keep a word together.
typedef struct {
    const char *name;
    int count; ///< Of the words after the name.
    const char *const *words;
    const char *rest;  ///< Everything after the name, as typed.
    wk_buffer *answer; ///< Append whole lines.
    wk_error *err;
} wk_call;

typedef struct {
    const char *name;
    const char *usage; ///< "[CLASSNAME]"
    const char *help;
    int min_words, max_words; ///< A `max_words` of -1 is any number.
    /// Returns wk_fail(call->err, ...) on failure.
    bool (*run)(void *context, const wk_call *call);
} wk_console_command;

/// `settings` must outlive the console.
wk_console *wk_console_create(wk_settings *settings);
void wk_console_destroy(wk_console *console);
/// Copies the commands. One with a name already in use hides the earlier one until it is removed.
void wk_console_add(wk_console *console, const wk_console_command *commands, size_t count, void *context);
/// Removes the commands that were added with this context.
void wk_console_remove(wk_console *console, const void *context);
/// The commands in order of addition, then nullptr.
const wk_console_command *wk_console_at(const wk_console *console, size_t index);
/// Runs one line and appends its answer. A blank line does nothing.
bool wk_console_run(wk_console *console, const char *line, wk_buffer *answer, wk_error *err);

/// Runs the whole lines that wait on standard input, without blocking. Answers go to standard output and failures
/// to the log, with `{"error": ...}` as their answer so that a script never waits in vain. False once it has closed.
bool wk_console_poll_stdin(wk_console *console);
