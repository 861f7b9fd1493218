/// Effects that last a moment, and the entities that make them without end.
#pragma once

#include "scene/looks.h"
#include "scene/strokes.h"

/// Alive at once; past it, new ones are dropped.
#define WK_MAX_EFFECTS 4096

typedef struct {
    enum { WK_EFFECT_PARTICLES, WK_EFFECT_BEAM, WK_EFFECT_FLASH } kind;
    union {
        wk_particles particles;
        wk_beam beam;
        wk_flash flash;
    };
    // The rest is set by wk_effects_add and wk_draw_effects.
    char image[WK_ASSET_NAME_SIZE];
    uint64_t seed;
    bool started;
    double start;
} wk_effect;

typedef struct {
    wk_strokes strokes;
    WK_ARRAY(wk_effect) alive;
    uint64_t added;
    WK_ARRAY(const wk_entity *) by_slot; ///< The shot's entities, listed only in frames in which a beam ends at one.
    bool listed;
} wk_effects;

wk_effects wk_effects_create(void);
void wk_effects_free(wk_effects *effects);
/// Copies the image's name.
void wk_effects_add(wk_effects *effects, wk_effect effect, const char *image);

/// Draws those that are alive. Call it once a frame, before the next.
void wk_draw_effects(wk_draft *draft, wk_effects *effects);
/// An env_particles, env_beam or light_dynamic.
void wk_draw_effect_entity(wk_draft *draft, wk_effects *effects, wk_subject subject);
