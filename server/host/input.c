// Running players' commands, no faster than time passes.
#include "host/state.h"

// Commands that were held up on the way may catch up by this much.
#define SLACK (WK_SECOND / 2)

static void run_command(wk_client *client, const wk_move_command *command, double view_time) {
    const wk_server *server = client->server;
    const int64_t step = server->config.tick_length;
    // Each is charged a little less than it lasts, since a client's clock may run a little fast.
    const int64_t until = WK_MAX(client->moved_until, server->now - SLACK - step) + step - step / 1024;
    if (until > server->now + step)
        return;
    client->moved_until = until;
    client->last_command = *command;
    wk_sim_input(server->world, client->player, command, (float)wk_seconds(step), view_time);
}

void wk_client_take_input(wk_client *client, wk_reader packet) {
    wk_input_report report;
    if (!client->feed || !wk_take_input_report(&packet, &report))
        return;
    wk_feed_acknowledge(client->feed, report.acks);
    client->state_acked = WK_MAX(client->state_acked, report.state_frame);
    const int fresh = (int16_t)(report.last - client->command);
    if (fresh <= 0 || !report.count)
        return;
    const double step = wk_seconds(client->server->config.tick_length);
    for (int back = WK_MIN(fresh, report.count) - 1; back >= 0; back--)
        run_command(client, &report.commands[report.count - 1 - back], report.view_time - back * step);
    client->command = report.last;
    client->heard_at = client->server->now;
}

void wk_client_idle(wk_client *client) {
    const wk_server *server = client->server;
    const int64_t step = server->config.tick_length;
    if (!client->feed || server->now - client->heard_at <= SLACK + step || server->now - client->moved_until <= SLACK)
        return;
    const wk_move_command still = {.pitch = client->last_command.pitch, .yaw = client->last_command.yaw};
    run_command(client, &still, wk_seconds(server->time));
}
