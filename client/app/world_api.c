// The public calls that read the client's copy of the world.
#include "app/state.h"

// One hook's searches get this much room between them, which stops a script from using up the memory.
#define MOST_LISTED (1 << 24)

const wk_entity *wk_local_player(const wk_client *client) {
    return client->world->player;
}

bool wk_on_ground(const wk_client *client) {
    return client->world->movement.flags & WK_PLAYER_ON_GROUND;
}

const wk_entity *wk_client_get(const wk_client *client, wk_id id) {
    return client->connection && id.bits ? wk_connection_entity(client->connection, id) : nullptr;
}

const wk_entity *wk_client_find(const wk_client *client, const char *targetname) {
    for (size_t i = 0; i < client->world->entity_count && targetname[0]; i++)
        if (strcmp(client->world->entities[i]->targetname, targetname) == 0)
            return client->world->entities[i];
    return nullptr;
}

wk_entities wk_client_find_by_class(wk_client *client, const char *classname) {
    const wk_world_view *world = client->world;
    if (!classname || !classname[0] || !world->entity_count)
        return (wk_entities){(wk_entity *const *)world->entities, world->entity_count};
    client->scratch_listed += world->entity_count + WK_MAX_CLASSES / sizeof(void *);
    if (client->scratch_listed > MOST_LISTED)
        return (wk_entities){};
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

double wk_client_number(const wk_client *client, const char *name) {
    return wk_client_setting(client, name)[0] ? wk_settings_number(client->settings, name) : 0;
}

float wk_client_terrain_z(const wk_client *client, wk_vec3 point) {
    const wk_level *level = client->map ? wk_connection_level(client->connection) : nullptr;
    for (int i = 0; level && i < level->terrain_count; i++)
        if (wk_terrain_covers(&level->terrains[i], point.x, point.y))
            return wk_terrain_height(&level->terrains[i], point.x, point.y);
    return point.z;
}

bool wk_client_is_clear(const wk_client *client, wk_vec3 mins, wk_vec3 maxs) {
    if (!client->map || !(wk_length(mins) + wk_length(maxs) < 2 * WK_FARTHEST_POINT))
        return false;
    const wk_vec3 center = wk_mix(mins, maxs, 0.5f), half = wk_sub(wk_highest(mins, maxs), center);
    const wk_space space = {wk_connection_level(client->connection)};
    return !(wk_fill_in(&space, center, (wk_box){wk_scale(half, -1), half}) & (WK_STOPS_WALKERS | WK_FILL_LIQUID));
}

wk_vec3 wk_map_corner(const wk_client *client, bool highest) {
    const wk_level *level = client->map ? wk_connection_level(client->connection) : nullptr;
    if (!level)
        return (wk_vec3){};
    wk_box bounds = level->terrain_count ? wk_empty_box() : level->models[0].bounds;
    for (int i = 0; i < level->terrain_count; i++)
        bounds = wk_box_union(bounds, level->terrains[i].bounds);
    return bounds.min.x > bounds.max.x ? (wk_vec3){} : highest ? bounds.max : bounds.min;
}

const char *wk_field_text(wk_client *client, const wk_entity *entity, const char *field) {
    const wk_field *found = wk_field_find(entity->cls->fields, field);
    if (!found || found->type == WK_TYPE_STRING)
        return wk_get_string(entity, field);
    wk_buffer text = {};
    wk_print_field(&text, entity, found);
    const char *copy = wk_arena_text(&client->scratch, wk_buffer_text(&text));
    wk_buffer_free(&text);
    return copy;
}
