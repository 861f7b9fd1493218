/// Outpost, the demo game: what its files share. Like any mod, it uses only the public API.
#pragma once

#include "game/building.h"
#include "game/classes.h"
#include "game/unit.h"
#include "outpost/messages.h"

#define WK_OUTPOST_STATS "outpost/units.ini"

// types.c

/// One section of the statistics file.
typedef struct {
    const char *makes, *label, *maker, *look;
    int cost, slot;
    float seconds, max_health, speed;
    wk_vec3 size;
    int weapon;
    float damage, range, reload, splash;
    int cargo;
    float mining_seconds;
} wk_outpost_type;

/// Reads the statistics, unless this map has already.
void wk_outpost_load_types(wk_world *world);
/// The outpost_type for a class, or nullptr.
wk_entity *wk_outpost_find_type(wk_world *world, const char *classname);
/// An outpost_type's figures; harmless ones if it is gone.
const wk_outpost_type *wk_outpost_stats(wk_world *world, wk_id type);

// combat.c

/// What units and buildings have in common.
typedef struct {
    wk_id type;
    wk_id enemy;
    float until_shot, until_look;
} wk_fighter;

/// Finds the entity's type, and gives it its health. Returns the most that it can have.
float wk_outpost_enlist(wk_entity *self, wk_fighter *fighter);
/// From the middle of one to the edge of the other, over the ground.
float wk_outpost_gap(const wk_entity *self, const wk_entity *other);
bool wk_outpost_is_enemy(const wk_entity *self, const wk_entity *other);
/// The enemy that it has or now notices within `reach`, or nullptr.
wk_entity *wk_outpost_watch(wk_entity *self, wk_fighter *fighter, float reach, float dt);
/// Aims, and fires when loaded. False if the enemy is out of range or behind cover.
bool wk_outpost_engage(wk_entity *self, wk_fighter *fighter, wk_entity *enemy, float dt);
/// Takes off health, raises the alarm, and at none blows the entity up.
void wk_outpost_hurt(wk_entity *self, wk_fighter *fighter, wk_entity *attacker, float amount);

// rifle.c

/// Fires a player's rifle, if it is ready.
void wk_outpost_shoot(wk_entity *player, wk_angles view);

// events.c

void wk_outpost_show_shot(const wk_entity *shooter, wk_vec3 from, wk_vec3 to, wk_weapon weapon);
void wk_outpost_show_blast(wk_world *world, wk_vec3 origin, float size);
/// Tells a team's players, or with team 0 everyone.
void wk_outpost_tell(wk_world *world, int team, const char *text, wk_vec3 origin, bool alert);
/// Starts an animation, unless it is the one that is playing.
void wk_outpost_animate(wk_entity *self, const char *sequence);

// teams.c

#define WK_MOST_MINERALS 1000000000

typedef struct {
    int minerals, units, unit_limit;
    bool defeated;
    double alarm_time; ///< When something of the team's was last hit.
    wk_vec3 alarm_origin, attacker_origin;
    double warned_time;
    int waves; ///< That the computer has sent.
    double next_wave_time;
} wk_outpost_team;

/// nullptr if that team is not in a match.
wk_outpost_team *wk_outpost_find_team(wk_world *world, int team);
/// The nearest of a class that passes the test, or nullptr.
wk_entity *wk_outpost_nearest(const wk_entity *self, const char *classname,
                              bool (*test)(const wk_entity *self, const wk_entity *other));
/// Takes the price of a type from the team. Returns nullptr, or why it cannot be bought.
const char *wk_outpost_pay(wk_world *world, int team, const wk_outpost_type *type);
void wk_outpost_refund(wk_world *world, int team, const wk_outpost_type *type, float share);
void wk_outpost_raise_alarm(const wk_entity *victim, const wk_entity *attacker);

// units.c and work.c

typedef enum { WK_IDLE, WK_MOVING, WK_ATTACKING, WK_GATHERING, WK_BUILDING } wk_activity;

typedef struct {
    float max_health;
    int activity, cargo;
    wk_fighter fighter;
    wk_id beside; ///< What a worker has walked up to.
    float worked, until_spark;
} wk_outpost_unit;

wk_outpost_unit *wk_outpost_unit_of(const wk_entity *entity);
/// One tick of a worker's order that names minerals or one of its team's buildings. WK_IDLE if it is done.
wk_activity wk_outpost_work(wk_entity *self, wk_entity *target, float dt);
/// Sends a worker to the best minerals near a place. False if there are none.
bool wk_outpost_go_mining(wk_entity *worker, wk_vec3 near, float reach);

// buildings.c and construction.c

#define WK_MOST_QUEUED 5

typedef struct {
    float max_health;
    int queued;
    const char *training;
    float trained;
    wk_vec3 rally;
    bool has_rally;
    wk_fighter fighter;
    wk_id queue[WK_MOST_QUEUED];
} wk_outpost_building;

wk_outpost_building *wk_outpost_building_of(const wk_entity *entity);
/// Players and the computer both go through these two. They return nullptr, or why it cannot be done.
const char *wk_outpost_train(wk_entity *building, const char *classname);
const char *wk_outpost_build(wk_entities workers, const char *classname, wk_vec3 origin, bool queue);
/// Whether a building of that size, with room to walk round it, can stand there.
bool wk_outpost_has_room(wk_world *world, wk_vec3 origin, wk_vec3 size);

// computer.c

/// Makes one round of decisions for a team. `may_attack` is false while the match is young.
void wk_outpost_play(wk_world *world, int team, bool may_attack);

// game.c

/// The statistics file that the map asks for.
const char *wk_outpost_stats_file(wk_world *world);

/// Defines a kind of unit or building, as big as its model. Its figures are in the statistics file.
#define WK_OUTPOST_KIND(kind, base, width, depth, height, about)                              \
    const wk_class wk_outpost_##kind##_class = {                                              \
        .name = "outpost_" #kind,                                                             \
        .extends = (base),                                                                    \
        .help = (about),                                                                      \
        .mins = {-(width) / 2.0f, -(depth) / 2.0f, 0},                                        \
        .maxs = {(width) / 2.0f, (depth) / 2.0f, (height)},                                   \
        .fields = WK_FIELDS(WK_INHERIT(model, 0, .init = "models/outpost/" #kind ".lua"),     \
                            WK_INHERIT(footprint, 0, .init = #width " " #depth " " #height)), \
    }
