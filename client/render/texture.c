#include "render/texture.h"

#include "base/memory.h"
#include "render/pages.h"
#include "render/sampler.h"

#define PALETTE_SIZE 256

/// Everything of a fixed size, in one allocation.
typedef struct {
    wk_texture texture;
    wk_sampler sampler;
    wk_backend_cache cache;
} texture_block;

static uint8_t mean_of(int a, int b, int c, int d) {
    return (uint8_t)((a + b + c + d + 2) / 4);
}

static void shrink(const wk_texture_level *from, const wk_texture_level *to) {
    const int right = from->width > 1, below = from->height > 1 ? from->width : 0;
    for (int y = 0; y < to->height; y++) {
        // Odd sizes skip their middle row and column, which keeps the picture centred.
        const int from_y = 2 * y + (from->height % 2 && below && 2 * y >= to->height);
        for (int x = 0; x < to->width; x++) {
            const int from_x = 2 * x + (from->width % 2 && right && 2 * x >= to->width);
            const wk_color *top = &from->pixels[from_y * from->width + from_x], *bottom = top + below;
            to->pixels[y * to->width + x] = (wk_color){mean_of(top->r, top[right].r, bottom->r, bottom[right].r),
                                                       mean_of(top->g, top[right].g, bottom->g, bottom[right].g),
                                                       mean_of(top->b, top[right].b, bottom->b, bottom[right].b),
                                                       mean_of(top->a, top[right].a, bottom->a, bottom[right].a)};
        }
    }
}

/// Remakes every pair that holds a texel of the rectangle.
static void pair_up(const wk_texture *texture, int level, int left, int top, int width, int height) {
    const wk_texture_level *image = &texture->levels[level];
    for (int row = top - 1; row < top + height; row++) {
        const int y = (row + image->height) % image->height;
        const wk_color *upper = &image->pixels[y * image->width];
        const wk_color *lower = &image->pixels[(y + 1) % image->height * image->width];
        wk_texel_pair *pairs = &texture->sampler->pairs[texture->sampler->first_pair[level] + y * (image->width + 1)];
        for (int x = left; x < left + width; x++) {
            const wk_color a = upper[x], b = lower[x];
            pairs[x] = (wk_texel_pair){{a.r, b.r, a.g, b.g, a.b, b.b, a.a, b.a}};
        }
        pairs[image->width] = pairs[0];
    }
}

static int32_t pack_halves(int low, int high) {
    return (int32_t)((uint32_t)low | (uint32_t)high << 16);
}

static void lay_out(wk_texture *texture, const wk_texture_desc *desc) {
    wk_sampler *sampler = texture->sampler;
    int width = desc->width, height = desc->height, texels = 0, pairs = 0;
    for (int level = 0; level < WK_MAX_TEXTURE_LEVELS; level++) {
        if (level == 0 || (!desc->no_mips && width * height > 1)) {
            if (level > 0) {
                texels += width * height;
                pairs += (width + 1) * height;
                width = WK_MAX(width / 2, 1);
                height = WK_MAX(height / 2, 1);
            }
            texture->levels[texture->level_count++] = (wk_texture_level){.width = width, .height = height};
        }
        sampler->size[level] = pack_halves(width, height);
        // Rounded up, so that clamping never reaches the opposite edge. The vertical one is 1/128 of a texel short,
        // which rounds the rows' weights to the nearest 64th.
        sampler->half_texel[level] = pack_halves((32768 + width - 1) / width, (32256 + height - 1) / height);
        sampler->first_texel[level] = texels;
        sampler->first_pair[level] = pairs;
    }
    texels += width * height;
    pairs += (width + 1) * height;
    sampler->texels = wk_alloc_pages(texels, sizeof(wk_color));
    sampler->pairs = wk_alloc_pages(pairs, sizeof(wk_texel_pair));
    texture->bytes = sizeof(texture_block) + texels * sizeof(wk_color) + pairs * sizeof(wk_texel_pair);
    for (int level = 0; level < texture->level_count; level++)
        texture->levels[level].pixels = &sampler->texels[sampler->first_texel[level]];
}

wk_texture *wk_texture_create(const wk_texture_desc *desc) {
    if (WK_MIN(desc->width, desc->height) < 1 || WK_MAX(desc->width, desc->height) > WK_MAX_TEXTURE_SIDE)
        return nullptr;
    texture_block *block = WK_NEW(texture_block, 1);
    wk_texture *texture = &block->texture;
    texture->sampler = &block->sampler;
    texture->cache = &block->cache;
    lay_out(texture, desc);
    wk_texture_update(texture, 0, 0, desc->width, desc->height, desc->pixels);
    if (desc->indices && desc->palette) {
        texture->indices = wk_copy(desc->indices, (size_t)desc->width * desc->height);
        texture->palette = wk_copy(desc->palette, PALETTE_SIZE * sizeof(wk_color));
        texture->bytes += (size_t)desc->width * desc->height + PALETTE_SIZE * sizeof(wk_color);
    }
    return texture;
}

static void drop_palette(wk_texture *texture) {
    free(texture->indices);
    free(texture->palette);
    texture->indices = nullptr;
    texture->palette = nullptr;
}

void wk_texture_destroy(wk_texture *texture) {
    if (!texture)
        return;
    drop_palette(texture);
    free(texture->sampler->texels);
    free(texture->sampler->pairs);
    free(texture->cache->block);
    free(texture);
}

void wk_texture_update(wk_texture *texture, int x, int y, int width, int height, const wk_color *pixels) {
    const wk_texture_level *levels = texture->levels;
    for (int row = 0; row < height; row++)
        memcpy(&levels->pixels[(y + row) * levels->width + x], &pixels[row * width], width * sizeof(wk_color));
    pair_up(texture, 0, x, y, width, height);
    for (int level = 1; level < texture->level_count; level++) {
        shrink(&levels[level - 1], &levels[level]);
        pair_up(texture, level, 0, 0, levels[level].width, levels[level].height);
    }
    drop_palette(texture);
    texture->version++;
}
