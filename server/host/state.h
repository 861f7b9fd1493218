/// Shared by the files that make up a server.
#pragma once

#include "base/clock.h"
#include "base/watch.h"
#include "host/interest.h"
#include "host/server.h"
#include "net/demo.h"
#include "net/feed.h"
#include "net/protocol.h"
#include "secure/roster.h"
#include "secure/tries.h"
#include "server_mod/server_mod.h"
#include "sim/sim.h"
#include "transfer/offer.h"
#include "transfer/upload.h"

/// A client with this much unsent has stalled. It misses messages until it recovers, as if it had joined late.
#define WK_MAX_BACKLOG ((size_t)4 << 20)

#define WK_MAX_CLIENTS 1024

typedef struct {
    wk_server *server;
    wk_link *link;
    char name[WK_MAX_NAME];
    int64_t joined_at;
    uint8_t epoch;
    uint64_t number;              ///< By which commands name it.
    char title[WK_MAX_NAME + 32]; ///< For the log, where a line must not begin with a stranger's words.
    wk_rate restarts, commands;
    bool wants_map, wants_manifest, wants_restart;
    size_t map_sent;
    wk_upload upload;
    wk_id player;  ///< Zero until it has loaded its first world.
    wk_feed *feed; ///< nullptr while it loads one.

    uint16_t command; ///< The number of the last one that was run.
    wk_move_command last_command;
    int64_t heard_at;    ///< When that one came.
    int64_t moved_until; ///< The moment up to which its player has been moved.
    wk_own_state state;
    uint32_t state_changed, state_acked; ///< Frames.

    int64_t allowance; ///< Bytes that sv_rate lets it be sent now.
    int64_t bulk_at;   ///< When sv_rate lets it be sent more of the records that travel reliably.
    wk_feed_counts counted;
    float loss;
    bool shedding; ///< Its reliable messages are being dropped.
} wk_client;

/// The settings, as numbers.
typedef struct {
    int64_t tick_length, timeout, map_time, idle_time;
    uint32_t stride;
    int rate, download_rate, max_clients, max_per_address;
    float view_distance;
} wk_server_config;

/// A recording of all that any client could be sent.
typedef struct {
    wk_demo demo;
    wk_feed *feed;
    uint8_t epoch;
    uint16_t sequence;
    bool introduced;
} wk_recorder;

typedef struct wk_browsers wk_browsers;

enum { WK_TIMED_TICKS = 8192 };

struct wk_server {
    wk_settings *settings;
    uint64_t settings_revision;
    wk_server_config config;
    wk_console *console;
    wk_server_mod *mod;
    char *game;
    bool watching, quitting;

    wk_world *world;
    char *map_name, *map_path;
    char *wanted_map; ///< What the game has asked to change to, until that is done.
    wk_watch map_watch;
    int64_t map_began; ///< On the world's clock.
    size_t rotation;   ///< The place in sv_maps of the next map.
    wk_offer *offer;   ///< nullptr with no port.
    bool offer_grew;
    wk_rate growths;
    wk_buffer manifest; ///< As of the last growth that was announced.

    wk_port *port;
    int seats;                     ///< The clients that the port has room for.
    WK_ARRAY(wk_client *) clients; ///< Those that have joined, oldest first.
    wk_public_key key;
    wk_roster bans, admins;
    wk_tries tries;
    wk_rate refusals_logged;
    size_t upload_turn;
    wk_browsers *browsers;

    bool started, paused;
    int64_t now, next_tick, active_at;
    int64_t time; ///< Of the world.

    wk_timeline *timeline; ///< nullptr while there is nobody to send it to.
    wk_cadence cadence;
    wk_interest *interest;
    wk_feed_scratch *scratch;
    wk_buffer events; ///< Messages that wait for the next snapshot.
    wk_buffer packet, body;
    wk_recorder recorder;

    wk_server_counters counters;
    int64_t busy;       ///< Time spent since the last tick ended.
    size_t timed_count; ///< Ticks since `stats`.
    double timed_total;
    float timed[WK_TIMED_TICKS]; ///< The latest of them, in milliseconds.
};

// settings.c
wk_server_config wk_server_read_config(const wk_settings *settings);

// maps.c
/// By path or bare name. On failure the map stays as it was.
bool wk_server_load_map(wk_server *server, const char *map, wk_error *err);
/// The next of sv_maps that loads, or else the same again.
bool wk_server_next_map(wk_server *server, wk_error *err);
/// After a tick: changes map if the game has asked for `wanted`, which may be nullptr, or the map's time is up.
void wk_server_rotate(wk_server *server, const char *wanted);
void wk_server_watch_files(wk_server *server);

// content.c
/// After the map or the code has been loaded, works out the files that clients need, and welcomes them again.
void wk_server_renew_content(wk_server *server);
/// Starts a packet in `server->packet`. There must be a timeline.
wk_buffer *wk_server_welcome(wk_server *server, uint8_t epoch);
void wk_server_send_files(wk_server *server);

// access.c
void wk_server_open_rosters(wk_server *server);
/// Why this peer may not join. It has no reason if the peer may.
wk_farewell wk_server_objection(wk_server *server, wk_link *link, const char *password);
/// Runs a console line if the client is an administrator, and answers.
void wk_client_run_command(wk_client *client, const char *line);

// browsers.c
wk_browsers *wk_browsers_create(void);
void wk_browsers_destroy(wk_browsers *browsers);
/// The port's interceptor. Its context is the server.
bool wk_browsers_answer(void *context, wk_address from, const uint8_t *data, size_t size);

// recorder.c
void wk_recorder_add_commands(wk_server *server);
/// After the timeline has been dropped.
void wk_recorder_restart(wk_server *server);
void wk_recorder_write_snapshot(wk_server *server);
void wk_recorder_write_event(wk_server *server, const wk_buffer *message);
void wk_recorder_stop(wk_server *server);

// clients.c
wk_port_handlers wk_server_handlers(wk_server *server);
/// Starts a new epoch for the client.
void wk_client_welcome(wk_client *client);
void wk_client_free(wk_client *client);

// input.c
void wk_client_take_input(wk_client *client, wk_reader packet);
/// Lets gravity and the rest act on the player of a client that has fallen silent.
void wk_client_idle(wk_client *client);

// replicate.c
/// Makes sure that there is a timeline.
void wk_server_start_replicating(wk_server *server);
/// Drops the timeline. After the map, the classes or the cadence have changed, welcomes every client again.
void wk_server_renew_world(wk_server *server);
void wk_server_replicate(wk_server *server, const wk_tick_result *result);

// events.c
void wk_server_queue_events(wk_server *server, const wk_tick_result *result);
/// After a snapshot.
void wk_server_send_events(wk_server *server);

// commands.c
void wk_server_add_commands(wk_server *server);

// moderation.c
void wk_server_add_moderation(wk_server *server);
