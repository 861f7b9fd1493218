/// Named settings. Each module declares its own; values come from INI files, `--set` and the console,
/// and may arrive before their declaration, as a mod's do. Names ignore case.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

typedef struct wk_settings wk_settings;

typedef enum {
    WK_SETTING_TEXT,
    WK_SETTING_INTEGER,
    WK_SETTING_NUMBER,
    WK_SETTING_BOOL,
    WK_SETTING_CHOICE
} wk_setting_type;

typedef struct {
    const char *name;
    wk_setting_type type;
    const char *init; ///< The default, as it would be typed.
    const char *help;
    double min, max;     ///< Numbers; both 0 means no limits.
    const char *choices; ///< "tiled|fixed". As an integer, a choice is its position here.
    bool secret;         ///< The value is never shown or logged.
} wk_setting_def;

wk_settings *wk_settings_create(void);
void wk_settings_destroy(wk_settings *settings);

/// Copies the definitions. Declaring a name again replaces its definition and keeps its value. A waiting value that
/// does not fit leaves the default in force, for wk_settings_check to report.
void wk_settings_declare(wk_settings *settings, const wk_setting_def *defs, size_t count);
/// Fails, keeping the old value, if the setting is declared and the value does not fit.
bool wk_settings_set(wk_settings *settings, const char *name, const char *value, wk_where where, wk_error *err);
/// Takes "NAME=VALUE".
bool wk_settings_assign(wk_settings *settings, const char *assignment, wk_error *err);
/// Call when everything is declared. Fails on a value that did not fit; warns once of each unknown name.
bool wk_settings_check(wk_settings *settings, const wk_report *report, wk_error *err);

/// Reads an INI file. Sections only group names: `[video]` and `r_filter = nearest` sets r_filter.
bool wk_settings_load(wk_settings *settings, const char *path, wk_error *err);
/// Writes one setting's current value into an INI file, in place; comments and other keys stay as they are.
bool wk_settings_save(const wk_settings *settings, const char *name, const char *path, wk_error *err);

/// Good until the setting changes. "" for a name that is neither declared nor set.
const char *wk_settings_text(const wk_settings *settings, const char *name);
/// For numbers, bools and choices; 0 for an undeclared name.
double wk_settings_number(const wk_settings *settings, const char *name);
int wk_settings_integer(const wk_settings *settings, const char *name);
bool wk_settings_bool(const wk_settings *settings, const char *name);
/// Rises with every change, so a loop can re-read its settings only when one has changed.
uint64_t wk_settings_revision(const wk_settings *settings);

/// nullptr if undeclared.
const wk_setting_def *wk_settings_find(const wk_settings *settings, const char *name);
/// The declared settings in order of declaration, then nullptr.
const wk_setting_def *wk_settings_at(const wk_settings *settings, size_t index);
