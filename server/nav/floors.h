/// Where in a level a unit can stand and step: a grid of columns, each with any number of floors.
#pragma once

#include "world/sweep.h"

#define WK_NO_FLOOR (-1)
/// The part of a walker that must be clear, about its feet. What is lower is stepped over.
#define WK_WALKER_BOX ((wk_box){{-12, -12, 18.5f}, {12, 12, 56}})

/// A way is 0 to 3: east, north, west, south.
enum { WK_WAYS = 4 };

typedef struct {
    float z;
    int32_t next; ///< Another floor of the same column; 0 for none.
    uint8_t ways; ///< A bit for each way that leads to a floor.
    bool exists, blocked, flat;
    uint8_t terrain; ///< One more than the index of the terrain that it is on; 0 on a brush.
    uint16_t x, y;
} wk_floor;

typedef struct {
    const wk_level *level;
    float west, south, cell, cells_per_unit;
    int columns, rows;
    /// The first floor of each column, row by row, whether it exists or not; then all the others.
    WK_ARRAY(wk_floor) floors;
} wk_floors;

/// The level must outlast the result. Release its `floors` with WK_RELEASE.
wk_floors wk_floors_build(const wk_level *level);

/// The floor of a column whose height is nearest to `z`.
static inline int wk_floor_in(const wk_floors *grid, int x, int y, float z) {
    if (x < 0 || y < 0 || x >= grid->columns || y >= grid->rows)
        return WK_NO_FLOOR;
    const wk_floor *floors = grid->floors.items;
    int best = y * grid->columns + x;
    for (int other = floors[best].next; other; other = floors[other].next)
        best = fabsf(floors[other].z - z) < fabsf(floors[best].z - z) ? other : best;
    return floors[best].exists ? best : WK_NO_FLOOR;
}

/// The column that holds a coordinate, which may be off the grid.
static inline int wk_cell_of(const wk_floors *grid, float offset) {
    const float cells = offset * grid->cells_per_unit;
    return (int)WK_CLAMP(cells, -65536, 65536) - (cells < 0);
}

static inline int wk_floor_at(const wk_floors *grid, wk_vec3 point) {
    return wk_floor_in(grid, wk_cell_of(grid, point.x - grid->west), wk_cell_of(grid, point.y - grid->south), point.z);
}

static inline wk_vec3 wk_floor_center(const wk_floors *grid, int index) {
    const wk_floor *floor = &grid->floors.items[index];
    return wk_vec(grid->west + ((float)floor->x + 0.5f) * grid->cell,
                  grid->south + ((float)floor->y + 0.5f) * grid->cell, floor->z);
}

/// The floor that lies that way, whether it can be stepped to or not.
static inline int wk_floor_beside(const wk_floors *grid, int index, int way) {
    const wk_floor *floor = &grid->floors.items[index];
    return wk_floor_in(grid, floor->x + (way == 0) - (way == 2), floor->y + (way == 1) - (way == 3), floor->z);
}

static inline bool wk_floor_is_open(const wk_floors *grid, int index) {
    return index != WK_NO_FLOOR && !grid->floors.items[index].blocked;
}

/// Where a step leads; WK_NO_FLOOR if it cannot be taken, or starts from none.
static inline int wk_floor_step(const wk_floors *grid, int index, int way) {
    if (index == WK_NO_FLOOR || !(grid->floors.items[index].ways >> way & 1))
        return WK_NO_FLOOR;
    const int next = wk_floor_beside(grid, index, way);
    return wk_floor_is_open(grid, next) ? next : WK_NO_FLOOR;
}

/// Where walking straight from `from`, which is on the floor `start`, to below or above `to` ends; WK_NO_FLOOR if
/// anything is in the way.
int wk_floors_cross(const wk_floors *grid, int start, wk_vec3 from, wk_vec3 to);
/// The point, put on the very ground of the floor that it is over.
wk_vec3 wk_floor_rest(const wk_floors *grid, int index, wk_vec3 point);
