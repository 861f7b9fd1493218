// Breaking text into lines and placing its glyphs.
#include "base/text.h"
#include "ui/canvas.h"

enum { DEFAULT_SIZE = 16, LEAST_PIXELS = 7, MAX_LINES = 512, MAX_LINE_BYTES = 4096 };

typedef struct {
    wk_canvas *canvas;
    wk_font font;
    int pixels;
    float wrap; // In pixels.
} pen;

typedef struct {
    const char *start, *end;
    const char *next; // nullptr after the last line.
    int width;
} line;

static pen pen_of(wk_canvas *canvas, wk_text_style style) {
    const float pixels = (style.size > 0 ? style.size : DEFAULT_SIZE) * canvas->scale;
    return (pen){canvas, (unsigned)style.font <= WK_FONT_MONO ? style.font : WK_FONT_REGULAR,
                 (int)roundf(WK_CLAMP(pixels, LEAST_PIXELS, WK_MAX_FONT_PIXELS)),
                 style.wrap > 0 ? style.wrap * canvas->scale : INFINITY};
}

static wk_glyph next_glyph(const pen *with, const char **cursor) {
    const uint32_t character = wk_next_character(cursor);
    return wk_glyph_of(with->canvas->glyphs, with->font, with->pixels, WK_MAX(character, ' '));
}

// Breaks at the last space that fits, or inside a word that is wider than a line.
static line take_line(const pen *with, const char *text) {
    line taken = {text, text}, to_space = {};
    while (*taken.end && *taken.end != '\n') {
        const char *after = taken.end;
        const int width = taken.width + next_glyph(with, &after).advance;
        if (*taken.end == ' ')
            to_space = (line){text, taken.end, after, taken.width};
        if (taken.end > text && ((float)width > with->wrap || after - text > MAX_LINE_BYTES))
            return to_space.start ? to_space : (line){text, taken.end, taken.end, taken.width};
        taken.end = after;
        taken.width = width;
    }
    taken.next = *taken.end ? taken.end + 1 : nullptr;
    return taken;
}

static void draw_line(const pen *with, line text, float x, float y, wk_color color) {
    for (const char *cursor = text.start; cursor < text.end;) {
        const wk_glyph glyph = next_glyph(with, &cursor);
        wk_canvas_stamp(with->canvas, glyph, x + (float)glyph.left, y + (float)glyph.top, color);
        x += (float)glyph.advance;
    }
}

static float share_before(wk_align align) {
    return align == WK_ALIGN_RIGHT ? 1 : align == WK_ALIGN_CENTER ? 0.5f : 0;
}

// Only measures when `at` is nullptr.
static wk_point lay_out(wk_canvas *canvas, const wk_point *at, const char *text, wk_text_style style) {
    const pen with = pen_of(canvas, style);
    const int line_height = wk_glyphs_line_height(canvas->glyphs, with.font, with.pixels);
    const wk_color color = wk_color_or_white(style.color);
    const float share = share_before(style.align);
    const float drop = fmaxf(1, floorf(canvas->scale));
    int width = 0, height = 0;
    for (; text && height < MAX_LINES * line_height; height += line_height) {
        const line taken = take_line(&with, text);
        if (at) {
            const float x = roundf(at->x * canvas->scale - (float)taken.width * share);
            const float y = roundf(at->y * canvas->scale) + (float)height;
            if (style.shadow)
                draw_line(&with, taken, x + drop, y + drop, (wk_color){0, 0, 0, (uint8_t)(color.a * 3 / 4)});
            draw_line(&with, taken, x, y, color);
        }
        width = WK_MAX(width, taken.width);
        text = taken.next;
    }
    return (wk_point){(float)width / canvas->scale, (float)height / canvas->scale};
}

wk_point wk_canvas_text(wk_canvas *canvas, wk_point at, const char *text, wk_text_style style) {
    const wk_point size = lay_out(canvas, &at, text, style);
    const float scale = canvas->scale, left = at.x - size.x * share_before(style.align);
    if (canvas->overhear && !canvas->hidden && text[0])
        canvas->overhear(canvas->listener, text, (wk_rect){left * scale, at.y * scale, size.x * scale, size.y * scale});
    return size;
}

wk_point wk_canvas_measure(wk_canvas *canvas, const char *text, wk_text_style style) {
    return lay_out(canvas, nullptr, text, style);
}
