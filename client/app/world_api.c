// The public calls that read the client's copy of the world.
#include "app/state.h"

const wk_entity *wk_local_player(const wk_client *client) {
    return client->world->player;
}

const wk_entity *wk_client_get(const wk_client *client, wk_id id) {
    return client->connection && id.bits ? wk_connection_entity(client->connection, id) : NULL;
}

const wk_entity *wk_client_find(const wk_client *client, const char *targetname) {
    for (size_t i = 0; i < client->world->entity_count && targetname[0]; i++)
        if (strcmp(client->world->entities[i]->targetname, targetname) == 0)
            return client->world->entities[i];
    return NULL;
}

wk_entities wk_client_find_by_class(wk_client *client, const char *classname) {
    const wk_world_view *world = client->world;
    if (!classname || !classname[0] || !world->entity_count)
        return (wk_entities){(wk_entity *const *)world->entities, world->entity_count};
    // Names are compared once for each class, not for each entity.
    enum { UNKNOWN, MATCHES, DIFFERS };
    uint8_t *verdicts = wk_arena_alloc(&client->scratch, wk_class_count(wk_connection_classes(client->connection)), 1);
    wk_entity **found = wk_arena_alloc(&client->scratch, world->entity_count, sizeof *found);
    size_t count = 0;
    for (size_t i = 0; i < world->entity_count; i++) {
        const wk_entity *entity = world->entities[i];
        uint8_t *verdict = &verdicts[wk_info_of(entity)->index];
        if (*verdict == UNKNOWN)
            *verdict = wk_is(entity, classname) ? MATCHES : DIFFERS;
        if (*verdict == MATCHES)
            found[count++] = (wk_entity *)entity;
    }
    return (wk_entities){found, count};
}

double wk_client_time(const wk_client *client) {
    return client->world->time;
}

const char *wk_client_setting(const wk_client *client, const char *name) {
    const wk_setting_def *setting = wk_settings_find(client->settings, name);
    return setting && !setting->secret ? wk_settings_text(client->settings, name) : "";
}

float wk_client_terrain_z(const wk_client *client, wk_vec3 point) {
    const wk_level *level = client->map ? wk_connection_level(client->connection) : NULL;
    for (int i = 0; level && i < level->terrain_count; i++)
        if (wk_terrain_covers(&level->terrains[i], point.x, point.y))
            return wk_terrain_height(&level->terrains[i], point.x, point.y);
    return point.z;
}
