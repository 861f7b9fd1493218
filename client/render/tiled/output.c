#include "render/tiled/output.h"

#include <string.h>

void wk_spread_ids(wk_tile_output *output) {
    if (!output->has_ids)
        memset(output->ids, 0, sizeof output->ids);
    for (int i = 0; i < output->logged; i++) {
        const wk_span span = output->log[i].span;
        for (uint32_t pixels = span & 0xffff; pixels; pixels &= pixels - 1)
            output->ids[(span >> 16) * WK_BLOCK_PIXELS + __builtin_ctz(pixels)] = output->log[i].id;
    }
    output->has_ids = true;
    output->logged = 0;
}

float wk_z_at(const wk_tile_output *output, int x, int y) {
    const int cell = y / 16 * WK_CELLS_ACROSS + x / 16;
    const wk_plane *z = &output->cell_z[cell];
    return output->plain_cells >> cell & 1 ? z->x * (float)x + z->y * (float)y + z->start
                                           : output->z[wk_pixel_index(x, y)];
}

uint32_t wk_id_at(const wk_tile_output *output, int x, int y) {
    const int pixel = wk_pixel_index(x, y);
    for (int i = output->logged - 1; i >= 0; i--) {
        const wk_span span = output->log[i].span;
        if (span >> 16 == (uint32_t)pixel / WK_BLOCK_PIXELS && span >> pixel % WK_BLOCK_PIXELS & 1)
            return output->log[i].id;
    }
    return output->has_ids ? output->ids[pixel] : 0;
}
