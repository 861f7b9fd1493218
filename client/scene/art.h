/// Art: a file made ready for the renderer. It is made on the loading thread and never changes afterwards.
#pragma once

#include "assets/map_textures.h"
#include "base/memory.h"
#include "base/watch.h"
#include "render/scene.h"

typedef enum {
    WK_ART_IMAGE,   ///< One texture.
    WK_ART_SURFACE, ///< A brush texture: what takes light, then what glows (or nullptr).
    WK_ART_MODEL,   ///< A mesh or a sprite, with the textures inside its file. The others are nullptr.
    WK_ART_SKY,     ///< Six textures, from a sky's name.
    WK_ART_CLOUDS,  ///< Six textures, from a brush texture that holds Quake's two layers of cloud; else none.
    WK_ART_KINDS,
} wk_art_kind;

typedef struct {
    wk_texture **textures;
    int texture_count;
    wk_model *model;
    wk_mesh *mesh;     ///< nullptr for a sprite. Each of the model's parts has the material of its own number.
    float radius;      ///< Of the model at rest, about its origin.
    size_t bytes;      ///< Of the textures.
    int width, height; ///< Of the first texture as its file has it, however it was shrunk.
} wk_art;

/// Where art comes from. For one thread at a time.
typedef struct {
    const wk_search *search;
    wk_loader *loader;
    const char *wads;              ///< worldspawn's key.
    wk_map_textures *map_textures; ///< Opened when first needed.
} wk_art_source;

typedef WK_ARRAY(wk_watch) wk_watches;

/// False, with the cause and nothing to free, if it cannot be read.
bool wk_art_load(wk_art_source *source, wk_art_kind kind, const char *name, wk_art *art, wk_error *err);
void wk_art_free(wk_art *art);
/// Halves the sides of its larger textures until they take no more than `room` bytes, or are all small.
void wk_art_shrink(wk_art *art, size_t room);
wk_map_textures *wk_art_map_textures(wk_art_source *source);

/// Starts watching the files that the art is made from; none if it cannot be found.
wk_watches wk_art_files(wk_art_source *source, wk_art_kind kind, const char *name);
/// Adds the other files that a model reads, such as its materials. This takes as long as loading it.
void wk_art_add_model_files(wk_art_source *source, const char *name, wk_watches *watches);
void wk_watches_free(wk_watches *watches);

/// A chequered cube, two units wide, whose texture also stands in for missing images.
wk_art wk_art_placeholder(void);
