#include "base/settings.h"

#include "base/ini.h"
#include "base/memory.h"
#include "base/table.h"
#include "base/text.h"

#include <limits.h>
#include <welkin/math.h>

typedef struct {
    wk_setting_def def;
    bool declared;
    char *typed;    ///< As the user gave it; nullptr for the default.
    wk_where where; ///< Where they gave it.
    bool reported;
    char *text; ///< The value in force, in its usual spelling.
    double number;
} setting;

struct wk_settings {
    wk_arena arena;
    wk_table by_name;
    WK_ARRAY(setting *) all, declared;
    uint64_t revision;
};

wk_settings *wk_settings_create(void) {
    wk_settings *settings = WK_NEW(wk_settings, 1);
    settings->by_name.ignore_case = true;
    return settings;
}

void wk_settings_destroy(wk_settings *settings) {
    if (!settings)
        return;
    WK_EACH (entry, settings->all) {
        free((*entry)->typed);
        free((*entry)->text);
    }
    WK_RELEASE(settings->all);
    WK_RELEASE(settings->declared);
    wk_table_free(&settings->by_name);
    wk_arena_free(&settings->arena);
    free(settings);
}

static setting *find_or_add(wk_settings *settings, const char *name) {
    wk_table_entry *slot = wk_table_insert(&settings->by_name, name);
    if (!slot->pointer) {
        setting *entry = slot->pointer = WK_ARENA_NEW(&settings->arena, setting, 1);
        entry->def.name = slot->name;
        WK_PUSH(settings->all, entry);
    }
    return slot->pointer;
}

static char *parse_choice(const char *choices, const char *value, double *position) {
    for (*position = 0; *choices; ++*position) {
        const size_t length = strcspn(choices, "|");
        if (strlen(value) == length && wk_starts_with(choices, value))
            return wk_copy(choices, length);
        choices += length + (choices[length] == '|');
    }
    return nullptr;
}

static bool has_range(const wk_setting_def *def) {
    return def->min != 0 || def->max != 0;
}

/// Returns the value's usual spelling, to be freed, or nullptr if it does not fit.
static char *parse(const wk_setting_def *def, const char *value, double *number) {
    *number = 0;
    if (def->type == WK_SETTING_TEXT)
        return wk_copy_text(value);
    if (def->type == WK_SETTING_CHOICE)
        return parse_choice(def->choices, value, number);
    if (def->type == WK_SETTING_BOOL) {
        bool on;
        if (!wk_parse_bool(value, &on))
            return nullptr;
        *number = on;
        return wk_format("%d", on);
    }
    const bool fits = wk_parse_numbers(value, number, 1) &&
                      (def->type == WK_SETTING_NUMBER || *number == floor(*number)) &&
                      (!has_range(def) || (*number >= def->min && *number <= def->max));
    return fits ? wk_format("%.15g", *number) : nullptr;
}

static bool refuse(const wk_setting_def *def, const char *value, wk_where where, wk_error *err) {
    wk_buffer expected = {};
    if (def->type == WK_SETTING_CHOICE)
        wk_print(&expected, "one of %s", def->choices);
    else
        wk_print(&expected, def->type == WK_SETTING_BOOL      ? "0 or 1"
                            : def->type == WK_SETTING_INTEGER ? "a whole number"
                                                              : "a number");
    if (has_range(def))
        wk_print(&expected, " from %.15g to %.15g", def->min, def->max);
    wk_fail(err, where, "%s: expected %s, got \"%s\"", def->name, wk_buffer_text(&expected),
            def->secret ? "..." : value);
    wk_buffer_free(&expected);
    return false;
}

static bool fits(const wk_setting_def *def, const char *value, wk_where where, wk_error *err) {
    double number;
    char *text = parse(def, value, &number);
    const bool ok = text != nullptr;
    free(text);
    return ok || refuse(def, value, where, err);
}

static void apply(wk_settings *settings, setting *entry) {
    free(entry->text);
    entry->text = entry->typed ? parse(&entry->def, entry->typed, &entry->number) : nullptr;
    if (!entry->text)
        entry->text = parse(&entry->def, entry->def.init, &entry->number);
    settings->revision++;
}

/// Reuses the old copy where it can, so that reloading a mod for hours takes no more memory.
static const char *keep(wk_settings *settings, const char *old, const char *text) {
    return old && strcmp(old, text ? text : "") == 0 ? old : wk_arena_text(&settings->arena, text);
}

