// A server's life and its clock.
#include "base/files.h"
#include "game/stock.h"
#include "host/state.h"

enum {
    SPARE_LINKS = 64, // For telling those who cannot join why.
    MANY_CLIENTS = 16,
};
// A server that falls further behind than this skips ticks.
#define MAX_LATENESS (WK_SECOND / 2)
#define PAUSED_POLL (WK_SECOND / 8)
// With many clients, packets are left to gather for this long: waking for each would cost more than the game.
#define GATHERING_TIME (8 * WK_MILLISECOND)

static bool open_port(wk_server *server, const wk_server_options *options, wk_error *err) {
    wk_port_options port = {.address = {.port = (uint16_t)options->port},
                            .max_links = (size_t)server->config.max_clients + SPARE_LINKS,
                            .max_packet = WK_MAX_MESSAGE_BYTES + WK_PACKET_HEADER,
                            .handlers = wk_server_handlers(server)};
    if (strchr(options->address, ':'))
        return wk_fail(err, WK_NOWHERE, "\"%s\": give an IPv4 address to listen on, with no port", options->address);
    if (!wk_roster_refresh(&server->bans, err) || !wk_roster_refresh(&server->admins, err))
        return false; // To go on would let the banned in.
    char *key_path = wk_user_path(WK_USER_DATA, "server.key");
    if (wk_address_parse(options->address, &port.address, err) && wk_identity_load(key_path, &port.identity, err))
        server->port = wk_port_listen(&port, err);
    free(key_path);
    if (!server->port)
        return false;
    server->key = port.identity.key;
    server->browsers = wk_browsers_create();
    server->seats = server->config.max_clients;
    wk_server_renew_content(server);
    return true;
}

static bool create_world(wk_server *server, wk_error *err) {
    const wk_mod_folder *mod = wk_server_mod_folder(server->mod);
    char *stock = wk_stock_path("maps");
    wk_sim_options sim = {.folders = {.game = server->game, .mod = mod ? mod->path : nullptr, .stock = stock},
                          .settings = server->settings,
                          .console = server->console};
    sim.mods = wk_server_mod_list(server->mod, &sim.mod_count);
    server->world = wk_sim_create(&sim, err);
    free(stock);
    if (server->world)
        wk_server_mod_attach(server->mod, server->world, server->console);
    return server->world;
}

static bool start(wk_server *server, const wk_server_options *options, wk_error *err) {
    server->mod = wk_server_mod_open(options->mod, &wk_stock_game, err);
    return server->mod && create_world(server, err) && wk_server_load_map(server, options->map, err) &&
           (!options->address || open_port(server, options, err));
}

wk_server *wk_server_create(const wk_server_options *options, wk_error *err) {
    wk_server_declare_settings(options->settings);
    wk_server *server = WK_NEW(wk_server, 1);
    server->settings = options->settings;
    server->config = wk_server_read_config(options->settings);
    server->console = wk_console_create(options->settings);
    server->game = options->game ? wk_copy_text(options->game) : nullptr;
    wk_server_open_rosters(server);
    server->watching = options->watch;
    server->time = options->uptime;
    server->scratch = wk_feed_scratch_create();
    wk_server_add_commands(server);
    if (start(server, options, err))
        return server;
    wk_server_destroy(server);
    return nullptr;
}

void wk_server_destroy(wk_server *server) {
    if (!server)
        return;
    wk_port_destroy(server->port, "the server has shut down");
    WK_EACH (client, server->clients)
        wk_client_free(*client);
    WK_RELEASE(server->clients);
    wk_browsers_destroy(server->browsers);
    wk_recorder_stop(server);
    if (server->offer)
        wk_offer_destroy(server->offer);
    wk_server_renew_world(server);
    if (server->world)
        wk_sim_destroy(server->world);
    wk_server_mod_close(server->mod);
    wk_console_destroy(server->console);
    wk_feed_scratch_destroy(server->scratch);
    wk_watch_free(&server->map_watch);
    wk_buffer_free(&server->manifest);
    wk_buffer_free(&server->events);
    wk_buffer_free(&server->packet);
    wk_buffer_free(&server->body);
    wk_roster_free(&server->bans);
    wk_roster_free(&server->admins);
    free(server->game);
    free(server->map_name);
    free(server->map_path);
    free(server->wanted_map);
    free(server);
}

