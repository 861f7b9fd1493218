/// The stock classes, in the order of the FGD, and the field rows that several share.
#pragma once

#include "game/outpost/classes.h"

#include <welkin/welkin.h>

// clang-format off
#define WK_STOCK_CLASSES(X) \
    X(worldspawn) X(player) X(player_info) X(approach_zone) X(env_switch) \
    X(info_player_start) X(info_player_deathmatch) X(info_player_coop) \
    X(info_target) X(info_null) X(info_notnull) X(info_teleport_destination) X(path_corner) \
    X(light) X(light_spot) X(light_environment) X(light_dynamic) \
    X(light_fluoro) X(light_fluorospark) X(light_globe) X(light_torch_small_walltorch) \
    X(light_flame_large_yellow) X(light_flame_small_yellow) X(light_flame_small_white) \
    X(env_skybox) X(env_terrain) X(env_sprite) X(env_fog) X(env_fade) X(env_beam) X(env_particles) \
    X(ambient_generic) X(prop_model) \
    X(func_wall) X(func_illusionary) X(func_ladder) X(func_breakable) X(func_button) \
    X(func_door) X(func_door_rotating) X(func_door_secret) X(func_water) X(func_plat) X(func_train) X(func_rotating) \
    X(trigger_multiple) X(trigger_once) X(trigger_secret) X(trigger_relay) X(trigger_auto) X(trigger_counter) \
    X(trigger_hurt) X(trigger_push) X(trigger_teleport) X(trigger_changelevel) \
    X(multi_manager) X(multisource) X(game_text) \
    X(unit) X(building) X(info_crowd) WK_OUTPOST_CLASSES(X)
// clang-format on

#define WK_DECLARE_CLASS(name) extern const wk_class wk_##name##_class;
WK_STOCK_CLASSES(WK_DECLARE_CLASS)

/// For classes that call wk_fire_targets.
#define WK_TARGET_KEYS WK_INHERIT(target, WK_KEY), WK_INHERIT(killtarget, WK_KEY), WK_INHERIT(delay, WK_KEY)
#define WK_RENDER_KEYS WK_INHERIT(rendermode, WK_KEY), WK_INHERIT(renderamt, WK_KEY), WK_INHERIT(rendercolor, WK_KEY)
#define WK_SPAWNFLAGS(...) WK_INHERIT(spawnflags, WK_KEY, .bits = WK_CHOICES(__VA_ARGS__))
/// For classes that call wk_is_unlocked.
#define WK_MASTER_KEY(owner) \
    WK_FIELD(owner, master, WK_KEY, .kind = WK_KIND_TARGET, .help = "A multisource that must be on for it to work")
#define WK_SOUND_KEY(owner, member, path, text) \
    WK_FIELD(owner, member, WK_KEY, .kind = WK_KIND_SOUND, .init = path, .help = text)
/// For movers with the sounds noise1 and noise2.
#define WK_MUTING_KEYS(owner)                                                                          \
    WK_FIELD(owner, movesnd, WK_KEY, .init = "1", .help = "Half-Life's sound number. 0 mutes noise1"), \
        WK_FIELD(owner, stopsnd, WK_KEY, .init = "1", .help = "Half-Life's sound number. 0 mutes noise2")
/// For classes that call wk_take_direction.
#define WK_DIRECTION_KEY \
    WK_INHERIT(angles, WK_KEY, .help = "Its direction. The key angle also takes -1 for up and -2 for down")
/// The size in the editor of an entity that has none in the game.
#define WK_MARKER_BOX .mins = {-8, -8, -8}, .maxs = {8, 8, 8}
/// An entity that only the server knows of.
#define WK_LOGIC_CLASS .scope = WK_SCOPE_SERVER, WK_MARKER_BOX, .color = {200, 110, 50}
/// An entity that changes how the whole world looks or sounds.
#define WK_AMBIENCE_CLASS .scope = WK_SCOPE_GLOBAL, WK_MARKER_BOX, .color = {110, 170, 255}
#define WK_TRIGGER_CLASS .scope = WK_SCOPE_SERVER, .flags = WK_CLASS_BRUSH, .color = {255, 160, 40}
/// Brushes that are drawn. They are part of the level, so they are sent to everyone.
#define WK_BRUSH_CLASS(more_flags) \
    .scope = WK_SCOPE_GLOBAL, .flags = WK_CLASS_BRUSH | (more_flags), .color = {0, 140, 210}
