#include "render/patches.h"

#include "base/memory.h"

#define PATCH 8 // Cells along a meshlet's side.
#define PATCH_TRIANGLES (2 * PATCH * PATCH)
#define DOUBLINGS 3
#define ROW (PATCH + 1)

/// Patches of one shape share their triangles. Only those on the north and east borders can be smaller.
enum { WHOLE = 0, NARROW = 1, SHORT = 2, SHAPES = 4 };

enum { SELF, SOUTH, NORTH, WEST, EAST, PLACES };

typedef struct {
    int column, row, columns, rows; ///< In cells.
} patch;

typedef struct wk_patch_errors {
    float doubled[DOUBLINGS]; ///< The most by which a height is wrong.
} wk_patch_errors;

static int patches_for(int vertices) {
    return (vertices - 1 + PATCH - 1) / PATCH;
}

static patch patch_at(const wk_heightfield_desc *desc, int index) {
    const int across = patches_for(desc->columns), column = index % across * PATCH, row = index / across * PATCH;
    return (patch){column, row, WK_MIN(PATCH, desc->columns - 1 - column), WK_MIN(PATCH, desc->rows - 1 - row)};
}

static void fill_patch(wk_meshlets *meshlets, const wk_meshlet *meshlet, const wk_heightfield_desc *desc, patch area) {
    int vertex = meshlet->first_vertex;
    for (int row = area.row; row <= area.row + area.rows; row++)
        for (int column = area.column; column <= area.column + area.columns; column++)
            wk_meshlets_set_position(meshlets, vertex++,
                                     wk_vec((float)column * desc->cell_size, (float)row * desc->cell_size,
                                            desc->heights[row * desc->columns + column]));
    uint32_t *triangle = &meshlets->triangles[meshlet->first];
    for (int row = 0; row < area.rows; row++)
        for (int column = 0; column < area.columns; column++) {
            const uint32_t south = row * (area.columns + 1) + column, north = south + area.columns + 1;
            *triangle++ = south | (south + 1) << 8 | (north + 1) << 16;
            *triangle++ = south | (north + 1) << 8 | north << 16;
        }
}

static float error_of_cell(const float *south_west, int stride, int size) {
    const float start = south_west[0], east = south_west[size], north = south_west[size * stride],
                far = south_west[size * stride + size], share = 1 / (float)size;
    float error = 0;
    for (int y = 0; y <= size; y++)
        for (int x = 0; x <= size; x++) {
            const float rise = x >= y ? (east - start) * (float)x + (far - east) * (float)y
                                      : (far - north) * (float)x + (north - start) * (float)y;
            const float miss = fabsf(start + rise * share - south_west[y * stride + x]);
            error = WK_MAX(miss, error);
        }
    return error;
}

static bool is_whole(int first_cell, int vertices) {
    const int left = vertices - 1 - first_cell;
    return left == PATCH || left >= 2 * PATCH;
}

/// A smaller patch cannot follow a coarser neighbour's edge, so both stay as they are.
static wk_patch_errors errors_of(const wk_heightfield_desc *desc, patch area) {
    wk_patch_errors errors;
    float error = is_whole(area.column, desc->columns) && is_whole(area.row, desc->rows) ? 0 : INFINITY;
    for (int doubling = 0, size = 2; doubling < DOUBLINGS; doubling++, size *= 2) {
        for (int y = area.row; y < area.row + PATCH && error < INFINITY; y += size)
            for (int x = area.column; x < area.column + PATCH; x += size)
                error = fmaxf(error, error_of_cell(&desc->heights[y * desc->columns + x], desc->columns, size));
        errors.doubled[doubling] = error;
    }
    return errors;
}

