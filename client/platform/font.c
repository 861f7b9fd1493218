#include "platform/font.h"

#include "base/memory.h"
#include "base/text.h"

#include <SDL_ttf.h>
#include <welkin/math.h>

struct wk_typeface {
    TTF_Font *font;
};

wk_typeface *wk_typeface_open(const char *file, int pixels, wk_error *err) {
    TTF_Init();
    char *path = wk_format("%s/%s", WK_FONT_FOLDER, file);
    TTF_Font *font = TTF_OpenFont(path, pixels);
    wk_typeface *face = nullptr;
    if (font) {
        face = WK_NEW(wk_typeface, 1);
        face->font = font;
    } else {
        wk_fail(err, WK_IN_FILE(path), "cannot open the font (package fonts-dejavu-core): %s", TTF_GetError());
        TTF_Quit();
    }
    free(path);
    return face;
}

void wk_typeface_close(wk_typeface *face) {
    if (!face)
        return;
    TTF_CloseFont(face->font);
    TTF_Quit();
    free(face);
}

int wk_typeface_line_height(const wk_typeface *face) {
    return TTF_FontHeight(face->font);
}

static const uint8_t *row_of(const SDL_Surface *surface, int y) {
    return (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
}

static SDL_Rect inked_area(const SDL_Surface *surface) {
    SDL_Rect ink = {};
    for (int y = 0; y < surface->h; y++)
        for (int x = 0; x < surface->w; x++)
            if (row_of(surface, y)[x])
                SDL_UnionRect(&ink, &(SDL_Rect){x, y, 1, 1}, &ink);
    return ink;
}

wk_glyph_image wk_typeface_glyph(wk_typeface *face, uint32_t character) {
    wk_glyph_image glyph = {};
    int overhang = 0;
    TTF_GlyphMetrics32(face->font, character, &overhang, nullptr, nullptr, nullptr, &glyph.advance);
    // A shaded glyph is a byte a pixel, from 0 for the background to 255 for the foreground.
    SDL_Surface *surface =
        TTF_RenderGlyph32_Shaded(face->font, character, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0, 0, 0, 255});
    if (!surface)
        return glyph;
    const SDL_Rect ink = inked_area(surface);
    glyph.coverage = wk_alloc((size_t)ink.w, (size_t)ink.h);
    for (int y = 0; y < ink.h; y++)
        memcpy(glyph.coverage + (ptrdiff_t)y * ink.w, row_of(surface, ink.y + y) + ink.x, (size_t)ink.w);
    glyph.width = ink.w;
    glyph.height = ink.h;
    glyph.left = ink.x + WK_MIN(overhang, 0);
    glyph.top = ink.y;
    SDL_FreeSurface(surface);
    return glyph;
}
