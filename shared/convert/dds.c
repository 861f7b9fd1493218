// DirectDraw surfaces. Only the top level is decoded: the renderer makes its own mip levels.
#include "convert/import.h"
#include "convert/record.h"

enum {
    HEADER_SIZE = 128,
    DX10_HEADER_SIZE = 20,
    HAS_ALPHA = 0x1,
    ALPHA_ONLY = 0x2,
    HAS_FOURCC = 0x4,
    PALETTED = 0x20,
    LUMINANCE = 0x20000,
};

typedef enum { UNCOMPRESSED, DXT1, DXT3, DXT5 } dds_compression;

typedef struct {
    dds_compression compression;
    uint32_t bytes;    // In a pixel, or in a block of 4x4.
    uint32_t masks[4]; // Red, green, blue and alpha.
    const uint8_t *palette;
} dds_layout;

// A format's DXGI numbers are its typeless, plain and sRGB forms.
static const struct {
    const char *fourcc;
    uint8_t dxgi[3];
    dds_layout layout;
} named_layouts[] = {
    {"DXT1", {70, 71, 72}, {DXT1, 8}},
    {"DXT2", {}, {DXT3, 16}},
    {"DXT3", {73, 74, 75}, {DXT3, 16}},
    {"DXT4", {}, {DXT5, 16}},
    {"DXT5", {76, 77, 78}, {DXT5, 16}},
    {"DX10", {23, 24}, {UNCOMPRESSED, 4, {0x3ff, 0xffc00, 0x3ff00000, 0xc0000000}}},
    {"DX10", {27, 28, 29}, {UNCOMPRESSED, 4, {0xff, 0xff00, 0xff0000, 0xff000000}}},
    {"DX10", {60, 61}, {UNCOMPRESSED, 1, {0xff, 0xff, 0xff}}},
    {"DX10", {65}, {UNCOMPRESSED, 1, {[3] = 0xff}}},
    {"DX10", {85}, {UNCOMPRESSED, 2, {0xf800, 0x7e0, 0x1f}}},
    {"DX10", {86}, {UNCOMPRESSED, 2, {0x7c00, 0x3e0, 0x1f, 0x8000}}},
    {"DX10", {90, 87, 91}, {UNCOMPRESSED, 4, {0xff0000, 0xff00, 0xff, 0xff000000}}},
    {"DX10", {92, 88, 93}, {UNCOMPRESSED, 4, {0xff0000, 0xff00, 0xff}}},
    {"DX10", {115}, {UNCOMPRESSED, 2, {0xf00, 0xf0, 0xf, 0xf000}}},
};

static bool layout_by_name(const uint8_t *fourcc, wk_reader *file, dds_layout *layout) {
    const bool extended = memcmp(fourcc, "DX10", 4) == 0;
    const uint8_t *extension = extended ? wk_take(file, 1, DX10_HEADER_SIZE) : nullptr;
    const uint32_t dxgi = extension ? wk_u32_at(extension, 0) : 0;
    for (size_t i = 0; i < WK_COUNT(named_layouts); i++) {
        if (extended ? dxgi > 0 && dxgi <= UINT8_MAX && memchr(named_layouts[i].dxgi, (int)dxgi, 3)
                     : memcmp(fourcc, named_layouts[i].fourcc, 4) == 0) {
            *layout = named_layouts[i].layout;
            return true;
        }
    }
    return false;
}

static bool read_layout(const uint8_t *header, wk_reader *file, dds_layout *layout) {
    const uint32_t flags = wk_u32_at(header, 80), bits = wk_u32_at(header, 88);
    if (flags & HAS_FOURCC)
        return layout_by_name(header + 84, file, layout);
    *layout = (dds_layout){.bytes = bits / 8};
    for (int i = 0; i < 3; i++)
        layout->masks[i] = wk_u32_at(header, flags & LUMINANCE ? 92 : 92 + 4 * i);
    layout->masks[3] = flags & (HAS_ALPHA | ALPHA_ONLY) ? wk_u32_at(header, 104) : 0;
    if (flags & PALETTED)
        layout->palette = wk_take(file, WK_PALETTE_COLORS, 4);
    return bits % 8 == 0 && bits >= 8 && bits <= 32;
}

static uint64_t level_size(const dds_layout *layout, uint64_t width, uint64_t height) {
    return layout->bytes * (layout->compression ? (width + 3) / 4 * ((height + 3) / 4) : width * height);
}

