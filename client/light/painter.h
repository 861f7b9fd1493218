/// The lightmap pages, and what each patch shows in them: the sum of its layers, each times its channel's value.
#pragma once

#include "light/bake.h"
#include "render/texture.h"

/// What a patch shows.
typedef struct {
    const uint8_t *layers; ///< The owner's to keep alive.
    size_t size;
    bool known;        ///< Until it is, the patch shows an even light.
    bool queued;       ///< For painting.
    uint64_t channels; ///< As from wk_channels_advance.
} wk_painter_patch;

typedef struct {
    uint32_t key;
    int index;
} wk_channel_key;

typedef struct {
    const wk_atlas *atlas;
    const wk_channels *channels;
    wk_channel_key *keys; ///< Sorted.
    wk_texture **pages;
    wk_painter_patch *patches;
    size_t *queue; ///< A ring, with room for every patch.
    size_t queue_start, queue_count;
    uint8_t curve[256]; ///< The gamma.
} wk_painter;

/// The atlas and the channels must outlive it. Nothing is painted yet, and every patch is queued.
wk_painter wk_painter_create(const wk_atlas *atlas, const wk_channels *channels, float gamma);
void wk_painter_free(wk_painter *painter);

/// Queues the patch, with new layers.
void wk_painter_show(wk_painter *painter, size_t patch, const uint8_t *layers, size_t size);
/// Queues the patches that these channels light.
void wk_painter_touch(wk_painter *painter, uint64_t channels);
/// Paints from the queue until it is empty or about that many luxels are done.
void wk_painter_paint(wk_painter *painter, size_t luxels);
