#include "world/shadow_terrain.h"

#include "world/terrain_probe.h"

// A ray with x and y in cells, and z in units above the terrain's origin.
typedef struct {
    wk_vec3 start, travel;
} grid_ray;

wk_box wk_terrain_solid(const wk_terrain *terrain) {
    wk_box box = terrain->bounds;
    box.min.z = wk_terrain_bottom(terrain);
    return box;
}

static bool clip_to_box(wk_box box, wk_vec3 from, wk_vec3 travel, float *enter, float *leave) {
    for (int axis = 0; axis < 3; axis++) {
        const float start = wk_component(from, axis), pace = wk_component(travel, axis);
        const float low = wk_component(box.min, axis) - start, high = wk_component(box.max, axis) - start;
        if (fabsf(pace) < 1e-10f) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        *enter = WK_MAX(*enter, (pace > 0 ? low : high) / pace);
        *leave = WK_MIN(*leave, (pace > 0 ? high : low) / pace);
    }
    return *enter <= *leave;
}

static bool is_under(const wk_terrain *terrain, int column, int row, const grid_ray *ray, float time) {
    const wk_vec3 point = wk_along(ray->start, ray->travel, time);
    const float *south = &terrain->heights[row * terrain->columns + column], *north = south + terrain->columns;
    const float x = point.x - (float)column, y = point.y - (float)row;
    const float rise = x >= y ? x * (south[1] - south[0]) + y * (north[1] - south[1])
                              : y * (north[0] - south[0]) + x * (north[1] - north[0]);
    return point.z < south[0] + rise;
}

// The ground bends only at the cell's sides and its diagonal.
static bool cell_blocks(const wk_terrain *terrain, int column, int row, const grid_ray *ray, float enter, float leave) {
    const float closing = ray->travel.x - ray->travel.y;
    const float diagonal = closing != 0 ? (ray->start.y - ray->start.x + (float)(column - row)) / closing : enter;
    return is_under(terrain, column, row, ray, enter) || is_under(terrain, column, row, ray, leave) ||
           (diagonal > enter && diagonal < leave && is_under(terrain, column, row, ray, diagonal));
}

// The first cell past the block of that level, going one way.
static int next_cell(int cell, int level, bool forwards) {
    return forwards ? ((cell >> level) + 1) << level : (cell >> level << level) - 1;
}

// Steps over blocks whose peaks are below the ray, trying a larger block after each and a smaller one when it cannot.
static bool march(const wk_terrain *terrain, const grid_ray *ray) {
    const bool east = ray->travel.x >= 0, north = ray->travel.y >= 0;
    const float x_pace = 1 / WK_MAX(fabsf(ray->travel.x), 1e-10f), y_pace = 1 / WK_MAX(fabsf(ray->travel.y), 1e-10f);
    int column = WK_CLAMP((int)ray->start.x, 0, terrain->columns - 2),
        row = WK_CLAMP((int)ray->start.y, 0, terrain->rows - 2);
    int level = 0;
    for (float time = 0; column >= 0 && row >= 0 && column < terrain->columns - 1 && row < terrain->rows - 1;) {
        const int next_column = next_cell(column, level, east), next_row = next_cell(row, level, north);
        const float x_time = fabsf((float)(next_column + !east) - ray->start.x) * x_pace;
        const float y_time = fabsf((float)(next_row + !north) - ray->start.y) * y_pace;
        const float leave = WK_MIN(WK_MIN(x_time, y_time), 1);
        const float peak = terrain->peaks->levels[level]
                               .heights[(row >> level) * terrain->peaks->levels[level].columns + (column >> level)];
        const bool above = ray->start.z + ray->travel.z * (ray->travel.z > 0 ? time : leave) > peak;
        if (!above && level > 0) {
            level--;
            continue;
        }
        if (!above && cell_blocks(terrain, column, row, ray, time, leave))
            return true;
        if (leave >= 1)
            return false;
        time = leave;
        // Rounding must never take it back a cell.
        const int x = (int)(ray->start.x + ray->travel.x * time), y = (int)(ray->start.y + ray->travel.y * time);
        column = x_time <= y_time ? next_column : east ? WK_MAX(column, x) : WK_MIN(column, x);
        row = x_time > y_time ? next_row : north ? WK_MAX(row, y) : WK_MIN(row, y);
        level += above && level < terrain->peaks->top_level;
    }
    return false;
}

static wk_vec3 in_cells(const wk_terrain *terrain, wk_vec3 offset) {
    return wk_vec(offset.x / terrain->cell_size, offset.y / terrain->cell_size, offset.z);
}

bool wk_terrain_blocks(const wk_terrain *terrain, wk_vec3 from, wk_vec3 travel) {
    float enter = 0, leave = 1;
    if (!clip_to_box(wk_terrain_solid(terrain), from, travel, &enter, &leave))
        return false;
    const grid_ray ray = {in_cells(terrain, wk_sub(wk_along(from, travel, enter), terrain->origin)),
                          in_cells(terrain, wk_scale(travel, leave - enter))};
    return march(terrain, &ray);
}
