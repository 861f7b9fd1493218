/// The inside of a world, shared by the files of this module.
#pragma once

#include "base/random.h"
#include "entity/obstacle.h"
#include "sim/grid.h"
#include "sim/history.h"
#include "sim/record.h"
#include "sim/sim.h"
#include "sim/stage.h"
#include "sim/timers.h"

/// How deep callbacks may nest before the chain is taken for a loop.
#define WK_MAX_NESTING 128

typedef WK_ARRAY(wk_id) wk_id_list;

typedef struct {
    wk_record *record; ///< nullptr when free
    uint32_t generation;
    uint32_t next_free;
} wk_slot;

/// The entities of exactly one class.
typedef struct {
    wk_entity_list members, ticking;
    bool has_settings;
} wk_roster;

typedef struct {
    wk_id id;
    wk_vec3 from, to;
    wk_angles from_angles, to_angles;
    double elapsed, duration;
} wk_mover;

/// What a client may still send of one message.
typedef struct {
    double spent, at;
} wk_allowance;

typedef struct wk_player {
    wk_player_view view;
    wk_angles aim;
    unsigned buttons;
    double view_time;
    WK_ARRAY(wk_id) touched; ///< Since the last tick
    WK_ARRAY(wk_allowance) allowances;
} wk_player;

struct wk_world {
    wk_classes *classes;
    wk_stage stage;
    wk_search_folders folders;
    wk_settings *settings;
    uint64_t settings_revision;
    wk_console *console;
    const wk_report *report;
    wk_arena memory; ///< Lasts as long as the world
    wk_strings strings;
    wk_table warned; ///< Warnings that are given once a map
    wk_rng rng;
    double time;

    WK_ARRAY(wk_slot) slots;
    uint32_t first_free, last_free, free_count;
    wk_entity_list entities, players;
    wk_roster *rosters; ///< By class index
    wk_table names;     ///< The first record of each targetname
    wk_grid grid;
    wk_timers timers;
    wk_history history;
    WK_ARRAY(wk_mover) movers;

    // Gathered during a tick.
    wk_entity_list changed;   ///< Every entity that code has had a pointer to
    wk_entity_list unstarted; ///< From wk_create
    wk_entity_list unindexed; ///< New since the last search, so their names and places may be out of date
    wk_entity_list doomed;    ///< Removed, and still in the indexes
    wk_entity_list dead;      ///< Out of the indexes, and freed when the tick ends
    wk_id_list removed;
    WK_ARRAY(wk_outgoing) outgoing;
    wk_buffer outgoing_bytes;
    const char *next_map;
    wk_arena incoming; ///< The message that is being handled

    // What the last tick handed to the host.
    wk_tick_result result;
    wk_entity_list result_changed;
    wk_id_list result_removed;
    WK_ARRAY(wk_outgoing) result_outgoing;
    wk_buffer result_bytes;

    // The callbacks that are running, and the search results that they hold.
    wk_entity *running[WK_MAX_NESTING];
    int nesting;
    size_t chain_length;
    bool chain_broken;
    WK_ARRAY(wk_entity_list) lists;
    size_t lists_in_use;

    // Scratch space for code that runs no callback while it uses it.
    wk_entity_list nearby;
    WK_ARRAY(wk_obstacle) obstacles;
};

/// Notes that code may change the entity, and returns it. Whatever hands out a pointer must call this, which is how
/// the end of a tick finds every change without visiting entities that nobody looked at.
static inline wk_entity *wk_expose(wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    if (!record->changed) {
        record->changed = true;
        WK_PUSH(entity->world->changed, entity);
    }
    return entity;
}

static inline wk_roster *wk_roster_of(const wk_entity *entity) {
    return &entity->world->rosters[wk_info_of(entity)->index];
}

static inline bool wk_is_finite(wk_vec3 vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

static inline bool wk_angles_finite(wk_angles angles) {
    return isfinite(angles.pitch + angles.yaw + angles.roll);
}

// entities.c

/// An entity with its class defaults that is not yet in the world. Release it with wk_entity_discard.
wk_entity *wk_entity_draft(wk_world *world, const wk_class_info *info);
void wk_entity_discard(wk_entity *entity);
/// How many more entities fit.
size_t wk_room_left(const wk_world *world);
/// Gives a draft an id and puts it in the world. There must be room.
void wk_entity_admit(wk_entity *entity);
/// Takes an entity out of every index, or puts it back, keeping its id.
void wk_entity_unlink(wk_entity *entity);
void wk_entity_link(wk_entity *entity);
/// Brings the name and space indexes up to date with the entity, and mends values that are not finite.
void wk_entity_reindex(wk_entity *entity);
/// Like wk_remove, for players and worldspawn too.
void wk_entity_doom(wk_entity *entity);
/// Starts new entities and takes removed ones out of the world.
void wk_finish_lifecycles(wk_world *world);
/// Frees the dead, and their slots. None may be in `changed`.
void wk_free_dead(wk_world *world);
/// Like wk_get, without exposing it.
wk_entity *wk_peek(const wk_world *world, wk_id id);

// find.c

void wk_index_name(wk_entity *entity);
void wk_unindex_name(wk_entity *entity);
/// Reindexes the entities that are new since the last call. Every search starts with it.
void wk_index_new(wk_world *world);
/// An empty list that lasts until the running callback returns, or `lists_in_use` is put back.
/// The pointer itself, unlike the items, is good only until the next list is taken.
wk_entity_list *wk_take_list(wk_world *world);
/// The first entity of the class or of one that extends it, exposed; or nullptr.
wk_entity *wk_first_of_class(wk_world *world, const wk_class_info *info);

// log.c

/// Warns at the entity's map line, once a map for each class, line and text. `entity` may be nullptr.
void wk_warn(wk_world *world, const wk_entity *entity, const char *format, ...) WK_PRINTF(3, 4);
/// True the first time in a map that it is asked about this text.
bool wk_first_time(wk_world *world, const char *text);

// cast.c

/// The level with the entities of these layers that are in the box. Good until the next call.
wk_space wk_space_in(wk_world *world, wk_box box, unsigned layers, const wk_entity *ignore);

// players.c

/// Puts the player's entity and movement state in step, taking origin and velocity from the entity.
void wk_player_sync(wk_entity *entity);
/// Moves a player who is inside something clear of it.
void wk_player_free_up(wk_entity *entity);
/// Gives a player a new life in a new map, and tells the game rules.
void wk_player_restart(wk_entity *entity);
void wk_player_destroy(wk_player *player);

// The steps of a tick, in order.

void wk_apply_settings(wk_world *world);
void wk_run_timers(wk_world *world);
void wk_run_movers(wk_world *world, float seconds);
void wk_run_touches(wk_world *world);

// touch.c

/// Remembers, for the next tick, that the player touched an entity, or the triggers where the player is.
void wk_note_touch(wk_player *player, wk_id other);
void wk_note_triggers(wk_entity *entity);

// settings.c and console.c

void wk_declare_settings(wk_world *world);
/// Gives the entity's WK_SETTING fields their values.
void wk_read_settings(wk_entity *entity);
/// Adds the built-in commands and the classes', in place of any added before.
void wk_add_commands(wk_world *world);

// map_load.c

/// Spawns one of each WK_CLASS_AUTO class that has no entity.
void wk_spawn_automatic(wk_world *world);

// mods.c

void wk_free_classes(wk_world *world);
