/// What renderer.c asks of a back end.
#pragma once

#include "render/renderer.h"

typedef struct {
    void *(*create)(void);
    void (*destroy)(void *self);
    /// The frame comes with its size set and no stages. The back end sets its pixels, stride, stages and method.
    void (*draw)(void *self, const wk_scene *scene, const wk_view *view, const wk_render_options *options,
                 wk_frame *frame);
    /// Gives the id and the depth of a pixel inside the last frame.
    wk_pixel_hit (*pick)(const void *self, int x, int y);
} wk_backend;
