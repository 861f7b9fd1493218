// A connection's life, and what it sends.
#include "base/files.h"
#include "base/text.h"
#include "connection/state.h"
#include "secure/roster.h"

#define MAX_PACKET ((size_t)64 << 20)
#define MAX_BACKLOG ((size_t)4 << 20)
// After a longer pause between polls, the player stands still for the rest of it.
#define MAX_CATCH_UP (WK_SECOND / 4)

static const wk_setting_def definitions[] = {
    {"name", WK_SETTING_TEXT, "player", "What other players see you as"},
    {"password", WK_SETTING_TEXT, "", "The server's sv_password", .secret = true},
    {"cl_timeout", WK_SETTING_NUMBER, "10", "Seconds of silence after which the server is given up", .min = 1,
     .max = 500},
    {"cl_download_limit", WK_SETTING_INTEGER, "1024", "The most megabytes to download for one map", .max = 1e6},
    {"net_fake_loss", WK_SETTING_NUMBER, "0", "For tests: the share of packets to lose", .max = 1},
};

void wk_connection_declare_settings(wk_settings *settings) {
    wk_settings_declare(settings, definitions, WK_COUNT(definitions));
}

void wk_connection_transmit(wk_connection *connection, wk_lane lane) {
    if (connection->link)
        wk_link_send(connection->link, lane, &connection->packet, nullptr);
}

void wk_connection_fail(wk_connection *connection, const wk_error *err) {
    connection->closed = true;
    connection->failure = *err;
    if (connection->link)
        wk_link_close(connection->link, (wk_farewell){.reason = "it could not load the world"});
}

// The server that `play` starts is on a new port each time, and is this very program.
static bool trust(const wk_connection *connection, wk_link *link, wk_error *err) {
    if (connection->options.folders.map && wk_address_is_loopback(wk_link_address(link)))
        return true;
    const char *given = connection->options.address;
    char *address = wk_format("%.*s:%d", (int)strcspn(given, ":"), given, wk_link_address(link).port);
    char *path = wk_user_path(WK_USER_DATA, "known_servers.txt");
    const bool trusted = wk_trust_server(path, address, wk_link_key(link), err);
    free(path);
    free(address);
    return trusted;
}

static void on_opened(void *context, wk_link *link) {
    wk_connection *connection = context;
    connection->link = link;
    wk_error err;
    if (!trust(connection, link, &err)) {
        wk_connection_fail(connection, &err);
        return;
    }
    wk_buffer *packet = wk_start_packet(&connection->packet, WK_PACKET_JOIN, 0);
    wk_put_string(packet, wk_settings_text(connection->options.settings, "name"));
    wk_put_string(packet, wk_settings_text(connection->options.settings, "password"));
    wk_connection_transmit(connection, WK_LANE_RELIABLE);
}

static void on_received(void *context, wk_link *, wk_lane lane, wk_reader packet) {
    wk_connection_receive(context, lane, packet);
}

static void on_closed(void *context, wk_link *, wk_farewell farewell) {
    wk_connection *connection = context;
    connection->refused = farewell.kind == WK_PARTING_REFUSAL;
    const char *outcome = connection->refused ? "turned away by"
                          : connection->stage ? "disconnected from"
                                              : "cannot join";
    if (!connection->closed)
        wk_fail(&connection->failure, WK_NOWHERE, "%s the server at %s: %s", outcome, connection->options.address,
                farewell.reason);
    connection->orderly = farewell.kind == WK_PARTING_ENDING;
    connection->closed = true;
    connection->link = nullptr;
}

static void keep_text(wk_connection *connection, const char **text) {
    if (*text)
        *text = wk_arena_text(&connection->memory, *text);
}

static bool call_server(wk_connection *connection, wk_error *err) {
    wk_port_options port = {.address = {.port = WK_DEFAULT_PORT},
                            .max_packet = MAX_PACKET,
                            .handlers = {connection, on_opened, on_received, on_closed}};
    char *key_path = wk_user_path(WK_USER_DATA, "player.key");
    if (wk_address_parse(connection->options.address, &port.address, err) &&
        wk_identity_load(key_path, &port.identity, err))
        connection->port = wk_port_call(&port, err);
    free(key_path);
    connection->key = port.identity.key;
    return connection->port;
}

wk_connection *wk_connection_open(const wk_connection_options *options, wk_error *err) {
    wk_connection_declare_settings(options->settings);
    wk_connection *connection = WK_NEW(wk_connection, 1);
    connection->options = *options;
    wk_search_folders *folders = &connection->options.folders;
    const char **texts[] = {&connection->options.address, &folders->map, &folders->game, &folders->mod,
                            &folders->stock};
    for (size_t i = 0; i < WK_COUNT(texts); i++)
        keep_text(connection, texts[i]);
    if (options->console)
        wk_connection_add_commands(connection);
    const size_t prefix = strlen(WK_REPLAY_PREFIX);
    if (strncmp(options->address, WK_REPLAY_PREFIX, prefix) == 0
            ? wk_replay_open(connection, options->address + prefix, err)
            : call_server(connection, err))
        return connection;
    wk_connection_close(connection);
    return nullptr;
}

void wk_connection_close(wk_connection *connection) {
    if (!connection)
        return;
    wk_port_destroy(connection->port, "quit");
    if (connection->options.console)
        wk_console_remove(connection->options.console, connection);
    if (connection->log)
        fclose(connection->log);
    wk_replay_close(connection->replay);
    wk_demo_close(&connection->recording);
    wk_client_stage_close(connection->stage);
    wk_client_stage_close(connection->next);
    WK_RELEASE(connection->prediction.obstacles);
    wk_buffer_free(&connection->packet);
    wk_arena_free(&connection->memory);
    wk_arena_free(&connection->letters);
    free(connection);
}

