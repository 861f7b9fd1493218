#include "base/console.h"

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    wk_console_command command; ///< Its strings are copies, since a mod's may be unloaded.
    void *context;
} entry;

struct wk_console {
    wk_settings *settings;
    WK_ARRAY(entry) entries;
    wk_buffer typed; ///< Standard input that has not yet made a whole line.
    bool closed;
};

static void show_setting(const wk_console *console, const wk_setting_def *def, wk_buffer *answer) {
    const char *value = wk_settings_text(console->settings, def->name);
    wk_print(answer, "%s = ", def->name);
    wk_print_escaped(answer, def->secret && value[0] ? "(hidden)" : value);
    wk_print(answer, "  ; %s\n", def->help);
}

static bool run_help(void *context, const wk_call *call) {
    const wk_console *console = context;
    WK_EACH (known, console->entries) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", known->command.name, known->command.usage);
        wk_print(call->answer, "%-28s %s\n", form, known->command.help);
    }
    return true;
}

static bool run_settings(void *context, const wk_call *call) {
    const wk_console *console = context;
    const wk_setting_def *def;
    for (size_t i = 0; (def = wk_settings_at(console->settings, i)); i++)
        if (call->count == 0 || wk_starts_with(def->name, call->words[0]))
            show_setting(console, def, call->answer);
    return true;
}

static bool refuse_unknown(const wk_console *console, const char *name, wk_error *err) {
    wk_near_miss search = {.wanted = name};
    WK_EACH (known, console->entries)
        wk_near_miss_offer(&search, known->command.name);
    for (size_t i = 0; wk_settings_at(console->settings, i); i++)
        wk_near_miss_offer(&search, wk_settings_at(console->settings, i)->name);
    return wk_fail(err, WK_NOWHERE, "no command or setting \"%s\"; try %s", name, search.best ? search.best : "help");
}

/// Splits in place. Past the limit, the last word holds the rest of the line.
static int split(char *line, const char **words) {
    int count = 0;
    while (*(line += strspn(line, " \t")) && count < WK_CONSOLE_MAX_WORDS - 1) {
        const bool quoted = *line == '"';
        words[count++] = line += quoted;
        line += strcspn(line, quoted ? "\"" : " \t");
        if (*line)
            *line++ = '\0';
    }
    if (*line)
        words[count++] = line;
    return count;
}

/// The line is a setting's name and, to change it, its value. An = may come between, as in files and after --set.
static bool use_setting(wk_console *console, const char *line, const wk_call *call) {
    char pieces[WK_CONSOLE_MAX_LINE + 1];
    wk_set_text(pieces, sizeof pieces, line);
    char *sign = pieces + strcspn(pieces, " \t=");
    sign += strspn(sign, " \t");
    const bool has_sign = sign != pieces && *sign == '=';
    if (has_sign)
        *sign = ' ';
    const char *words[WK_CONSOLE_MAX_WORDS] = {""};
    const int count = split(pieces, words);
    const wk_setting_def *def = wk_settings_find(console->settings, words[0]);
    if (!def)
        return refuse_unknown(console, words[0], call->err);
    wk_buffer value = {};
    for (int i = 1; i < count; i++)
        wk_print(&value, i > 1 ? " %s" : "%s", words[i]);
    const bool ok = (count == 1 && !has_sign) ||
                    wk_settings_set(console->settings, def->name, wk_buffer_text(&value), WK_NOWHERE, call->err);
    if (ok)
        show_setting(console, def, call->answer);
    wk_buffer_free(&value);
    return ok;
}

static bool run_set(void *context, const wk_call *call) {
    return use_setting(context, call->rest, call);
}

wk_console *wk_console_create(wk_settings *settings) {
    static const wk_console_command commands[] = {
        {"help", "", "List the commands", 0, 0, run_help},
        {"settings", "[PREFIX]", "List the settings", 0, 1, run_settings},
        {"set", "NAME VALUE", "Change a setting; `NAME VALUE` does the same", 1, -1, run_set},
    };
    wk_console *console = WK_NEW(wk_console, 1);
    console->settings = settings;
    wk_console_add(console, commands, WK_COUNT(commands), console);
    return console;
}

