/// The stock unit, for the classes that extend it.
#pragma once

#include "game/walker.h"

/// The order in hand and those queued behind it. More are ignored.
#define WK_MOST_ORDERS 8

typedef struct {
    wk_vec3 goal;  ///< The group's.
    wk_vec3 place; ///< This unit's own, near the goal.
    wk_id target;  ///< What was pointed at, if anything. Games decide what to do with it.
    bool assault;  ///< Fight whatever is met on the way.
} wk_order;

typedef struct {
    float speed, wander;
    const char *sprite;
    wk_vec3 footprint;
    int kind, headings, frames;
    float shadow;
    wk_vec3 goal, home;
    bool ordered; ///< It has ever been, and so no longer patrols or wanders.
    bool roaming; ///< It is on its way to `goal` of its own accord.
    double rests_until;
    wk_walker walker;
    int order_count;
    wk_order orders[WK_MOST_ORDERS];
} wk_unit;

/// The message "order".
typedef struct {
    wk_vec3 goal;
    wk_id target;
    bool queue;
} wk_order_message;

/// A place that a client names.
#define WK_GOAL_FIELD(owner) WK_FIELD(owner, goal, 0, .min = -262144, .max = 262144, .help = "The place")
#define WK_QUEUE_FIELD(owner) WK_FIELD(owner, queue, 0, .help = "After the present orders")

/// nullptr if the entity is not a unit.
wk_unit *wk_unit_of(const wk_entity *entity);
/// Gives each unit the order, with a place of its own round the goal. All must be units.
void wk_order_group(wk_entities units, wk_order order, bool queue);
/// Moves on to the next order, if there is one.
void wk_finish_order(wk_unit *unit);
void wk_cancel_orders(wk_unit *unit);
/// One tick of walking to the order in hand's place, or else of patrolling or wandering. False if it stood still.
bool wk_unit_go(wk_entity *self, wk_unit *unit, float dt);
