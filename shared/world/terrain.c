#include "world/terrain.h"

#include "world/terrain_probe.h"

// The highest of the four values at and after a place in a grid, as far as the grid goes.
static float highest_of_four(const float *grid, int columns, int rows, int column, int row) {
    const float *south = grid + (size_t)row * (size_t)columns, *north = row + 1 < rows ? south + columns : south;
    const int east = WK_MIN(column + 1, columns - 1);
    return WK_MAX(WK_MAX(south[column], south[east]), WK_MAX(north[column], north[east]));
}

static wk_terrain_peaks *find_peaks(const wk_terrain *terrain) {
    wk_terrain_peaks *peaks = WK_NEW(wk_terrain_peaks, 1);
    const float *below = terrain->heights;
    int below_columns = terrain->columns, below_rows = terrain->rows;
    for (int level = 0; level < 2 || below_columns > 1 || below_rows > 1; level++) {
        const int step = level ? 2 : 1;
        const int columns = level ? (below_columns + 1) / 2 : below_columns - 1;
        const int rows = level ? (below_rows + 1) / 2 : below_rows - 1;
        float *heights = WK_NEW(float, (size_t)columns *(size_t)rows), *next = heights;
        for (int row = 0; row < rows; row++)
            for (int column = 0; column < columns; column++)
                *next++ = highest_of_four(below, below_columns, below_rows, column * step, row * step);
        peaks->top_level = level;
        peaks->levels[level].columns = below_columns = columns;
        peaks->levels[level].rows = below_rows = rows;
        below = peaks->levels[level].heights = heights;
    }
    return peaks;
}

wk_terrain wk_terrain_make(const wk_heightmap *heightmap, wk_vec3 origin, float cell_size, float height) {
    const size_t columns = (size_t)heightmap->width, rows = (size_t)heightmap->height;
    wk_terrain terrain = {.origin = origin, .cell_size = cell_size, .columns = (int)columns, .rows = (int)rows};
    terrain.heights = WK_NEW(float, (columns * rows));
    float lowest = INFINITY, highest = -INFINITY;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const float z = (float)heightmap->samples[(rows - 1 - row) * columns + column] / 65535 * height;
            terrain.heights[row * columns + column] = z;
            lowest = WK_MIN(lowest, z);
            highest = WK_MAX(highest, z);
        }
    }
    const wk_vec3 corner = {(float)(columns - 1) * cell_size, (float)(rows - 1) * cell_size, highest};
    terrain.bounds = wk_box_move((wk_box){{0, 0, lowest}, corner}, origin);
    terrain.peaks = find_peaks(&terrain);
    return terrain;
}

void wk_terrain_free(wk_terrain *terrain) {
    for (int level = 0; terrain->peaks && level <= terrain->peaks->top_level; level++)
        free(terrain->peaks->levels[level].heights);
    free(terrain->peaks);
    free(terrain->heights);
    *terrain = (wk_terrain){};
}

bool wk_terrain_covers(const wk_terrain *terrain, float x, float y) {
    const wk_box *bounds = &terrain->bounds;
    return x >= bounds->min.x && x <= bounds->max.x && y >= bounds->min.y && y <= bounds->max.y;
}

// Splits a distance in cells into a cell and the share of it. What is not a number lands in the first.
static int cell_at(float cells, int vertices, float *share) {
    const float within = cells > 0 ? WK_MIN(cells, (float)(vertices - 1)) : 0;
    const int cell = WK_MIN((int)within, vertices - 2);
    *share = within - (float)cell;
    return cell;
}

static float vertex_height(const wk_terrain *terrain, int column, int row) {
    return terrain->heights[row * terrain->columns + column];
}

float wk_terrain_height(const wk_terrain *terrain, float x, float y) {
    float east, north;
    const int column = cell_at((x - terrain->origin.x) / terrain->cell_size, terrain->columns, &east);
    const int row = cell_at((y - terrain->origin.y) / terrain->cell_size, terrain->rows, &north);
    const float first = vertex_height(terrain, column, row), last = vertex_height(terrain, column + 1, row + 1);
    const float middle = vertex_height(terrain, column + (east >= north), row + (east < north));
    return terrain->origin.z + first + (middle - first) * WK_MAX(east, north) + (last - middle) * WK_MIN(east, north);
}

wk_vec3 wk_terrain_normal(const wk_terrain *terrain, int column, int row) {
    const int west = WK_MAX(column - 1, 0), east = WK_MIN(column + 1, terrain->columns - 1);
    const int south = WK_MAX(row - 1, 0), north = WK_MIN(row + 1, terrain->rows - 1);
    const float rise_x = (vertex_height(terrain, east, row) - vertex_height(terrain, west, row)) / (float)(east - west);
    const float rise_y =
        (vertex_height(terrain, column, north) - vertex_height(terrain, column, south)) / (float)(north - south);
    return wk_normalize(wk_vec(-rise_x, -rise_y, terrain->cell_size));
}
