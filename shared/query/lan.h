/// Finding the servers on the local network, by broadcasting A2S queries to the usual ports.
#pragma once

#include "base/error.h"
#include "query/a2s.h"

#define WK_LAN_FIRST_PORT 27015
#define WK_LAN_PORTS 6
#define WK_LAN_MAX_SERVERS 256

typedef struct wk_lan wk_lan;

typedef struct {
    char address[24]; ///< "HOST:PORT"
    wk_a2s_info info; ///< A stranger's text.
    int64_t heard_at;
} wk_lan_server;

/// Sends nothing until it is polled. nullptr with the cause if there is no socket to be had.
wk_lan *wk_lan_create(wk_error *err);
void wk_lan_destroy(wk_lan *lan);
/// Asks again once a second, reads the answers and forgets servers that have gone quiet. Never blocks.
void wk_lan_poll(wk_lan *lan, int64_t now);
/// In the order in which they were found, then nullptr. Good until the next poll.
const wk_lan_server *wk_lan_server_at(const wk_lan *lan, size_t index);
