/// Shapes and text in HUD units, collected as the overlay quads of one frame. Any number is safe to pass.
#pragma once

#include "base/memory.h"
#include "render/scene.h"
#include "ui/glyphs.h"

/// In a frame; more are dropped.
enum { WK_MAX_OVERLAY_QUADS = 1 << 16 };

typedef struct {
    WK_ARRAY(wk_overlay_quad) quads;
    wk_glyphs *glyphs;
    float scale;   ///< Pixels for each HUD unit.
    wk_point size; ///< In HUD units.
    bool hidden;   ///< Nothing is added meanwhile.
    /// Optional. Told of each text that is drawn, and of the pixels that it covers.
    void (*overhear)(void *context, const char *text, wk_rect area);
    void *listener;
} wk_canvas;

wk_canvas wk_canvas_create(void);
void wk_canvas_free(wk_canvas *canvas);
/// Fits the canvas to a frame of this many pixels. `zoom` is the player's choice of HUD size.
void wk_canvas_resize(wk_canvas *canvas, int width, int height, float zoom);
void wk_canvas_clear(wk_canvas *canvas);

/// Adds a quad that is already in pixels, unless it cannot be seen.
void wk_canvas_add(wk_canvas *canvas, wk_overlay_quad quad);
/// Adds part of the glyph texture, unscaled, at a pixel.
void wk_canvas_stamp(wk_canvas *canvas, wk_glyph glyph, float x, float y, wk_color color);

void wk_canvas_rect(wk_canvas *canvas, wk_rect rect, float radius, wk_color color);
void wk_canvas_frame(wk_canvas *canvas, wk_rect rect, float width, wk_color color);
void wk_canvas_line(wk_canvas *canvas, wk_point from, wk_point to, float width, wk_color color);
/// The texture must last until the frame is drawn.
void wk_canvas_image(wk_canvas *canvas, wk_rect rect, const wk_texture *texture, wk_color tint);
/// Both return the text's width and height.
wk_point wk_canvas_text(wk_canvas *canvas, wk_point at, const char *text, wk_text_style style);
wk_point wk_canvas_measure(wk_canvas *canvas, const char *text, wk_text_style style);
