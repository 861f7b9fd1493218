// WAD2 and WAD3 texture archives. They skip the converter: a texture is a palette look-up, cheaper than the cache.
#pragma once

#include "assets/image.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "base/table.h"

typedef struct {
    char name[17];
    uint32_t offset, size;
} wk_wad_entry;

typedef struct {
    char *path;
    bool has_palettes;               // WAD3: each texture carries its own.
    WK_ARRAY(wk_wad_entry) textures; // In the directory's order.
    wk_wad_entry palette;            // A WAD2's own palette; its size is 0 if there is none.
} wk_wad;

/// Reads the directory only. On failure there is nothing to close.
bool wk_wad_open(wk_wad *wad, const char *path, wk_error *err);
void wk_wad_close(wk_wad *wad);

/// Reads the palette inside a WAD2, if it has one.
bool wk_wad_read_palette(const wk_wad *wad, uint32_t palette[WK_PALETTE_COLORS]);

/// Returns one of `wad->textures` for wk_image_free, or nullptr. Only a WAD2 uses `palette`.
wk_image *wk_wad_read_texture(const wk_wad *wad, const wk_wad_entry *entry, const uint32_t palette[WK_PALETTE_COLORS],
                              wk_error *err);

/// Fills an empty buffer with a WAD that holds only the textures named in `wanted`, and the palette if there is one.
/// Entries that are damaged are left out.
void wk_wad_extract(const wk_wad *wad, const wk_table *wanted, wk_buffer *extract);
