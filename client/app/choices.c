// What the player chooses while playing, by key or by command, and keeping it for next time.
#include "app/state.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "ui/theme.h"

#include <errno.h>
#include <stdio.h>

#define TOAST_TIME (2 * WK_SECOND)
#define SEEN_LENGTH 150
#define MOST_MARKED 64 // In one run, since each costs a write to the disk.

static const wk_setting_def seen = {"cl_seen", WK_SETTING_TEXT, "", "Hints that are not shown again"};

static const struct {
    const char *action, *keys, *help, *command;
} hotkeys[] = {
    {"menu", "escape", "Menu", "menu"},
    {"console", "grave", "Console", "console"},
    {"models", "m", "Sprites or models", "cycle r_models"},
    {"bilinear", "alt+b", "Smooth textures", "keep r_filter bilinear"},
    {"pixelated", "alt+p", "Pixelated textures", "keep r_filter nearest"},
    {"timings", "f3", "Frame time by stage", "cycle cl_timings"},
    {"netgraph", "f4", "Net graph", "cycle cl_netgraph"},
    {"backend", "f5", "Switch back end", "cycle r_backend"},
    {"fullscreen", "f11 alt+enter", "Full screen", "cycle vid_fullscreen"},
    {"snapshot", "f12", "Save a screenshot", "snapshot"},
};

static void toast(wk_client *client, const char *text) {
    wk_set_text(client->toast, sizeof client->toast, text);
    client->toast_until = client->now + TOAST_TIME;
}

void wk_toast_draw(wk_client *client) {
    if (client->now >= client->toast_until || !wk_settings_bool(client->settings, "cl_hud"))
        return;
    wk_canvas *canvas = &client->canvas;
    const wk_text_style style = {15, WK_THEME_TEXT, WK_ALIGN_CENTER, .wrap = canvas->size.x - 48};
    const wk_point size = wk_canvas_measure(canvas, client->toast, style), at = {canvas->size.x / 2, 96};
    wk_canvas_rect(canvas, (wk_rect){at.x - size.x / 2 - 14, at.y - 6, size.x + 28, size.y + 12}, 6, WK_THEME_PANEL);
    wk_canvas_text(canvas, at, client->toast, style);
}

bool wk_client_keep(wk_client *client, const char *name, const char *value, wk_error *err) {
    const wk_setting_def *setting = wk_settings_find(client->settings, name);
    if (!setting && !wk_starts_with(name, "key_"))
        return wk_fail(err, WK_NOWHERE, "no setting \"%s\"", name);
    if (!wk_settings_set(client->settings, name, value, WK_NOWHERE, err))
        return false;
    wk_client_configure(client);
    if (setting && setting->secret)
        return wk_fail(err, WK_NOWHERE, "%s is set, but secrets are not written to the settings file", name);
    return !client->options.config || wk_settings_save(client->settings, name, client->options.config, err);
}

bool wk_has_seen(const wk_client *client, const char *word) {
    if (client->connection && wk_connection_state(client->connection).replaying)
        return true; // Nobody can act on a hint in a recording.
    for (const char *list = wk_settings_text(client->settings, seen.name); *list; list += strspn(list, " ")) {
        const size_t length = strcspn(list, " ");
        if (length == strlen(word) && memcmp(list, word, length) == 0)
            return true;
        list += length;
    }
    return false;
}

void wk_mark_seen(wk_client *client, const char *word) {
    if (!wk_is_plain_name(word) || wk_has_seen(client, word) || client->words_marked++ >= MOST_MARKED)
        return;
    char *list = wk_format("%s %s", wk_settings_text(client->settings, seen.name), word);
    const char *kept = list;
    while (strlen(kept) > SEEN_LENGTH || kept[0] == ' ')
        kept += strcspn(kept, " ") + 1;
    wk_error err;
    if (!wk_client_keep(client, seen.name, kept, &err))
        wk_note_error(nullptr, WK_WARNING, &err);
    free(list);
}

static char *next_choice(const wk_setting_def *setting, int position) {
    int count = 1;
    for (const char *letter = setting->choices; *letter; letter++)
        count += *letter == '|';
    const char *choice = setting->choices;
    for (int skip = (position % count + count) % count; skip > 0; skip--)
        choice = strchr(choice, '|') + 1;
    return wk_copy(choice, strcspn(choice, "|"));
}

