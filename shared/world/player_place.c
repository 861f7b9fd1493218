// A player's size, and finding room for it.
#include "world/slide.h"

wk_box wk_player_box(const wk_level *level, const wk_player_state *player) {
    const wk_stature *size = &level->stature;
    const float height = player->flags & WK_PLAYER_CROUCHED ? size->crouched_height : size->height;
    return (wk_box){{-size->radius, -size->radius, 0}, {size->radius, size->radius, height}};
}

wk_vec3 wk_player_eye(const wk_player_state *player) {
    return wk_add(player->origin, wk_vec(0, 0, player->eye_height));
}

static bool try_offset(const wk_space *space, wk_player_state *player, wk_vec3 offset) {
    const wk_vec3 origin = wk_add(player->origin, offset);
    if (wk_sweep(space, origin, origin, wk_player_box(space->level, player), WK_STOPS_WALKERS).stuck)
        return false;
    player->origin = origin;
    return true;
}

// No distance is as much as the box is wide, so the player never comes out on the far side of a wall.
static bool try_nearby(const wk_space *space, wk_player_state *player) {
    static const float distances[] = {0.125f, 0.5f, 2, 5, 10, WK_PLAYER_STEP};
    static const float ways[] = {0, 1, -1};
    for (size_t i = 0; i < WK_COUNT(distances); i++)
        for (int way = 1; way < 27; way++)
            if (try_offset(space, player,
                           wk_scale(wk_vec(ways[way / 3 % 3], ways[way / 9], ways[way % 3]), distances[i])))
                return true;
    return false;
}

bool wk_player_unstick(const wk_space *space, wk_player_state *player) {
    if (try_offset(space, player, wk_vec(0, 0, 0)) || try_nearby(space, player))
        return true;
    wk_player_state crouched = *player;
    crouched.flags |= WK_PLAYER_CROUCHED;
    if (crouched.flags == player->flags ||
        !(try_offset(space, &crouched, wk_vec(0, 0, 0)) || try_nearby(space, &crouched)))
        return false;
    *player = crouched;
    return true;
}

// Mappers cannot see terrain as well as brushes, and often leave a start beneath it.
static void lift_onto_terrain(const wk_level *level, wk_vec3 *feet) {
    for (int i = 0; i < level->terrain_count; i++)
        if (wk_terrain_covers(&level->terrains[i], feet->x, feet->y) &&
            feet->z + level->stature.height > level->terrains[i].origin.z)
            feet->z = fmaxf(feet->z, wk_terrain_height(&level->terrains[i], feet->x, feet->y));
}

wk_player_state wk_player_start(const wk_space *space, wk_vec3 start) {
    const wk_stature *size = &space->level->stature;
    wk_player_state player = {.origin = {start.x, start.y, start.z - size->start_height},
                              .eye_height = size->eye_height,
                              .max_speed = WK_PLAYER_SPEED,
                              .gravity = WK_PLAYER_GRAVITY};
    lift_onto_terrain(space->level, &player.origin);
    for (int lift = 0; lift <= (int)size->start_height + WK_PLAYER_STEP; lift++)
        if (try_offset(space, &player, wk_vec(0, 0, (float)lift)))
            return player;
    wk_player_unstick(space, &player);
    return player;
}
