#include "nav/nav.h"

#include "nav/search.h"

enum {
    MOST_ROUTES = 48,
    ROUTE_MEMORY = 64 << 20, // Fewer routes are kept on the largest levels.
    LOOK_AHEAD = 64,         // Floors along a route, for a straight line that cuts its corners.
    NEARBY = 12,             // Cells to look for an open floor.
};

// The search for one goal from one region. Walkers in another could not use it.
typedef struct {
    int x, y, floor, region;
    uint64_t last_used;
    wk_route_search search;
} route;

struct wk_nav {
    wk_floors grid;
    WK_ARRAY(int32_t) blocked;
    int32_t *regions; ///< For each floor, a number shared by all that it leads to; 0 until it is asked for.
    WK_ARRAY(int32_t) pending;
    route routes[MOST_ROUTES];
    size_t route_count;
    uint64_t uses;
    int work;
};

wk_nav *wk_nav_create(const wk_level *level) {
    wk_nav *nav = WK_NEW(wk_nav, 1);
    nav->grid = wk_floors_build(level);
    nav->regions = WK_NEW(int32_t, nav->grid.floors.count);
    const size_t fit = ROUTE_MEMORY / ((nav->grid.floors.count + 1) * sizeof(wk_search_mark));
    nav->route_count = WK_CLAMP(fit, 4, MOST_ROUTES);
    return nav;
}

void wk_nav_destroy(wk_nav *nav) {
    if (!nav)
        return;
    for (size_t i = 0; i < nav->route_count; i++)
        wk_route_search_free(&nav->routes[i].search);
    WK_RELEASE(nav->grid.floors);
    WK_RELEASE(nav->blocked);
    WK_RELEASE(nav->pending);
    free(nav->regions);
    free(nav);
}

static void block_column(wk_nav *nav, int x, int y, const wk_obstacle *obstacle) {
    int index = y * nav->grid.columns + x;
    do {
        wk_floor *floor = &nav->grid.floors.items[index];
        if (!floor->blocked &&
            wk_obstacle_touches(obstacle, wk_box_move(WK_WALKER_BOX, wk_floor_center(&nav->grid, index)))) {
            floor->blocked = true;
            WK_PUSH(nav->blocked, index);
        }
        index = floor->next;
    } while (index);
}

void wk_nav_set_obstacles(wk_nav *nav, const wk_obstacle *obstacles, size_t count) {
    const wk_floors *grid = &nav->grid;
    WK_EACH (index, nav->blocked)
        grid->floors.items[*index].blocked = false;
    nav->blocked.count = 0;
    for (size_t i = 0; i < count; i++) {
        const wk_box reach = wk_box_grow(wk_obstacle_bounds(&obstacles[i]), WK_WALKER_BOX.max.x);
        const int west = wk_cell_of(grid, reach.min.x - grid->west), east = wk_cell_of(grid, reach.max.x - grid->west);
        const int south = wk_cell_of(grid, reach.min.y - grid->south),
                  north = wk_cell_of(grid, reach.max.y - grid->south);
        for (int y = WK_MAX(south, 0); y <= WK_MIN(north, grid->rows - 1); y++)
            for (int x = WK_MAX(west, 0); x <= WK_MIN(east, grid->columns - 1); x++)
                block_column(nav, x, y, &obstacles[i]);
    }
    memset(nav->regions, 0, grid->floors.count * sizeof *nav->regions);
    for (size_t i = 0; i < nav->route_count; i++)
        nav->routes[i].region = 0;
}

void wk_nav_allow(wk_nav *nav, int work) {
    nav->work = work;
}

static int region_of(wk_nav *nav, int start) {
    if (nav->regions[start])
        return nav->regions[start];
    nav->regions[start] = start + 1;
    nav->pending.count = 0;
    WK_PUSH(nav->pending, start);
    for (size_t i = 0; i < nav->pending.count; i++) {
        for (int way = 0; way < WK_WAYS; way++) {
            const int next = wk_floor_step(&nav->grid, nav->pending.items[i], way);
            if (next != WK_NO_FLOOR && !nav->regions[next]) {
                nav->regions[next] = start + 1;
                WK_PUSH(nav->pending, next);
            }
        }
    }
    nav->work -= (int)(nav->pending.count / 8);
    return start + 1;
}

