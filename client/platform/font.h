/// Glyphs of the system's DejaVu fonts. Needs no window.
#pragma once

#include "base/error.h"

typedef struct wk_typeface wk_typeface;

typedef struct {
    uint8_t *coverage; ///< `width * height` bytes, for the caller to free.
    int width, height;
    int left, top; ///< From the pen, at the top of the line, to the top left of `coverage`.
    int advance;
} wk_glyph_image;

/// Opens a font by its file's name ("DejaVuSans.ttf"), with an em of `pixels`.
wk_typeface *wk_typeface_open(const char *file, int pixels, wk_error *err);
void wk_typeface_close(wk_typeface *face);
int wk_typeface_line_height(const wk_typeface *face);
/// A character that the font lacks is drawn as its box.
wk_glyph_image wk_typeface_glyph(wk_typeface *face, uint32_t character);
