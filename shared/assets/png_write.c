#include "assets/image.h"

#include "base/files.h"

#include <png.h>

/// Returns tightly packed RGB or RGBA bytes.
static uint8_t *pack_rows(const png_image *image, const uint32_t *pixels, size_t stride, wk_pixel_layout layout) {
    const size_t channels = PNG_IMAGE_PIXEL_CHANNELS(image->format);
    uint8_t *bytes = wk_alloc((size_t)image->width * image->height, channels), *next = bytes;
    for (size_t y = 0; y < image->height; y++) {
        for (size_t x = 0; x < image->width; x++, next += channels) {
            const uint32_t pixel = pixels[y * stride + x];
            const uint32_t color = layout == WK_PIXELS_BGRX ? __builtin_bswap32(pixel) >> 8 : pixel;
            memcpy(next, &color, channels);
        }
    }
    return bytes;
}

bool wk_png_write(const char *path, const uint32_t *pixels, int width, int height, int stride, wk_pixel_layout layout,
                  wk_error *err) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = layout == WK_PIXELS_RGBA ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    uint8_t *rows = pack_rows(&image, pixels, (size_t)stride, layout);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *file = wk_alloc(size, 1);
    const bool written = png_image_write_to_memory(&image, file, &size, 0, rows, 0, nullptr)
                             ? wk_write_file(path, file, size, 0, err)
                             : wk_fail(err, WK_IN_FILE(path), "%s", image.message);
    free(file);
    free(rows);
    return written;
}
