/// The simulation as its host sees it. Between ticks the host passes in what clients sent; after each tick it takes
/// out what changed. Entity pointers are good until the next tick or load, and the host only reads through them.
#pragma once

#include "assets/loader.h"
#include "assets/search.h"
#include "base/console.h"
#include "entity/message.h"
#include "world/player.h"
#include <welkin/server.h>

typedef struct {
    const wk_mod *const *mods; ///< The stock game first. The list is copied; the mods must last until replaced
    size_t mod_count;
    wk_search_folders folders; ///< Copied. Its `map` is ignored
    wk_settings *settings;     ///< Must outlive the world, like the next two. May be nullptr
    wk_console *console;       ///< Gains `entities`, `fire` and the mods' commands. May be nullptr
    const wk_report *report;   ///< For warnings about maps
} wk_sim_options;

/// A world with no map: load one before anything else. nullptr if a mod's declarations are wrong.
wk_world *wk_sim_create(const wk_sim_options *options, wk_error *err);
void wk_sim_destroy(wk_world *world);

/// Replaces the map, given by its path. Players keep their ids and start afresh. On failure nothing changes.
bool wk_sim_load_map(wk_world *world, const char *path, wk_error *err);
/// The same from text; `path` names it in messages and leads to its assets.
bool wk_sim_load_text(wk_world *world, const char *path, const char *text, wk_error *err);
/// Reads the current map's file again. Players, entities spawned by code and entities whose text is unchanged keep
/// their ids and state. On failure nothing changes.
bool wk_sim_reload_map(wk_world *world, wk_error *err);
/// Replaces all classes. Entities keep their ids, and their values by field name. On success nothing points into the
/// old mods any more, and clients need the new class table; on failure nothing changes.
bool wk_sim_set_mods(wk_world *world, const wk_mod *const *mods, size_t count, wk_error *err);

/// Good until the next `wk_sim_set_mods`.
const wk_classes *wk_sim_classes(const wk_world *world);
/// These four are good until the next load or reload. The level has its terrain.
const wk_level *wk_sim_level(const wk_world *world);
const wk_buffer *wk_sim_map_text(const wk_world *world);
const wk_search *wk_sim_search(const wk_world *world);
wk_loader *wk_sim_loader(const wk_world *world);

typedef struct {
    const wk_message_info *info; ///< Its flags say whether it is reliable
    wk_audience to;              ///< See `wk_sim_hears`
    const uint8_t *bytes;        ///< For `wk_letter_read`
    size_t size;
} wk_outgoing;

/// All that happened since the tick before, loads included. Good until the next call that changes the world.
typedef struct {
    /// New, or perhaps changed: compare to be sure. Entities that are not here are exactly as they were.
    const wk_entity *const *changed;
    size_t changed_count;
    const wk_id *removed; ///< May name one that was never listed as changed
    size_t removed_count;
    const wk_outgoing *messages; ///< In order. Deliver each after this tick's state
    size_t message_count;
    const char *next_map; ///< The bare name from `wk_change_map`, or nullptr
} wk_tick_result;

/// Advances the world to `now`, in seconds since the server started, by one step of `seconds`.
const wk_tick_result *wk_sim_tick(wk_world *world, double now, float seconds);

/// Every entity, in no particular order.
const wk_entity *const *wk_sim_entities(const wk_world *world, size_t *count);
/// nullptr if it is gone.
const wk_entity *wk_sim_entity(const wk_world *world, wk_id id);

/// Spawns a player, whose `name` field is set. Returns the zero id (cause logged) if the world is full.
wk_id wk_sim_join(wk_world *world, const char *name);
void wk_sim_leave(wk_world *world, wk_id player);
/// Moves the player at once. `view_time` is the moment of the world that the client was drawing, for lag compensation.
void wk_sim_input(wk_world *world, wk_id id, const wk_move_command *command, float seconds, double view_time);
/// Checks a client's message (form, direction, rate, addressees) and runs its handler. Fails if it was refused.
bool wk_sim_receive(wk_world *world, wk_id player, const void *bytes, size_t size, wk_error *err);

/// What only a player's own client needs.
typedef struct {
    wk_player_state move;
    /// Rises when the game turns the player (spawning, teleports). The client should then look along `view`.
    uint8_t view_serial;
    wk_angles view;
} wk_player_view;

/// nullptr if there is no such player.
const wk_player_view *wk_sim_player(const wk_world *world, wk_id player);
/// Where a player would start, for a camera with no player: the eye and its direction.
void wk_sim_start_view(wk_world *world, wk_vec3 *eye, wk_angles *view);

/// Whether scope and the class's `visible` let this player be sent the entity. Nearness is the host's to judge.
/// Always true for WK_SCOPE_NEAR and WK_SCOPE_GLOBAL entities with no `cls->visible`, so skip the call for those.
bool wk_sim_may_see(wk_world *world, wk_id player, const wk_entity *entity);
/// Whether this player may be sent a WK_TO_OWNER or WK_TO_TEAM field of the entity. True for other fields.
bool wk_sim_may_read(const wk_entity *player, const wk_entity *entity, const wk_field *field);
/// Whether the player is in a message's audience.
bool wk_sim_hears(const wk_entity *player, const wk_audience *audience);
