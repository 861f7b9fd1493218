/// The stock classes, in the order of the FGD, and the field rows that several share.
#pragma once

#include <welkin/welkin.h>

// clang-format off
#define WK_STOCK_CLASSES(X) \
    X(worldspawn) X(player) X(info_player_start) \
    X(env_skybox) X(env_terrain) X(env_sprite) X(prop_model) \
    X(path_corner) X(trigger_multiple) \
    X(unit) X(building)
// clang-format on

#define WK_DECLARE_CLASS(name) extern const wk_class wk_##name##_class;
WK_STOCK_CLASSES(WK_DECLARE_CLASS)

/// For classes that call wk_fire_targets.
#define WK_TARGET_KEYS WK_INHERIT(target, WK_KEY), WK_INHERIT(killtarget, WK_KEY), WK_INHERIT(delay, WK_KEY)
#define WK_RENDER_KEYS WK_INHERIT(rendermode, WK_KEY), WK_INHERIT(renderamt, WK_KEY), WK_INHERIT(rendercolor, WK_KEY)
/// The size in the editor of an entity that has none in the game.
#define WK_MARKER_BOX .mins = {-8, -8, -8}, .maxs = {8, 8, 8}
