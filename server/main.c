// The dedicated server.
#include "admin/admin.h"
#include "base/clock.h"
#include "base/command.h"
#include "host/server.h"

#include <poll.h>
#include <stdio.h>
#include <unistd.h>

// Standard input, signals and the administration's sockets do not end a wait.
#define LONGEST_WAIT (100 * WK_MILLISECOND)

static void serve(wk_server *server, wk_admin *admin) {
    bool has_input = true;
    while (!wk_server_quitting(server) && !wk_stop_requested()) {
        const int64_t now = wk_now(), next_tick = wk_server_poll(server, now);
        wk_server_wait(server, WK_MIN(next_tick, now + LONGEST_WAIT));
        wk_admin_poll(admin);
        if (has_input && poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0)
            wk_server_stay_awake(server);
        has_input = has_input && wk_console_poll_stdin(wk_server_console(server));
    }
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    const char *address = wk_option_value(arguments, "bind");
    wk_server_options options = {.map = wk_operand(arguments, 0),
                                 .mod = wk_option_value(arguments, "mod"),
                                 .game = wk_option_value(arguments, "game"),
                                 .settings = settings,
                                 .address = address ? address : "0.0.0.0",
                                 .port = WK_DEFAULT_SERVER_PORT,
                                 .watch = wk_option_value(arguments, "watch") != nullptr};
    wk_error err;
    if (!wk_option_integer(arguments, "port", 0, UINT16_MAX, &options.port, &err))
        return wk_usage_error(arguments, &err);
    wk_catch_stop_signals();
    wk_server *server = wk_server_create(&options, &err);
    wk_admin *admin = server ? wk_admin_create(server, settings, &err) : nullptr;
    const bool ready = admin && wk_settings_check(settings, nullptr, &err);
    if (ready) {
        printf("listening on %s:%d\n", options.address, wk_server_port(server));
        serve(server, admin);
    }
    wk_admin_destroy(admin);
    wk_server_destroy(server);
    return ready ? WK_EXIT_OK : wk_exit_failure(&err);
}

int main(int argc, char **argv) {
    const wk_command command = {
        .name = "welkin-server",
        .usage = "MAP",
        .help = "Host a map, given by its path or by the name of a stock or mod map",
        .min_operands = 1,
        .max_operands = 1,
        .options = WK_OPTIONS(WK_OPTION_CONFIG, {"bind", "ADDR", "Listen on this address only"},
                              {"port", "N", "Listen on this UDP port (27015); 0 picks a free one"},
                              {"watch", nullptr, "Reload the map, the mod and the assets when they are saved"},
                              WK_OPTION_MOD, WK_OPTION_GAME),
        .user_config = "server.ini",
        .run = run};
    return wk_command_main(&command, command.name, argc, argv);
}
