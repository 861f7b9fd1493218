// From each tick's changes to every client's snapshot.
#include "host/state.h"

enum {
    DATAGRAM_OVERHEAD = 32,
    STALLED_FRAMES = 64, // With no answer for this long, a client is sent a trickle until it gives one.
    TRICKLE_BYTES = 200,
    CONGESTED_BYTES = 64 << 10,
};

static void on_capture(void *context, const wk_entity *entity, bool details_changed) {
    wk_server *server = context;
    wk_interest_update(server->interest, entity);
    if (details_changed && server->offer)
        server->offer_grew |= wk_offer_add_fields(server->offer, entity->cls->fields, entity);
}

void wk_server_start_replicating(wk_server *server) {
    if (server->timeline)
        return;
    server->timeline = wk_timeline_create(wk_sim_classes(server->world));
    server->interest = wk_interest_create();
    server->cadence =
        (wk_cadence){server->counters.ticks, server->time, server->config.tick_length, server->config.stride};

    size_t count;
    const wk_entity *const *entities = wk_sim_entities(server->world, &count);
    wk_timeline_capture_all(server->timeline, entities, count, on_capture, server);
    server->offer_grew = false; // Nobody has been welcomed yet.
}

void wk_server_renew_world(wk_server *server) {
    wk_timeline_destroy(server->timeline);
    wk_interest_destroy(server->interest);
    server->timeline = nullptr;
    server->interest = nullptr;
    wk_buffer_truncate(&server->events, 0);
    WK_EACH (client, server->clients)
        wk_client_welcome(*client);
    wk_recorder_restart(server);
}

static unsigned access_to(void *context, wk_id id) {
    const wk_client *client = context;
    const wk_world *world = client->server->world;
    const wk_entity *player = wk_sim_entity(world, client->player), *entity = wk_sim_entity(world, id);
    unsigned access = 0;
    for (unsigned flag = WK_TO_OWNER; entity && flag <= WK_TO_TEAM; flag *= 2)
        access |= wk_sim_may_read(player, entity, &(wk_field){.flags = flag}) ? flag : 0;
    return access;
}

static void send_packet(void *context, const wk_buffer *packet, bool reliable) {
    wk_client *client = context;
    client->allowance -= (int64_t)packet->size + DATAGRAM_OVERHEAD;
    if (reliable && client->server->config.rate)
        client->bulk_at = client->server->now + (int64_t)packet->size * WK_SECOND / client->server->config.rate;
    wk_link_send(client->link, reliable ? WK_LANE_RELIABLE : WK_LANE_UNRELIABLE,
                 wk_start_packet(&client->server->packet, WK_PACKET_SNAPSHOT, client->epoch), packet);
}

static const wk_buffer *player_report(wk_client *client) {
    wk_server *server = client->server;
    const wk_player_view *view = wk_sim_player(server->world, client->player);
    const wk_own_state state = {{view->move}, client->player, view->view_serial, view->view};
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it is the bits that prediction needs.
    if (!client->state_changed || memcmp(&state, &client->state, sizeof state) != 0) {
        client->state = state;
        client->state_changed = server->timeline->frame;
    }
    wk_buffer_truncate(&server->body, 0);
    wk_put_player_report(&server->body,
                         &(wk_player_report){client->command, client->state_changed > client->state_acked, state});
    return &server->body;
}

static size_t budget_of(wk_client *client, const wk_feed_counts *counts) {
    const wk_server_config *config = &client->server->config;
    const int64_t share = config->rate * (config->tick_length * config->stride) / WK_SECOND;
    client->allowance = config->rate ? WK_CLAMP(client->allowance + share, -4 * share, 2 * share) : INT32_MAX;
    // However low the rate, one record goes in each snapshot, so that nothing starves.
    const int64_t budget = WK_MAX(client->allowance, 1);
    return (size_t)(counts->unanswered > STALLED_FRAMES ? WK_MIN(budget, TRICKLE_BYTES) : budget);
}

static void count_losses(wk_client *client, const wk_feed_counts *counts) {
    const uint64_t lost = counts->lost - client->counted.lost;
    const uint64_t judged = counts->delivered - client->counted.delivered + lost;
    client->server->counters.snapshot_packets += judged;
    client->server->counters.snapshot_packets_lost += lost;
    if (judged)
        client->loss = wk_lerp(client->loss, (float)lost / (float)judged, 0.02f);
    client->counted = *counts;
}

static void send_snapshot(wk_client *client) {
    wk_server *server = client->server;
    const wk_entity *player = wk_sim_entity(server->world, client->player);
    const wk_feed_counts counts = wk_feed_count(client->feed);
    count_losses(client, &counts);
    const wk_feed_request request = {
        .wanted = wk_interest_choose(server->interest, server->world, player, wk_feed_shown(client->feed)),
        .viewpoint = player->origin,
        .budget = budget_of(client, &counts),
        .packet_size = wk_link_packet_size(client->link) - WK_PACKET_HEADER,
        .preface = player_report(client),
        .context = client,
        .access = access_to,
        .send = send_packet,
        .congested =
            server->now < client->bulk_at || wk_link_backlog(client->link, WK_LANE_RELIABLE) > CONGESTED_BYTES};
    wk_feed_write(client->feed, &request);
}

static float view_distance(const wk_server *server) {
    const wk_map_entity *worldspawn = wk_sim_level(server->world)->map->entities;
    const double distance = wk_map_number(worldspawn, "_view_distance", server->config.view_distance);
    return (float)WK_CLAMP(distance, 64, 1e6);
}

typedef struct {
    float band, x;
    wk_client *client;
} turn;

static int by_place(const void *left, const void *right) {
    const turn *a = left, *b = right;
    return a->band != b->band ? (a->band > b->band) - (a->band < b->band) : (a->x > b->x) - (a->x < b->x);
}

// Neighbours take their turns together, since what one sees is then still in the cache for the next.
static void send_snapshots(wk_server *server) {
    const float distance = view_distance(server);
    wk_interest_prepare(server->interest, distance, server->timeline->capacity);
    turn turns[WK_MAX_CLIENTS];
    size_t count = 0;
    WK_EACH (client, server->clients) {
        const wk_entity *player = (*client)->feed ? wk_sim_entity(server->world, (*client)->player) : nullptr;
        if (player)
            turns[count++] = (turn){floorf(player->origin.y / distance), player->origin.x, *client};
    }
    qsort(turns, count, sizeof *turns, by_place);
    for (size_t i = 0; i < count; i++)
        send_snapshot(turns[i].client);
}

void wk_server_replicate(wk_server *server, const wk_tick_result *result) {
    if (!server->timeline)
        return;
    if (!server->clients.count && !server->recorder.feed) {
        wk_server_renew_world(server);
        return;
    }
    for (size_t i = 0; i < result->removed_count; i++) {
        wk_timeline_remove(server->timeline, result->removed[i]);
        wk_interest_remove(server->interest, result->removed[i]);
    }
    wk_timeline_capture_all(server->timeline, result->changed, result->changed_count, on_capture, server);
    wk_server_queue_events(server, result);
    if ((server->counters.ticks - server->cadence.tick) % server->cadence.stride)
        return;

    wk_timeline_seal(server->timeline);
    send_snapshots(server);
    wk_recorder_write_snapshot(server);
    wk_server_send_events(server);
    wk_timeline_advance(server->timeline);
    if (server->timeline->frame == WK_MAX_FRAME)
        wk_server_renew_world(server);
}
