#include "scene/terrain_blend.h"

#include "base/random.h"

enum { BASE, LOW, HIGH, STEEP };
enum { MAX_SIDE = 1025, NOISE_CELLS = 4 };
// How wide a border is, and how far it strays from its contour: as a share of the terrain's height, and in degrees.
static constexpr float HEIGHT_BORDER = 0.04f;
static constexpr float SLOPE_BORDER = 8;

const char *wk_terrain_layer_texture(const wk_map_entity *keys, int layer) {
    static const char *const names[WK_TERRAIN_LAYERS] = {"texture", "texture_low", "texture_high", "texture_steep"};
    return wk_map_value(keys, names[layer]);
}

static float noise_node(int x, int y) {
    wk_rng rng = {(uint64_t)x << 32 | (uint32_t)y};
    return wk_rng_between(&rng, -0.5f, 0.5f);
}

static float noise_at(int column, int row) {
    const int x = column / NOISE_CELLS, y = row / NOISE_CELLS;
    const float across = (float)(column % NOISE_CELLS) / NOISE_CELLS, up = (float)(row % NOISE_CELLS) / NOISE_CELLS;
    return 0.4f * noise_node(column, row) + wk_lerp(wk_lerp(noise_node(x, y), noise_node(x + 1, y), across),
                                                    wk_lerp(noise_node(x, y + 1), noise_node(x + 1, y + 1), across),
                                                    up);
}

static uint8_t cover(double past_border) {
    return (uint8_t)(255 * WK_CLAMP(past_border + 0.5, 0, 1));
}

// A layer with no texture has a limit that nothing passes.
static double limit_of(const wk_map_entity *keys, int layer, const char *key, double usual, double never) {
    return *wk_terrain_layer_texture(keys, layer) ? wk_map_number(keys, key, usual) : never;
}

wk_texture *wk_terrain_blend(const wk_terrain *terrain, const wk_map_entity *keys) {
    const float bottom = terrain->bounds.min.z, relief = WK_MAX(terrain->bounds.max.z - bottom, 1);
    const double low = limit_of(keys, LOW, "lowheight", bottom + relief * 0.2, -INFINITY);
    const double high = limit_of(keys, HIGH, "highheight", bottom + relief * 0.7, INFINITY);
    const double steep = limit_of(keys, STEEP, "steepangle", 35, INFINITY);
    if (isinf(low) && isinf(high) && isinf(steep))
        return nullptr;
    const int width = WK_MIN(terrain->columns, MAX_SIDE), height = WK_MIN(terrain->rows, MAX_SIDE);
    wk_color *pixels = WK_NEW(wk_color, width * height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int column = x * (terrain->columns - 1) / (width - 1), row = y * (terrain->rows - 1) / (height - 1);
            const float z = terrain->origin.z + terrain->heights[row * terrain->columns + column],
                        noise = noise_at(x, y);
            const float slope = wk_degrees(acosf(fminf(wk_terrain_normal(terrain, column, row).z, 1)));
            pixels[y * width + x] = (wk_color){cover((low - z) / (relief * HEIGHT_BORDER) + noise),
                                               cover((z - high) / (relief * HEIGHT_BORDER) + noise),
                                               cover((slope - steep) / SLOPE_BORDER + noise), 255};
        }
    }
    wk_texture *blend = wk_texture_create(&(wk_texture_desc){width, height, pixels, .no_mips = true});
    free(pixels);
    return blend;
}
