/// A client's link to a server, and its copy of the world. It has no thread of its own. In each frame call
/// wk_connection_poll, then wk_connection_view. Poll while waiting for the next frame too: late acknowledgements
/// cost the server bytes.
#pragma once

#include "assets/search.h"
#include "base/console.h"
#include "entity/message.h"
#include "mod/mod.h"
#include "world/player.h"

/// An address that starts with this goes on with the path of a recording, which is played in place of a server.
#define WK_REPLAY_PREFIX "replay:"

typedef struct wk_connection wk_connection;

/// All optional. They run inside wk_connection_poll, and may read the connection and send messages.
typedef struct {
    void *context;
    /// The first world is here, or another has replaced it: a new map, a reload, new classes or new files. The old
    /// level, search and classes are freed when this returns; any of them may also be the same as before.
    void (*world)(void *context);
    /// A message from the server. Find its addressees with wk_connection_entity. Good until the hook returns.
    void (*message)(void *context, const wk_letter *letter);
    /// An entity has come into this client's knowledge. Every entity does so again after `world`.
    void (*appear)(void *context, const wk_entity *entity);
    /// A replicated field other than origin and angles has a new value.
    void (*change)(void *context, const wk_entity *entity, const wk_field *field);
    /// It was removed, or is no longer sent.
    void (*vanish)(void *context, const wk_entity *entity);
} wk_connection_hooks;

typedef struct {
    const char *address;       ///< HOST[:PORT]
    wk_settings *settings;     ///< Must outlive the connection. It reads `name` and `password` among others.
    wk_search_folders folders; ///< The client's own assets. Set `map` only when the user named it, as in `play`.
    wk_console *console;       ///< Gains `entities` and others until the connection is closed. May be nullptr.
    wk_connection_hooks hooks;
    bool bot; ///< Decodes all state, but builds no level and predicts nothing.
} wk_connection_options;

/// wk_connection_open does this too.
void wk_connection_declare_settings(wk_settings *settings);

/// Starts to connect. nullptr if the address is wrong or there is no socket.
wk_connection *wk_connection_open(const wk_connection_options *options, wk_error *err);
/// Tells the server, and frees everything.
void wk_connection_close(wk_connection *connection);

/// Receives, acknowledges, and sends the input that is due. `now` is wk_now(), or a test's own clock.
void wk_connection_poll(wk_connection *connection, int64_t now);
/// Sleeps until that time on the clock of wk_now(), or until a packet arrives.
void wk_connection_wait(wk_connection *connection, int64_t until);

typedef enum {
    WK_CONNECTING,
    WK_LOADING, ///< The first world's content and state are on their way.
    WK_PLAYING, ///< There is a world. It stays, frozen, while the one that replaces it loads.
    WK_CLOSED,  ///< For good. The last world, if there was one, can still be read.
} wk_connection_phase;

typedef struct {
    wk_connection_phase phase;
    const char *reason; ///< Why it closed, as a sentence for the user; else "".
    bool orderly;       ///< It closed because the server shut down and said so.
    bool refused;       ///< The server does not want the player, so trying again unasked would be wrong.
    bool replaying;
    const char *server_name;     ///< "" until known.
    const char *map;             ///< The bare name of the world's map; "" until there is one.
    const char *file;            ///< What is being downloaded, or "".
    uint64_t received, expected; ///< Bytes of the downloads; they differ only while some are under way.
} wk_connection_status;

/// Its strings are good until the next poll.
wk_connection_status wk_connection_state(const wk_connection *connection);

// These four are nullptr until the first `world` hook, and good until the next one returns.
const wk_classes *wk_connection_classes(const wk_connection *connection);
/// With its terrain.
const wk_level *wk_connection_level(const wk_connection *connection);
const wk_search *wk_connection_search(const wk_connection *connection);
/// The client's Lua that the server's mod has, in order.
const wk_script_files *wk_connection_scripts(const wk_connection *connection);

/// The controls as they are now; they hold until the next call. A button that is pressed and released between two
/// input steps still counts for one.
void wk_connection_control(wk_connection *connection, const wk_move_command *controls);
/// True once each time that the game has turned the player (a spawn, a teleport): look along `view` from now on.
bool wk_connection_turned(wk_connection *connection, wk_angles *view);

/// The world at one moment.
typedef struct {
    /// Origins and angles are interpolated, but the player's are predicted. Other fields are the latest.
    const wk_entity *const *entities;
    size_t entity_count;
    double time;              ///< The moment that they show, on the server's clock.
    const wk_entity *player;  ///< This client's own, also among `entities`. May be nullptr.
    wk_player_state movement; ///< Predicted.
    wk_vec3 eye;              ///< Predicted, with corrections and stairs smoothed.
} wk_world_view;

/// Empty while there is no world. Good until the next poll.
const wk_world_view *wk_connection_view(wk_connection *connection, int64_t now);
/// nullptr if this client does not have it. It is where the last view put it. Good until the next poll.
const wk_entity *wk_connection_entity(const wk_connection *connection, wk_id id);

/// Sends a WK_TO_SERVER message with the next poll. Fails if there is no world or the message is over a limit.
bool wk_connection_send(wk_connection *connection, const wk_letter *letter, wk_error *err);

/// Rates are over about the last second.
typedef struct {
    uint64_t tick; ///< The server's, in the latest snapshot.
    size_t entities;
    float ping_ms, jitter_ms;
    float delay_ms; ///< How far the view is behind the latest snapshot's usual arrival.
    float loss;     ///< The share of snapshot packets lost.
    float bytes_in_per_second, bytes_out_per_second;
    float prediction_error;                  ///< Units by which the latest snapshot corrected the player.
    uint64_t snapshots, bytes_in, bytes_out; ///< Totals.
    uint64_t corrections;                    ///< Snapshots that moved the predicted player.
    uint64_t undecodable;                    ///< Packets that made no sense.
} wk_connection_statistics;

wk_connection_statistics wk_connection_measure(const wk_connection *connection);
