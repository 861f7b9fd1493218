// Half-Life sprites, version 2.
#include "convert/import.h"
#include "convert/record.h"

enum { HEADER_SIZE = 42, FRAME_HEADER_SIZE = 16, MAX_FRAMES = 4096, HOLE = 255 };
enum { BLEND_OPAQUE, BLEND_ADD, BLEND_INDEX_ALPHA, BLEND_HOLES, BLEND_COUNT };

static void apply_blend(uint32_t blend, uint32_t *palette, wk_builder *model) {
    static const wk_alpha_use uses[BLEND_COUNT] = {WK_ALPHA_IGNORED, WK_ALPHA_ADD, WK_ALPHA_BLEND, WK_ALPHA_CUTOUT};
    model->sprite_alpha = uses[blend];
    for (uint32_t i = 0; blend == BLEND_INDEX_ALPHA && i < WK_PALETTE_COLORS; i++)
        palette[i] = (palette[HOLE] & 0xffffff) | i << 24;
    if (blend == BLEND_HOLES)
        palette[HOLE] = 0;
}

static bool read_frame(wk_import *import, wk_reader *file, const uint32_t *palette) {
    uint8_t header[FRAME_HEADER_SIZE];
    wk_take_into(file, header, sizeof header);
    const uint32_t width = wk_u32_at(header, 8), height = wk_u32_at(header, 12);
    const uint8_t *indices = wk_take(file, width, WK_MAX(height, 1));
    if (file->failed)
        return WK_REFUSE(import, "the sprite is cut short in frame %zu", import->model.frames.count);
    if (import->model.frames.count >= MAX_FRAMES)
        return WK_REFUSE(import, "over the limit of %d frames", MAX_FRAMES);
    if (!wk_image_check_size(width, height, WK_IN_FILE(import->file.name), import->err))
        return false;
    const int32_t texture =
        wk_builder_add_image(&import->model, wk_image_new_paletted(width, height, indices, palette));
    WK_PUSH(import->model.frames, (wk_model_frame){(uint32_t)texture, (float)(int32_t)wk_u32_at(header, 0),
                                                   (float)(int32_t)wk_u32_at(header, 4)});
    return true;
}

/// A group's frames join the others, without their times.
static bool read_frame_or_group(wk_import *import, wk_reader *file, const uint32_t *palette) {
    if (wk_take_u32(file) == 0)
        return read_frame(import, file, palette);
    const uint32_t count = wk_take_u32(file);
    wk_take(file, count, sizeof(float));
    for (uint32_t i = 0; i < WK_MAX(count, 1); i++)
        if (!read_frame(import, file, palette))
            return false;
    return true;
}

bool wk_read_spr(wk_import *import) {
    wk_reader file = wk_reader_of(import->file.data, import->file.size);
    uint8_t header[HEADER_SIZE];
    wk_take_into(&file, header, sizeof header);
    if (!file.failed && (memcmp(header, "IDSP", 4) != 0 || wk_u32_at(header, 4) != 2))
        return WK_REFUSE(import, "not a Half-Life sprite (IDSP, version 2)");
    const uint32_t orientation = wk_u32_at(header, 8), blend = wk_u32_at(header, 12), frames = wk_u32_at(header, 28);
    const uint8_t *rgb = wk_take(&file, wk_u16_at(header, 40), 3);
    if (file.failed)
        return WK_REFUSE(import, "the sprite is cut short");
    if (orientation > WK_SPRITE_PARALLEL_ROLLED || blend >= BLEND_COUNT || frames == 0)
        return WK_REFUSE(import, "bad sprite: orientation %u, blend mode %u, %u frames", orientation, blend, frames);
    uint32_t palette[WK_PALETTE_COLORS];
    wk_palette_from_rgb(palette, rgb, wk_u16_at(header, 40));
    apply_blend(blend, palette, &import->model);
    import->model.sprite_orientation = orientation;
    for (uint32_t i = 0; i < frames; i++)
        if (!read_frame_or_group(import, &file, palette))
            return false;
    return true;
}
