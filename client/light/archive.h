/// A finished bake as bytes, and what of it still holds for a level that may have been edited since.
#pragma once

#include "light/bake.h"
#include "world/shadow.h"

/// One patch's light.
typedef struct {
    uint64_t place; ///< The patch's.
    uint64_t lamps; ///< From `wk_hash_lamps`.
    const uint8_t *layers;
    size_t size;
} wk_baked;

uint64_t wk_hash_lamps(const wk_lamp_list *lamps);

/// Append the level's shadow casters, and then each patch.
void wk_archive_start(wk_buffer *archive, const wk_level *level);
void wk_archive_add(wk_buffer *archive, const wk_baked *baked);

typedef struct {
    WK_ARRAY(wk_baked) patches; ///< By place. They point into the archive.
    WK_ARRAY(wk_box) changes;   ///< Where shadow casters have come or gone since.
} wk_past_bake;

/// An archive that is damaged or empty holds no patches.
wk_past_bake wk_archive_read(const wk_buffer *archive, const wk_level *level);
void wk_past_bake_free(wk_past_bake *past);
/// The light that a patch of this very shape had, or nullptr.
const wk_baked *wk_past_light(const wk_past_bake *past, const wk_patch *patch);
/// False only if no ray between the patch and the lamps can have met a change.
bool wk_shadows_may_differ(const wk_past_bake *past, const wk_patch *patch, const wk_lamp_list *lamps);

/// The cached archive of this very level, or failing that of the last one with its name; or an empty one.
wk_buffer wk_archive_load(const wk_level *level);
void wk_archive_store(const wk_level *level, wk_buffer *archive);