static void decode_masked(const dds_layout *layout, const uint8_t *data, wk_image *image) {
    int shifts[4];
    float scales[4];
    for (int c = 0; c < 4; c++) {
        shifts[c] = layout->masks[c] ? __builtin_ctz(layout->masks[c]) : 0;
        scales[c] = layout->masks[c] ? 255.0f / (float)(layout->masks[c] >> shifts[c]) : 0;
    }
    for (size_t i = 0, count = wk_image_pixel_count(image); i < count; i++, data += layout->bytes) {
        uint32_t stored = 0, color = layout->masks[3] ? 0 : wk_rgba(0, 0, 0, 255);
        for (uint32_t b = 0; b < layout->bytes; b++)
            stored |= (uint32_t)data[b] << 8 * b;
        for (int c = 0; c < 4; c++)
            color |= (uint32_t)((float)((stored & layout->masks[c]) >> shifts[c]) * scales[c] + 0.5f) << 8 * c;
        image->pixels[i] = layout->palette ? wk_u32_at(layout->palette, 4 * data[0]) : color;
    }
}

static uint32_t from_565(uint32_t color) {
    const uint32_t red = color >> 11, green = color >> 5 & 63, blue = color & 31;
    return wk_rgba(red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, 255);
}

/// `(a * shares + b) / (shares + 1)` for each channel.
static uint32_t between(uint32_t a, uint32_t b, uint32_t shares) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 32; shift += 8)
        mixed |= ((a >> shift & 255) * shares + (b >> shift & 255)) / (shares + 1) << shift;
    return mixed;
}

static void decode_colors(const uint8_t *block, bool may_have_holes, uint32_t texels[16]) {
    const uint16_t first = wk_u16_at(block, 0), second = wk_u16_at(block, 2);
    uint32_t colors[4] = {from_565(first), from_565(second)};
    if (may_have_holes && first <= second) {
        colors[2] = between(colors[0], colors[1], 1);
    } else {
        colors[2] = between(colors[0], colors[1], 2);
        colors[3] = between(colors[1], colors[0], 2);
    }
    const uint32_t codes = wk_u32_at(block, 4);
    for (int i = 0; i < 16; i++)
        texels[i] = colors[codes >> 2 * i & 3];
}

static void decode_alphas(const uint8_t *block, dds_compression compression, uint32_t texels[16]) {
    uint32_t alphas[8] = {block[0], block[1], [6] = 0, [7] = 255};
    const uint32_t steps = block[0] > block[1] ? 7 : 5;
    for (uint32_t i = 1; i < steps; i++)
        alphas[i + 1] = ((steps - i) * block[0] + i * block[1]) / steps;
    const uint64_t codes = wk_u64_at(block, 0);
    for (int i = 0; i < 16; i++) {
        const uint32_t alpha = compression == DXT3 ? (codes >> 4 * i & 15) * 17 : alphas[codes >> (16 + 3 * i) & 7];
        texels[i] = (texels[i] & 0xffffff) | alpha << 24;
    }
}

static void decode_blocks(const dds_layout *layout, const uint8_t *block, wk_image *image) {
    for (size_t y = 0; y < image->height; y += 4) {
        for (size_t x = 0; x < image->width; x += 4, block += layout->bytes) {
            uint32_t texels[16];
            decode_colors(block + layout->bytes - 8, layout->compression == DXT1, texels);
            if (layout->compression != DXT1)
                decode_alphas(block, layout->compression, texels);
            for (size_t row = 0; row < WK_MIN(4, image->height - y); row++)
                memcpy(image->pixels + (y + row) * image->width + x, texels + 4 * row, 4 * WK_MIN(4, image->width - x));
        }
    }
}

wk_image *wk_decode_dds(wk_import *import, const wk_source *source) {
    const wk_where where = WK_IN_FILE(source->name);
    wk_reader file = wk_reader_of(source->data, source->size);
    uint8_t header[HEADER_SIZE];
    wk_take_into(&file, header, sizeof header);
    dds_layout layout = {};
    if (!read_layout(header, &file, &layout) && !file.failed) {
        wk_fail(import->err, where, "a DDS must be DXT1, DXT3, DXT5, or uncompressed with up to 32 bits a pixel");
        return nullptr;
    }
    const uint32_t height = wk_u32_at(header, 12), width = wk_u32_at(header, 16);
    if (!file.failed && !wk_image_check_size(width, height, where, import->err))
        return nullptr;
    const uint8_t *top = wk_take(&file, level_size(&layout, width, height), 1);
    if (file.failed) {
        wk_fail(import->err, where, "the DDS is cut short");
        return nullptr;
    }
    for (uint32_t level = 1; level < wk_u32_at(header, 28) && (width | height) >> level; level++)
        wk_take(&file, level_size(&layout, WK_MAX(width >> level, 1), WK_MAX(height >> level, 1)), 1);
    if (file.failed)
        wk_import_warn(import, "the DDS is cut short within its mip levels");
    wk_image *image = wk_image_new(width, height);
    if (layout.compression)
        decode_blocks(&layout, top, image);
    else
        decode_masked(&layout, top, image);
    return image;
}
