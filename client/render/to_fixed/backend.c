#include "render/to_fixed/to_fixed.h"

#include "base/clock.h"
#include "fixed/pixel.h"
#include "render/to_fixed/convert.h"

typedef struct {
    wk_fx_frame *frame;
    wk_arena arena;
    WK_ARRAY(wk_color) pixels;
} backend;

static void *create(void) {
    backend *self = WK_NEW(backend, 1);
    self->frame = wk_fx_create();
    return self;
}

static void destroy(void *state) {
    backend *self = state;
    wk_fx_destroy(self->frame);
    wk_arena_free(&self->arena);
    WK_RELEASE(self->pixels);
    free(self);
}

static void end_stage(wk_frame *frame, const char *name, int64_t *start) {
    const int64_t now = wk_now();
    frame->stages[frame->stage_count++] = (wk_render_stage){name, (float)wk_milliseconds(now - *start)};
    *start = now;
}

static void draw(void *state, const wk_scene *scene, const wk_view *view, const wk_render_options *options,
                 wk_frame *frame) {
    static const char *const names[WK_FX_STAGES] = {"geometry", "solids", "terrain", "sky", "blends", "overlay"};
    backend *self = state;
    int64_t start = wk_now();
    wk_arena_reset(&self->arena);
    const wk_fx_scene converted = wk_to_fx_scene(&self->arena, scene, view, options);
    end_stage(frame, "convert", &start);
    for (int stage = 0; stage < WK_FX_STAGES; stage++) {
        wk_fx_draw(self->frame, &converted, stage);
        end_stage(frame, names[stage], &start);
    }

    const size_t count = (size_t)frame->width * (size_t)frame->height;
    WK_RESERVE(self->pixels, count);
    const uint16_t *narrow = wk_fx_result(self->frame)->color;
    wk_color *wide = self->pixels.items;
    for (size_t i = 0; i < count; i++) {
        const wk_fx_vec color = wk_fx_unpack(narrow[i]);
        wide[i] = (wk_color){(uint8_t)color.x, (uint8_t)color.y, (uint8_t)color.z, 255};
    }
    end_stage(frame, "widen", &start);
    frame->pixels = wide;
    frame->stride = frame->width;
    frame->method = "fixed";
}

static wk_pixel_hit pick(const void *state, int x, int y) {
    const wk_fx_target *target = wk_fx_result(((const backend *)state)->frame);
    const size_t at = (size_t)y * (size_t)target->width + (size_t)x;
    const int32_t nearness = target->nearness[at];
    return (wk_pixel_hit){target->ids[at], nearness ? (float)wk_fx_depth(nearness) / WK_FX_ONE : INFINITY};
}

const wk_backend wk_fixed_backend = {create, destroy, draw, pick};