void wk_connection_report_input(wk_connection *connection) {
    wk_input_report report = {.acks = wk_replica_acks(wk_current_stage(connection)->replica),
                              .state_frame = connection->state_frame,
                              .view_time = connection->aimed_at};
    if (!connection->next)
        wk_prediction_report(&connection->prediction, &report);
    wk_put_input_report(wk_start_packet(&connection->packet, WK_PACKET_INPUT, connection->epoch), &report);
    wk_connection_transmit(connection, WK_LANE_UNRELIABLE);
    connection->unacknowledged = 0;
}

// Returns whether any was due.
static bool give_commands(wk_connection *connection) {
    if (!connection->stage || connection->next || connection->closed || connection->next_command > connection->now)
        return false;
    connection->next_command = WK_MAX(connection->next_command, connection->now - MAX_CATCH_UP);
    connection->aimed_at = connection->view.time;
    for (; connection->next_command <= connection->now; connection->next_command += connection->prediction.step) {
        wk_move_command command = connection->controls;
        command.buttons |= connection->tapped;
        connection->tapped = 0;
        if (connection->turned) { // The controls do not know yet.
            command.pitch = wk_move_angle(connection->prediction.confirmed.view.pitch);
            command.yaw = wk_move_angle(connection->prediction.confirmed.view.yaw);
        }
        wk_prediction_command(&connection->prediction, &command, connection->next_command);
    }
    return true;
}

static void follow_settings(wk_connection *connection) {
    const wk_settings *settings = connection->options.settings;
    if (connection->timeout && connection->settings_revision == wk_settings_revision(settings))
        return;
    connection->settings_revision = wk_settings_revision(settings);
    connection->timeout = (int64_t)(wk_settings_number(settings, "cl_timeout") * WK_SECOND);
    wk_port_fake_loss(connection->port, (float)wk_settings_number(settings, "net_fake_loss"));
}

static void measure_traffic(wk_connection *connection) {
    wk_connection_statistics *statistics = &connection->statistics;
    const wk_traffic traffic = wk_port_traffic(connection->port);
    const float kept = expf(-(float)wk_seconds(WK_MAX(connection->now - connection->measured_at, 0)));
    statistics->bytes_in_per_second =
        statistics->bytes_in_per_second * kept + (float)(traffic.bytes_received - statistics->bytes_in);
    statistics->bytes_out_per_second =
        statistics->bytes_out_per_second * kept + (float)(traffic.bytes_sent - statistics->bytes_out);
    statistics->bytes_in = traffic.bytes_received;
    statistics->bytes_out = traffic.bytes_sent;
    connection->measured_at = connection->now;
}

static void talk(wk_connection *connection, int64_t now) {
    connection->now = now;
    follow_settings(connection);
    wk_port_poll(connection->port, now, connection->timeout);
    if (connection->correction_due) {
        connection->correction_due = false;
        connection->statistics.prediction_error = wk_prediction_replay(&connection->prediction);
        connection->statistics.corrections += connection->statistics.prediction_error > 0.01f;
    }
    if (give_commands(connection) || connection->unacknowledged)
        wk_connection_report_input(connection);
    wk_port_flush(connection->port);
    wk_demo_flush(&connection->recording);
    measure_traffic(connection);
}

void wk_connection_poll(wk_connection *connection, int64_t now) {
    if (connection->replay)
        wk_replay_poll(connection, now);
    else
        talk(connection, now);
    if (connection->log)
        fflush(connection->log);
}

void wk_connection_wait(wk_connection *connection, int64_t until) {
    if (connection->port)
        wk_port_wait(connection->port, until);
    else
        wk_sleep(WK_MAX(until - wk_now(), 0));
}

void wk_connection_control(wk_connection *connection, const wk_move_command *controls) {
    connection->tapped |= controls->buttons & ~connection->controls.buttons;
    connection->controls = *controls;
}

bool wk_connection_turned(wk_connection *connection, wk_angles *view) {
    if (!connection->turned || connection->next)
        return false;
    *view = connection->prediction.confirmed.view;
    connection->controls.pitch = wk_move_angle(view->pitch);
    connection->controls.yaw = wk_move_angle(view->yaw);
    connection->turned = false;
    return true;
}

bool wk_connection_send(wk_connection *connection, const wk_letter *letter, wk_error *err) {
    if (!connection->link || !connection->stage || connection->next)
        return wk_fail(err, WK_NOWHERE, "not in a game");
    wk_buffer *packet = wk_start_packet(&connection->packet, WK_PACKET_MESSAGE, connection->epoch);
    if (!wk_letter_write(letter, packet, err))
        return false;
    const bool reliable = !(letter->info->message.flags & WK_UNRELIABLE);
    const wk_lane lane = reliable                                               ? WK_LANE_RELIABLE
                         : packet->size > wk_link_packet_size(connection->link) ? WK_LANE_BULK
                                                                                : WK_LANE_UNRELIABLE;
    if (lane != WK_LANE_UNRELIABLE && wk_link_backlog(connection->link, lane) > MAX_BACKLOG)
        return wk_fail(err, WK_NOWHERE, "too many messages are waiting to be sent");
    wk_connection_transmit(connection, lane);
    return true;
}
