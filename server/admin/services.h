/// The parts of the administration, each on the one event loop.
#pragma once

#include "host/server.h"

#include <event2/event.h>
#include <event2/listener.h>

typedef struct {
    wk_server *server;
    const wk_settings *settings;
    struct event_base *loop;
} wk_admin_context;

// Each `stop` takes nullptr. Those that are given a listener own it.

typedef struct wk_rcon wk_rcon;
wk_rcon *wk_rcon_start(const wk_admin_context *context, struct evconnlistener *listener);
void wk_rcon_stop(wk_rcon *rcon);

struct evhttp *wk_metrics_start(wk_admin_context *context, struct evconnlistener *listener);
void wk_metrics_stop(struct evhttp *metrics);

typedef struct wk_agones wk_agones;
/// nullptr outside an Agones pod.
wk_agones *wk_agones_start(const wk_admin_context *context);
void wk_agones_stop(wk_agones *agones);
