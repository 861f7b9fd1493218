/// Characters, drawn once for each font and size into one texture.
#pragma once

#include "render/texture.h"

#include <welkin/client.h>

enum { WK_MAX_FONT_PIXELS = 256 };

typedef struct wk_glyphs wk_glyphs;

typedef struct {
    int x, y, width, height; ///< In the texture.
    int left, top, advance;
} wk_glyph;

wk_glyphs *wk_glyphs_create(void);
void wk_glyphs_destroy(wk_glyphs *glyphs);
/// Call between frames: once the texture is full, it starts afresh.
void wk_glyphs_tidy(wk_glyphs *glyphs);

/// Square. nullptr until a glyph has been asked for.
const wk_texture *wk_glyphs_texture(const wk_glyphs *glyphs);
int wk_glyphs_line_height(wk_glyphs *glyphs, wk_font font, int pixels);
/// Blank if the font cannot be opened, or while the texture is full.
wk_glyph wk_glyph_of(wk_glyphs *glyphs, wk_font font, int pixels, uint32_t character);
/// A filled circle, whose quarters round corners.
wk_glyph wk_glyph_disc(wk_glyphs *glyphs, int radius);
