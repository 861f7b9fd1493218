// Where a building may stand, and laying it out there.
#include "game/outpost/outpost.h"

#define WALKWAY 24
#define MOST_UNEVEN 28

enum { SAMPLES = 5, MOST_BUILDINGS = 100 };

static bool is_level_and_open(wk_world *world, wk_vec3 origin, wk_vec3 size) {
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            const float east = (float)column / (SAMPLES - 1) - 0.5f, north = (float)row / (SAMPLES - 1) - 0.5f;
            const wk_vec3 point = {origin.x + east * (size.x + 2 * WALKWAY), origin.y + north * (size.y + 2 * WALKWAY),
                                   origin.z};
            if (!wk_path_is_clear(world, origin, point) ||
                fabsf(wk_path_nearest(world, point).z - origin.z) > MOST_UNEVEN)
                return false;
        }
    }
    return true;
}

bool wk_outpost_has_room(wk_world *world, wk_vec3 origin, wk_vec3 size) {
    const wk_box plot =
        wk_box_move((wk_box){{-size.x / 2, -size.y / 2, -MOST_UNEVEN}, {size.x / 2, size.y / 2, size.z}}, origin);
    // Units walk out of a new building, but a player would be shut in.
    WK_FOR (other, wk_find_near(world, origin, wk_length(size), nullptr))
        if ((wk_building_of(other) || wk_is(other, "player")) &&
            wk_box_overlaps(plot, wk_box_move((wk_box){other->mins, other->maxs}, other->origin)))
            return false;
    return is_level_and_open(world, origin, size);
}

static int count_buildings(wk_world *world, int team) {
    int count = 0;
    WK_FOR (building, wk_find_by_class(world, "outpost_building"))
        count += building->team == team;
    return count;
}

static const wk_entity *first_able(wk_entities workers, const wk_outpost_type *stats) {
    WK_FOR (worker, workers)
        if (stats && wk_is(worker, stats->maker))
            return worker;
    return nullptr;
}

const char *wk_outpost_build(wk_entities workers, const char *classname, wk_vec3 origin, bool queue) {
    if (workers.count == 0)
        return "Select a worker first";
    wk_world *world = workers.items[0]->world;
    const wk_outpost_type *stats = wk_data(wk_outpost_find_type(world, classname), &wk_outpost_type_class);
    const wk_entity *builder = first_able(workers, stats);
    if (!builder)
        return "Only a worker can build that";
    origin = wk_path_step(world, origin, origin);
    if (!wk_outpost_has_room(world, origin, stats->size))
        return "You cannot build there";
    if (count_buildings(world, builder->team) >= MOST_BUILDINGS)
        return "You have as many buildings as you can";
    const char *refusal = wk_outpost_pay(world, builder->team, stats);
    wk_entity *site = refusal ? nullptr : wk_create(world, classname, origin);
    if (!site)
        return refusal;
    site->team = builder->team;
    wk_set_number(site, "progress", 0);
    wk_start(site);
    WK_FOR (worker, workers)
        if (wk_is(worker, stats->maker))
            wk_order_group((wk_entities){&worker, 1}, (wk_order){.goal = origin, .target = site->id}, queue);
    return nullptr;
}
