// stb_image decodes. The walk before it makes sure that stb sees a TGA and no other format, and a whole one:
// it reads zeros past the end of a file.
#include "convert/import.h"

#include <stb_image.h>

enum { HEADER_SIZE = 18, RUN_LENGTH = 8, REPEATED = 0x80 };

static bool check(const wk_source *source, wk_error *err) {
    const wk_where where = WK_IN_FILE(source->name);
    wk_reader reader = wk_reader_of(source->data, source->size);
    uint8_t header[HEADER_SIZE];
    wk_take_into(&reader, header, sizeof header);
    const int has_palette = header[1], type = header[2] & ~RUN_LENGTH;
    const int width = header[12] | header[13] << 8, height = header[14] | header[15] << 8;
    if (has_palette > 1 || type < 1 || type > 3)
        return wk_fail(err, where, "not a TGA file");
    if (!wk_image_check_size(width, height, where, err))
        return false;
    wk_take(&reader, header[0], 1);
    if (has_palette)
        wk_take(&reader, header[5] | header[6] << 8, (header[7] + 7u) / 8);
    for (int left = width * height; left > 0 && !reader.failed;) {
        const int packet = header[2] & RUN_LENGTH ? wk_take_u8(&reader) : 0;
        const int count = header[2] & RUN_LENGTH ? packet % REPEATED + 1 : left;
        wk_take(&reader, packet & REPEATED ? 1 : (uint64_t)count, (header[16] + 7u) / 8);
        left -= count;
    }
    return !reader.failed || wk_fail(err, where, "the TGA is cut short");
}

wk_image *wk_decode_tga(const wk_source *source, wk_error *err) {
    if (!check(source, err))
        return nullptr;
    int width, height, channels;
    uint8_t *pixels = stbi_load_from_memory(source->data, (int)source->size, &width, &height, &channels, 4);
    if (!pixels) {
        wk_fail(err, WK_IN_FILE(source->name), "bad TGA: %s", stbi_failure_reason());
        return nullptr;
    }
    wk_image *image = wk_image_new((uint32_t)width, (uint32_t)height);
    memcpy(image->pixels, pixels, wk_image_pixel_count(image) * sizeof *image->pixels);
    stbi_image_free(pixels);
    return image;
}