static void free_entry(const entry *old) {
    free((void *)old->command.name);
    free((void *)old->command.usage);
    free((void *)old->command.help);
}

void wk_console_destroy(wk_console *console) {
    if (!console)
        return;
    WK_EACH (old, console->entries)
        free_entry(old);
    WK_RELEASE(console->entries);
    wk_buffer_free(&console->typed);
    free(console);
}

void wk_console_add(wk_console *console, const wk_console_command *commands, size_t count, void *context) {
    for (size_t i = 0; i < count; i++) {
        wk_console_command copy = commands[i];
        copy.name = wk_copy_text(copy.name);
        copy.usage = wk_copy_text(copy.usage);
        copy.help = wk_copy_text(copy.help);
        WK_PUSH(console->entries, (entry){copy, context});
    }
}

void wk_console_remove(wk_console *console, const void *context) {
    size_t kept = 0;
    WK_EACH (old, console->entries)
        if (old->context == context)
            free_entry(old);
        else
            console->entries.items[kept++] = *old;
    console->entries.count = kept;
}

const wk_console_command *wk_console_at(const wk_console *console, size_t index) {
    return index < console->entries.count ? &console->entries.items[index].command : nullptr;
}

bool wk_console_run(wk_console *console, const char *line, wk_buffer *answer, wk_error *err) {
    if (strlen(line) > WK_CONSOLE_MAX_LINE)
        return wk_fail(err, WK_NOWHERE, "a command may have at most %d bytes", WK_CONSOLE_MAX_LINE);
    char whole[WK_CONSOLE_MAX_LINE + 1], pieces[WK_CONSOLE_MAX_LINE + 1];
    wk_set_text(whole, sizeof whole, wk_skip_bom(line));
    char *trimmed = wk_trim(whole);
    wk_set_text(pieces, sizeof pieces, trimmed);
    const char *words[WK_CONSOLE_MAX_WORDS];
    const int count = split(pieces, words);
    if (count == 0)
        return true;
    const wk_call call = {words[0], count - 1, words + 1, wk_trim(trimmed + strcspn(trimmed, " \t")), answer, err};
    for (size_t i = console->entries.count; i-- > 0;) {
        const entry found = console->entries.items[i];
        if (!wk_same(found.command.name, call.name))
            continue;
        if (call.count < found.command.min_words ||
            (found.command.max_words >= 0 && call.count > found.command.max_words))
            return wk_fail(err, WK_NOWHERE, "usage: %s %s", found.command.name, found.command.usage);
        return found.command.run(found.context, &call);
    }
    return use_setting(console, trimmed, &call);
}

static void run_typed(wk_console *console) {
    wk_buffer answer = {};
    wk_error err;
    if (!wk_console_run(console, wk_buffer_text(&console->typed), &answer, &err)) {
        wk_note_error(nullptr, WK_ERROR, &err);
        if (!isatty(STDOUT_FILENO))
            wk_print_json(&answer, json_pack("{so}", "error", wk_json_text(err.text)));
    }
    fputs(wk_buffer_text(&answer), stdout);
    wk_buffer_free(&answer);
    wk_buffer_truncate(&console->typed, 0);
}

bool wk_console_poll_stdin(wk_console *console) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (console->closed || poll(&input, 1, 0) <= 0)
        return !console->closed;
    // Reading the terminal from a background job would stop the process.
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    if (foreground > 0 && foreground != getpgrp())
        return true;
    char bytes[WK_CONSOLE_MAX_LINE];
    const ssize_t size = TEMP_FAILURE_RETRY(read(STDIN_FILENO, bytes, sizeof bytes));
    for (ssize_t i = 0; i < size; i++)
        if (bytes[i] == '\n')
            run_typed(console);
        else if (console->typed.size <= WK_CONSOLE_MAX_LINE)
            wk_put(&console->typed, &bytes[i], 1);
    console->closed = size <= 0;
    if (console->closed)
        run_typed(console);
    return !console->closed;
}
