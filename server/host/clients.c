// Clients joining, speaking and leaving.
#include "base/text.h"
#include "host/state.h"

void wk_client_welcome(wk_client *client) {
    wk_server *server = client->server;
    wk_server_start_replicating(server);
    wk_feed_destroy(client->feed);
    client->feed = NULL;
    client->epoch++;
    client->downloads.wanted.count = 0;
    wk_buffer *packet = wk_start_packet(&server->packet, WK_PACKET_WELCOME, client->epoch);
    wk_put_welcome(packet, &(wk_welcome){wk_settings_text(server->settings, "sv_name"), server->map_name,
                                         server->cadence, server->content.files});
    wk_classes_write(wk_sim_classes(server->world), packet);
    wk_link_send(client->link, WK_LANE_RELIABLE, packet, NULL);
}

void wk_client_free(wk_client *client) {
    wk_feed_destroy(client->feed);
    WK_RELEASE(client->downloads.wanted);
    free(client);
}

// Names go into logs, consoles and other players' screens, so they are one line of valid text.
static void set_name(wk_client *client, const char *wanted) {
    wk_buffer name = {0};
    for (const char *start = wanted; *wanted && name.size < WK_MAX_NAME; start = wanted) {
        const uint32_t character = wk_next_character(&wanted);
        const bool is_control = character < 0x20 || (character >= 0x7f && character < 0xa0) ||
                                (character >= 0x2028 && character <= 0x202e) || character == 0xfffd;
        wk_put(&name, is_control ? "?" : start, is_control ? 1 : (size_t)(wanted - start));
    }
    const char *trimmed = name.size ? wk_trim((char *)name.data) : "";
    wk_set_text(client->name, sizeof client->name, *trimmed ? trimmed : "player");
    wk_buffer_free(&name);
}

static void refuse(wk_server *server, wk_link *link, const char *reason) {
    server->counters.refusals++;
    wk_link_close(link, (wk_farewell){.reason = reason});
}

static void join(wk_server *server, wk_link *link, wk_reader packet) {
    if (server->clients.count >= (size_t)server->config.max_clients) {
        refuse(server, link, "the server is full");
        return;
    }
    wk_client *client = WK_NEW(wk_client, 1);
    *client = (wk_client){.server = server, .link = link, .joined_at = server->now};
    set_name(client, wk_take_string(&packet));
    *wk_link_user(link) = client;
    WK_PUSH(server->clients, client);
    server->counters.joins++;
    wk_log(WK_INFO, "%s connected from %s", client->name, wk_address_to_text(wk_link_address(link)).text);
    wk_client_welcome(client);
}

static void start_playing(wk_client *client) {
    wk_server *server = client->server;
    if (!client->player.bits)
        client->player = wk_sim_join(server->world, client->name);
    if (!client->player.bits) {
        refuse(server, client->link, "the server has no room for another entity");
        return;
    }
    client->feed = wk_feed_create(server->timeline, server->scratch);
    client->counted = (wk_feed_counts){0};
    client->state_changed = client->state_acked = 0;
    client->heard_at = server->now;
}

static void on_opened(void *context, wk_link *link) {
    (void)context, (void)link;
}

static void on_received(void *context, wk_link *link, wk_lane lane, wk_reader packet) {
    (void)lane;
    wk_server *server = context;
    wk_client *client = *wk_link_user(link);
    const uint8_t type = wk_take_u8(&packet), epoch = wk_take_u8(&packet);
    if (!client && type == WK_PACKET_JOIN)
        join(server, link, packet);
    if (!client || epoch != client->epoch || packet.failed)
        return;
    if (type == WK_PACKET_INPUT)
        wk_client_take_input(client, packet);
    else if (type == WK_PACKET_FETCH && !client->feed)
        wk_downloads_request(&client->downloads, &server->content, packet);
    else if (type == WK_PACKET_READY && !client->feed)
        start_playing(client);
    else if (type == WK_PACKET_RECEIPT && client->feed)
        wk_feed_receipt(client->feed, wk_take_u32(&packet));
    else if (type == WK_PACKET_MESSAGE && client->feed)
        wk_sim_receive(server->world, client->player, packet.data + packet.position, wk_remaining(&packet), NULL);
}

static void on_closed(void *context, wk_link *link, wk_farewell farewell) {
    wk_server *server = context;
    wk_client *client = *wk_link_user(link);
    if (!client)
        return;
    wk_log(WK_INFO, "%s left: %s", client->name, farewell.reason);
    if (client->player.bits)
        wk_sim_leave(server->world, client->player);
    size_t kept = 0;
    WK_EACH (other, server->clients)
        if (*other != client)
            server->clients.items[kept++] = *other;
    server->clients.count = kept;
    wk_client_free(client);
}

static bool on_datagram(void *context, wk_address from, const uint8_t *data, size_t size) {
    const wk_server *server = context;
    return server->intercept &&
           server->intercept(server->intercept_context, &(wk_server_datagram){from.host, from.port, data, size});
}

wk_port_handlers wk_server_handlers(wk_server *server) {
    return (wk_port_handlers){server, on_opened, on_received, on_closed, on_datagram};
}