wk_meshlets *wk_meshlets_of_heightfield(const wk_heightfield_desc *desc) {
    const int count = patches_for(desc->columns) * patches_for(desc->rows);
    wk_meshlet *items = WK_NEW(wk_meshlet, count);
    for (int i = 0, vertices = 0; i < count; i++) {
        const patch area = patch_at(desc, i);
        const int shape = (area.columns < PATCH ? NARROW : WHOLE) | (area.rows < PATCH ? SHORT : WHOLE);
        items[i] = (wk_meshlet){vertices, (area.columns + 1) * (area.rows + 1), shape * PATCH_TRIANGLES,
                                2 * area.columns * area.rows, 0};
        vertices += items[i].vertex_count;
    }
    wk_meshlets *meshlets = wk_meshlets_create(items, count, WK_ROW_NORMAL);
    meshlets->triangles = WK_NEW(uint32_t, SHAPES *PATCH_TRIANGLES + WK_MAX_LANES);
    meshlets->patches_across = patches_for(desc->columns);
    meshlets->patch_errors = WK_NEW(wk_patch_errors, count);
    for (int i = 0; i < count; i++) {
        fill_patch(meshlets, &items[i], desc, patch_at(desc, i));
        meshlets->patch_errors[i] = errors_of(desc, patch_at(desc, i));
    }
    wk_meshlets_finish(meshlets);
    return meshlets;
}

static unsigned doublings_of(const wk_meshlets *patches, int index, wk_vec3 eye, wk_vec3 forward, float error) {
    const size_t stride = patches->bounds_stride;
    const wk_vec3 center = wk_column_vec(&patches->bounds[WK_ROW_CENTER * stride], stride, index),
                  extent = wk_column_vec(&patches->bounds[WK_ROW_EXTENT * stride], stride, index);
    const float depth =
        wk_dot(wk_sub(center, eye), forward) - wk_dot(extent, wk_highest(forward, wk_scale(forward, -1)));
    const float allowed = error * WK_MAX(depth, 0), *errors = patches->patch_errors[index].doubled;
    return (errors[0] <= allowed) + (errors[1] <= allowed) + (errors[2] <= allowed);
}

wk_coarseness wk_patch_coarseness(const wk_meshlets *patches, int index, wk_vec3 eye, wk_vec3 forward, float error) {
    const int across = patches->patches_across, column = index % across;
    const int places[PLACES] = {index, index - across, index + across, column > 0 ? index - 1 : -1,
                                column + 1 < across ? index + 1 : -1};
    unsigned coarseness = 0;
    for (int place = 0; place < PLACES; place++) {
        const bool exists = places[place] >= 0 && places[place] < patches->count;
        const unsigned there = exists ? doublings_of(patches, places[place], eye, forward, error) : 0;
        coarseness |= WK_MAX(there, coarseness & 3) << 2 * place;
    }
    return (wk_coarseness)coarseness;
}

static int cell_size_at(wk_coarseness coarseness, int place) {
    return 1 << (coarseness >> 2 * place & 3);
}

int wk_patch_triangles(wk_coarseness coarseness, uint32_t triangles[WK_MESHLET_TRIANGLES]) {
    // A vertex that a coarser neighbour lacks moves along the edge onto one that it has.
    uint8_t moved[ROW * ROW];
    for (int vertex = 0; vertex < ROW * ROW; vertex++)
        moved[vertex] = (uint8_t)vertex;
    for (int along = 1; along < PATCH; along++) {
        moved[along] = along & -cell_size_at(coarseness, SOUTH);
        moved[along * ROW] = (along & -cell_size_at(coarseness, WEST)) * ROW;
        moved[ROW * ROW - 1 - along] = ROW * ROW - 1 - (along & -cell_size_at(coarseness, NORTH));
        moved[ROW * ROW - 1 - along * ROW] = ROW * ROW - 1 - (along & -cell_size_at(coarseness, EAST)) * ROW;
    }
    const int size = cell_size_at(coarseness, SELF);
    int count = 0;
    for (int y = 0; y < PATCH; y += size)
        for (const uint8_t *cell = &moved[y * ROW], *end = cell + PATCH; cell < end; cell += size) {
            const uint32_t start = cell[0], east = cell[size], north = cell[size * ROW], far = cell[size * ROW + size];
            triangles[count] = start | east << 8 | far << 16;
            count += east != start && east != far;
            triangles[count] = start | far << 8 | north << 16;
            count += north != start && north != far;
        }
    return count;
}
