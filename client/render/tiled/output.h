/// What a tile leaves for picking: a z and an id for each pixel.
#pragma once

#include "render/tiled/grid.h"

#define WK_LOGGED_IDS 2048

/// Ids are written far more often than read, so they go into a short log. Only a full log is spread over pixels.
typedef struct {
    alignas(64) float z[WK_TILE_PIXELS];
    /// A plain cell shows one plane all over. Its pixels are not written until something needs them.
    uint32_t plain_cells;
    wk_plane cell_z[WK_TILE_CELLS];
    int logged;
    bool has_ids; ///< Until then, `ids` is not in use and stands for zeros.
    struct {
        wk_span span;
        uint32_t id;
    } log[WK_LOGGED_IDS];
    uint32_t ids[WK_TILE_PIXELS];
} wk_tile_output;

void wk_spread_ids(wk_tile_output *output);
uint32_t wk_id_at(const wk_tile_output *output, int x, int y);
float wk_z_at(const wk_tile_output *output, int x, int y);

static inline void wk_log_ids(wk_tile_output *output, const wk_span *spans, int count, uint32_t id) {
    if (!id && !output->logged && !output->has_ids)
        return;
    if (output->logged + count > WK_LOGGED_IDS)
        wk_spread_ids(output);
    for (int i = 0, at = output->logged; i < count; i++, at++) {
        output->log[at].span = spans[i];
        output->log[at].id = id;
    }
    output->logged += count;
}
