/// Images in the form that the back ends sample.
#pragma once

#include <welkin/core.h>
#include <welkin/math.h>

#define WK_MAX_TEXTURE_SIDE 8192
#define WK_MAX_TEXTURE_LEVELS 8

typedef struct {
    int width, height;       ///< Any size from 1 to WK_MAX_TEXTURE_SIDE.
    const wk_color *pixels;  ///< Rows from the top, copied.
    bool no_mips;            ///< For skies, lightmaps and the HUD.
    const uint8_t *indices;  ///< Optional, with `palette`: the same picture as palette indices.
    const wk_color *palette; ///< 256 colours.
} wk_texture_desc;

/// Where a back end keeps its own form of a resource, filled on first use. `block` is released with free().
typedef struct {
    void *block;
    uint32_t version; ///< The resource's version when `block` was made.
} wk_backend_cache;

typedef struct {
    int width, height;
    wk_color *pixels;
} wk_texture_level;

/// Read-only outside texture.c. It belongs to no renderer: any thread may create one, and any renderer draw it.
typedef struct wk_texture {
    int level_count;
    wk_texture_level levels[WK_MAX_TEXTURE_LEVELS];
    uint8_t *indices; ///< Of level 0; nullptr unless the description had them.
    wk_color *palette;
    uint32_t version; ///< Rises with every update.
    size_t bytes;     ///< Memory held, for budgets.
    struct wk_sampler *sampler;
    wk_backend_cache *cache;
} wk_texture;

/// nullptr if a side is out of range.
wk_texture *wk_texture_create(const wk_texture_desc *desc);
void wk_texture_destroy(wk_texture *texture);
/// Replaces a rectangle, which must lie inside the texture, with tightly packed rows. Not during a draw.
/// The cost follows the rectangle's area when the texture has no mips.
void wk_texture_update(wk_texture *texture, int x, int y, int width, int height, const wk_color *pixels);
