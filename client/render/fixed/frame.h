/// The integer-only renderer: draws a wk_fx_scene into a 16-bit frame, on the calling thread.
#pragma once

#include "fixed/scene.h"

/// Depth is held as nearness: 2^44 over the 20.12 depth, which is linear on the screen. Zero is infinitely far.
#define WK_FX_NEARNESS (INT64_C(1) << 44)

typedef struct {
    int width, height;
    uint16_t *color; ///< RGBA 5551, red highest. The alpha bit is clear where the sky shows.
    int32_t *nearness;
    uint32_t *ids;
} wk_fx_target;

typedef enum {
    WK_FX_GEOMETRY,
    WK_FX_SOLIDS,
    WK_FX_TERRAIN,
    WK_FX_SKIES,
    WK_FX_BLENDS,
    WK_FX_OVERLAY,
    WK_FX_STAGES
} wk_fx_stage;

typedef struct wk_fx_frame wk_fx_frame;

wk_fx_frame *wk_fx_create(void);
void wk_fx_destroy(wk_fx_frame *frame);
/// Runs one stage. A frame is every stage in order with the same scene, so that a caller can time them.
void wk_fx_draw(wk_fx_frame *frame, const wk_fx_scene *scene, wk_fx_stage stage);
/// Good until the next frame begins.
const wk_fx_target *wk_fx_result(const wk_fx_frame *frame);
