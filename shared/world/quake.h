/// Telling a map that was made for Quake, and which of its two games is played.
#pragma once

#include "world/level.h"

bool wk_is_for_quake(const wk_map *map);
/// For each entity, whether it takes part in the game. Needs the level's `spawns` and `for_quake`.
const bool *wk_choose_game(const wk_level *level, wk_arena *memory);
