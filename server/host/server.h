/// A game server that any program can embed. It has no thread of its own: call it from one thread at a time.
#pragma once

#include "assets/search.h"
#include "base/console.h"
#include "world/level.h"
#include <welkin/entity.h>

#define WK_DEFAULT_SERVER_PORT 27015

typedef struct wk_server wk_server;

typedef struct {
    const char *map;       ///< A path, or the bare name of a stock or mod map.
    const char *mod;       ///< --mod, or nullptr.
    const char *game;      ///< --game, or nullptr.
    wk_settings *settings; ///< Must outlive the server, which declares its own and its mod's in them.
    const char *address;   ///< To listen on. With nullptr there is no socket, and nobody can join.
    int port;              ///< 0 picks a free one.
    bool watch;            ///< Reload the map, the mod and the assets when they are saved.
    int64_t uptime;        ///< Where the world's clock starts, for tests of long-running servers.
} wk_server_options;

/// wk_server_create does this too; call it first to check or list the settings with no server.
void wk_server_declare_settings(wk_settings *settings);

/// Loads the mod and the map and spawns its entities; no tick has run yet. nullptr with the cause on failure.
wk_server *wk_server_create(const wk_server_options *options, wk_error *err);
/// Tells the clients first.
void wk_server_destroy(wk_server *server);

/// Handles what has arrived and runs the ticks that are due. `now` is wk_now(), or a test's own clock; the first call
/// starts the server's. Returns when the next tick is due, on the same clock.
int64_t wk_server_poll(wk_server *server, int64_t now);
/// Sleeps until that time on the clock of wk_now(), or until there is something to poll for.
void wk_server_wait(wk_server *server, int64_t until);
/// Keeps a server with no clients from pausing, as it does after sv_idle_seconds.
void wk_server_stay_awake(wk_server *server);
/// True once the console has been given `quit`.
bool wk_server_quitting(const wk_server *server);

/// The port that it listens on, or 0.
int wk_server_port(const wk_server *server);
/// For wk_console_run and wk_console_poll_stdin, between polls. Others may add commands.
wk_console *wk_server_console(wk_server *server);

// The world, unquantised. All of it is good until the next poll or console command.

/// The map's bare name.
const char *wk_server_map(const wk_server *server);
const char *wk_server_map_path(const wk_server *server);
/// With its terrain.
const wk_level *wk_server_level(const wk_server *server);
const wk_search *wk_server_search(const wk_server *server);
/// Every entity, those that no client is sent (WK_SCOPE_SERVER) included.
const wk_entity *const *wk_server_entities(const wk_server *server, size_t *count);
/// The clock of `wk_time`.
double wk_server_time(const wk_server *server);
/// The eyes of a player who has just spawned.
void wk_server_start_view(wk_server *server, wk_vec3 *eye, wk_angles *view);

// For administration.

typedef struct {
    const char *name; ///< Good until the next poll.
    int score;        ///< The player's `score` field, if it has one.
    double seconds;   ///< Since it connected.
    float ping_ms;
    float loss; ///< The share of recent snapshot packets that went unacknowledged.
} wk_server_player;

/// Fills in the connected player with that index, counted from 0. False past the last.
bool wk_server_player_at(const wk_server *server, size_t index, wk_server_player *player);

/// Totals count from the server's start.
typedef struct {
    size_t clients, entities;
    uint64_t ticks;
    uint64_t missed_ticks; ///< Skipped because the server had fallen too far behind.
    double tick_seconds;   ///< Spent in ticks, snapshots included.
    uint64_t joins, refusals;
    uint64_t bytes_sent, bytes_received; ///< UDP payloads.
    uint64_t packets_sent, packets_received;
    uint64_t snapshot_packets, snapshot_packets_lost;
} wk_server_counters;

wk_server_counters wk_server_count(const wk_server *server);
