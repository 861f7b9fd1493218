#include "world/sweep.h"

#include "world/terrain_probe.h"

static bool is_turned(const wk_obstacle *obstacle) {
    const wk_angles angles = obstacle->angles;
    return obstacle->model && (angles.pitch != 0 || angles.yaw != 0 || angles.roll != 0);
}

wk_box wk_obstacle_bounds(const wk_obstacle *obstacle) {
    const wk_box box = obstacle->model ? obstacle->model->bounds : obstacle->box;
    if (!is_turned(obstacle))
        return wk_box_move(box, obstacle->origin);
    const wk_axes axes = wk_axes_of(obstacle->angles);
    wk_box turned = wk_empty_box();
    for (int i = 0; i < 8; i++) {
        const wk_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                                i & 4 ? box.max.z : box.min.z};
        turned = wk_box_include(turned, wk_rotate(&axes, corner));
    }
    return wk_box_move(turned, obstacle->origin);
}

static wk_probe probe_of(wk_vec3 start, wk_vec3 end, wk_box box) {
    const wk_dvec half = wk_dscale(wk_dsub(wk_widen(box.max), wk_widen(box.min)), 0.5);
    const wk_dvec center = wk_dalong(wk_widen(box.min), half, 1);
    return (wk_probe){.start = wk_dalong(wk_widen(start), center, 1),
                      .end = wk_dalong(wk_widen(end), center, 1),
                      .half = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}},
                      .is_point = half.x == 0 && half.y == 0 && half.z == 0,
                      .fraction = 1};
}

static wk_dvec unrotate(const wk_axes *axes, wk_dvec v) {
    return (wk_dvec){wk_ddot(wk_widen(axes->forward), v), wk_ddot(wk_widen(axes->left), v),
                     wk_ddot(wk_widen(axes->up), v)};
}

// The probe as the obstacle sees it.
static wk_probe localize(wk_probe probe, const wk_obstacle *obstacle) {
    probe.start = wk_dsub(probe.start, wk_widen(obstacle->origin));
    probe.end = wk_dsub(probe.end, wk_widen(obstacle->origin));
    probe.is_turned = is_turned(obstacle);
    if (probe.is_turned) {
        const wk_axes axes = wk_axes_of(obstacle->angles);
        probe.start = unrotate(&axes, probe.start);
        probe.end = unrotate(&axes, probe.end);
        for (int i = 0; i < 3; i++)
            probe.half[i] = unrotate(&axes, probe.half[i]);
    }
    return probe;
}

static wk_hull box_hull(const wk_obstacle *obstacle, wk_plane planes[6]) {
    wk_box_planes(wk_widen(obstacle->box.min), wk_widen(obstacle->box.max), planes);
    return (wk_hull){planes, 6, 6, obstacle->fill};
}

static bool probe_hulls(wk_probe *probe, const wk_hulls *hulls, uint32_t mask) {
    wk_tree_walk walk;
    wk_tree_start(&walk, hulls->tree, wk_probe_ray(probe));
    bool met = false;
    for (int index; (index = wk_tree_next(&walk, (float)WK_MAX(probe->fraction, 0))) >= 0;)
        met |= hulls->items[index].fill & mask && wk_probe_hull(probe, &hulls->items[index]);
    return met;
}

static bool probe_box(wk_probe *probe, const wk_obstacle *obstacle) {
    wk_plane planes[6];
    const wk_hull hull = box_hull(obstacle, planes);
    // Bodies that have come to overlap must be able to walk apart.
    return !(obstacle->fill & WK_FILL_BODY && wk_probe_inside(probe, &hull)) && wk_probe_hull(probe, &hull);
}

static bool probe_obstacle(wk_probe *probe, const wk_obstacle *obstacle, uint32_t mask) {
    wk_probe local = localize(*probe, obstacle);
    if (obstacle->model ? !probe_hulls(&local, obstacle->model->hulls, obstacle->fill ? WK_FILL_ANY : mask)
                        : !probe_box(&local, obstacle))
        return false;
    probe->fraction = local.fraction;
    probe->stuck = local.stuck;
    probe->fill = obstacle->fill ? obstacle->fill : local.fill;
    probe->normal = local.normal;
    if (local.is_turned) {
        const wk_axes axes = wk_axes_of(obstacle->angles);
        probe->normal = wk_widen(wk_rotate(&axes, wk_narrow(local.normal)));
    }
    return true;
}

