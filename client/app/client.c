// The client's life, and its connection's.
#include "app/state.h"
#include "base/clock.h"
#include "base/files.h"
#include "client_mod/client_mod.h"

// A long stall is not caught up on.
static constexpr float LONGEST_STEP = 0.25f;

static const wk_world_view no_world = {};

wk_client *wk_client_create(const wk_client_options *options, wk_error *err) {
    wk_client *client = WK_NEW(wk_client, 1);
    client->options = *options;
    client->settings = options->settings;
    client->console = wk_console_create(options->settings);
    client->world = &no_world;
    client->stock_folder = wk_stock_path("maps");
    if (!options->folders.stock)
        client->options.folders.stock = client->stock_folder;
    wk_connection_declare_settings(client->settings);
    wk_picture_init(client);
    wk_controls_init(client);
    wk_commands_init(client);
    wk_choices_init(client);
    wk_meters_init(client);
    wk_sound_init(client);
    wk_parts_init(client);
    client->mod = wk_client_mod_open(client, options->folders.mod, err);
    if (!client->mod) {
        wk_client_destroy(client);
        return nullptr;
    }
    client->options.folders.mod = wk_client_mod_path(client->mod);
    return client;
}

void wk_client_destroy(wk_client *client) {
    if (!client)
        return;
    wk_client_disconnect(client);
    wk_client_mod_close(client->mod);
    wk_mixer_destroy(client->mixer);
    wk_events_free(&client->events);
    wk_drawing_free(&client->drawing);
    wk_scenery_destroy(client->scenery);
    wk_renderer_destroy(client->renderer);
    wk_canvas_free(&client->canvas);
    wk_bindings_free(&client->bindings);
    wk_console_destroy(client->console);
    wk_arena_free(&client->scratch);
    free(client->stock_folder);
    free(client);
}

static void leave_map(wk_client *client) {
    client->world = &no_world;
    wk_parts_stop(client);
    free(client->map);
    client->map = nullptr;
    client->loaded = false;
}

static void use_content(wk_client *client, const wk_level *level, const wk_search *search) {
    wk_scenery_set_level(client->scenery, level, search);
    wk_mixer_set_search(client->mixer, search);
    wk_drawing_forget_images(&client->drawing);
    wk_relief_forget(&client->relief);
}

// A reload of the same map leaves the parts running, and the player playing.
static void on_world(void *context) {
    wk_client *client = context;
    client->world = &no_world;
    wk_events_deliver(client, false); // The old world's messages are laid out by tables that are about to go.
    const char *map = wk_connection_state(client->connection).map;
    if (!client->map || strcmp(client->map, map) != 0) {
        leave_map(client);
        client->map = wk_copy_text(map);
    }
    use_content(client, wk_connection_level(client->connection), wk_connection_search(client->connection));
    wk_client_mod_set_scripts(client->mod, wk_connection_scripts(client->connection));
}

static void on_message(void *context, const wk_letter *letter) {
    wk_events_note_message(context, letter);
}

static void on_appear(void *context, const wk_entity *entity) {
    wk_parts_notice(context, entity);
    wk_events_note_change(context, entity, nullptr);
}

static void on_change(void *context, const wk_entity *entity, const wk_field *field) {
    wk_events_note_change(context, entity, field);
}

// Seeking in a recording frees entities between steps.
static void on_vanish(void *context, const wk_entity *) {
    ((wk_client *)context)->world = &no_world;
}

bool wk_client_connect(wk_client *client, const char *address, const char *map, wk_error *err) {
    wk_client_disconnect(client);
    wk_connection_options options = {.address = address,
                                     .settings = client->settings,
                                     .folders = client->options.folders,
                                     .console = client->console,
                                     .hooks = {client, on_world, on_message, on_appear, on_change, on_vanish}};
    options.folders.map = map;
    client->connection = wk_connection_open(&options, err);
    return client->connection;
}

void wk_client_disconnect(wk_client *client) {
    if (!client->connection)
        return;
    leave_map(client);
    wk_events_deliver(client, false);
    use_content(client, nullptr, nullptr);
    wk_client_mod_set_scripts(client->mod, &(wk_script_files){});
    wk_connection_close(client->connection);
    client->connection = nullptr;
}

static void play(wk_client *client, float dt) {
    wk_angles turned;
    if (wk_connection_turned(client->connection, &turned)) {
        client->look = turned;
        wk_controls_send(client);
    }
    wk_picture_aim(client);
    wk_sound_update(client);
    wk_parts_refresh(client);
    wk_events_deliver(client, true);
    for (wk_part *part = client->parts; part < client->parts + WK_MAX_PARTS; part++)
        WK_CALL_HOOK(client, part, update, dt);
    if (client->release_due)
        wk_controls_release(client);
    wk_drawing_start_effects(client);
    wk_meters_sample_link(client);
    if (!client->loaded && wk_picture_wait(client, WK_WAIT_ASSETS, WK_MILLISECOND)) {
        client->loaded = true;
        client->joins++;
    }
}

void wk_client_configure(wk_client *client) {
    if (client->settings_seen == wk_settings_revision(client->settings))
        return;
    client->settings_seen = wk_settings_revision(client->settings);
    wk_bindings_refresh(&client->bindings);
    wk_picture_configure(client);
}

void wk_client_step(wk_client *client, int64_t now) {
    wk_client_mod_poll(client->mod, now);
    const int64_t started = wk_now();
    const float dt = client->now ? (float)wk_seconds(now - client->now) : 0;
    client->now = now;
    client->stale = true;
    wk_client_configure(client);
    if (!client->connection)
        return;
    client->world = &no_world;
    wk_connection_poll(client->connection, now);
    client->world = wk_connection_view(client->connection, now);
    if (client->map)
        play(client, WK_CLAMP(dt, 0, LONGEST_STEP));
    client->meters.step_time = wk_now() - started;
}

void wk_client_wait(wk_client *client, int64_t until) {
    if (client->connection)
        wk_connection_wait(client->connection, until);
    else
        wk_sleep(WK_MAX(until - wk_now(), 0));
}

void wk_client_event(wk_client *client, const wk_event *event) {
    wk_client_configure(client);
    if (event->type == WK_EVENT_CLOSE)
        client->quitting = true;
    else if (!wk_screen_event(client, event))
        wk_controls_event(client, event);
}

wk_client_status wk_client_state(const wk_client *client) {
    wk_client_status status = {
        .map = "", .reason = "", .joins = client->joins, .quitting = client->quitting, .wants_text = client->screen};
    if (!client->connection)
        return status;
    const wk_connection_status link = wk_connection_state(client->connection);
    status.phase = link.phase == WK_CLOSED ? WK_CLIENT_DROPPED : client->loaded ? WK_CLIENT_PLAYING : WK_CLIENT_JOINING;
    status.map = link.map;
    status.reason = link.reason;
    status.orderly = link.orderly;
    status.refused = link.refused;
    status.wants_mouse =
        status.phase == WK_CLIENT_PLAYING && !client->cursor_owner && (!client->screen || client->screen->keeps_mouse);
    return status;
}

wk_console *wk_client_console(wk_client *client) {
    return client->console;
}