void wk_settings_declare(wk_settings *settings, const wk_setting_def *defs, size_t count) {
    for (size_t i = 0; i < count; i++) {
        setting *entry = find_or_add(settings, defs[i].name);
        wk_setting_def def = defs[i];
        def.name = keep(settings, entry->def.name, def.name);
        def.init = keep(settings, entry->def.init, def.init);
        def.help = keep(settings, entry->def.help, def.help);
        def.choices = keep(settings, entry->def.choices, def.choices);
        entry->def = def;
        if (!entry->declared)
            WK_PUSH(settings->declared, entry);
        entry->declared = true;
        apply(settings, entry);
    }
}

bool wk_settings_set(wk_settings *settings, const char *name, const char *value, wk_where where, wk_error *err) {
    setting *entry = find_or_add(settings, name);
    if (!fits(&entry->def, value, where, err))
        return false;
    char *typed = wk_copy_text(value);
    free(entry->typed);
    entry->typed = typed;
    entry->where = (wk_where){where.file ? keep(settings, entry->where.file, where.file) : nullptr, where.line};
    apply(settings, entry);
    return true;
}

bool wk_settings_assign(wk_settings *settings, const char *assignment, wk_error *err) {
    const char *equals = strchr(assignment, '=');
    if (!equals || equals == assignment)
        return wk_fail(err, WK_NOWHERE, "a setting is given as NAME=VALUE");
    char *name = wk_copy(assignment, (size_t)(equals - assignment));
    const bool ok = wk_settings_set(settings, wk_trim(name), equals + 1, WK_NOWHERE, err);
    free(name);
    return ok;
}

static void report_unknown(const wk_settings *settings, const setting *entry, const wk_report *report) {
    wk_near_miss search = {.wanted = entry->def.name};
    WK_EACH (known, settings->declared)
        wk_near_miss_offer(&search, (*known)->def.name);
    if (search.best)
        wk_note(report, WK_WARNING, entry->where, "unknown setting %s; did you mean %s?", search.wanted, search.best);
    else
        wk_note(report, WK_WARNING, entry->where, "unknown setting %s", search.wanted);
}

bool wk_settings_check(wk_settings *settings, const wk_report *report, wk_error *err) {
    WK_EACH (slot, settings->all) {
        setting *entry = *slot;
        if (entry->typed && !fits(&entry->def, entry->typed, entry->where, err))
            return false;
        if (!entry->declared && !entry->reported)
            report_unknown(settings, entry, report);
        entry->reported = true;
    }
    return true;
}

static bool load_entry(void *settings, const wk_ini_entry *entry, wk_error *err) {
    return wk_settings_set(settings, entry->name, entry->value, entry->where, err);
}

bool wk_settings_load(wk_settings *settings, const char *path, wk_error *err) {
    return wk_ini_read(path, load_entry, settings, err);
}

bool wk_settings_save(const wk_settings *settings, const char *name, const char *path, wk_error *err) {
    return wk_ini_write(path, name, wk_settings_text(settings, name), err);
}

const char *wk_settings_text(const wk_settings *settings, const char *name) {
    const setting *entry = wk_table_get(&settings->by_name, name);
    return entry && entry->text ? entry->text : "";
}

double wk_settings_number(const wk_settings *settings, const char *name) {
    const setting *entry = wk_table_get(&settings->by_name, name);
    return entry ? entry->number : 0;
}

int wk_settings_integer(const wk_settings *settings, const char *name) {
    const double number = wk_settings_number(settings, name);
    return (int)WK_CLAMP(number, INT_MIN, INT_MAX);
}

bool wk_settings_bool(const wk_settings *settings, const char *name) {
    return wk_settings_number(settings, name) != 0;
}

uint64_t wk_settings_revision(const wk_settings *settings) {
    return settings->revision;
}

const wk_setting_def *wk_settings_find(const wk_settings *settings, const char *name) {
    const setting *entry = wk_table_get(&settings->by_name, name);
    return entry && entry->declared ? &entry->def : nullptr;
}

const wk_setting_def *wk_settings_at(const wk_settings *settings, size_t index) {
    return index < settings->declared.count ? &settings->declared.items[index]->def : nullptr;
}
