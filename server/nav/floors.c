#include "nav/floors.h"

#include "world/hulls.h"
#include "world/player.h"

enum { FINE_COLUMNS = 100000, MOST_COLUMNS = 1100000, MOST_FLOORS_IN_COLUMN = 16 };

static constexpr float STEEPEST_TERRAIN = 0.85f; // Rise over run: a little less than players climb.
#define WADING_DEPTH 24

static wk_space brushes_of(const wk_level *level, wk_level *without_terrain) {
    *without_terrain = *level;
    without_terrain->terrain_count = 0;
    return (wk_space){.level = without_terrain};
}

static bool is_gentle(const wk_terrain *terrain, wk_vec3 at, float cell) {
    const float half = cell / 2;
    const float east = wk_terrain_height(terrain, at.x + half, at.y) - wk_terrain_height(terrain, at.x - half, at.y);
    const float north = wk_terrain_height(terrain, at.x, at.y + half) - wk_terrain_height(terrain, at.x, at.y - half);
    return east * east + north * north <= STEEPEST_TERRAIN * STEEPEST_TERRAIN * cell * cell;
}

static bool has_room(const wk_space *brushes, wk_vec3 feet) {
    const uint32_t fill = wk_fill_in(brushes, feet, WK_WALKER_BOX);
    if (fill & WK_STOPS_WALKERS)
        return false;
    const wk_vec3 hip = {feet.x, feet.y, feet.z + WADING_DEPTH};
    return !(fill & WK_FILL_LIQUID) || !(wk_fill_in(brushes, hip, (wk_box){}) & WK_FILL_LIQUID);
}

// Of two floors too close for a walker to be between them, the higher is kept.
static void add_floor(wk_floors *grid, int column, float z, int terrain, bool flat) {
    wk_floor *first = &grid->floors.items[column];
    wk_floor floor = {.z = z, .exists = true, .flat = flat, .terrain = (uint8_t)terrain, .x = first->x, .y = first->y};
    int count = 0;
    for (wk_floor *known = first; known; known = known->next ? &grid->floors.items[known->next] : nullptr, count++) {
        if (!known->exists || fabsf(known->z - z) < WK_WALKER_BOX.max.z) {
            floor.next = known->next;
            *known = !known->exists || z > known->z ? floor : *known;
            return;
        }
    }
    if (count == MOST_FLOORS_IN_COLUMN)
        return;
    floor.next = first->next;
    first->next = (int32_t)grid->floors.count;
    WK_PUSH(grid->floors, floor);
}

static void add_brush_floors(wk_floors *grid, const wk_space *brushes, int column) {
    const wk_brush_model *world = grid->level->models;
    const wk_vec3 at = wk_floor_center(grid, column);
    const wk_probe drop = {.start = {at.x, at.y, world->bounds.max.z + 8},
                           .end = {at.x, at.y, world->bounds.min.z},
                           .half = {{WK_WALKER_BOX.max.x, 0, 0}, {0, WK_WALKER_BOX.max.y, 0}},
                           .fraction = 1};
    wk_tree_walk walk;
    wk_tree_start(&walk, world->hulls->tree, wk_probe_ray(&drop));
    for (int index; (index = wk_tree_next(&walk, 1)) >= 0;) {
        const wk_hull *hull = &world->hulls->items[index];
        wk_probe probe = drop;
        if (!(hull->fill & WK_STOPS_WALKERS) || hull->fill & WK_FILL_SKY || !wk_probe_hull(&probe, hull) ||
            probe.stuck || probe.normal.z < WK_PLAYER_SLOPE)
            continue;
        const wk_vec3 feet = {at.x, at.y, wk_lerp((float)drop.start.z, (float)drop.end.z, (float)probe.fraction)};
        if (has_room(brushes, feet) && !(wk_fill_at(grid->level, wk_add(feet, wk_vec(0, 0, 1))) & WK_FILL_SOLID))
            add_floor(grid, column, feet.z, 0, probe.normal.z == 1);
    }
}

static void add_terrain_floors(wk_floors *grid, const wk_space *brushes, int column) {
    wk_vec3 at = wk_floor_center(grid, column);
    for (int i = 0; i < grid->level->terrain_count; i++) {
        const wk_terrain *terrain = &grid->level->terrains[i];
        at.z = wk_terrain_height(terrain, at.x, at.y);
        if (wk_terrain_covers(terrain, at.x, at.y) && is_gentle(terrain, at, grid->cell) && has_room(brushes, at))
            add_floor(grid, column, at.z, i + 1, false);
    }
}

// Stairs and ramps rise more than a step from one cell to the next, but then they have ground halfway up.
static bool rises_evenly(const wk_level *level, wk_vec3 low, wk_vec3 high) {
    const wk_vec3 middle = wk_mix(low, high, 0.5f);
    const wk_box sole = {wk_vec(WK_WALKER_BOX.min.x, WK_WALKER_BOX.min.y, 0),
                         wk_vec(WK_WALKER_BOX.max.x, WK_WALKER_BOX.max.y, 1)};
    const wk_sweep_hit hit =
        wk_sweep(&(wk_space){.level = level}, wk_vec(middle.x, middle.y, low.z + WK_PLAYER_STEP + 1),
                 wk_vec(middle.x, middle.y, high.z - WK_PLAYER_STEP - 1), sole, WK_STOPS_WALKERS);
    return high.z - low.z <= 2 * WK_PLAYER_STEP && hit.fraction < 1 && !hit.stuck;
}

