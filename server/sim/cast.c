// Questions about space: sweeps, liquids and the terrain's height.
#include "sim/state.h"

enum {
    STRETCH = 512, // A long ray meets hitboxes a stretch at a time, so that its box does not hold the whole crowd.
    FASTEST_HITBOX = 1000, // Units a second: how far from a ray to look for what was on it a moment ago.
};

wk_space wk_space_in(wk_world *world, wk_box box, unsigned layers, const wk_entity *ignore) {
    wk_index_new(world);
    wk_grid_find(&world->grid, box, layers, &world->nearby);
    world->obstacles.count = 0;
    WK_EACH (entity, world->nearby)
        if (*entity != ignore)
            WK_PUSH(world->obstacles, wk_entity_obstacle(*entity, world->stage.level));
    return (wk_space){world->stage.level, world->obstacles.items, world->obstacles.count, 0};
}

static wk_box swept_box(const wk_ray *ray, wk_vec3 from, wk_vec3 to) {
    return (wk_box){wk_add(wk_lowest(from, to), ray->mins), wk_add(wk_highest(from, to), ray->maxs)};
}

static double rewind_of(const wk_world *world, const wk_entity *seen_by) {
    const wk_player *player = seen_by ? wk_record_of(seen_by)->player : nullptr;
    return player ? WK_CLAMP(world->time - player->view_time, 0, WK_MAX_REWIND) : 0;
}

static wk_sweep_hit nearest_hitbox(wk_world *world, const wk_ray *ray, wk_sweep_hit nearest) {
    const double rewind = rewind_of(world, ray->seen_by);
    const float step = STRETCH / WK_MAX(wk_distance(ray->from, ray->to), STRETCH);
    for (int i = 0; (float)i * step < nearest.fraction; i++) {
        const wk_box box = swept_box(ray, wk_mix(ray->from, ray->to, (float)i * step),
                                     wk_mix(ray->from, ray->to, WK_MIN((float)(i + 1) * step, 1)));
        wk_space space = wk_space_in(world, wk_box_grow(box, 1 + (float)rewind * FASTEST_HITBOX),
                                     WK_LAYER_BIT(WK_LAYER_HITBOXES), ray->ignore);
        space.level = nullptr;
        if (rewind > 0)
            WK_EACH (obstacle, world->obstacles)
                obstacle->origin =
                    wk_history_origin(&world->history, wk_peek(world, (wk_id){obstacle->id}), world->time - rewind);
        const wk_sweep_hit hit = wk_sweep(&space, ray->from, ray->to, (wk_box){ray->mins, ray->maxs}, WK_FILL_BODY);
        if (hit.fraction < nearest.fraction)
            nearest = hit;
    }
    return nearest;
}

static bool within_reach(wk_vec3 point) {
    return wk_length(point) <= 8.0f * WK_WORLD_EXTENT;
}

wk_hit wk_cast(wk_world *world, wk_ray ray) {
    if (!within_reach(ray.from) || !within_reach(ray.to) || !within_reach(ray.mins) || !within_reach(ray.maxs))
        return (wk_hit){.hit = true, .started_solid = true};
    const wk_box box = {wk_lowest(ray.mins, ray.maxs), wk_highest(ray.mins, ray.maxs)};
    ray.mins = box.min;
    ray.maxs = box.max;
    const wk_space space = wk_space_in(world, wk_box_grow(swept_box(&ray, ray.from, ray.to), 1),
                                       WK_LAYER_BIT(WK_LAYER_OBSTACLES), ray.ignore);
    const bool is_box = wk_distance(box.min, box.max) > 0;
    wk_sweep_hit hit = wk_sweep(&space, ray.from, ray.to, box, is_box ? WK_STOPS_WALKERS : WK_STOPS_SHOTS);
    if (ray.hitboxes)
        hit = nearest_hitbox(world, &ray, hit);
    return (wk_hit){.hit = hit.fraction < 1 || hit.stuck,
                    .started_solid = hit.stuck,
                    .fraction = hit.fraction,
                    .position = hit.end,
                    .normal = hit.normal,
                    .entity = wk_get(world, (wk_id){hit.id})};
}

wk_liquid wk_liquid_at(wk_world *world, wk_vec3 point) {
    if (!within_reach(point))
        return WK_LIQUID_NONE;
    const wk_space space = wk_space_in(world, (wk_box){point, point}, WK_LAYER_BIT(WK_LAYER_OBSTACLES), nullptr);
    const uint32_t fill = wk_fill_in(&space, point, (wk_box){});
    if (fill & WK_FILL_LAVA)
        return WK_LIQUID_LAVA;
    return fill & WK_FILL_SLIME ? WK_LIQUID_SLIME : fill & WK_FILL_WATER ? WK_LIQUID_WATER : WK_LIQUID_NONE;
}

float wk_terrain_z(const wk_world *world, wk_vec3 point) {
    const wk_level *level = world->stage.level;
    for (int i = 0; i < level->terrain_count; i++)
        if (wk_terrain_covers(&level->terrains[i], point.x, point.y))
            return wk_terrain_height(&level->terrains[i], point.x, point.y);
    return point.z;
}
