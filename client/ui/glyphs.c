#include "ui/glyphs.h"

#include "base/memory.h"
#include "platform/font.h"

enum { ATLAS_SIDE = 1024, SLOT_COUNT = 8192, MAX_GLYPHS = SLOT_COUNT / 2, MAX_FACES = 32, DISC_FONT = 3 };

typedef struct {
    uint32_t key;
    wk_typeface *typeface;
} face;

typedef struct {
    uint32_t key; // 0 while unused.
    wk_glyph glyph;
} slot;

struct wk_glyphs {
    wk_texture *atlas;
    int shelf_x, shelf_y, shelf_height;
    slot *slots;
    int glyph_count;
    bool full, warned;
    face faces[MAX_FACES];
    int next_face; // The oldest, once all are taken.
};

wk_glyphs *wk_glyphs_create(void) {
    wk_glyphs *glyphs = WK_NEW(wk_glyphs, 1);
    glyphs->slots = WK_NEW(slot, SLOT_COUNT);
    return glyphs;
}

void wk_glyphs_destroy(wk_glyphs *glyphs) {
    for (int i = 0; i < MAX_FACES; i++)
        wk_typeface_close(glyphs->faces[i].typeface);
    wk_texture_destroy(glyphs->atlas);
    free(glyphs->slots);
    free(glyphs);
}

void wk_glyphs_tidy(wk_glyphs *glyphs) {
    if (!glyphs->full)
        return;
    memset(glyphs->slots, 0, SLOT_COUNT * sizeof(slot));
    glyphs->shelf_x = glyphs->shelf_y = glyphs->shelf_height = glyphs->glyph_count = 0;
    glyphs->full = false;
}

const wk_texture *wk_glyphs_texture(const wk_glyphs *glyphs) {
    return glyphs->atlas;
}

// Code points have 21 bits, which leaves 9 for the size and 2 for the font.
static uint32_t key_of(unsigned font, int pixels, uint32_t character) {
    return font << 30 | (uint32_t)pixels << 21 | character;
}

static wk_typeface *typeface_of(wk_glyphs *glyphs, wk_font font, int pixels) {
    static const char *const files[] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"};
    const uint32_t key = key_of(font, pixels, 0);
    for (int i = 0; i < MAX_FACES; i++)
        if (glyphs->faces[i].key == key)
            return glyphs->faces[i].typeface;
    face *oldest = &glyphs->faces[glyphs->next_face];
    glyphs->next_face = (glyphs->next_face + 1) % MAX_FACES;
    wk_typeface_close(oldest->typeface);
    wk_error err;
    *oldest = (face){key, wk_typeface_open(files[font], pixels, &err)};
    if (!oldest->typeface && !glyphs->warned) {
        wk_note_error(nullptr, WK_WARNING, &err);
        glyphs->warned = true;
    }
    return oldest->typeface;
}

int wk_glyphs_line_height(wk_glyphs *glyphs, wk_font font, int pixels) {
    const wk_typeface *typeface = typeface_of(glyphs, font, pixels);
    return typeface ? wk_typeface_line_height(typeface) : pixels;
}

static slot *slot_of(const wk_glyphs *glyphs, uint32_t key) {
    uint32_t index = (key * 2654435761u >> 16) % SLOT_COUNT;
    while (glyphs->slots[index].key && glyphs->slots[index].key != key)
        index = (index + 1) % SLOT_COUNT;
    return &glyphs->slots[index];
}

static bool find_room(wk_glyphs *glyphs, wk_glyph *glyph) {
    if (glyphs->shelf_x + glyph->width > ATLAS_SIDE) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->shelf_x = glyphs->shelf_height = 0;
    }
    if (glyph->width > ATLAS_SIDE || glyphs->shelf_y + glyph->height > ATLAS_SIDE || glyphs->glyph_count == MAX_GLYPHS)
        return false;
    glyph->x = glyphs->shelf_x;
    glyph->y = glyphs->shelf_y;
    glyphs->shelf_x += glyph->width;
    glyphs->shelf_height = WK_MAX(glyphs->shelf_height, glyph->height);
    glyphs->glyph_count++;
    return true;
}

static void upload(wk_glyphs *glyphs, const wk_glyph *glyph, const uint8_t *coverage) {
    if (!glyphs->atlas) {
        wk_color *blank = WK_NEW(wk_color, (size_t)ATLAS_SIDE * ATLAS_SIDE);
        glyphs->atlas = wk_texture_create(&(wk_texture_desc){ATLAS_SIDE, ATLAS_SIDE, blank, .no_mips = true});
        free(blank);
    }
    const size_t count = (size_t)glyph->width * (size_t)glyph->height;
    wk_color *pixels = WK_NEW(wk_color, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (wk_color){255, 255, 255, coverage[i]};
    if (count)
        wk_texture_update(glyphs->atlas, glyph->x, glyph->y, glyph->width, glyph->height, pixels);
    free(pixels);
}

// Takes over the image's coverage.
static wk_glyph store(wk_glyphs *glyphs, uint32_t key, wk_glyph_image image) {
    wk_glyph glyph = {0, 0, image.width, image.height, image.left, image.top, image.advance};
    if (find_room(glyphs, &glyph)) {
        upload(glyphs, &glyph, image.coverage);
        *slot_of(glyphs, key) = (slot){key, glyph};
    } else {
        glyphs->full = true;
        glyph.width = glyph.height = 0;
    }
    free(image.coverage);
    return glyph;
}

wk_glyph wk_glyph_of(wk_glyphs *glyphs, wk_font font, int pixels, uint32_t character) {
    const uint32_t key = key_of(font, pixels, character);
    const slot *known = slot_of(glyphs, key);
    if (known->key || glyphs->full)
        return known->glyph;
    wk_typeface *typeface = typeface_of(glyphs, font, pixels);
    return typeface ? store(glyphs, key, wk_typeface_glyph(typeface, character)) : (wk_glyph){};
}

wk_glyph wk_glyph_disc(wk_glyphs *glyphs, int radius) {
    const uint32_t key = key_of(DISC_FONT, radius, 0);
    const slot *known = slot_of(glyphs, key);
    if (known->key || glyphs->full)
        return known->glyph;
    const int side = radius * 2;
    const wk_glyph_image disc = {wk_alloc((size_t)side, (size_t)side), side, side};
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++) {
            const float inside = (float)radius + 0.5f - hypotf((float)(x - radius) + 0.5f, (float)(y - radius) + 0.5f);
            disc.coverage[y * side + x] = (uint8_t)(255 * WK_CLAMP(inside, 0, 1));
        }
    return store(glyphs, key, disc);
}