static bool can_step(const wk_floors *grid, const wk_space *brushes, int from, int to) {
    const bool climbs = grid->floors.items[to].z > grid->floors.items[from].z;
    const wk_vec3 low = wk_floor_center(grid, climbs ? from : to), high = wk_floor_center(grid, climbs ? to : from);
    const bool on_terrain = grid->floors.items[from].terrain && grid->floors.items[to].terrain;
    const float rise = high.z - low.z;
    if (on_terrain ? rise > grid->cell : rise > WK_PLAYER_STEP + 0.5f && !rises_evenly(grid->level, low, high))
        return false;
    // The walker's box covers narrow cells. Between wide ones there may be a thin wall.
    return grid->cell <= 2 * WK_WALKER_BOX.max.x ||
           wk_sweep(brushes, wk_vec(low.x, low.y, high.z), high, WK_WALKER_BOX, WK_STOPS_WALKERS).fraction == 1;
}

static void link_floor(wk_floors *grid, const wk_space *brushes, int index) {
    for (int way = 0; way < 2; way++) {
        const int other = wk_floor_beside(grid, index, way);
        if (other != WK_NO_FLOOR && wk_floor_beside(grid, other, way + 2) == index &&
            can_step(grid, brushes, index, other)) {
            grid->floors.items[index].ways |= 1 << way;
            grid->floors.items[other].ways |= 1 << (way + 2);
        }
    }
}

static wk_floors lay_out(const wk_level *level) {
    wk_box bounds = level->map->brush_count || !level->terrain_count ? level->models[0].bounds : wk_empty_box();
    for (int i = 0; i < level->terrain_count; i++)
        bounds = wk_box_union(bounds, level->terrains[i].bounds);
    const wk_vec3 size = wk_sub(bounds.max, bounds.min);
    float cell = 16;
    while ((size.x / cell + 1) * (size.y / cell + 1) > (cell == 16 ? FINE_COLUMNS : MOST_COLUMNS) ||
           fmaxf(size.x, size.y) / cell >= UINT16_MAX - 1)
        cell *= 2;
    wk_floors grid = {level, floorf(bounds.min.x / cell) * cell, floorf(bounds.min.y / cell) * cell, cell, 1 / cell};
    grid.columns = (int)ceilf((bounds.max.x - grid.west) / cell);
    grid.rows = (int)ceilf((bounds.max.y - grid.south) / cell);
    return grid;
}

wk_floors wk_floors_build(const wk_level *level) {
    wk_floors grid = lay_out(level);
    wk_level without_terrain;
    const wk_space brushes = brushes_of(level, &without_terrain);
    const int count = grid.columns * grid.rows;
    WK_RESERVE(grid.floors, count);
    for (int i = 0; i < count; i++)
        WK_PUSH(grid.floors, (wk_floor){.x = (uint16_t)(i % grid.columns), .y = (uint16_t)(i / grid.columns)});
    for (int i = 0; i < count; i++) {
        add_terrain_floors(&grid, &brushes, i);
        add_brush_floors(&grid, &brushes, i);
    }
    for (size_t i = 0; i < grid.floors.count; i++)
        if (grid.floors.items[i].exists)
            link_floor(&grid, &brushes, (int)i);
    return grid;
}

int wk_floors_cross(const wk_floors *grid, int start, wk_vec3 from, wk_vec3 to) {
    const wk_floor *first = &grid->floors.items[start];
    const int east = wk_cell_of(grid, to.x - grid->west) - first->x,
              north = wk_cell_of(grid, to.y - grid->south) - first->y;
    int columns = abs(east), rows = abs(north), at = start;
    if (columns + rows == 0)
        return start;
    // The times at which the line meets the next column and the next row, both scaled by its width times its height.
    const wk_vec3 center = wk_floor_center(grid, start);
    const float width = fabsf(to.x - from.x), height = fabsf(to.y - from.y);
    float next_column = (grid->cell / 2 + (east > 0 ? center.x - from.x : from.x - center.x)) * height;
    float next_row = (grid->cell / 2 + (north > 0 ? center.y - from.y : from.y - center.y)) * width;
    while (columns + rows > 0 && at != WK_NO_FLOOR) {
        if (rows == 0 || (columns > 0 && next_column < next_row)) {
            at = wk_floor_step(grid, at, east > 0 ? 0 : 2);
            next_column += grid->cell * height;
            columns--;
        } else {
            at = wk_floor_step(grid, at, north > 0 ? 1 : 3);
            next_row += grid->cell * width;
            rows--;
        }
    }
    return at;
}

wk_vec3 wk_floor_rest(const wk_floors *grid, int index, wk_vec3 point) {
    const wk_floor *floor = &grid->floors.items[index];
    if (floor->flat)
        return wk_vec(point.x, point.y, floor->z);
    if (floor->terrain)
        return wk_vec(point.x, point.y,
                      wk_terrain_height(&grid->level->terrains[floor->terrain - 1], point.x, point.y));
    const wk_sweep_hit hit =
        wk_sweep(&(wk_space){.level = grid->level}, wk_vec(point.x, point.y, floor->z + WK_PLAYER_STEP),
                 wk_vec(point.x, point.y, floor->z - 2 * WK_PLAYER_STEP), (wk_box){}, WK_STOPS_WALKERS);
    return wk_vec(point.x, point.y, hit.fraction < 1 && !hit.stuck ? hit.end.z : floor->z);
}
