// Messages to clients. Each follows the snapshot of its tick, and brings along what the client lacks of the entities
// that it names, so that it never has to wait for them.
#include "host/state.h"

typedef struct {
    wk_audience to;
    bool reliable;
    size_t size;
} event_header;

typedef WK_ARRAY(wk_id) id_list;

void wk_server_queue_events(wk_server *server, const wk_tick_result *result) {
    for (size_t i = 0; i < result->message_count; i++) {
        const wk_outgoing *message = &result->messages[i];
        const event_header header = {message->to, !(message->info->message.flags & WK_UNRELIABLE), message->size};
        wk_put(&server->events, &header, sizeof header);
        wk_put(&server->events, message->bytes, message->size);
    }
}

// Lists the entities that the message names, and offers the assets.
static void gather_named(wk_server *server, const wk_buffer *message, wk_arena *arena, id_list *named) {
    wk_letter letter;
    named->count = 0;
    wk_arena_reset(arena);
    if (!wk_letter_read(&letter, wk_sim_classes(server->world), message->data, message->size, arena, nullptr))
        return;
    for (size_t i = 0; i < letter.entity_count; i++)
        WK_PUSH(*named, letter.entities[i]);
    for (const wk_field *field = letter.info->message.fields; field && field->name; field++)
        if (field->type == WK_TYPE_ENTITY)
            WK_PUSH(*named, wk_field_get(letter.data, field).id);
    if (server->offer)
        server->offer_grew |= wk_offer_add_fields(server->offer, letter.info->message.fields, letter.data);
}

static bool has_room(wk_client *client) {
    const bool full = wk_link_backlog(client->link, WK_LANE_RELIABLE) > (client->shedding ? 0 : WK_MAX_BACKLOG);
    if (full && !client->shedding)
        wk_log(WK_WARNING, "%s is not keeping up, and misses messages until it does", client->title);
    client->shedding = full;
    return !full;
}

static void send_event(wk_client *client, const wk_buffer *message, bool reliable, const id_list *named) {
    wk_server *server = client->server;
    if (!reliable && !client->feed)
        return;
    wk_buffer_truncate(&server->body, 0);
    if (client->feed)
        wk_feed_attach(client->feed, named->items, named->count, &server->body);
    wk_buffer *packet = wk_start_packet(&server->packet, WK_PACKET_EVENT, client->epoch);
    wk_put_varint(packet, server->body.size);
    wk_put(packet, server->body.data, server->body.size);
    if (!reliable && packet->size + message->size <= wk_link_packet_size(client->link))
        wk_link_send(client->link, WK_LANE_UNRELIABLE, packet, message);
    else if (!reliable && !wk_link_backlog(client->link, WK_LANE_BULK))
        wk_link_send(client->link, WK_LANE_BULK, packet, message);
    else if (reliable && has_room(client))
        wk_link_send(client->link, WK_LANE_RELIABLE, packet, message);
}

void wk_server_send_events(wk_server *server) {
    wk_arena arena = {};
    id_list named = {};
    for (wk_reader events = wk_reader_of(server->events.data, server->events.size); wk_remaining(&events);) {
        event_header header;
        wk_take_into(&events, &header, sizeof header);
        const wk_buffer message = {(uint8_t *)wk_take(&events, header.size, 1), header.size};
        gather_named(server, &message, &arena, &named);
        if (!header.to.player.bits && !header.to.team)
            wk_recorder_write_event(server, &message);
        WK_EACH (client, server->clients) {
            const wk_entity *player = wk_sim_entity(server->world, (*client)->player);
            if (player && wk_sim_hears(player, &header.to))
                send_event(*client, &message, header.reliable, &named);
        }
    }
    wk_buffer_truncate(&server->events, 0);
    wk_arena_free(&arena);
    WK_RELEASE(named);
}
