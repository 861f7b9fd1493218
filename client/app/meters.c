// Measuring the client: the frame time overlay, the net graph and `timeframes`.
#include "app/state.h"
#include "base/clock.h"
#include "base/json.h"
#include "base/text.h"
#include "ui/theme.h"

#include <stdarg.h>
#include <stdio.h>

#define SAMPLE_TIME (50 * WK_MILLISECOND)
#define LONGEST_TIMING 600
static constexpr float SMOOTHING = 0.1f;
static constexpr float WIDTH = 220.0f;
static constexpr float ROW = 16.0f;
static constexpr float PAD = 8.0f;

static const wk_setting_def settings[] = {
    {"cl_timings", WK_SETTING_BOOL, "0", "Show the frame time by stage"},
    {"cl_netgraph", WK_SETTING_BOOL, "0", "Show ping, loss, bytes and prediction error"},
};

static int by_duration(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// Each frame is a whole turn of the game, a hosted server's included, short of showing it in a window.
static bool run_timeframes(void *context, const wk_call *call) {
    wk_client *client = context;
    double seconds;
    if (!wk_parse_numbers(call->rest, &seconds, 1) || seconds <= 0 || seconds > LONGEST_TIMING)
        return wk_fail(call->err, WK_NOWHERE, "timeframes: expected up to %d seconds", LONGEST_TIMING);
    wk_client_draw_settled(client);
    const bool headless = client->options.headless;
    client->options.headless = false;
    WK_ARRAY(float) times = {};
    const int64_t started = wk_now();
    do {
        const int64_t before = wk_now();
        if (client->options.keep_alive)
            client->options.keep_alive(client->options.context);
        wk_client_draw(client);
        WK_PUSH(times, (float)wk_milliseconds(wk_now() - before));
    } while (wk_seconds(wk_now() - started) < seconds);
    client->options.headless = headless;
    const float mean = (float)wk_milliseconds(wk_now() - started) / (float)times.count;
    qsort(times.items, times.count, sizeof(float), by_duration);
    wk_print_json(call->answer,
                  json_pack("{sI so so}", "frames", (json_int_t)times.count, "mean_ms", wk_json_float(mean), "p99_ms",
                            wk_json_float(times.items[times.count * 99 / 100])));
    WK_RELEASE(times);
    return true;
}

void wk_meters_init(wk_client *client) {
    static const wk_console_command command = {
        "timeframes", "SECONDS", "Play and draw as fast as possible, and give the frame times", 1, 1, run_timeframes};
    wk_console_add(client->console, &command, 1, client);
    wk_settings_declare(client->settings, settings, WK_COUNT(settings));
}

void wk_meters_sample_link(wk_client *client) {
    wk_meters *meters = &client->meters;
    if (client->now - meters->sampled_at < SAMPLE_TIME)
        return;
    meters->sampled_at = client->now;
    meters->links[meters->next_link] = wk_connection_measure(client->connection);
    meters->next_link = (meters->next_link + 1) % WK_LINK_SAMPLES;
}

static void add_stage(wk_meters *meters, const char *name, float milliseconds) {
    wk_render_stage *stage = &meters->stages[meters->stage_count++];
    *stage = (wk_render_stage){name, wk_lerp(stage->milliseconds, milliseconds, stage->name == name ? SMOOTHING : 1)};
}

void wk_meters_sample_frame(wk_client *client, const wk_frame *frame, int64_t hud_time, int64_t scene_time) {
    wk_meters *meters = &client->meters;
    const float interval = (float)wk_milliseconds(wk_now() - meters->drawn_at);
    meters->interval = interval < 1000 ? wk_lerp(meters->interval, interval, meters->interval > 0 ? SMOOTHING : 1) : 0;
    meters->drawn_at = wk_now();
    meters->method = frame->method;
    meters->stage_count = 0;
    add_stage(meters, "game", (float)wk_milliseconds(meters->step_time));
    add_stage(meters, "HUD", (float)wk_milliseconds(hud_time));
    add_stage(meters, "scene", (float)wk_milliseconds(scene_time));
    for (int i = 0; i < frame->stage_count; i++)
        add_stage(meters, frame->stages[i].name, frame->stages[i].milliseconds);
    if (meters->show_time)
        add_stage(meters, "window", (float)wk_milliseconds(meters->show_time));
}

void wk_client_shown(wk_client *client) {
    client->meters.show_time = wk_now() - client->meters.drawn_at;
}

WK_PRINTF(4, 5) static void draw_row(wk_canvas *canvas, wk_point *at, const char *label, const char *format, ...) {
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    wk_canvas_text(canvas, *at, label, (wk_text_style){12, WK_THEME_DIM, .font = WK_FONT_MONO});
    wk_canvas_text(canvas, (wk_point){at->x + WIDTH, at->y}, value,
                   (wk_text_style){12, WK_THEME_TEXT, WK_ALIGN_RIGHT, WK_FONT_MONO});
    at->y += ROW;
}

static void draw_panel(wk_canvas *canvas, wk_point at, float height) {
    wk_canvas_rect(canvas, (wk_rect){at.x - PAD, at.y - PAD, WIDTH + 2 * PAD, height + 2 * PAD}, 6, WK_THEME_PANEL);
}

static void draw_timings(wk_client *client, wk_point *at) {
    const wk_meters *meters = &client->meters;
    wk_canvas *canvas = &client->canvas;
    float total = 0;
    for (int i = 0; i < meters->stage_count; i++)
        total += meters->stages[i].milliseconds;
    draw_panel(canvas, *at, (float)(meters->stage_count + 2) * ROW);
    draw_row(canvas, at, meters->method ? meters->method : "", "%dx%d", client->width, client->height);
    for (const wk_render_stage *stage = meters->stages; stage < meters->stages + meters->stage_count; stage++) {
        wk_canvas_rect(canvas, (wk_rect){at->x + 84, at->y + 4, 64 * stage->milliseconds / total, 6}, 0,
                       WK_THEME_ACCENT);
        draw_row(canvas, at, stage->name, "%.2f ms", stage->milliseconds);
    }
    draw_row(canvas, at, "total", "%.0f fps  %.2f ms", meters->interval > 0 ? 1000 / meters->interval : 0, total);
    at->y += 3 * PAD;
}

static const wk_connection_statistics *link_at(const wk_meters *meters, int age) {
    return &meters->links[(meters->next_link + WK_LINK_SAMPLES - 1 - age) % WK_LINK_SAMPLES];
}

// Bars are bytes received, and red while packets are being lost. Ping is the line, and corrections are the ticks.
static void draw_history(wk_canvas *canvas, const wk_meters *meters, wk_rect area) {
    float most_bytes = 1000, most_ping = 100;
    for (int age = 0; age < WK_LINK_SAMPLES; age++) {
        most_bytes = fmaxf(most_bytes, link_at(meters, age)->bytes_in_per_second * 1.3f);
        most_ping = fmaxf(most_ping, link_at(meters, age)->ping_ms * 1.1f);
    }
    const float each = area.width / WK_LINK_SAMPLES, bottom = area.y + area.height;
    wk_canvas_rect(canvas, area, 0, WK_THEME_RAISED);
    for (int age = 0; age < WK_LINK_SAMPLES - 1; age++) {
        const wk_connection_statistics *link = link_at(meters, age), *before = link_at(meters, age + 1);
        const float x = area.x + area.width - (float)(age + 1) * each;
        const float bar = area.height * link->bytes_in_per_second / most_bytes;
        wk_canvas_rect(canvas, (wk_rect){x, bottom - bar, each, bar}, 0,
                       link->loss > before->loss ? WK_THEME_ERROR : (wk_color){60, 130, 180, 255});
        wk_canvas_rect(canvas, (wk_rect){x, bottom - 1.5f - area.height * link->ping_ms / most_ping, each, 1.5f}, 0,
                       WK_THEME_TEXT);
        if (link->corrections > before->corrections)
            wk_canvas_rect(canvas, (wk_rect){x, area.y, each, 6}, 0, (wk_color){255, 220, 90, 255});
    }
}

static void draw_netgraph(wk_client *client, wk_point *at) {
    const float history_height = 44;
    const wk_connection_statistics *link = link_at(&client->meters, 0);
    wk_canvas *canvas = &client->canvas;
    draw_panel(canvas, *at, 6 * ROW + history_height + 4);
    draw_row(canvas, at, "ping", "%.0f \u00b1 %.0f ms", link->ping_ms, link->jitter_ms);
    draw_row(canvas, at, "loss", "%.1f %%", link->loss * 100);
    draw_row(canvas, at, "in / out", "%.1f / %.1f kB/s", link->bytes_in_per_second / 1000,
             link->bytes_out_per_second / 1000);
    draw_row(canvas, at, "prediction error", "%.2f", link->prediction_error);
    draw_row(canvas, at, "buffer", "%.0f ms", link->delay_ms);
    draw_row(canvas, at, "entities", "%zu", link->entities);
    draw_history(canvas, &client->meters, (wk_rect){at->x, at->y + 4, WIDTH, history_height});
}

void wk_meters_draw(wk_client *client) {
    wk_point at = {client->canvas.size.x - WIDTH - 2 * PAD, 2 * PAD};
    if (wk_settings_bool(client->settings, "cl_timings"))
        draw_timings(client, &at);
    if (wk_settings_bool(client->settings, "cl_netgraph"))
        draw_netgraph(client, &at);
}
