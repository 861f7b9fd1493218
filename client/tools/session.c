#include "tools/session.h"

#include "app/resolution.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"
#include "connection/connection.h"
#include "menu/menu.h"
#include "menu/terminal.h"
#include "mod/mod.h"
#include "platform/window.h"
#include "tools/match.h"

#include <stdio.h>

#define IDLE_STEP (10 * WK_MILLISECOND)
#define MENU_FRAME (WK_SECOND / 60)
#define JOINING_STEP (2 * WK_MILLISECOND)
#define LOADING_FRAME (WK_SECOND / 10)
#define HEAD_START (100 * WK_MILLISECOND)
#define RETRY_PAUSE WK_SECOND
// Piped commands are meant for the game, so they wait for it, but not so long that `quit` seems dead.
#define STDIN_PATIENCE (3 * WK_SECOND)

static const wk_setting_def session_settings[] = {
    {"vid_fullscreen", WK_SETTING_BOOL, "0", "Fill the screen"},
    {"vid_whole_scale", WK_SETTING_BOOL, "0", "Enlarge the frame by whole numbers only"},
    {"vid_smooth", WK_SETTING_BOOL, "0", "Blur the frame's pixels when it is enlarged"},
    {"vid_vsync", WK_SETTING_BOOL, "1", "Wait for the screen before showing a frame"},
    {"vid_max_fps", WK_SETTING_INTEGER, "250", "The most frames to draw in a second", .min = 10, .max = 10000},
    {"cl_reconnect", WK_SETTING_NUMBER, "0", "Seconds for which to keep trying a server that has gone", .max = 1e6},
};

typedef struct {
    const wk_arguments *arguments;
    wk_settings *settings;
    wk_session_start start;
    wk_mod_folder mod;
    char *config, *map_folders[3];

    wk_client *client;
    wk_window *window; // nullptr when headless.
    wk_match match;
    wk_menu *menu;
    wk_terminal *terminal;

    unsigned joins;
    double seconds;
    int64_t read_stdin_at, leave_at, shown_at;
    int64_t dropped_at, retry_at; // 0 unless the game has gone.
    wk_error reported;            // Why it went, or why the last try failed.
    wk_error unstarted;           // Why the last try could not even begin; else empty.
    bool over;
} session;

// A client whose try at reconnecting could not begin, as while the host's name cannot be looked up, is still dropped.
static wk_client_status status_of(const session *self) {
    wk_client_status status = wk_client_state(self->client);
    if (status.phase == WK_CLIENT_IDLE && self->dropped_at && self->unstarted.text[0]) {
        status.phase = WK_CLIENT_DROPPED;
        status.reason = self->unstarted.text;
    }
    return status;
}

static void take_event(session *self, const wk_event *event) {
    const bool pasting = event->type == WK_EVENT_KEY_DOWN && event->modifiers == WK_CTRL && wk_same(event->text, "v");
    if (pasting && wk_client_state(self->client).wants_text) {
        char *text = wk_window_clipboard(self->window);
        wk_client_type(self->client, wk_trim(text));
        free(text);
    }
    wk_client_event(self->client, event);
}

static void take_input(session *self) {
    for (wk_event event; wk_window_poll(self->window, &event);)
        take_event(self, &event);
    int width, height;
    wk_window_size(self->window, &width, &height);
    wk_client_resize(self->client, width, height);
    const wk_client_status status = wk_client_state(self->client);
    wk_window_capture_mouse(self->window, status.wants_mouse);
    wk_window_take_text(self->window, status.wants_text);
}

static void show(session *self) {
    wk_window_set_options(self->window,
                          (wk_window_options){.fullscreen = wk_settings_bool(self->settings, "vid_fullscreen"),
                                              .vsync = wk_settings_bool(self->settings, "vid_vsync"),
                                              .smooth = wk_settings_bool(self->settings, "vid_smooth"),
                                              .whole_scale = wk_settings_bool(self->settings, "vid_whole_scale")});
    const wk_frame *frame = wk_client_draw(self->client);
    wk_window_present(self->window, frame->pixels, frame->width, frame->height, frame->stride);
    wk_client_shown(self->client);
}

static void announce_join(session *self, const wk_client_status *status) {
    if (!self->joins && self->seconds > 0)
        self->leave_at = wk_now() + (int64_t)(self->seconds * WK_SECOND);
    self->joins = status->joins;
    self->read_stdin_at = self->dropped_at = 0;
    wk_buffer name = {};
    wk_print_escaped(&name, status->map);
    printf("joined %s\n", wk_buffer_text(&name));
    wk_buffer_free(&name);
}

