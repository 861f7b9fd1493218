// <welkin/path.h>: keeps the navigation grid in step with the world's entities, and rations its time.
#include "sim/path.h"

#include "nav/crowd.h"
#include "nav/nav.h"
#include "sim/state.h"

// Counted in floors and not in time, so that a seeded game plays out the same on every machine.
enum { WORK_PER_TICK = 30000, REBLOCKS_PER_TICK = 4 };

#define REBLOCK_SECONDS 0.25                // Between looks for obstacles that have only moved.
static constexpr float SPREAD_RATE = 12.0f; // Overlaps shrink by this many times their size a second.
static constexpr float SPREAD_SPEED = 240.0f;

typedef struct wk_paths {
    wk_nav *nav;
    double tick_time, blocked_time;
    int reblocks_left;
    size_t obstacle_count;
    uint64_t obstacle_checksum;
    WK_ARRAY(wk_obstacle) obstacles;
    WK_ARRAY(uint64_t) spread_classes; ///< The checksums of the names that were spread this tick.
    wk_entity_list crowded;
    wk_crowd crowd;
} wk_paths;

void wk_paths_free(wk_paths *paths) {
    if (!paths)
        return;
    wk_nav_destroy(paths->nav);
    WK_RELEASE(paths->obstacles);
    WK_RELEASE(paths->spread_classes);
    WK_RELEASE(paths->crowded);
    wk_crowd_free(&paths->crowd);
    free(paths);
}

static const wk_band *obstacle_bands(const wk_world *world) {
    return &world->grid.bands[WK_LAYER_OBSTACLES * WK_GRID_LEVELS];
}

static size_t count_obstacles(const wk_world *world) {
    size_t count = 0;
    for (int level = 0; level < WK_GRID_LEVELS; level++)
        count += obstacle_bands(world)[level].members.count;
    return count;
}

static void reblock(wk_world *world, wk_paths *paths) {
    uint64_t checksum = 0;
    paths->obstacles.count = 0;
    for (int level = 0; level < WK_GRID_LEVELS; level++) {
        WK_EACH (member, obstacle_bands(world)[level].members) {
            const wk_entity *entity = *member;
            if (entity->solid != WK_SOLID_BLOCKS || wk_record_of(entity)->mover || wk_record_of(entity)->player)
                continue;
            const wk_box bounds = wk_entity_bounds(entity);
            checksum += wk_checksum(&bounds, sizeof bounds, 0);
            WK_PUSH(paths->obstacles, wk_entity_obstacle(entity, world->stage.level));
        }
    }
    if (checksum != paths->obstacle_checksum)
        wk_nav_set_obstacles(paths->nav, paths->obstacles.items, paths->obstacles.count);
    paths->obstacle_checksum = checksum;
    paths->obstacle_count = count_obstacles(world);
    paths->blocked_time = world->time;
    paths->reblocks_left--;
}

static wk_paths *paths_for_this_tick(wk_world *world) {
    wk_paths *paths = world->stage.paths;
    if (paths && paths->tick_time == world->time)
        return paths;
    if (!paths) {
        paths = world->stage.paths = WK_NEW(wk_paths, 1);
        *paths = (wk_paths){wk_nav_create(world->stage.level), .blocked_time = -INFINITY};
    }
    paths->tick_time = world->time;
    paths->spread_classes.count = 0;
    paths->reblocks_left = REBLOCKS_PER_TICK;
    wk_nav_allow(paths->nav, WORK_PER_TICK);
    if (world->time >= paths->blocked_time + REBLOCK_SECONDS || paths->obstacle_count != count_obstacles(world))
        reblock(world, paths);
    return paths;
}

// Also notices what has been spawned since the tick began.
static wk_nav *current_nav(wk_world *world) {
    wk_paths *paths = paths_for_this_tick(world);
    if (paths->reblocks_left > 0 && paths->obstacle_count != count_obstacles(world))
        reblock(world, paths);
    return paths->nav;
}

static bool is_in_world(wk_vec3 point) {
    return fabsf(point.x) + fabsf(point.y) + fabsf(point.z) <= 8.0f * WK_WORLD_EXTENT;
}

wk_waypoint wk_path_toward(wk_world *world, wk_vec3 from, wk_vec3 goal) {
    if (!is_in_world(from) || !is_in_world(goal))
        return (wk_waypoint){from, WK_PATH_NEAREST};
    return wk_nav_toward(current_nav(world), from, goal);
}

wk_vec3 wk_path_step(wk_world *world, wk_vec3 from, wk_vec3 to) {
    return is_in_world(from) && is_in_world(to) ? wk_nav_slide(paths_for_this_tick(world)->nav, from, to) : from;
}

bool wk_path_is_clear(wk_world *world, wk_vec3 from, wk_vec3 to) {
    return is_in_world(from) && is_in_world(to) && wk_nav_is_clear(current_nav(world), from, to);
}

wk_vec3 wk_path_nearest(wk_world *world, wk_vec3 point) {
    return is_in_world(point) ? wk_nav_nearest(current_nav(world), point) : point;
}

static void gather_crowd(wk_world *world, wk_paths *paths, const char *classname) {
    paths->crowded.count = paths->crowd.discs.count = 0;
    for (size_t i = 0; i < wk_class_count(world->classes); i++) {
        if (!world->rosters[i].members.count || !wk_class_is(wk_class_at(world->classes, i), classname))
            continue;
        WK_EACH (member, world->rosters[i].members) {
            const wk_entity *entity = *member;
            const float radius = (entity->maxs.x - entity->mins.x) / 2;
            if (!wk_is_removed(entity) && is_in_world(entity->origin) && radius > 0 && radius < WK_WORLD_EXTENT) {
                WK_PUSH(paths->crowded, *member);
                WK_PUSH(paths->crowd.discs, (wk_disc){entity->origin, radius});
            }
        }
    }
}

static bool is_first_spread(wk_paths *paths, const char *classname) {
    const uint64_t name = wk_checksum(classname, strlen(classname), 0);
    WK_EACH (spread, paths->spread_classes)
        if (*spread == name)
            return false;
    WK_PUSH(paths->spread_classes, name);
    return true;
}

void wk_path_spread(wk_world *world, const char *classname, float seconds) {
    wk_paths *paths = paths_for_this_tick(world);
    if (!classname || !(seconds > 0) || !is_first_spread(paths, classname))
        return;
    gather_crowd(world, paths, classname);
    wk_crowd_part(&paths->crowd);
    for (size_t i = 0; i < paths->crowded.count; i++) {
        const wk_vec3 push = {paths->crowd.discs.items[i].push_x, paths->crowd.discs.items[i].push_y, 0};
        const float length = wk_length(push);
        if (length < 0.5f)
            continue;
        wk_entity *entity = wk_expose(paths->crowded.items[i]);
        const float share = fminf(fminf(SPREAD_RATE * seconds, 1), SPREAD_SPEED * seconds / length);
        entity->origin = wk_nav_slide(paths->nav, entity->origin, wk_along(entity->origin, push, share));
        wk_set_ticking(entity, true);
    }
}