static bool may_meet(const wk_space *space, const wk_obstacle *obstacle, wk_box region, uint32_t mask) {
    const uint32_t fill = obstacle->fill || !obstacle->model ? obstacle->fill : WK_FILL_ANY;
    return obstacle->id != space->ignore && fill & mask && wk_box_overlaps(region, wk_obstacle_bounds(obstacle));
}

static bool probe_terrains(wk_probe *probe, const wk_level *level) {
    bool met = false;
    for (int i = 0; i < level->terrain_count; i++)
        met |= wk_probe_terrain(probe, &level->terrains[i]);
    return met;
}

wk_sweep_hit wk_sweep(const wk_space *space, wk_vec3 start, wk_vec3 end, wk_box box, uint32_t mask) {
    wk_probe probe = probe_of(start, end, box);
    if (space->level)
        probe_hulls(&probe, space->level->models[0].hulls, mask);
    if (space->level && mask & WK_FILL_SOLID)
        probe_terrains(&probe, space->level);
    uint32_t id = 0;
    const wk_box region = wk_box_grow(wk_box_union(wk_box_move(box, start), wk_box_move(box, end)), 1);
    for (size_t i = 0; i < space->obstacle_count; i++)
        if (may_meet(space, &space->obstacles[i], region, mask) && probe_obstacle(&probe, &space->obstacles[i], mask))
            id = space->obstacles[i].id;

    const double fraction = WK_MAX(probe.fraction, 0);
    if (fraction < 1)
        end = wk_narrow(wk_dalong(wk_widen(start), wk_dsub(wk_widen(end), wk_widen(start)), fraction));
    // Rounding must not turn a hit into a miss.
    const float share = fraction < 1 ? fminf((float)fraction, 0x1.fffffep-1f) : 1;
    return (wk_sweep_hit){share, end, wk_narrow(probe.normal), id, probe.fill, probe.stuck};
}

static uint32_t fill_of_hulls(const wk_probe *probe, const wk_hulls *hulls) {
    wk_tree_walk walk;
    wk_tree_start(&walk, hulls->tree, wk_probe_ray(probe));
    uint32_t fill = 0;
    for (int index; (index = wk_tree_next(&walk, 0)) >= 0;)
        if (hulls->items[index].fill & ~fill && wk_probe_inside(probe, &hulls->items[index]))
            fill |= hulls->items[index].fill;
    return fill;
}

// Not 0 if the probe is in the obstacle; then, for a model, what its own brushes there hold.
static uint32_t fill_of_obstacle(const wk_probe *probe, const wk_obstacle *obstacle) {
    const wk_probe local = localize(*probe, obstacle);
    if (obstacle->model)
        return fill_of_hulls(&local, obstacle->model->hulls);
    wk_plane planes[6];
    const wk_hull hull = box_hull(obstacle, planes);
    return wk_probe_inside(&local, &hull);
}

static bool is_underground(wk_probe probe, const wk_level *level) {
    if (!probe.is_point)
        return probe_terrains(&probe, level) && probe.stuck;
    const wk_vec3 point = wk_narrow(probe.start);
    for (int i = 0; i < level->terrain_count; i++) {
        const wk_terrain *terrain = &level->terrains[i];
        if (wk_terrain_covers(terrain, point.x, point.y) && point.z > wk_terrain_bottom(terrain) &&
            point.z < wk_terrain_height(terrain, point.x, point.y))
            return true;
    }
    return false;
}

uint32_t wk_fill_in(const wk_space *space, wk_vec3 origin, wk_box box) {
    const wk_probe probe = probe_of(origin, origin, box);
    uint32_t fill = space->level ? fill_of_hulls(&probe, space->level->models[0].hulls) : 0;
    if (space->level && is_underground(probe, space->level))
        fill |= WK_FILL_SOLID;
    const wk_box region = wk_box_move(box, origin);
    for (size_t i = 0; i < space->obstacle_count; i++) {
        const wk_obstacle *obstacle = &space->obstacles[i];
        const uint32_t own = may_meet(space, obstacle, region, WK_FILL_ANY) ? fill_of_obstacle(&probe, obstacle) : 0;
        fill |= own && obstacle->fill ? obstacle->fill : own;
    }
    return fill;
}

uint32_t wk_fill_at(const wk_level *level, wk_vec3 point) {
    return wk_fill_in(&(wk_space){.level = level}, point, (wk_box){});
}

bool wk_obstacle_touches(const wk_obstacle *obstacle, wk_box box) {
    const wk_probe probe = probe_of(wk_vec(0, 0, 0), wk_vec(0, 0, 0), box);
    return fill_of_obstacle(&probe, obstacle) != 0;
}
