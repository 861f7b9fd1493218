// What server-side code can do. Call it only from callbacks.
#pragma once

#include <welkin/entity.h>

// Making and removing

/// Returns a new entity with its class defaults, or nullptr (cause logged) if it cannot be made.
WK_API wk_entity *wk_spawn(wk_world *world, const char *classname, wk_vec3 origin);
/// Like `wk_spawn`, but its spawn callback waits for `wk_start`, so that fields can be set first.
WK_API wk_entity *wk_create(wk_world *world, const char *classname, wk_vec3 origin);
/// Runs the spawn callback of an entity from `wk_create`. If it is not called, the end of the tick does so.
WK_API void wk_start(wk_entity *self);
/// Removes the entity when this tick ends, so any callback may call it. Players and worldspawn stay.
WK_API void wk_remove(wk_entity *self);
/// Returns whether `wk_remove` was called on it.
WK_API bool wk_is_removed(const wk_entity *self);

// Finding

/// Returns the entity, or nullptr once it is removed. The pointer is good until this tick ends.
WK_API wk_entity *wk_get(wk_world *world, wk_id id);
/// Returns the first entity with this targetname, or nullptr.
WK_API wk_entity *wk_find(wk_world *world, const char *targetname);
/// Returns the entities with this targetname.
WK_API wk_entities wk_find_by_name(wk_world *world, const char *targetname);
/// Returns the entities of a class and of those that extend it. nullptr or "" finds every entity.
WK_API wk_entities wk_find_by_class(wk_world *world, const char *classname);
/// Returns the entities whose box is within `radius` of a point, of one class or, for nullptr or "", of any.
/// One whose origin was assigned this tick is still looked for where it was; `wk_teleport` has no such delay.
WK_API wk_entities wk_find_near(wk_world *world, wk_vec3 center, float radius, const char *classname);
/// Returns the players, oldest first.
WK_API wk_entities wk_players(wk_world *world);

// Fields by name, for classes whose struct you do not have

/// Sets a field from text, as a map key would. Returns false (cause logged) for an unknown field or a bad value.
WK_API bool wk_set_key(wk_entity *self, const char *field, const char *value);
/// Sets a bool, int, float or time field, held to its range. Returns false if there is none.
WK_API bool wk_set_number(wk_entity *self, const char *field, double value);
/// Returns a copy of the text that lasts while any field holds it, and at least until this tick ends.
WK_API const char *wk_string(wk_world *world, const char *text);
/// Returns the name of the entity's key number `index` in the map, counted from 0, or nullptr past the last.
WK_API const char *wk_key_name(const wk_entity *self, int index);
/// Returns the value that goes with `wk_key_name`, or nullptr past the last.
WK_API const char *wk_key_value(const wk_entity *self, int index);

// Time

/// Returns seconds since the server started. It carries on across maps.
WK_API double wk_time(const wk_world *world);
/// Calls `think` once, after this long, replacing any earlier request. A negative time only cancels.
WK_API void wk_think_in(wk_entity *self, float seconds);
/// Stops or resumes `tick`. An entity that is not ticking costs nothing, and its other callbacks still run.
WK_API void wk_set_ticking(wk_entity *self, bool ticking);

// Firing and damage. A chain that loops is broken, and named in the log.

/// Fires `self->target` and removes `self->killtarget`, after `self->delay`. `activator` may be nullptr.
WK_API void wk_fire_targets(wk_entity *self, wk_entity *activator);
/// Like `wk_fire_targets`, but asks switches to turn on or off rather than toggle. `activator` may be nullptr.
WK_API void wk_fire_targets_as(wk_entity *self, wk_entity *activator, wk_use_mode mode);
/// Uses every entity of this name, now or after `delay` seconds, even if the caller is gone by then.
WK_API void wk_fire(wk_world *world, const char *targetname, wk_use use, float delay);
/// Calls one entity's `use`.
WK_API void wk_use_entity(wk_entity *self, wk_use use);
/// Returns what a switch that is now `on` should become.
WK_API bool wk_switched(const wk_use *use, bool on);
/// Calls the entity's `damage`; a negative amount heals. `attacker` may be nullptr.
WK_API void wk_damage(wk_entity *self, wk_entity *attacker, float amount);

// Space

/// What to sweep through the world.
typedef struct {
    wk_vec3 from, to;
    wk_vec3 mins, maxs; ///< A box around the moving point; zero for a ray
    wk_entity *ignore;  ///< May be nullptr
    bool hitboxes;      ///< Also stop at `WK_SOLID_HITBOX` entities, such as players and units
    wk_entity *seen_by; ///< A player: hitboxes are where that player saw them (lag compensation). May be nullptr
} wk_ray;

/// Where a sweep ended.
typedef struct {
    bool hit;
    bool started_solid;
    float fraction; ///< Of the way from start to end
    wk_vec3 position, normal;
    wk_entity *entity; ///< nullptr for the world, terrain and nothing
} wk_hit;

/// Sweeps a ray or box against the world, terrain and solid entities.
WK_API wk_hit wk_cast(wk_world *world, wk_ray ray);
/// What a point can be under.
typedef enum { WK_LIQUID_NONE, WK_LIQUID_WATER, WK_LIQUID_SLIME, WK_LIQUID_LAVA } wk_liquid;

