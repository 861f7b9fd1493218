#include "ui/canvas.h"

// The HUD is this many units high, or wide in a narrow picture, unless that would make text too small to read.
static constexpr float FULL_HEIGHT = 720.0f;
static constexpr float LEAST_WIDTH = 960.0f;
static constexpr float LEAST_SCALE = 0.55f;
#define FARTHEST_PIXEL 1e5f

wk_canvas wk_canvas_create(void) {
    return (wk_canvas){.glyphs = wk_glyphs_create(), .scale = 1};
}

void wk_canvas_free(wk_canvas *canvas) {
    wk_glyphs_destroy(canvas->glyphs);
    WK_RELEASE(canvas->quads);
}

void wk_canvas_resize(wk_canvas *canvas, int width, int height, float zoom) {
    canvas->scale = fmaxf(zoom * fminf((float)height / FULL_HEIGHT, (float)width / LEAST_WIDTH), LEAST_SCALE);
    canvas->size = (wk_point){(float)width / canvas->scale, (float)height / canvas->scale};
}

void wk_canvas_clear(wk_canvas *canvas) {
    canvas->quads.count = 0;
    wk_glyphs_tidy(canvas->glyphs);
}

void wk_canvas_add(wk_canvas *canvas, wk_overlay_quad quad) {
    // Written so that NaN fails.
    const bool sane = fabsf(quad.x) + fabsf(quad.y) + quad.width + quad.height < FARTHEST_PIXEL;
    if (sane && !canvas->hidden && quad.width > 0 && quad.height > 0 && quad.color.a &&
        canvas->quads.count < WK_MAX_OVERLAY_QUADS)
        WK_PUSH(canvas->quads, quad);
}

void wk_canvas_stamp(wk_canvas *canvas, wk_glyph glyph, float x, float y, wk_color color) {
    if (!glyph.width)
        return;
    const wk_texture *atlas = wk_glyphs_texture(canvas->glyphs);
    const float texel = 1 / (float)atlas->levels[0].width;
    wk_canvas_add(canvas,
                  (wk_overlay_quad){x, y, (float)glyph.width, (float)glyph.height, atlas, .u0 = (float)glyph.x * texel,
                                    .v0 = (float)glyph.y * texel, .u1 = (float)(glyph.x + glyph.width) * texel,
                                    .v1 = (float)(glyph.y + glyph.height) * texel, .color = color, .nearest = true});
}

// On whole pixels, so that edges are sharp; what has any size keeps at least one.
static wk_rect to_pixels(const wk_canvas *canvas, wk_rect rect) {
    const float x = roundf(rect.x * canvas->scale), y = roundf(rect.y * canvas->scale);
    const float width = roundf((rect.x + rect.width) * canvas->scale) - x;
    const float height = roundf((rect.y + rect.height) * canvas->scale) - y;
    return (wk_rect){x, y, rect.width > 0 ? fmaxf(width, 1) : 0, rect.height > 0 ? fmaxf(height, 1) : 0};
}

static void fill(wk_canvas *canvas, float x, float y, float width, float height, wk_color color) {
    wk_canvas_add(canvas, (wk_overlay_quad){x, y, width, height, .color = color});
}

static void round_corners(wk_canvas *canvas, wk_rect area, int radius, wk_color color) {
    const wk_glyph disc = wk_glyph_disc(canvas->glyphs, radius);
    for (int corner = 0; corner < 4 && disc.width; corner++) {
        const int right = corner & 1, bottom = corner >> 1;
        const wk_glyph quarter = {disc.x + right * radius, disc.y + bottom * radius, radius, radius};
        wk_canvas_stamp(canvas, quarter, area.x + (float)right * (area.width - (float)radius),
                        area.y + (float)bottom * (area.height - (float)radius), color);
    }
}

void wk_canvas_rect(wk_canvas *canvas, wk_rect rect, float radius, wk_color color) {
    const wk_rect area = to_pixels(canvas, rect);
    const float largest = fminf(fminf(area.width, area.height) / 2, WK_MAX_FONT_PIXELS);
    const float corner = floorf(fmaxf(0, fminf(radius * canvas->scale + 0.5f, largest)));
    fill(canvas, area.x, area.y + corner, area.width, area.height - 2 * corner, color);
    if (corner < 1)
        return;
    fill(canvas, area.x + corner, area.y, area.width - 2 * corner, corner, color);
    fill(canvas, area.x + corner, area.y + area.height - corner, area.width - 2 * corner, corner, color);
    round_corners(canvas, area, (int)corner, color);
}

void wk_canvas_frame(wk_canvas *canvas, wk_rect rect, float width, wk_color color) {
    const wk_rect area = to_pixels(canvas, rect);
    const float edge = fmaxf(roundf(width * canvas->scale), 1);
    fill(canvas, area.x, area.y, area.width, edge, color);
    fill(canvas, area.x, area.y + area.height - edge, area.width, edge, color);
    fill(canvas, area.x, area.y + edge, edge, area.height - 2 * edge, color);
    fill(canvas, area.x + area.width - edge, area.y + edge, edge, area.height - 2 * edge, color);
}

void wk_canvas_line(wk_canvas *canvas, wk_point from, wk_point to, float width, wk_color color) {
    const float length = hypotf(to.x - from.x, to.y - from.y) * canvas->scale;
    const float thickness = fmaxf(width * canvas->scale, 1);
    wk_canvas_add(canvas,
                  (wk_overlay_quad){((from.x + to.x) * canvas->scale - length) / 2,
                                    ((from.y + to.y) * canvas->scale - thickness) / 2, length, thickness,
                                    .color = color, .rotation = wk_degrees(atan2f(to.y - from.y, to.x - from.x))});
}

void wk_canvas_image(wk_canvas *canvas, wk_rect rect, const wk_texture *texture, wk_color tint) {
    const wk_rect area = to_pixels(canvas, rect);
    wk_canvas_add(
        canvas, (wk_overlay_quad){area.x, area.y, area.width, area.height, texture, .color = wk_color_or_white(tint)});
}
