// What the player sees while waiting for the server, for files or for light.
#include "app/state.h"
#include "base/clock.h"
#include "ui/theme.h"

#include <stdio.h>

typedef struct {
    char text[320];
    float share; // Negative when it is not known.
} task;

static bool find_task(const wk_client *client, task *found) {
    const wk_connection_status link = wk_connection_state(client->connection);
    const wk_scenery_progress scenery = wk_scenery_status(client->scenery);
    *found = (task){.share = -1};
    if (link.received < link.expected) {
        snprintf(found->text, sizeof found->text, "Downloading %s (%.1f of %.1f MB)", link.file,
                 (double)link.received / 1e6, (double)link.expected / 1e6);
        found->share = (float)link.received / (float)link.expected;
    } else if (!client->map) {
        snprintf(found->text, sizeof found->text, link.phase == WK_CONNECTING ? "Connecting" : "Receiving the map");
    } else if (scenery.loaded < scenery.total) {
        snprintf(found->text, sizeof found->text, "Loading %s", scenery.name);
        found->share = scenery.share;
    } else if (scenery.lit < 1) {
        snprintf(found->text, sizeof found->text, "Baking light");
        found->share = scenery.share;
    }
    return found->text[0];
}

static void draw_bar(wk_client *client, wk_rect track, float share) {
    wk_rect bar = {track.x, track.y, track.width * share, track.height};
    if (share < 0) {
        bar.width = track.width / 4;
        bar.x += (track.width - bar.width) * (0.5f + 0.5f * (float)sin(wk_seconds(client->now) * 3));
    }
    wk_canvas_rect(&client->canvas, track, track.height / 2, WK_THEME_RAISED);
    wk_canvas_rect(&client->canvas, bar, track.height / 2, WK_THEME_ACCENT);
}

static void draw_screen(wk_client *client, const task *waiting) {
    wk_canvas *canvas = &client->canvas;
    const wk_point middle = {canvas->size.x / 2, canvas->size.y / 2};
    const char *server = wk_connection_state(client->connection).server_name;
    wk_canvas_text(canvas, (wk_point){middle.x, middle.y - 64}, client->map ? client->map : server,
                   (wk_text_style){32, WK_THEME_TEXT, WK_ALIGN_CENTER, WK_FONT_BOLD});
    draw_bar(client, (wk_rect){middle.x - 180, middle.y, 360, 6}, waiting->share);
    wk_canvas_text(canvas, (wk_point){middle.x, middle.y + 20}, waiting->text,
                   (wk_text_style){16, WK_THEME_DIM, WK_ALIGN_CENTER});
}

static void draw_notice(wk_client *client, const task *waiting) {
    const float middle = client->canvas.size.x / 2;
    draw_bar(client, (wk_rect){middle - 100, 72, 200, 4}, waiting->share);
    wk_canvas_text(&client->canvas, (wk_point){middle, 52}, waiting->text,
                   (wk_text_style){14, WK_THEME_TEXT, WK_ALIGN_CENTER, .shadow = true});
}

void wk_loading_draw(wk_client *client) {
    const wk_client_phase phase = wk_client_state(client).phase;
    if (phase != WK_CLIENT_JOINING && phase != WK_CLIENT_PLAYING)
        return;
    task waiting;
    const bool busy = find_task(client, &waiting);
    if (phase == WK_CLIENT_JOINING)
        draw_screen(client, &waiting);
    else if (busy)
        draw_notice(client, &waiting);
}