/// Returns the liquid at a point.
WK_API wk_liquid wk_liquid_at(wk_world *world, wk_vec3 point);
/// Returns the terrain's height under a point, or the point's own height where there is no terrain.
WK_API float wk_terrain_z(const wk_world *world, wk_vec3 point);
/// Puts the entity somewhere at once. A player's view turns to `angles`.
WK_API void wk_teleport(wk_entity *self, wk_vec3 origin, wk_angles angles);
/// Moves and turns the entity now, pushing and carrying players. Returns nullptr, or who blocked it: then nothing
/// moved.
WK_API wk_entity *wk_push(wk_entity *self, wk_vec3 origin, wk_angles angles);
/// Pushes the entity there at an even pace over `seconds`, then calls `arrive`. Replaces any earlier move.
WK_API void wk_move_to(wk_entity *self, wk_vec3 origin, wk_angles angles, float seconds);
/// Ends a `wk_move_to` where it is, without calling `arrive`.
WK_API void wk_stop(wk_entity *self);

// Players

/// Bits of `wk_input.buttons`.
typedef enum {
    WK_BUTTON_JUMP = 1 << 0,
    WK_BUTTON_CROUCH = 1 << 1,
    WK_BUTTON_USE = 1 << 2,
    WK_BUTTON_ATTACK = 1 << 3,
    WK_BUTTON_ATTACK2 = 1 << 4,
} wk_button;

/// One step of a player's controls.
struct wk_input {
    float forward, left; ///< From -1 to 1
    wk_angles view;
    unsigned buttons; ///< `wk_button` bits that are held
    unsigned pressed; ///< Those that were not held in the step before
    float seconds;
};

/// How a player moves. Zero is ordinary.
typedef struct {
    float speed, gravity; ///< Multiples of the usual
    bool frozen;          ///< Ignores the controls
    bool flying;          ///< Passes through everything
} wk_movement;

/// Changes how a player moves, from now on.
WK_API void wk_set_movement(wk_entity *self, wk_movement movement);
/// Carries a player along at this velocity for one tick, as wind and conveyors do. Call it from `touch`.
WK_API void wk_carry(wk_entity *self, wk_vec3 velocity);
/// Puts a player at rest at a spot such as an info_player_start, clear of whatever is there. nullptr is the map's
/// origin.
WK_API void wk_place_player(wk_entity *self, const wk_entity *spot);
/// Returns where a player is looking, and any other entity's angles.
WK_API wk_angles wk_aim(const wk_entity *self);
/// Returns where a player's eyes are, and any other entity's centre.
WK_API wk_vec3 wk_eyes(const wk_entity *self);
/// Returns what a player stands on: worldspawn for the world and terrain, nullptr in the air.
WK_API wk_entity *wk_ground_entity(const wk_entity *self);

// Messages

/// Who gets a message. Zero means everyone; each member that is set narrows it.
typedef struct {
    wk_id player;
    int team;
    wk_vec3 origin;
    float radius; ///< Players this near `origin`
} wk_audience;

/// Sends a declared message when this tick ends. `about` is the entity that it names, or nullptr for the mod; `data` is
/// its struct, copied at once, or nullptr for its defaults. Returns false (cause logged) if it is unknown or too large.
WK_API bool wk_send(wk_world *world, const char *message, wk_audience to, const wk_entity *about, const void *data);
/// Text for players' screens.
typedef struct {
    const char *text; ///< A backslash and n, as mappers type it, starts a new line too
    float x, y;       ///< From 0 at the top left to 1; -1 is centred
    wk_color color;
    float fadein, holdtime, fadeout; ///< Seconds
    int channel;                     ///< It replaces the text on this channel
} wk_text;

/// Shows text to an audience.
WK_API void wk_send_text(wk_world *world, wk_audience to, wk_text text);
/// Plays a sound to the players within its radius.
WK_API void wk_send_sound(wk_world *world, wk_sound sound);
/// Plays a sound once at the entity, for the players near it. An empty or nullptr path does nothing.
WK_API void wk_play_sound(const wk_entity *self, const char *path);
/// Shows a line in the middle of a player's screen for a few seconds. Does nothing for other entities, or for "".
WK_API void wk_show_text(const wk_entity *self, const char *text);

// The rest

/// Returns a number from `low` up to `high`. The same seed (setting `sv_seed`) gives the same numbers.
WK_API float wk_random(wk_world *world, float low, float high);
/// Returns a whole number from `low` to `high`, both included.
WK_API int wk_random_int(wk_world *world, int low, int high);
/// Asks for another map, by bare name, when this tick ends. Clients stay connected.
WK_API void wk_change_map(wk_world *world, const char *map);
/// Returns whether the map was made for Quake, where some keys and flags mean other things than in Half-Life.
WK_API bool wk_map_is_for_quake(const wk_world *world);
/// Logs a warning with the entity's class and map line.
WK_API void wk_entity_warning(const wk_entity *self, const char *text);

// Extending a class

/// Returns the `user` of the class whose callback is running on this entity.
WK_API void *wk_callback_user(const wk_entity *self);
/// From a callback, runs the inherited `spawn`.
WK_API void wk_base_spawn(wk_entity *self);
/// From a callback, runs the inherited `tick`.
WK_API void wk_base_tick(wk_entity *self, float dt);
/// From a callback, runs the inherited `think`.
WK_API void wk_base_think(wk_entity *self);
/// From a callback, runs the inherited `touch`.
WK_API void wk_base_touch(wk_entity *self, wk_entity *other);
/// From a callback, runs the inherited `use`.
WK_API void wk_base_use(wk_entity *self, const wk_use *use);
/// From a callback, runs the inherited `damage`. `attacker` may be nullptr.
WK_API void wk_base_damage(wk_entity *self, wk_entity *attacker, float amount);
/// From a callback, runs the inherited `arrive`.
WK_API void wk_base_arrive(wk_entity *self);
/// From a callback, runs the inherited `blocked`.
WK_API void wk_base_blocked(wk_entity *self, wk_entity *other);