// A player at a window is told in the menu. A script, or a command that never got in, gets an exit code.
static void handle_drop(session *self, const wk_client_status *status) {
    const int64_t now = wk_now();
    const bool may_return = self->joins && !status->refused;
    const double patience = may_return ? wk_settings_number(self->settings, "cl_reconnect") : 0;
    if (patience > 0 && (!self->dropped_at || strcmp(status->reason, self->reported.text) != 0))
        wk_log(WK_WARNING, "%s; reconnecting", status->reason);
    wk_set_text(self->reported.text, sizeof self->reported.text, status->reason);
    if (!self->dropped_at)
        self->dropped_at = now;
    if (wk_seconds(now - self->dropped_at) < patience) {
        if (now < self->retry_at)
            return;
        self->retry_at = now + RETRY_PAUSE;
        self->unstarted = (wk_error){};
        wk_match_again(&self->match, &self->unstarted);
    } else if (self->start == WK_START_IN_MENU || (self->window && self->joins && !(self->seconds > 0))) {
        wk_log(status->orderly ? WK_INFO : WK_ERROR, "%s", status->reason);
        wk_menu_report_drop(self->menu, status->reason);
        wk_match_leave(&self->match);
        self->dropped_at = 0;
    } else {
        self->over = true;
    }
}

static void follow_client(session *self) {
    const wk_client_status status = status_of(self);
    self->over = status.quitting || wk_now() >= self->leave_at || wk_stop_requested() ||
                 (self->match.server && wk_server_quitting(self->match.server));
    if (status.joins != self->joins)
        announce_join(self, &status);
    if (status.phase == WK_CLIENT_DROPPED)
        handle_drop(self, &status);
    else if (status.phase == WK_CLIENT_IDLE && !wk_client_screen(self->client))
        wk_menu_open(self->menu);
}

// The loading screen is drawn seldom, to leave the cores to the loading.
static int64_t frame_time(const session *self) {
    const wk_client_phase phase = wk_client_state(self->client).phase;
    if (phase != WK_CLIENT_PLAYING)
        return phase == WK_CLIENT_JOINING ? LOADING_FRAME : MENU_FRAME;
    return WK_SECOND / wk_settings_integer(self->settings, "vid_max_fps");
}

static void run_frame(session *self) {
    const int64_t start = wk_now();
    if (self->window)
        take_input(self);
    wk_match_step(&self->match);
    wk_menu_poll(self->menu, start);
    const bool seen = self->window && wk_window_visible(self->window);
    const bool joining = wk_client_state(self->client).phase == WK_CLIENT_JOINING;
    if (seen && (!joining || start >= self->shown_at + frame_time(self))) {
        show(self);
        self->shown_at = start;
    }
    follow_client(self);
    if (self->over)
        return;
    if (start >= self->read_stdin_at)
        wk_console_poll_stdin(wk_client_console(self->client));
    wk_match_rest(&self->match, start + (joining ? JOINING_STEP : seen ? frame_time(self) : IDLE_STEP));
}

static bool finish(session *self, wk_error *err) {
    const wk_client_status status = status_of(self);
    if (status.phase == WK_CLIENT_DROPPED && !status.orderly && !status.quitting)
        return wk_fail(err, WK_NOWHERE, "%s", status.reason);
    if (status.phase == WK_CLIENT_DROPPED)
        wk_log(WK_INFO, "%s", status.reason);
    const char *path = wk_option_value(self->arguments, "screenshot");
    return !path || wk_save_frame(wk_client_draw_settled(self->client), path, err);
}

// A binding is declared only while the game that uses it runs, so an unknown one is no mistake.
static void report_setting(void *, wk_severity, wk_where, const char *line) {
    if (!strstr(line, "unknown setting key_"))
        fprintf(stderr, "%s\n", line);
}

static const char *usual_map(const session *self) {
    return self->mod.map && self->mod.map[0] ? self->mod.map : "outpost";
}

