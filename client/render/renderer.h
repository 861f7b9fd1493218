/// Draws a scene into memory, giving a colour, a depth and an id for each pixel.
#pragma once

#include "base/settings.h"
#include "render/view.h"

#define WK_MAX_FRAME_SIDE 8192
#define WK_MAX_RENDER_STAGES 8

typedef struct wk_renderer wk_renderer;

typedef enum { WK_BACKEND_TILED, WK_BACKEND_FIXED } wk_backend_kind;
typedef enum { WK_FILTER_BILINEAR, WK_FILTER_NEAREST } wk_filter;
typedef enum { WK_SIMD_AUTO, WK_SIMD_AVX512, WK_SIMD_AVX2, WK_SIMD_SSE4, WK_SIMD_BASELINE } wk_simd;

typedef struct {
    wk_backend_kind backend;
    wk_filter filter;
    wk_simd simd; ///< One that the processor lacks gives way to the best that it has.
    int threads;  ///< 0 is one for each core.
    // For the `fixed` back end.
    int shading; ///< 0 leaves it to each material; otherwise 1 + the wk_shading that all are drawn with.
    bool no_dither;
    bool sort_all; ///< Everything goes through the depth-ordered list.
} wk_render_options;

/// Declares r_backend, r_filter, r_simd and r_threads.
void wk_render_declare_settings(wk_settings *settings);
wk_render_options wk_render_options_from(const wk_settings *settings);

typedef struct {
    const char *name;
    float milliseconds; ///< Its share of the frame's time on the clock.
} wk_render_stage;

typedef struct {
    int width, height;
    int stride;             ///< Pixels from one row to the next; at least `width`.
    const wk_color *pixels; ///< Rows from the top. Alpha is 255.
    float milliseconds;
    wk_render_stage stages[WK_MAX_RENDER_STAGES];
    int stage_count;
    const char *method; ///< Such as "tiled avx2".
} wk_frame;

/// nullptr options are the defaults.
wk_renderer *wk_renderer_create(const wk_render_options *options);
void wk_renderer_destroy(wk_renderer *renderer);
/// Applies to the next draw, and costs nothing when the options are the same.
void wk_renderer_configure(wk_renderer *renderer, const wk_render_options *options);

/// Sizes are clamped to between 1 and WK_MAX_FRAME_SIDE. The frame is good until the next draw.
const wk_frame *wk_renderer_draw(wk_renderer *renderer, const wk_scene *scene, int width, int height);

typedef struct {
    uint32_t id;      ///< 0 for the world and the sky.
    float depth;      ///< Along the view direction; INFINITY where nothing was drawn.
    wk_vec3 position; ///< In the world, when the depth is finite.
} wk_pixel_hit;

/// What the last frame shows at a pixel; nothing if that is outside it. The scene need not still exist.
wk_pixel_hit wk_renderer_pick(const wk_renderer *renderer, int x, int y);
