#include "tools/match.h"

#include "base/clock.h"
#include "base/text.h"

#include <stdio.h>

static bool run_on_server(void *context, const wk_call *call) {
    char *line = wk_format("%s %s", wk_same(call->name, "server") ? "" : call->name, call->rest);
    const bool ok = wk_console_run(wk_server_console(context), line, call->answer, call->err);
    free(line);
    return ok;
}

static bool has_command(const wk_console *console, const char *name) {
    for (size_t i = 0; wk_console_at(console, i); i++)
        if (wk_same(wk_console_at(console, i)->name, name))
            return true;
    return false;
}

// The server's commands work from the client's console, by their own names where those are free.
static void lend_commands(wk_server *server, wk_console *console) {
    const wk_console_command prefix = {"server", "COMMAND", "Run a command on the local server", 1, -1, run_on_server};
    wk_console_add(console, &prefix, 1, server);
    for (size_t i = 0; wk_console_at(wk_server_console(server), i); i++) {
        wk_console_command command = *wk_console_at(wk_server_console(server), i);
        command.run = run_on_server;
        if (!has_command(console, command.name))
            wk_console_add(console, &command, 1, server);
    }
}

void wk_match_leave(void *context) {
    wk_match *match = context;
    wk_client_disconnect(match->client);
    if (!match->server)
        return;
    wk_console_remove(wk_client_console(match->client), match->server);
    wk_server_destroy(match->server);
    match->server = nullptr;
}

// `name` may be `match->last` itself.
static void begin(wk_match *match, const char *name, bool hosted) {
    char *copy = wk_copy_text(name);
    free(match->last);
    match->last = copy;
    match->hosted = hosted;
    wk_match_leave(match);
}

bool wk_match_join(void *context, const char *address, wk_error *err) {
    wk_match *match = context;
    begin(match, address, false);
    return wk_client_connect(match->client, match->last, nullptr, err);
}

bool wk_match_host(void *context, const char *map, bool shared, wk_error *err) {
    wk_match *match = context;
    begin(match, map, true);
    match->shared = shared;
    const wk_server_options options = {.map = match->last,
                                       .mod = match->mod,
                                       .game = match->game,
                                       .settings = match->settings,
                                       .address = shared ? "0.0.0.0" : "127.0.0.1",
                                       .port = shared ? WK_DEFAULT_SERVER_PORT : 0,
                                       .watch = true};
    match->server = wk_server_create(&options, err);
    if (!match->server)
        return false;
    printf("listening on %s:%d\n", options.address, wk_server_port(match->server));
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d", wk_server_port(match->server));
    if (!wk_client_connect(match->client, address, wk_server_map_path(match->server), err))
        return false;
    lend_commands(match->server, wk_client_console(match->client));
    return true;
}

bool wk_match_again(void *context, wk_error *err) {
    wk_match *match = context;
    if (!match->last)
        return wk_fail(err, WK_NOWHERE, "no game has been joined yet");
    return match->hosted ? wk_match_host(match, match->last, match->shared, err)
                         : wk_match_join(match, match->last, err);
}

void wk_match_step(void *context) {
    wk_match *match = context;
    if (match->server)
        match->next_tick = wk_server_poll(match->server, wk_now());
    wk_client_step(match->client, wk_now());
}

void wk_match_rest(wk_match *match, int64_t until) {
    while (wk_now() < until) {
        wk_client_wait(match->client, match->server ? WK_MIN(match->next_tick, until) : until);
        if (wk_now() < until)
            wk_match_step(match);
    }
}

static bool run_connect(void *context, const wk_call *call) {
    return wk_match_join(context, call->words[0], call->err);
}

static bool run_host(void *context, const wk_call *call) {
    return wk_match_host(context, call->words[0], false, call->err);
}

static bool run_reconnect(void *context, const wk_call *call) {
    return wk_match_again(context, call->err);
}

static bool run_disconnect(void *context, const wk_call *) {
    wk_match_leave(context);
    return true;
}

void wk_match_init(wk_match *match) {
    static const wk_console_command commands[] = {
        {"connect", "HOST[:PORT]", "Join a server", 1, 1, run_connect},
        {"host", "MAP", "Host a map on this machine and join it", 1, 1, run_host},
        {"reconnect", "", "Join the last game again", 0, 0, run_reconnect},
        {"disconnect", "", "Leave the game", 0, 0, run_disconnect},
    };
    wk_console_add(wk_client_console(match->client), commands, WK_COUNT(commands), match);
    wk_server_declare_settings(match->settings);
}

void wk_match_free(wk_match *match) {
    wk_match_leave(match);
    free(match->last);
}
