/// The game that a session is in: on someone's server, or on one in this process.
#pragma once

#include "app/client.h"
#include "host/server.h"

typedef struct {
    wk_client *client;
    wk_settings *settings;
    const char *mod, *game;

    wk_server *server; ///< nullptr unless hosting.
    int64_t next_tick;
    char *last;  ///< The address or map that was last asked for.
    bool hosted; ///< It is a map.
    bool shared;
} wk_match;

/// Adds the commands connect, disconnect, reconnect and host. Fill in the first four members beforehand.
void wk_match_init(wk_match *match);
/// Call while the client is still whole.
void wk_match_free(wk_match *match);

// These take a wk_match, and have the forms that the menu asks for.
bool wk_match_join(void *context, const char *address, wk_error *err);
bool wk_match_host(void *context, const char *map, bool shared, wk_error *err);
bool wk_match_again(void *context, wk_error *err);
void wk_match_leave(void *context);
/// Runs the server, if there is one, and then the client.
void wk_match_step(void *context);

/// Keeps answering packets and running ticks until that time.
void wk_match_rest(wk_match *match, int64_t until);
