#include "tools/session.h"

#include "app/client.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "host/server.h"
#include "platform/window.h"

#include <stdio.h>

#define IDLE_STEP (10 * WK_MILLISECOND)
// Piped commands are meant for the game, so they wait for it, but not so long that `quit` seems dead.
#define STDIN_PATIENCE (3 * WK_SECOND)

static const wk_setting_def window_settings[] = {
    {"vid_vsync", WK_SETTING_BOOL, "1", "Wait for the screen before showing a frame"},
    {"vid_max_fps", WK_SETTING_INTEGER, "250", "The most frames to draw in a second", .min = 10, .max = 10000},
};

typedef struct {
    const wk_arguments *arguments;
    wk_settings *settings;
    wk_client *client;
    wk_window *window; // NULL when headless.
    wk_server *server; // NULL unless hosting.
    int64_t next_tick;
    unsigned joins;
    int64_t started, leave_at;
    double seconds;
} session;

static void step(void *context) {
    session *self = context;
    if (self->server)
        self->next_tick = wk_server_poll(self->server, wk_now());
    wk_client_step(self->client, wk_now());
}

static bool run_on_server(void *context, const wk_call *call) {
    char *line = wk_format("%s %s", wk_same(call->name, "server") ? "" : call->name, call->rest);
    const bool ok = wk_console_run(wk_server_console(context), line, call->answer, call->err);
    free(line);
    return ok;
}

static bool has_command(const wk_console *console, const char *name) {
    for (size_t i = 0; wk_console_at(console, i); i++)
        if (wk_same(wk_console_at(console, i)->name, name))
            return true;
    return false;
}

// The server's commands work from the client's console, by their own names where those are free.
static void lend_commands(wk_server *server, wk_console *console) {
    const wk_console_command prefix = {"server", "COMMAND", "Run a command on the local server", 1, -1, run_on_server};
    wk_console_add(console, &prefix, 1, server);
    for (size_t i = 0; wk_console_at(wk_server_console(server), i); i++) {
        wk_console_command command = *wk_console_at(wk_server_console(server), i);
        command.run = run_on_server;
        if (!has_command(console, command.name))
            wk_console_add(console, &command, 1, server);
    }
}

static bool host(session *self, const char *map, wk_error *err) {
    const wk_server_options options = {.map = map,
                                       .mod = wk_option_value(self->arguments, "mod"),
                                       .game = wk_option_value(self->arguments, "game"),
                                       .settings = self->settings,
                                       .address = "127.0.0.1",
                                       .watch = true};
    self->server = wk_server_create(&options, err);
    if (!self->server)
        return false;
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", wk_server_port(self->server));
    printf("listening on %s\n", address);
    if (!wk_client_connect(self->client, address, wk_is_file(map) ? map : NULL, err))
        return false;
    lend_commands(self->server, wk_client_console(self->client));
    return true;
}

static void take_input(session *self) {
    int width, height;
    wk_window_size(self->window, &width, &height);
    wk_client_resize(self->client, width, height);
    for (wk_event event; wk_window_poll(self->window, &event);)
        wk_client_event(self->client, &event);
}

static void show(session *self) {
    wk_window_capture_mouse(self->window, wk_client_state(self->client).wants_mouse);
    wk_window_set_options(self->window, (wk_window_options){.vsync = wk_settings_bool(self->settings, "vid_vsync")});
    const wk_frame *frame = wk_client_draw(self->client);
    wk_window_present(self->window, frame->pixels, frame->width, frame->height, frame->stride);
}

static void announce_join(session *self) {
    const wk_client_status status = wk_client_state(self->client);
    if (status.joins == self->joins)
        return;
    if (!self->joins && self->seconds > 0)
        self->leave_at = wk_now() + (int64_t)(self->seconds * WK_SECOND);
    self->joins = status.joins;
    wk_buffer name = {0};
    wk_print_escaped(&name, status.map);
    printf("joined %s\n", wk_buffer_text(&name));
    wk_buffer_free(&name);
}

// Packets are answered as they come, between frames too.
static void rest_until(session *self, int64_t until) {
    while (wk_now() < until) {
        wk_client_wait(self->client, self->server ? WK_CLAMP(self->next_tick, wk_now(), until) : until);
        if (wk_now() < until)
            step(self);
    }
}

static bool is_over(const session *self) {
    const wk_client_status status = wk_client_state(self->client);
    return status.quitting || status.phase == WK_CLIENT_DROPPED || wk_now() >= self->leave_at || wk_stop_requested() ||
           (self->server && wk_server_quitting(self->server));
}

static void run_frame(session *self) {
    const int64_t start = wk_now();
    if (self->window)
        take_input(self);
    step(self);
    const bool seen = self->window && wk_window_visible(self->window);
    if (seen)
        show(self);
    announce_join(self);
    if (self->joins || start - self->started > STDIN_PATIENCE)
        wk_console_poll_stdin(wk_client_console(self->client));
    rest_until(self, start + (seen ? WK_SECOND / wk_settings_integer(self->settings, "vid_max_fps") : IDLE_STEP));
}

static bool finish(session *self, wk_error *err) {
    const wk_client_status status = wk_client_state(self->client);
    if (status.phase == WK_CLIENT_DROPPED && !status.orderly)
        return wk_fail(err, WK_NOWHERE, "%s", status.reason);
    if (status.phase == WK_CLIENT_DROPPED)
        wk_log(WK_INFO, "%s", status.reason);
    const char *path = wk_option_value(self->arguments, "screenshot");
    return !path || wk_client_screenshot(self->client, path, err);
}

// A binding is declared only while the game that uses it runs.
static void report_setting(void *context, wk_severity severity, wk_where where, const char *line) {
    (void)context, (void)severity, (void)where;
    if (!strstr(line, "key_"))
        fprintf(stderr, "%s\n", line);
}

static bool run(session *self, const char *address, const char *map, wk_error *err) {
    if (!(address ? wk_client_connect(self->client, address, NULL, err) : host(self, map, err)) ||
        !wk_settings_check(self->settings, &(wk_report){report_setting}, err))
        return false;
    self->started = wk_now();
    while (!is_over(self))
        run_frame(self);
    return finish(self, err);
}

int wk_run_session(const wk_arguments *arguments, wk_settings *settings, const char *address, const char *map) {
    session self = {arguments, settings, .leave_at = INT64_MAX};
    wk_client_options options = {
        .settings = settings,
        .folders = {.game = wk_option_value(arguments, "game"), .mod = wk_option_value(arguments, "mod")},
        .width = 1280,
        .height = 720,
        .headless = wk_option_value(arguments, "headless"),
        .keep_alive = step,
        .context = &self,
    };
    wk_error err;
    if (!wk_option_size(arguments, &options.width, &options.height, &err) ||
        !wk_option_number(arguments, "seconds", 0.001, 1e9, &self.seconds, &err))
        return wk_usage_error(arguments, &err);

    wk_catch_stop_signals();
    wk_settings_declare(settings, window_settings, WK_COUNT(window_settings));
    if (!options.headless && !(self.window = wk_window_open("Welkin", options.width, options.height, &err))) {
        wk_fail(&err, WK_NOWHERE, "%s; --headless plays without one", err.text);
        return wk_exit_failure(&err);
    }
    self.client = wk_client_create(&options);
    const bool ok = run(&self, address, map, &err);
    wk_client_destroy(self.client);
    if (self.server)
        wk_server_destroy(self.server);
    wk_window_close(self.window);
    return ok ? WK_EXIT_OK : wk_exit_failure(&err);
}