// The floor, nearest to the height `z`, of cell number `index` in the square ring of 8 * radius cells round a column.
static int floor_in_ring(const wk_floors *grid, int x, int y, float z, int radius, int index) {
    const int side = index % 4, along = index / 4 - radius;
    const int east[] = {radius, -along, -radius, along}, north[] = {along, radius, -along, -radius};
    return wk_floor_in(grid, x + east[side], y + north[side], z);
}

static float level_distance(wk_vec3 a, wk_vec3 b) {
    return wk_length(wk_vec(a.x - b.x, a.y - b.y, 0));
}

// A goal that cannot be reached, such as a building's middle, becomes all the floors about as near as any that can be.
static void end_around(wk_nav *nav, route *r, wk_vec3 goal) {
    const wk_floors *grid = &nav->grid;
    int last_ring = WK_MAX(grid->columns, grid->rows) + 1;
    for (int radius = 0; radius <= last_ring; radius++) {
        for (int i = 0; i < WK_MAX(8 * radius, 1); i++) {
            const int floor = floor_in_ring(grid, r->x, r->y, goal.z, radius, i);
            if (floor == WK_NO_FLOOR || nav->regions[floor] != r->region)
                continue;
            last_ring = WK_MIN(last_ring, radius + 1 + radius / 2);
            const float cells = level_distance(wk_floor_center(grid, floor), goal) / grid->cell;
            wk_route_search_end_at(&r->search, grid, floor, 3 * fminf(cells, 1e5f));
        }
        nav->work -= radius / 2;
    }
    // The walker's region lies wholly under or over other floors.
    if (r->search.frontier.count == 0)
        wk_route_search_end_at(&r->search, grid, r->region - 1, 0);
}

static route *route_to(wk_nav *nav, int start, wk_vec3 goal) {
    const wk_floors *grid = &nav->grid;
    const int x = wk_cell_of(grid, goal.x - grid->west), y = wk_cell_of(grid, goal.y - grid->south);
    route wanted = {WK_CLAMP(x, -1, grid->columns), WK_CLAMP(y, -1, grid->rows), wk_floor_at(grid, goal),
                    region_of(nav, start)};
    route *oldest = nav->routes;
    for (route *r = nav->routes; r < nav->routes + nav->route_count; r++) {
        if (r->x == wanted.x && r->y == wanted.y && r->floor == wanted.floor && r->region == wanted.region)
            return r;
        oldest = r->last_used < oldest->last_used ? r : oldest;
    }
    wanted.search = oldest->search;
    *oldest = wanted;
    wk_route_search_reset(&oldest->search, grid, start);
    if (wanted.floor != WK_NO_FLOOR && nav->regions[wanted.floor] == wanted.region)
        wk_route_search_end_at(&oldest->search, grid, wanted.floor, 0);
    else
        end_around(nav, oldest, goal);
    return oldest;
}

static bool leads_straight_to(const wk_floors *grid, int start, wk_vec3 from, int floor) {
    return wk_floors_cross(grid, start, from, wk_floor_center(grid, floor)) == floor;
}

static wk_waypoint follow(const wk_floors *grid, const route *r, int start, wk_vec3 from) {
    const wk_search_mark *marks = r->search.marks;
    int ahead[LOOK_AHEAD] = {marks[start].onward}, count = 1;
    for (; count < LOOK_AHEAD && marks[ahead[count - 1]].onward != ahead[count - 1]; count++)
        ahead[count] = marks[ahead[count - 1]].onward;
    int seen = 0;
    for (int hidden = count, tried = count - 1; tried > seen; tried = (seen + hidden) / 2)
        *(leads_straight_to(grid, start, from, ahead[tried]) ? &seen : &hidden) = tried;
    const bool falls_short = marks[ahead[seen]].onward == ahead[seen] && ahead[seen] != r->floor;
    return (wk_waypoint){wk_floor_center(grid, ahead[seen]), falls_short ? WK_PATH_NEAREST : WK_PATH_ON_THE_WAY};
}

static int open_floor_near(const wk_floors *grid, wk_vec3 point) {
    const int x = wk_cell_of(grid, point.x - grid->west), y = wk_cell_of(grid, point.y - grid->south);
    if (grid->floors.count == 0 || WK_MIN(x, y) < -NEARBY || WK_MAX(x - grid->columns, y - grid->rows) > NEARBY)
        return WK_NO_FLOOR;
    int best = WK_NO_FLOOR;
    float least = INFINITY;
    for (int radius = 1; radius <= NEARBY && (float)(radius - 1) * grid->cell < least; radius++) {
        for (int i = 0; i < 8 * radius; i++) {
            const int floor = floor_in_ring(grid, x, y, point.z, radius, i);
            if (wk_floor_is_open(grid, floor) && grid->floors.items[floor].ways &&
                wk_distance(wk_floor_center(grid, floor), point) < least) {
                least = wk_distance(wk_floor_center(grid, floor), point);
                best = floor;
            }
        }
    }
    return best;
}

