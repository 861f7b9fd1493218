// What those who embed a server can ask of it.
#include "host/state.h"

bool wk_server_quitting(const wk_server *server) {
    return server->quitting;
}

int wk_server_port(const wk_server *server) {
    return server->port ? wk_port_number(server->port) : 0;
}

wk_console *wk_server_console(wk_server *server) {
    return server->console;
}

const char *wk_server_map(const wk_server *server) {
    return server->map_name;
}

const char *wk_server_map_path(const wk_server *server) {
    return server->map_path;
}

const wk_level *wk_server_level(const wk_server *server) {
    return wk_sim_level(server->world);
}

const wk_search *wk_server_search(const wk_server *server) {
    return wk_sim_search(server->world);
}

const wk_entity *const *wk_server_entities(const wk_server *server, size_t *count) {
    return wk_sim_entities(server->world, count);
}

double wk_server_time(const wk_server *server) {
    return wk_seconds(server->time);
}

void wk_server_start_view(wk_server *server, wk_vec3 *eye, wk_angles *view) {
    wk_sim_start_view(server->world, eye, view);
}

bool wk_server_player_at(const wk_server *server, size_t index, wk_server_player *player) {
    if (index >= server->clients.count)
        return false;
    const wk_client *client = server->clients.items[index];
    const wk_entity *entity = wk_sim_entity(server->world, client->player);
    const double score = entity ? wk_get_number(entity, "score") : 0;
    *player = (wk_server_player){.name = client->name,
                                 .score = (int)WK_CLAMP(score, INT32_MIN, INT32_MAX),
                                 .seconds = wk_seconds(server->now - client->joined_at),
                                 .ping_ms = wk_link_ping_ms(client->link),
                                 .loss = client->loss};
    return true;
}

wk_server_counters wk_server_count(const wk_server *server) {
    wk_server_counters counters = server->counters;
    const wk_traffic traffic = server->port ? wk_port_traffic(server->port) : (wk_traffic){};
    counters.clients = server->clients.count;
    wk_sim_entities(server->world, &counters.entities);
    counters.bytes_sent = traffic.bytes_sent;
    counters.bytes_received = traffic.bytes_received;
    counters.packets_sent = traffic.packets_sent;
    counters.packets_received = traffic.packets_received;
    return counters;
}

void wk_server_stay_awake(wk_server *server) {
    server->active_at = server->now;
}
