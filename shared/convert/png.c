// libpng's full interface, because the simplified one applies gamma, which would bend height maps.
#include "convert/import.h"

#include <png.h>

typedef struct {
    wk_reader reader;
    wk_where where;
    wk_error *err;
    wk_image *image;
    uint16_t *wide; // Four samples a pixel, for a 16-bit file.
} png_decoding;

static void on_error(png_structp png, png_const_charp message) {
    const png_decoding *decoding = png_get_error_ptr(png);
    wk_fail(decoding->err, decoding->where, "bad PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp) {
    (void)png; // They concern colour profiles and other chunks that nothing here reads.
}

static void on_read(png_structp png, png_bytep bytes, size_t size) {
    wk_reader *reader = png_get_io_ptr(png);
    wk_take_into(reader, bytes, size);
    if (reader->failed)
        png_error(png, "the file is cut short");
}

static void narrow(wk_image *image, const uint16_t *wide) {
    for (size_t i = 0; i < wk_image_pixel_count(image); i++, wide += 4) {
        image->pixels[i] = wk_rgba(wide[0] >> 8, wide[1] >> 8, wide[2] >> 8, wide[3] >> 8);
        image->grey16[i] = (uint16_t)((wide[0] + wide[1] + wide[2]) / 3);
    }
}

static bool read_pixels(png_structp png, png_infop info, png_decoding *decoding) {
    png_read_info(png, info);
    const uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!wk_image_check_size(width, height, decoding->where, decoding->err))
        return false;
    const bool is_wide = png_get_bit_depth(png, info) == 16;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    decoding->image = is_wide ? wk_image_new_grey16(width, height) : wk_image_new(width, height);
    decoding->wide = is_wide ? WK_NEW(uint16_t, (size_t)4 * width * height) : nullptr;
    uint8_t *rows = is_wide ? (uint8_t *)decoding->wide : (uint8_t *)decoding->image->pixels;
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, rows + y * png_get_rowbytes(png, info), nullptr);
    if (is_wide)
        narrow(decoding->image, decoding->wide);
    return true;
}

static bool try_reading(png_structp png, png_infop info, png_decoding *decoding) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    return read_pixels(png, info, decoding);
}

wk_image *wk_decode_png(const wk_source *source, wk_error *err) {
    png_decoding decoding = {wk_reader_of(source->data, source->size), WK_IN_FILE(source->name), err};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoding, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &decoding.reader, on_read);
    if (!try_reading(png, info, &decoding)) {
        wk_image_free(decoding.image);
        decoding.image = nullptr;
    }
    png_destroy_read_struct(&png, &info, nullptr);
    free(decoding.wide);
    return decoding.image;
}
