// Clients joining, speaking and leaving.
#include "base/text.h"
#include "host/state.h"

#include <inttypes.h>
#include <stdio.h>

void wk_client_welcome(wk_client *client) {
    wk_server *server = client->server;
    wk_server_start_replicating(server);
    wk_feed_destroy(client->feed);
    client->feed = nullptr;
    client->epoch++;
    client->wants_map = client->wants_manifest = client->wants_restart = false;
    client->map_sent = 0;
    wk_upload_free(&client->upload);
    client->upload = (wk_upload){};
    // A client that has not read the last welcomes is not going to read this one.
    if (wk_link_backlog(client->link, WK_LANE_RELIABLE) > 4 * WK_MAX_BACKLOG)
        wk_link_close(client->link, (wk_farewell){.reason = "it has stopped reading"});
    wk_link_send(client->link, WK_LANE_RELIABLE, wk_server_welcome(server, client->epoch), nullptr);
}

void wk_client_free(wk_client *client) {
    wk_feed_destroy(client->feed);
    wk_upload_free(&client->upload);
    free(client);
}

// Names go into logs, consoles and other players' screens, so they are one line of valid text.
static void set_name(wk_client *client, const char *wanted) {
    wk_buffer name = {};
    for (const char *start = wanted; *wanted && name.size < WK_MAX_NAME; start = wanted) {
        const uint32_t character = wk_next_character(&wanted);
        const bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0) ||
                                (character >= 0x2028 && character <= 0x202e) || character == 0xfffd;
        wk_put(&name, is_control ? "?" : start, is_control ? 1 : (size_t)(wanted - start));
    }
    const char *trimmed = name.size ? wk_trim((char *)name.data) : "";
    wk_set_text(client->name, sizeof client->name, *trimmed ? trimmed : "player");
    wk_buffer_free(&name);
    snprintf(client->title, sizeof client->title, "player %" PRIu64 " (%s)", client->number, client->name);
}

static void refuse(wk_server *server, wk_link *link, wk_farewell farewell) {
    server->counters.refusals++;
    if (wk_rate_spend(&server->refusals_logged, server->now, WK_SECOND, 20))
        wk_log(WK_INFO, "refused %s: %s", wk_address_to_text(wk_link_address(link)).text, farewell.reason);
    wk_link_close(link, farewell);
}

static void join(wk_server *server, wk_link *link, wk_reader packet) {
    const char *name = wk_take_string(&packet);
    const wk_farewell objection = wk_server_objection(server, link, wk_take_string(&packet));
    if (objection.reason) {
        refuse(server, link, objection);
        return;
    }
    wk_link_admit(link);
    wk_client *client = WK_NEW(wk_client, 1);
    *client = (wk_client){.server = server, .link = link, .joined_at = server->now, .number = ++server->counters.joins};
    set_name(client, name);
    *wk_link_user(link) = client;
    WK_PUSH(server->clients, client);
    wk_log(WK_INFO, "%s connected from %s", client->title, wk_address_to_text(wk_link_address(link)).text);
    wk_client_welcome(client);
}

static void start_playing(wk_client *client) {
    wk_server *server = client->server;
    if (!client->player.bits)
        client->player = wk_sim_join(server->world, client->name);
    if (!client->player.bits) {
        refuse(server, client->link, (wk_farewell){"the server has no room for another entity"});
        return;
    }
    client->feed = wk_feed_create(server->timeline, server->scratch);
    client->counted = (wk_feed_counts){};
    client->state_changed = client->state_acked = 0;
    client->heard_at = server->now;
}

static void take_packet(wk_client *client, wk_packet_type type, wk_reader packet) {
    wk_server *server = client->server;
    const uint8_t *rest = packet.data + packet.position;
    if (type == WK_PACKET_INPUT)
        wk_client_take_input(client, packet);
    else if (type == WK_PACKET_MESSAGE && client->feed)
        wk_sim_receive(server->world, client->player, rest, wk_remaining(&packet), nullptr);
    else if (type == WK_PACKET_MAP_REQUEST)
        client->wants_map = true;
    else if (type == WK_PACKET_FILE_REQUEST && !wk_upload_receive(&client->upload, rest, wk_remaining(&packet)))
        wk_link_close(client->link, (wk_farewell){.reason = "it asked for too many files at once"});
    else if (type == WK_PACKET_READY && !client->feed)
        start_playing(client);
    else if (type == WK_PACKET_RECEIPT && client->feed)
        wk_feed_receipt(client->feed, wk_take_u32(&packet));
    else if (type == WK_PACKET_RESTART)
        client->wants_restart = true;
    else if (type == WK_PACKET_COMMAND)
        wk_client_run_command(client, wk_take_string(&packet));
}

static void on_received(void *context, wk_link *link, wk_lane, wk_reader packet) {
    wk_client *client = *wk_link_user(link);
    const uint8_t type = wk_take_u8(&packet), epoch = wk_take_u8(&packet);
    if (!client && type == WK_PACKET_JOIN)
        join(context, link, packet);
    else if (client && !packet.failed && (epoch == client->epoch || type == WK_PACKET_COMMAND))
        take_packet(client, type, packet);
}

static void on_closed(void *context, wk_link *link, wk_farewell farewell) {
    wk_server *server = context;
    wk_client *client = *wk_link_user(link);
    if (!client)
        return;
    wk_log(WK_INFO, "%s left: %s", client->title, farewell.reason);
    if (client->player.bits)
        wk_sim_leave(server->world, client->player);
    size_t kept = 0;
    WK_EACH (other, server->clients)
        if (*other != client)
            server->clients.items[kept++] = *other;
    server->clients.count = kept;
    wk_client_free(client);
}

wk_port_handlers wk_server_handlers(wk_server *server) {
    return (wk_port_handlers){server, nullptr, on_received, on_closed, wk_browsers_answer};
}