static bool begin(session *self, wk_error *err) {
    const char *operand = wk_operand(self->arguments, 0);
    if (self->start == WK_START_IN_MENU) {
        self->leave_at = self->seconds > 0 ? wk_now() + (int64_t)(self->seconds * WK_SECOND) : INT64_MAX;
        wk_menu_open(self->menu);
        return true;
    }
    self->read_stdin_at = wk_now() + STDIN_PATIENCE;
    if (self->start == WK_START_BY_HOSTING)
        return wk_match_host(&self->match, operand ? operand : usual_map(self), false, err);
    char *address = wk_format("%s%s", self->start == WK_START_BY_REPLAYING ? WK_REPLAY_PREFIX : "", operand);
    const bool started = wk_match_join(&self->match, address, err);
    free(address);
    return started;
}

static wk_menu *create_menu(session *self) {
    const char *const owners[] = {self->match.mod, self->match.game};
    for (size_t i = 0; i < WK_COUNT(owners); i++)
        self->map_folders[i] = owners[i] ? wk_format("%s/maps", owners[i]) : nullptr;
    self->map_folders[2] = wk_stock_path("maps");
    return wk_menu_create(&(wk_menu_options){self->client,
                                             self->settings,
                                             usual_map(self),
                                             {self->map_folders[0], self->map_folders[1], self->map_folders[2]},
                                             &self->match,
                                             wk_match_join,
                                             wk_match_host,
                                             wk_match_leave,
                                             wk_match_again});
}

// A display can take as long to open as a map's files take to load, so the loading is set going first.
static bool open_window(session *self, const wk_client_options *options, wk_error *err) {
    if (options->headless)
        return true;
    const int64_t give_up = wk_now() + HEAD_START;
    while (wk_client_state(self->client).phase == WK_CLIENT_JOINING && !wk_client_state(self->client).map[0] &&
           wk_now() < give_up) {
        wk_match_step(&self->match);
        wk_match_rest(&self->match, wk_now() + JOINING_STEP);
    }
    const wk_size size = options->width ? (wk_size){options->width, options->height} : WK_USUAL_WINDOW;
    self->window = wk_window_open("Welkin", size.width, size.height, err);
    return self->window || wk_fail(err, WK_NOWHERE, "%s; --headless plays without one", err->text);
}

static bool run(session *self, const wk_client_options *options, wk_error *err) {
    self->match = (wk_match){self->client, self->settings, self->mod.path, wk_option_value(self->arguments, "game")};
    wk_match_init(&self->match);
    self->menu = create_menu(self);
    self->terminal = wk_terminal_create(self->client, self->settings);
    bool ok = begin(self, err) && wk_settings_check(self->settings, &(wk_report){report_setting}, err) &&
              open_window(self, options, err);
    while (ok && !self->over)
        run_frame(self);
    ok = ok && finish(self, err);
    wk_terminal_destroy(self->terminal);
    wk_menu_destroy(self->menu);
    wk_match_free(&self->match);
    return ok;
}

static bool set_up(session *self, wk_client_options *options, wk_error *err) {
    const char *mod = wk_option_value(self->arguments, "mod"), *config = wk_option_value(self->arguments, "config");
    if (mod && !wk_mod_folder_read(&self->mod, mod, err))
        return false;
    options->config = self->config = config ? wk_copy_text(config) : wk_user_path(WK_USER_CONFIG, WK_CLIENT_CONFIG);
    options->folders = (wk_search_folders){.game = wk_option_value(self->arguments, "game"), .mod = self->mod.path};
    wk_settings_declare(self->settings, session_settings, WK_COUNT(session_settings));
    self->client = wk_client_create(options, err);
    return self->client;
}

int wk_run_session(const wk_arguments *arguments, wk_settings *settings, wk_session_start start) {
    session self = {arguments, settings, start, .leave_at = INT64_MAX};
    wk_client_options options = {.settings = settings,
                                 .headless = wk_option_value(arguments, "headless"),
                                 .keep_alive = wk_match_step,
                                 .context = &self.match};
    wk_error err;
    if (!wk_option_size(arguments, &options.width, &options.height, &err) ||
        !wk_option_number(arguments, "seconds", 0.001, 1e9, &self.seconds, &err))
        return wk_usage_error(arguments, &err);
    wk_catch_stop_signals();
    const bool ok = set_up(&self, &options, &err) && run(&self, &options, &err);
    wk_client_destroy(self.client);
    wk_window_close(self.window);
    wk_mod_folder_free(&self.mod);
    free(self.config);
    for (size_t i = 0; i < WK_COUNT(self.map_folders); i++)
        free(self.map_folders[i]);
    return ok ? WK_EXIT_OK : wk_exit_failure(&err);
}
