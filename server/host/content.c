// What a world consists of, and sending it to the clients that lack it.
#include "host/state.h"

enum { BACKLOG = 96 << 10 };
// The share of a poll that reading and compressing may take.
#define SENDING_TIME (2 * WK_MILLISECOND)

void wk_server_renew_content(wk_server *server) {
    if (server->port) {
        wk_port_excuse(server->port);
        if (server->offer)
            wk_offer_destroy(server->offer);
        wk_world *world = server->world;
        server->offer =
            wk_offer_create(&(wk_offer_sources){wk_sim_search(world), wk_sim_loader(world), wk_sim_level(world),
                                                wk_server_mod_client_scripts(server->mod)});
        size_t count;
        const wk_entity *const *entities = wk_sim_entities(world, &count);
        for (size_t i = 0; i < count; i++)
            wk_offer_add_fields(server->offer, entities[i]->cls->fields, entities[i]);
    }
    wk_server_renew_world(server);
    server->started = false; // The game stands still while it loads, and has no ticks to catch up on.
}

wk_buffer *wk_server_welcome(wk_server *server, uint8_t epoch) {
    wk_buffer *packet = wk_start_packet(&server->packet, WK_PACKET_WELCOME, epoch);
    wk_put_welcome(packet,
                   &(wk_welcome){wk_settings_text(server->settings, "sv_name"), server->map_name, server->cadence,
                                 wk_sim_map_text(server->world)->size, wk_sim_level(server->world)->hash});
    wk_classes_write(wk_sim_classes(server->world), packet);
    wk_manifest_write(server->offer ? wk_offer_manifest(server->offer) : &(wk_manifest){}, packet);
    return packet;
}

static bool send_part(wk_client *client) {
    wk_server *server = client->server;
    const wk_buffer *text = wk_sim_map_text(server->world);
    const bool is_map = client->wants_map && client->map_sent < text->size;
    if (wk_link_backlog(client->link, WK_LANE_BULK) > BACKLOG)
        return false;
    wk_buffer *packet =
        wk_start_packet(&server->packet, is_map ? WK_PACKET_MAP_PART : WK_PACKET_FILE_PART, client->epoch);
    if (is_map)
        wk_put_map_part(packet, text, &client->map_sent);
    else if (!wk_upload_reply(&client->upload, wk_offer_manifest(server->offer), server->now,
                              server->config.download_rate, packet))
        return false;
    wk_link_send(client->link, WK_LANE_BULK, packet, nullptr);
    return true;
}

// Each list replaces the last, so a client that is behind is sent only the newest, once it has caught up.
static void announce_growth(wk_server *server) {
    const bool grew = server->offer_grew && wk_rate_spend(&server->growths, server->now, WK_SECOND / 4, 4);
    server->offer_grew &= !grew;
    if (grew) {
        wk_buffer_truncate(&server->manifest, 0);
        wk_manifest_write(wk_offer_manifest(server->offer), &server->manifest);
        wk_demo_write(&server->recorder.demo, server->time,
                      wk_start_packet(&server->packet, WK_PACKET_MANIFEST, server->recorder.epoch), &server->manifest);
    }
    WK_EACH (each, server->clients) {
        wk_client *client = *each;
        client->wants_manifest |= grew;
        if (!client->wants_manifest || wk_link_backlog(client->link, WK_LANE_RELIABLE) > BACKLOG)
            continue;
        client->wants_manifest = false;
        wk_link_send(client->link, WK_LANE_RELIABLE,
                     wk_start_packet(&server->packet, WK_PACKET_MANIFEST, client->epoch), &server->manifest);
    }
}

// One part for each in turn, so that no download waits for another.
void wk_server_send_files(wk_server *server) {
    announce_growth(server);
    WK_EACH (client, server->clients)
        if ((*client)->wants_restart && wk_rate_spend(&(*client)->restarts, server->now, 2 * WK_SECOND, 4))
            wk_client_welcome(*client);
    const int64_t deadline = wk_now() + SENDING_TIME;
    for (size_t idle = 0; idle < server->clients.count;) {
        const bool sent = send_part(server->clients.items[++server->upload_turn % server->clients.count]);
        if (sent && wk_now() > deadline)
            return;
        idle = sent ? 0 : idle + 1;
    }
}
