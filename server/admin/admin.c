#include "admin/admin.h"

#include "admin/services.h"
#include "base/memory.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <errno.h>

struct wk_admin {
    wk_admin_context context;
    uint64_t revision;
    wk_agones *agones;
    wk_rcon *rcon;
    struct evhttp *metrics;
    char *rcon_place, *metrics_place; ///< "ADDRESS:PORT" as last asked for, or "" for off.
};

static void declare_settings(wk_settings *settings) {
    static const wk_setting_def defs[] = {
        {"rcon_password", WK_SETTING_TEXT, "", "Turns on Source RCON, which is not encrypted", .secret = true},
        {"rcon_address", WK_SETTING_TEXT, "127.0.0.1", "Where RCON listens"},
        {"rcon_port", WK_SETTING_INTEGER, "0", "RCON's TCP port; 0 is the game port's number", .max = 65535},
        {"metrics_address", WK_SETTING_TEXT, "127.0.0.1", "Where Prometheus metrics are served"},
        {"metrics_port", WK_SETTING_INTEGER, "0", "Serves /metrics on this TCP port; 0 is off", .max = 65535},
    };
    wk_settings_declare(settings, defs, WK_COUNT(defs));
}

/// True if `*place` was something else.
static bool move(char **place, const char *address, int port) {
    char *wanted = port ? wk_format("%s:%d", address, port) : wk_copy_text("");
    const bool moved = !*place || strcmp(*place, wanted) != 0;
    free(*place);
    *place = wanted;
    return moved;
}

static struct evconnlistener *listen_at(const wk_admin *admin, const char *service, const char *place, wk_error *err) {
    struct sockaddr_storage address;
    int size = sizeof address;
    if (evutil_parse_sockaddr_port(place, (struct sockaddr *)&address, &size) != 0) {
        wk_fail(err, WK_NOWHERE, "%s_address: expected an address such as 127.0.0.1 in \"%s\"", service, place);
        return nullptr;
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        admin->context.loop, nullptr, nullptr, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE, -1,
        (struct sockaddr *)&address, size);
    if (listener)
        wk_log(WK_INFO, "%s on %s", service, place);
    else
        wk_fail(err, WK_NOWHERE, "cannot serve %s on %s: %s", service, place, strerror(errno));
    return listener;
}

static bool follow_settings(wk_admin *admin, wk_error *err) {
    const wk_settings *settings = admin->context.settings;
    admin->revision = wk_settings_revision(settings);
    bool ok = true;
    int port = wk_settings_integer(settings, "rcon_port");
    port = !wk_settings_text(settings, "rcon_password")[0] ? 0 : port ? port : wk_server_port(admin->context.server);
    if (move(&admin->rcon_place, wk_settings_text(settings, "rcon_address"), port)) {
        wk_rcon_stop(admin->rcon);
        struct evconnlistener *listener = port ? listen_at(admin, "rcon", admin->rcon_place, err) : nullptr;
        admin->rcon = listener ? wk_rcon_start(&admin->context, listener) : nullptr;
        ok &= !port || listener;
    }
    port = wk_settings_integer(settings, "metrics_port");
    if (move(&admin->metrics_place, wk_settings_text(settings, "metrics_address"), port)) {
        wk_metrics_stop(admin->metrics);
        struct evconnlistener *listener = port ? listen_at(admin, "metrics", admin->metrics_place, err) : nullptr;
        admin->metrics = listener ? wk_metrics_start(&admin->context, listener) : nullptr;
        ok &= !port || listener;
    }
    return ok;
}

wk_admin *wk_admin_create(wk_server *server, wk_settings *settings, wk_error *err) {
    struct event_base *loop = event_base_new();
    if (!loop) {
        wk_fail(err, WK_NOWHERE, "cannot start an event loop: %s", strerror(errno));
        return nullptr;
    }
    declare_settings(settings);
    wk_admin *admin = WK_NEW(wk_admin, 1);
    admin->context = (wk_admin_context){server, settings, loop};
    if (!follow_settings(admin, err)) {
        wk_admin_destroy(admin);
        return nullptr;
    }
    admin->agones = wk_agones_start(&admin->context);
    return admin;
}

void wk_admin_destroy(wk_admin *admin) {
    if (!admin)
        return;
    wk_admin_poll(admin); // The answer to a `quit` by RCON may be waiting.
    wk_rcon_stop(admin->rcon);
    wk_metrics_stop(admin->metrics);
    wk_agones_stop(admin->agones);
    event_base_free(admin->context.loop);
    free(admin->rcon_place);
    free(admin->metrics_place);
    free(admin);
}

void wk_admin_poll(wk_admin *admin) {
    // A pass each to accept, read and answer. Looping until all is quiet would let a flood hold up the tick.
    for (int pass = 0; pass < 3; pass++)
        event_base_loop(admin->context.loop, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    wk_error err;
    if (admin->revision != wk_settings_revision(admin->context.settings) && !follow_settings(admin, &err))
        wk_note_error(nullptr, WK_ERROR, &err);
}
