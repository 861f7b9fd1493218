/// What outside tools talk to: Source RCON, Prometheus metrics and Agones. None of it ever blocks a tick.
#pragma once

#include "host/server.h"

typedef struct wk_admin wk_admin;

/// Declares its settings. They and the server must outlive it.
/// nullptr with the cause if a port that the settings ask for is taken.
wk_admin *wk_admin_create(wk_server *server, wk_settings *settings, wk_error *err);
/// Waits up to a second for Agones, if it is there, to hear of the shutdown.
void wk_admin_destroy(wk_admin *admin);
/// Call between the server's polls, several times a second. Follows changes to the settings.
void wk_admin_poll(wk_admin *admin);
