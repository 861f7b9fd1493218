// Units' queues of orders, and where each member of a group is to stand.
#include "game/unit.h"

#include <stdlib.h>
#include <string.h>

static constexpr float GOLDEN_ANGLE = 2.39996f;
static constexpr float SPREAD = 1.35f; // Of the widest radius: leaves room to walk between those who have arrived.

enum { TRIES_PER_UNIT = 6 };

typedef struct {
    float rank;
    size_t index;
    wk_vec3 point;
} ranked;

static int compare_ranks(const void *left, const void *right) {
    const ranked *a = left, *b = right;
    return a->rank != b->rank ? (a->rank < b->rank ? -1 : 1) : (a->index > b->index) - (a->index < b->index);
}

void wk_cancel_orders(wk_unit *unit) {
    unit->order_count = 0;
    unit->ordered = true;
    unit->walker = (wk_walker){};
}

void wk_finish_order(wk_unit *unit) {
    unit->order_count--;
    memmove(unit->orders, unit->orders + 1, (size_t)unit->order_count * sizeof *unit->orders);
    unit->walker = (wk_walker){};
}

static void give_order(wk_entity *entity, wk_order order, bool queue) {
    wk_unit *unit = wk_unit_of(entity);
    if (!queue || unit->order_count == 0) {
        wk_cancel_orders(unit);
        unit->goal = order.place;
    }
    if (unit->order_count < WK_MOST_ORDERS)
        unit->orders[unit->order_count++] = order;
    wk_set_ticking(entity, true);
}

// Like the seeds of a sunflower, less those that cannot be walked to straight from the middle.
static void find_places(wk_world *world, wk_vec3 goal, float spacing, ranked *places, size_t count) {
    const bool has_ground = wk_path_is_clear(world, goal, goal);
    size_t found = 0;
    for (size_t i = 0; found < count && i < TRIES_PER_UNIT * count; i++) {
        const float angle = GOLDEN_ANGLE * (float)i;
        const wk_vec3 place = wk_along(goal, wk_vec(cosf(angle), sinf(angle), 0), spacing * sqrtf((float)i));
        if (i == 0 || !has_ground || wk_path_is_clear(world, goal, place))
            places[found++].point = place;
    }
    for (size_t i = found; i < count; i++)
        places[i] = places[i - found];
}

// Those in front get the far places, so that nobody has to push through those who have stopped.
static void rank_along(ranked *items, size_t count, wk_vec3 direction) {
    for (size_t i = 0; i < count; i++)
        items[i] = (ranked){wk_dot(items[i].point, direction), i, items[i].point};
    qsort(items, count, sizeof *items, compare_ranks);
}

void wk_order_group(wk_entities units, wk_order order, bool queue) {
    ranked *members = units.count ? calloc(2 * units.count, sizeof *members) : nullptr;
    if (!members)
        return;
    ranked *places = members + units.count;
    wk_world *world = units.items[0]->world;
    order.goal = wk_path_nearest(world, order.goal);
    wk_vec3 direction = {};
    float radius = 0;
    for (size_t i = 0; i < units.count; i++) {
        members[i].point = units.items[i]->origin;
        direction = wk_add(direction, wk_sub(order.goal, members[i].point));
        radius = fmaxf(radius, units.items[i]->maxs.x);
    }
    find_places(world, order.goal, SPREAD * radius, places, units.count);
    rank_along(members, units.count, direction);
    rank_along(places, units.count, direction);
    for (size_t i = 0; i < units.count; i++) {
        order.place = places[i].point;
        give_order(units.items[members[i].index], order, queue);
    }
    free(members);
}
