#include "world/quake.h"

#include "base/text.h"

#include <limits.h>

enum { NOT_ON_NORMAL_SKILL = 512, NOT_IN_DEATHMATCH = 2048 };

bool wk_is_for_quake(const wk_map *map) {
    const wk_map_pair *choice = wk_map_find(map->entities, "_stature");
    if (choice && *choice->value)
        return wk_same(choice->value, "quake");
    for (int i = 0; i < map->entity_count; i++)
        if (wk_same(map->entities[i].classname, "item_rockets") || wk_same(map->entities[i].classname, "item_shells"))
            return true;
    return wk_map_find(map->entities, "worldtype") != nullptr;
}

// A map with monsters is played alone, and any other as a deathmatch.
static int flag_that_leaves_out(const wk_level *level) {
    const wk_map *map = level->map;
    bool monsters = false;
    for (int i = 0; i < map->entity_count; i++)
        monsters |= level->spawns[i] && wk_starts_with(map->entities[i].classname, "monster_");
    return wk_map_number(map->entities, "_deathmatch", !monsters) != 0 ? NOT_IN_DEATHMATCH : NOT_ON_NORMAL_SKILL;
}

const bool *wk_choose_game(const wk_level *level, wk_arena *memory) {
    if (!level->for_quake)
        return level->spawns;
    const int left_out = flag_that_leaves_out(level);
    bool *in_play = WK_ARENA_NEW(memory, bool, (size_t)level->map->entity_count);
    for (int i = 0; i < level->map->entity_count; i++) {
        const double flags = wk_map_number(&level->map->entities[i], "spawnflags", 0);
        in_play[i] = i == 0 || (level->spawns[i] && !((int)WK_CLAMP(flags, 0, INT_MAX) & left_out));
    }
    return in_play;
}
