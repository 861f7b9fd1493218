// The one image type that every picture format becomes.
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    WK_IMAGE_MAX_SIDE = 16384,
    WK_IMAGE_MAX_PIXELS = 8192 * 8192,
    WK_PALETTE_COLORS = 256,
};

/// Rows run from the top with no padding. A colour is 0xAABBGGRR (bytes R, G, B, A) with straight alpha.
typedef struct {
    uint32_t width, height;
    uint32_t *pixels;
    uint16_t *grey16;  // Full-precision grey of a 16-bit file, else nullptr. Prefer wk_image_heights.
    uint8_t *indices;  // A palette index a pixel if the file was paletted (WAD, .mdl, .spr), else nullptr.
    uint32_t *palette; // WK_PALETTE_COLORS colours when there are indices.
    /// Indices from here up ignore lighting (Quake's 224). Zero when no pixel does. See wk_image_glow.
    uint32_t first_fullbright;
    bool has_alpha; // Some pixel is not opaque.
} wk_image;

static inline uint32_t wk_rgba(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha) {
    return red | green << 8 | blue << 16 | alpha << 24;
}

static inline size_t wk_image_pixel_count(const wk_image *image) {
    return (size_t)image->width * image->height;
}

/// Fails unless an image of this size is within the limits.
bool wk_image_check_size(int64_t width, int64_t height, wk_where where, wk_error *err);

/// Returns a transparent black image. The size must be within the limits above.
wk_image *wk_image_new(uint32_t width, uint32_t height);
/// Returns an image with room for `grey16` as well.
wk_image *wk_image_new_grey16(uint32_t width, uint32_t height);
/// Returns a copy of paletted pixels, with their colours looked up.
wk_image *wk_image_new_paletted(uint32_t width, uint32_t height, const uint8_t *indices, const uint32_t *palette);
wk_image *wk_image_copy(const wk_image *image);
/// Frees any image returned by this module, but not one that is part of a model. nullptr is allowed.
void wk_image_free(wk_image *image);

/// Sets `has_alpha` from the pixels.
void wk_image_scan_alpha(wk_image *image);

/// Turns `count` RGB triples into a full palette of opaque colours.
void wk_palette_from_rgb(uint32_t palette[WK_PALETTE_COLORS], const uint8_t *rgb, size_t count);

/// Returns the chequered picture that stands in for a missing one.
wk_image *wk_image_placeholder(void);

/// Returns a new image with only the fullbright pixels, the rest black, or nullptr if there are none.
wk_image *wk_image_glow(const wk_image *image);

/// Returns width * height samples, top row first, 0 for black and 65535 for white. Release them with free().
uint16_t *wk_image_heights(const wk_image *image);

/// How the 32-bit pixels given to wk_png_write are laid out.
typedef enum {
    WK_PIXELS_RGBA, // 0xAABBGGRR, as in wk_image.
    WK_PIXELS_RGBX, // 0x..BBGGRR, opaque.
    WK_PIXELS_BGRX, // 0x..RRGGBB, opaque.
} wk_pixel_layout;

/// Saves pixels whose rows are `stride` pixels apart. The file appears whole or not at all.
bool wk_png_write(const char *path, const uint32_t *pixels, int width, int height, int stride, wk_pixel_layout layout,
                  wk_error *err);
