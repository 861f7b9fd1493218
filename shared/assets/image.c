#include "assets/image.h"

#include "base/memory.h"

#include <inttypes.h>

enum { OPAQUE = 255, PLACEHOLDER_SIDE = 64, PLACEHOLDER_SQUARE = 16 };

bool wk_image_check_size(int64_t width, int64_t height, wk_where where, wk_error *err) {
    if (width < 1 || height < 1)
        return wk_fail(err, where, "a picture of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    if (width > WK_IMAGE_MAX_SIDE || height > WK_IMAGE_MAX_SIDE || width * height > WK_IMAGE_MAX_PIXELS)
        return wk_fail(err, where, "a picture of %" PRId64 "x%" PRId64 " is over the limit of %d a side and %d pixels",
                       width, height, WK_IMAGE_MAX_SIDE, WK_IMAGE_MAX_PIXELS);
    return true;
}

/// An image is one block, so that one from the cache is freed like any other.
static wk_image *allocate(uint32_t width, uint32_t height, bool grey16, bool paletted) {
    const size_t count = (size_t)width * height;
    const size_t colors = count + (paletted ? WK_PALETTE_COLORS : 0);
    wk_image *image = wk_alloc(1, sizeof(wk_image) + colors * 4 + count * (2 * grey16 + paletted));
    *image = (wk_image){.width = width, .height = height, .pixels = (uint32_t *)(image + 1)};
    if (grey16)
        image->grey16 = (uint16_t *)(image->pixels + colors);
    if (paletted) {
        image->palette = image->pixels + count;
        image->indices = (uint8_t *)(image->pixels + colors) + (grey16 ? 2 * count : 0);
    }
    return image;
}

wk_image *wk_image_new(uint32_t width, uint32_t height) {
    return allocate(width, height, false, false);
}

wk_image *wk_image_new_grey16(uint32_t width, uint32_t height) {
    return allocate(width, height, true, false);
}

wk_image *wk_image_new_paletted(uint32_t width, uint32_t height, const uint8_t *indices, const uint32_t *palette) {
    wk_image *image = allocate(width, height, false, true);
    const size_t count = wk_image_pixel_count(image);
    memcpy(image->indices, indices, count);
    memcpy(image->palette, palette, WK_PALETTE_COLORS * sizeof *palette);
    for (size_t i = 0; i < count; i++)
        image->pixels[i] = palette[indices[i]];
    wk_image_scan_alpha(image);
    return image;
}

wk_image *wk_image_copy(const wk_image *image) {
    const size_t count = wk_image_pixel_count(image);
    wk_image *copy = allocate(image->width, image->height, image->grey16, image->indices);
    memcpy(copy->pixels, image->pixels, count * sizeof *image->pixels);
    if (image->grey16)
        memcpy(copy->grey16, image->grey16, count * sizeof *image->grey16);
    if (image->indices) {
        memcpy(copy->indices, image->indices, count);
        memcpy(copy->palette, image->palette, WK_PALETTE_COLORS * sizeof *image->palette);
    }
    copy->first_fullbright = image->first_fullbright;
    copy->has_alpha = image->has_alpha;
    return copy;
}

void wk_image_free(wk_image *image) {
    free(image);
}

void wk_image_scan_alpha(wk_image *image) {
    uint32_t common = UINT32_MAX;
    for (size_t i = 0, count = wk_image_pixel_count(image); i < count; i++)
        common &= image->pixels[i];
    image->has_alpha = common >> 24 != OPAQUE;
}

void wk_palette_from_rgb(uint32_t palette[WK_PALETTE_COLORS], const uint8_t *rgb, size_t count) {
    for (size_t i = 0; i < WK_PALETTE_COLORS; i++)
        palette[i] = i < count ? wk_rgba(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2], OPAQUE) : wk_rgba(0, 0, 0, OPAQUE);
}

wk_image *wk_image_placeholder(void) {
    wk_image *image = wk_image_new(PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
    for (int i = 0; i < PLACEHOLDER_SIDE * PLACEHOLDER_SIDE; i++) {
        const bool bright = (i % PLACEHOLDER_SIDE / PLACEHOLDER_SQUARE + i / PLACEHOLDER_SIDE / PLACEHOLDER_SQUARE) % 2;
        image->pixels[i] = bright ? wk_rgba(230, 40, 220, OPAQUE) : wk_rgba(32, 32, 32, OPAQUE);
    }
    return image;
}

wk_image *wk_image_glow(const wk_image *image) {
    if (!image->indices || !image->first_fullbright)
        return nullptr;
    uint32_t palette[WK_PALETTE_COLORS];
    for (uint32_t i = 0; i < WK_PALETTE_COLORS; i++)
        palette[i] = (i >= image->first_fullbright ? image->palette[i] : 0) | wk_rgba(0, 0, 0, OPAQUE);
    return wk_image_new_paletted(image->width, image->height, image->indices, palette);
}

uint16_t *wk_image_heights(const wk_image *image) {
    const size_t count = wk_image_pixel_count(image);
    if (image->grey16)
        return wk_copy(image->grey16, count * sizeof *image->grey16);
    uint16_t *heights = WK_NEW(uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t color = image->pixels[i];
        heights[i] = (uint16_t)(((color & 255) + (color >> 8 & 255) + (color >> 16 & 255)) * 257 / 3);
    }
    return heights;
}
