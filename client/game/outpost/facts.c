// Questions about the game, answered from what the server has sent.
#include "hud/outpost/outpost.h"

#include <string.h>

static constexpr float MOST_UNEVEN = 24.0f;
static constexpr float WALKWAY = 40.0f; // For units to get round.

bool wk_is_mine(const wk_client *client, const wk_entity *entity) {
    const wk_entity *player = wk_local_player(client);
    return player && entity && entity != player && wk_owns(player, entity);
}

bool wk_is_piece(const wk_entity *entity) {
    return wk_is(entity, "unit") || wk_is(entity, "building");
}

bool wk_is_unfinished(const wk_entity *entity) {
    return wk_is(entity, "building") && wk_get_number(entity, "progress") < 1;
}

float wk_piece_radius(const wk_entity *entity) {
    return hypotf(entity->maxs.x - entity->mins.x, entity->maxs.y - entity->mins.y) / 2;
}

float wk_health_share(const wk_entity *entity) {
    const float most = (float)wk_get_number(entity, "max_health");
    return most > 0 ? entity->health / most : 1;
}

const wk_entity *wk_type_of(const wk_client *client, const wk_outpost_hud *hud, const char *classname) {
    for (size_t i = 0; i < hud->type_count; i++) {
        const wk_entity *type = wk_client_get(client, hud->types[i]);
        if (type && strcmp(wk_get_string(type, "makes"), classname) == 0)
            return type;
    }
    return nullptr;
}

const char *wk_piece_label(const wk_client *client, const wk_outpost_hud *hud, const wk_entity *entity) {
    const wk_entity *type = wk_type_of(client, hud, entity->cls->name);
    if (type)
        return wk_get_string(type, "label");
    return wk_is(entity, "outpost_minerals") ? "Minerals"
           : wk_is(entity, "player")         ? wk_get_string(entity, "name")
                                             : entity->cls->name;
}

const wk_entity *wk_my_team(wk_client *client) {
    const wk_entity *player = wk_local_player(client);
    WK_FOR (team, wk_client_find_by_class(client, "outpost_team"))
        if (player && team->team == player->team)
            return team;
    return nullptr;
}

wk_vec3 wk_on_terrain(const wk_client *client, wk_vec3 point) {
    return wk_vec(point.x, point.y, wk_client_terrain_z(client, point));
}

bool wk_is_inside(wk_rect rect, wk_point point) {
    return point.x >= rect.x && point.y >= rect.y && point.x < rect.x + rect.width && point.y < rect.y + rect.height;
}

static bool is_level(const wk_client *client, wk_vec3 origin, wk_vec3 size) {
    for (int across = -1; across <= 1; across++)
        for (int up = -1; up <= 1; up++) {
            const wk_vec3 point = wk_add(origin, wk_vec((float)across * size.x / 2, (float)up * size.y / 2, 0));
            if (fabsf(wk_client_terrain_z(client, point) - origin.z) > MOST_UNEVEN)
                return false;
        }
    return true;
}

static bool overlaps_any(wk_entities others, wk_box plot) {
    WK_FOR (other, others)
        if (wk_box_overlaps(plot, wk_box_move((wk_box){other->mins, other->maxs}, other->origin)))
            return true;
    return false;
}

bool wk_site_is_clear(wk_client *client, const wk_entity *type, wk_vec3 origin) {
    const wk_vec3 size = wk_get_vec3(type, "size");
    const wk_box plot =
        wk_box_move((wk_box){{-size.x / 2, -size.y / 2, -MOST_UNEVEN}, {size.x / 2, size.y / 2, size.z}}, origin);
    const wk_vec3 reach = {size.x / 2 + WALKWAY, size.y / 2 + WALKWAY, 0};
    const bool open = wk_client_is_clear(client, wk_add(origin, wk_vec(-reach.x, -reach.y, MOST_UNEVEN)),
                                         wk_add(origin, wk_vec(reach.x, reach.y, 2 * MOST_UNEVEN)));
    return open && is_level(client, origin, size) &&
           !overlaps_any(wk_client_find_by_class(client, "building"), wk_box_grow(plot, WALKWAY)) &&
           !overlaps_any(wk_client_find_by_class(client, "player"), plot);
}
