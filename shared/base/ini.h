/// INI files through inih, with errors by line. A value may stand in double quotes, which keep its outer spaces.
#pragma once

#include "base/error.h"

#define WK_INI_MAX_SIZE (1 << 20)
/// inih's buffer holds no more.
#define WK_INI_MAX_LINE 197

/// Good during the call that receives it.
typedef struct {
    const char *section, *name, *value;
    wk_where where;
} wk_ini_entry;

/// Returning false, with `err` filled, stops the reading.
typedef bool (*wk_ini_handler)(void *context, const wk_ini_entry *entry, wk_error *err);

bool wk_ini_read(const char *path, wk_ini_handler handler, void *context, wk_error *err);
/// The same for text in memory; `path` only names it in errors.
bool wk_ini_parse(const char *text, const char *path, wk_ini_handler handler, void *context, wk_error *err);
/// Changes the last line that has this name, in any section, or adds one. All else in the file stays as it is.
/// Fails, leaving the file alone, if it does not parse or the value would not read back the same.
bool wk_ini_write(const char *path, const char *name, const char *value, wk_error *err);
