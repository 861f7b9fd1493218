// The keys and the time bar of a recording that is being played. The connection does the playing.
#include "app/state.h"
#include "base/json.h"
#include "base/text.h"
#include "ui/theme.h"

#include <stdio.h>

static const struct {
    const char *action, *keys, *help, *command;
    double speed_factor;
} controls[] = {
    {"replay_pause", "p", "Pause", "pause"},           {"replay_back", "left_bracket", "Back", "seek -10"},
    {"replay_on", "right_bracket", "On", "seek +10"},  {"replay_slower", "minus", "Slower", "speed", 0.5},
    {"replay_faster", "equals", "Faster", "speed", 2}, {"replay_follow", "o", "Follow", "follow"},
};

typedef struct {
    double seconds, length, speed;
    int paused;
} progress;

static progress run(wk_client *client, const char *command) {
    progress now = {.speed = 1};
    wk_buffer answer = {};
    wk_console_run(client->console, command, &answer, nullptr);
    json_t *parsed = json_loads(wk_buffer_text(&answer), 0, nullptr);
    json_unpack(parsed, "{sF sF sF sb}", "seconds", &now.seconds, "length", &now.length, "speed", &now.speed, "paused",
                &now.paused);
    json_decref(parsed);
    wk_buffer_free(&answer);
    return now;
}

bool wk_replay_key(wk_client *client, const char *action) {
    for (size_t i = 0; i < WK_COUNT(controls); i++) {
        if (!wk_same(controls[i].action, action))
            continue;
        char speed[48];
        snprintf(speed, sizeof speed, "speed %g",
                 WK_CLAMP(run(client, "seek").speed * controls[i].speed_factor, 0.125, 16));
        run(client, controls[i].speed_factor > 0 ? speed : controls[i].command);
        return true;
    }
    return false;
}

static void start(wk_client *client, void *) {
    for (size_t i = 0; i < WK_COUNT(controls) && wk_connection_state(client->connection).replaying; i++)
        wk_bind(client, controls[i].action, controls[i].keys, controls[i].help);
}

static void draw(wk_client *client, void *) {
    if (!wk_connection_state(client->connection).replaying)
        return;
    const progress now = run(client, "seek");
    const wk_point size = wk_hud_size(client);
    const wk_rect panel = {size.x / 2 - 230, size.y - 68, 460, 56};
    const wk_rect track = {panel.x + 130, panel.y + 16, 316, 4};
    wk_hud_rect(client, panel, 6, WK_THEME_PANEL);
    wk_hud_rect(client, track, 2, WK_THEME_RAISED);
    wk_hud_rect(client, (wk_rect){track.x, track.y, track.width * (float)(now.seconds / now.length), track.height}, 2,
                now.paused ? WK_THEME_DIM : WK_THEME_ACCENT);
    char text[256];
    snprintf(text, sizeof text, now.paused ? "%.0f:%02.0f  paused" : "%.0f:%02.0f  \u00d7%g", floor(now.seconds / 60),
             floor(fmod(now.seconds, 60)), now.speed);
    wk_hud_text(client, (wk_point){panel.x + 14, panel.y + 9}, text, (wk_text_style){15, WK_THEME_TEXT});
    size_t length = 0;
    for (size_t i = 0; i < WK_COUNT(controls); i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%.16s %s    ",
                                   wk_key_label(client, controls[i].action), controls[i].help);
    wk_hud_text(client, (wk_point){panel.x + 14, panel.y + 33}, text, (wk_text_style){13, WK_THEME_DIM});
}

const wk_client_hooks wk_replay_hooks = {.name = "replay", .start = start, .draw = draw};