// A column's only floor may be far above the walker, as where a wall has a flat top.
static int floor_under(const wk_floors *grid, wk_vec3 feet) {
    const int floor = wk_floor_at(grid, feet);
    const bool in_reach = floor != WK_NO_FLOOR && (grid->floors.items[floor].terrain ||
                                                   grid->floors.items[floor].z < feet.z + WK_WALKER_BOX.max.z);
    return in_reach && wk_floor_is_open(grid, floor) ? floor : WK_NO_FLOOR;
}

wk_waypoint wk_nav_toward(wk_nav *nav, wk_vec3 from, wk_vec3 goal) {
    const wk_floors *grid = &nav->grid;
    if (nav->work <= 0)
        return (wk_waypoint){from, WK_PATH_WAIT};
    nav->work -= 1 + (int)fminf(level_distance(from, goal) / grid->cell / 8, LOOK_AHEAD);
    const int start = floor_under(grid, from);
    if (start == WK_NO_FLOOR) {
        const int way_out = open_floor_near(grid, from);
        return way_out == WK_NO_FLOOR ? (wk_waypoint){goal, WK_PATH_GOAL}
                                      : (wk_waypoint){wk_floor_center(grid, way_out), WK_PATH_ON_THE_WAY};
    }
    const int end = wk_floors_cross(grid, start, from, goal);
    if (end != WK_NO_FLOOR && end == wk_floor_at(grid, goal))
        return (wk_waypoint){wk_floor_rest(grid, end, goal), WK_PATH_GOAL};
    route *r = route_to(nav, start, goal);
    r->last_used = ++nav->uses;
    if (!wk_route_search_reach(&r->search, grid, start, &nav->work))
        return (wk_waypoint){from, WK_PATH_WAIT};
    nav->work -= LOOK_AHEAD / 2;
    return follow(grid, r, start, from);
}

static wk_vec3 on_terrain(const wk_level *level, wk_vec3 point) {
    for (int i = 0; i < level->terrain_count; i++)
        if (wk_terrain_covers(&level->terrains[i], point.x, point.y))
            return wk_vec(point.x, point.y, wk_terrain_height(&level->terrains[i], point.x, point.y));
    return point;
}

wk_vec3 wk_nav_slide(const wk_nav *nav, wk_vec3 from, wk_vec3 to) {
    const wk_floors *grid = &nav->grid;
    const int start = floor_under(grid, from);
    if (start == WK_NO_FLOOR)
        return on_terrain(grid->level, wk_vec(to.x, to.y, from.z));
    const wk_vec3 along_x = {to.x, from.y, 0}, along_y = {from.x, to.y, 0};
    const bool mostly_x = fabsf(to.x - from.x) > fabsf(to.y - from.y);
    const wk_vec3 tries[] = {to, mostly_x ? along_x : along_y, mostly_x ? along_y : along_x};
    for (size_t i = 0; i < WK_COUNT(tries); i++) {
        const int end = wk_floors_cross(grid, start, from, tries[i]);
        if (end != WK_NO_FLOOR)
            return wk_floor_rest(grid, end, tries[i]);
    }
    return from;
}

wk_vec3 wk_nav_nearest(const wk_nav *nav, wk_vec3 point) {
    const int under = floor_under(&nav->grid, point);
    if (under != WK_NO_FLOOR)
        return wk_floor_rest(&nav->grid, under, point);
    const int near = open_floor_near(&nav->grid, point);
    return near != WK_NO_FLOOR ? wk_floor_center(&nav->grid, near) : on_terrain(nav->grid.level, point);
}

bool wk_nav_is_clear(const wk_nav *nav, wk_vec3 from, wk_vec3 to) {
    const int start = floor_under(&nav->grid, from);
    if (start == WK_NO_FLOOR)
        return false;
    const int end = wk_floors_cross(&nav->grid, start, from, to);
    return end != WK_NO_FLOOR && end == wk_floor_at(&nav->grid, to);
}
