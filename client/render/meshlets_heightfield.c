#include "render/meshlets.h"

#include "base/memory.h"

#define PATCH 8 // Cells along a meshlet's side.
#define PATCH_TRIANGLES (2 * PATCH * PATCH)

/// Patches of one shape share their triangles. Only those on the north and east borders can be smaller.
enum { WHOLE = 0, NARROW = 1, SHORT = 2, SHAPES = 4 };

typedef struct {
    int column, row, columns, rows; ///< In cells.
} patch;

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
    meshlets->triangles = WK_NEW(uint32_t, SHAPES * PATCH_TRIANGLES + WK_MAX_LANES);
    for (int i = 0; i < count; i++)
        fill_patch(meshlets, &items[i], desc, patch_at(desc, i));
    wk_meshlets_finish(meshlets);
    return meshlets;
}
