/// Failures that stop a job (wk_error) and findings that do not (wk_report).
#pragma once

#include <welkin/core.h>

/// A place in a user's file. Line 0 means the whole file; a nullptr file means nowhere.
typedef struct {
    const char *file;
    int line;
} wk_where;

#define WK_NOWHERE ((wk_where){})
#define WK_IN_FILE(path) ((wk_where){.file = (path)})

/// Owns its text, so it outlives whatever it describes.
typedef struct {
    char text[1024]; ///< "file:line: cause"
    int cause;       ///< Where the cause starts in `text`.
} wk_error;

/// Fills `err`, which may be nullptr, and returns false. The arguments may point into `err`.
bool wk_fail(wk_error *err, wk_where where, const char *format, ...) WK_PRINTF(3, 4);

/// Receives findings, each a line of the form "file:line: warning: cause". nullptr in place of one means the log.
typedef struct {
    void (*receive)(void *context, wk_severity severity, wk_where where, const char *line);
    void *context;
} wk_report;

void wk_note(const wk_report *report, wk_severity severity, wk_where where, const char *format, ...) WK_PRINTF(4, 5);
/// Passes on a failure that the caller survives.
void wk_note_error(const wk_report *report, wk_severity severity, const wk_error *err);