bool wk_client_cycle(wk_client *client, const char *name, int step, wk_error *err) {
    const wk_setting_def *setting = wk_settings_find(client->settings, name);
    if (!setting || (setting->type != WK_SETTING_BOOL && setting->type != WK_SETTING_CHOICE))
        return wk_fail(err, WK_NOWHERE, "\"%s\" is not a setting with choices", name);
    const int position = wk_settings_integer(client->settings, name);
    char *value = setting->type == WK_SETTING_BOOL ? wk_format("%d", !position) : next_choice(setting, position + step);
    const bool kept = wk_client_keep(client, name, value, err);
    free(value);
    return kept;
}

static bool run_cycle(void *context, const wk_call *call) {
    return wk_client_cycle(context, call->words[0], 1, call->err);
}

static bool run_keep(void *context, const wk_call *call) {
    const wk_client *client = context;
    char *value = wk_copy_text(call->count > 1 ? call->words[1] : wk_settings_text(client->settings, call->words[0]));
    const bool kept = wk_client_keep(context, call->words[0], value, call->err);
    free(value);
    return kept;
}

// Creating the empty file is what claims the name, against other clients too.
static char *claim_snapshot(wk_error *err) {
    for (int number = 1;; number++) {
        char name[48];
        snprintf(name, sizeof name, "screenshots/welkin-%04d.png", number);
        char *path = wk_user_path(WK_USER_DATA, name);
        errno = EEXIST;
        if (!wk_is_file(path) && wk_write_file(path, "", 0, WK_WRITE_NEW, err))
            return path;
        const bool taken = errno == EEXIST || wk_is_file(path);
        free(path);
        if (!taken)
            return nullptr;
    }
}

static bool run_snapshot(void *context, const wk_call *call) {
    wk_client *client = context;
    client->toast_until = 0;
    char *path = claim_snapshot(call->err);
    const bool saved = path && wk_save_frame(wk_client_draw(client), path, call->err);
    if (saved) {
        char *text = wk_format("Saved %s", path);
        wk_log(WK_INFO, "%s", text);
        toast(client, text);
        free(text);
    } else if (path) {
        remove(path);
    }
    free(path);
    return saved;
}

static void announce(wk_client *client, const char *command) {
    static const char *const news[][3] = {
        {"r_models", "sprites", "Everything as sprites"},
        {"r_models", "buildings", "Buildings as models, units as sprites"},
        {"r_models", "all", "Everything as models"},
        {"r_filter", "bilinear", "Smooth textures"},
        {"r_filter", "nearest", "Pixelated textures"},
        {"r_backend", "tiled", "The tiled back end"},
        {"r_backend", "fixed", "The fixed back end: integers only"},
    };
    for (size_t i = 0; i < WK_COUNT(news); i++)
        if (strstr(command, news[i][0]) && wk_same(wk_settings_text(client->settings, news[i][0]), news[i][1]))
            toast(client, news[i][2]);
}

bool wk_hotkey_run(wk_client *client, const char *action) {
    for (size_t i = 0; i < WK_COUNT(hotkeys); i++) {
        if (!wk_same(hotkeys[i].action, action))
            continue;
        wk_buffer answer = {};
        wk_error err;
        if (wk_console_run(client->console, hotkeys[i].command, &answer, &err)) {
            announce(client, hotkeys[i].command);
        } else {
            wk_note_error(nullptr, WK_WARNING, &err);
            toast(client, err.text);
        }
        wk_buffer_free(&answer);
        return true;
    }
    return false;
}

void wk_choices_init(wk_client *client) {
    static const wk_console_command commands[] = {
        {"keep", "NAME [VALUE]", "Change a setting and write it to your settings file", 1, 2, run_keep},
        {"cycle", "NAME", "Give a setting its next value, and keep it", 1, 1, run_cycle},
        {"snapshot", "", "Save the picture under a new name in your screenshots folder", 0, 0, run_snapshot},
    };
    wk_settings_declare(client->settings, &seen, 1);
    wk_console_add(client->console, commands, WK_COUNT(commands), client);
    for (size_t i = 0; i < WK_COUNT(hotkeys); i++)
        wk_bindings_add(&client->bindings, nullptr, hotkeys[i].action, hotkeys[i].keys, hotkeys[i].help, nullptr);
}