static void follow_settings(wk_server *server) {
    if (server->settings_revision == wk_settings_revision(server->settings))
        return;
    server->settings_revision = wk_settings_revision(server->settings);
    const wk_server_config old = server->config;
    server->config = wk_server_read_config(server->settings);
    if (server->port && server->config.max_clients > server->seats) {
        wk_log(WK_WARNING, "sv_max_clients: it takes a restart to go above %d", server->seats);
        server->config.max_clients = server->seats;
    }
    if (old.tick_length != server->config.tick_length || old.stride != server->config.stride)
        wk_server_renew_world(server);
}

static void tick(wk_server *server) {
    WK_EACH (client, server->clients)
        wk_client_idle(*client);
    server->counters.ticks++;
    server->time += server->config.tick_length;
    const wk_tick_result *result =
        wk_sim_tick(server->world, wk_seconds(server->time), (float)wk_seconds(server->config.tick_length));
    wk_server_replicate(server, result);
    wk_server_rotate(server, result->next_map);
}

// A tick's time includes the input and downloads that were handled since the one before.
static void account(wk_server *server, int64_t spent, bool ticked) {
    server->busy += spent;
    if (!ticked)
        return;
    server->counters.tick_seconds += wk_seconds(server->busy);
    server->timed_total += wk_milliseconds(server->busy);
    server->timed[server->timed_count++ % WK_TIMED_TICKS] = (float)wk_milliseconds(server->busy);
    server->busy = 0;
}

static bool is_paused(wk_server *server) {
    if (server->clients.count || server->recorder.feed || !server->port)
        server->active_at = server->now;
    const bool paused = server->config.idle_time && server->now - server->active_at > server->config.idle_time;
    if (paused && !server->paused)
        wk_log(WK_INFO, "paused until somebody joins");
    return server->paused = paused;
}

static bool tick_is_due(wk_server *server) {
    if (!server->started)
        server->next_tick = server->active_at = server->now;
    server->started = true;
    if (is_paused(server)) {
        server->next_tick = server->now + PAUSED_POLL;
        return false;
    }
    const int64_t late = server->now - server->next_tick, length = server->config.tick_length;
    const int64_t missed = late > MAX_LATENESS ? late / length : 0;
    server->counters.missed_ticks += (uint64_t)missed;
    server->next_tick += late >= 0 ? (missed + 1) * length : 0;
    return late >= 0;
}

int64_t wk_server_poll(wk_server *server, int64_t now) {
    server->now = now;
    follow_settings(server);
    const bool was_started = server->started;
    if (server->watching)
        wk_server_watch_files(server);
    do {
        const int64_t began = wk_now();
        if (server->port)
            wk_port_poll(server->port, now, server->config.timeout);
        // After a load `now` is out of date, so the clock starts again at the next poll.
        const bool due = (server->started || !was_started) && tick_is_due(server);
        if (due)
            tick(server);
        if (server->port) {
            wk_server_send_files(server);
            wk_port_flush(server->port);
        }
        account(server, wk_now() - began, due);
    } while (server->started && server->next_tick <= now);
    return server->started ? server->next_tick : now;
}

void wk_server_wait(wk_server *server, int64_t until) {
    const int64_t left = until - wk_now();
    if (left > 0 && (!server->port || server->clients.count >= MANY_CLIENTS))
        wk_sleep(server->port ? WK_MIN(left, GATHERING_TIME) : left);
    if (server->port)
        wk_port_wait(server->port, until);
}
