#include "render/renderer.h"

#include "base/clock.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "render/tiled/tiled.h"
#include "render/to_fixed/to_fixed.h"

struct wk_renderer {
    wk_render_options options;
    const wk_backend *backend; ///< The one that drew the last frame; nullptr before the first.
    void *state;
    wk_view view;
    wk_frame frame;
};

static const wk_setting_def setting_defs[] = {
    {"r_backend", WK_SETTING_CHOICE, "tiled", "The software back end", .choices = "tiled|fixed"},
    {"r_filter", WK_SETTING_CHOICE, "bilinear", "Texture filter", .choices = "bilinear|nearest"},
    {"r_simd", WK_SETTING_CHOICE, "auto", "Instruction set of the tiled back end",
     .choices = "auto|avx512|avx2|sse4|baseline"},
    {"r_threads", WK_SETTING_INTEGER, "0", "Drawing threads; 0 is one for each core", .max = WK_MAX_THREADS},
    {"r_shading", WK_SETTING_CHOICE, "auto", "How the fixed back end fills everything; auto leaves it to each material",
     .choices = "auto|textured|solid|gouraud|perspective"},
    {"r_dither", WK_SETTING_BOOL, "1", "Dither the fixed back end's 16-bit colour"},
    {"r_sort_all", WK_SETTING_BOOL, "0", "The fixed back end draws every polygon from far to near"},
};

void wk_render_declare_settings(wk_settings *settings) {
    wk_settings_declare(settings, setting_defs, WK_COUNT(setting_defs));
}

wk_render_options wk_render_options_from(const wk_settings *settings) {
    return (wk_render_options){.backend = wk_settings_integer(settings, "r_backend"),
                               .filter = wk_settings_integer(settings, "r_filter"),
                               .simd = wk_settings_integer(settings, "r_simd"),
                               .threads = wk_settings_integer(settings, "r_threads"),
                               .shading = wk_settings_integer(settings, "r_shading"),
                               .no_dither = !wk_settings_bool(settings, "r_dither"),
                               .sort_all = wk_settings_bool(settings, "r_sort_all")};
}

wk_renderer *wk_renderer_create(const wk_render_options *options) {
    wk_renderer *renderer = WK_NEW(wk_renderer, 1);
    if (options)
        renderer->options = *options;
    return renderer;
}

static void drop_backend(wk_renderer *renderer) {
    if (renderer->backend)
        renderer->backend->destroy(renderer->state);
}

void wk_renderer_destroy(wk_renderer *renderer) {
    if (!renderer)
        return;
    drop_backend(renderer);
    free(renderer);
}

void wk_renderer_configure(wk_renderer *renderer, const wk_render_options *options) {
    renderer->options = *options;
}

const wk_frame *wk_renderer_draw(wk_renderer *renderer, const wk_scene *scene, int width, int height) {
    const int64_t start = wk_now();
    const wk_backend *backend = renderer->options.backend == WK_BACKEND_FIXED ? &wk_fixed_backend : &wk_tiled_backend;
    if (backend != renderer->backend) {
        drop_backend(renderer);
        renderer->backend = backend;
        renderer->state = backend->create();
    }
    wk_frame *frame = &renderer->frame;
    *frame =
        (wk_frame){.width = WK_CLAMP(width, 1, WK_MAX_FRAME_SIDE), .height = WK_CLAMP(height, 1, WK_MAX_FRAME_SIDE)};
    renderer->view = wk_view_of(&scene->camera, frame->width, frame->height);
    backend->draw(renderer->state, scene, &renderer->view, &renderer->options, frame);
    frame->milliseconds = (float)wk_milliseconds(wk_now() - start);
    return frame;
}

wk_pixel_hit wk_renderer_pick(const wk_renderer *renderer, int x, int y) {
    if (x < 0 || y < 0 || x >= renderer->frame.width || y >= renderer->frame.height)
        return (wk_pixel_hit){.depth = INFINITY};
    wk_pixel_hit hit = renderer->backend->pick(renderer->state, x, y);
    if (isfinite(hit.depth))
        hit.position = wk_view_unproject(&renderer->view, (float)x + 0.5f, (float)y + 0.5f, hit.depth);
    return hit;
}
