/// The marks that effects are made of: particles, beams, point lights and round shadows.
#pragma once

#include "scene/draft.h"

#include <welkin/effects.h>

/// In one frame.
#define WK_MAX_PARTICLES 16384

typedef struct {
    wk_texture *dot, *line, *blot;
    int particles; ///< Drawn so far. Zero it before each frame.
} wk_strokes;

wk_strokes wk_strokes_create(void);
void wk_strokes_free(wk_strokes *strokes);

/// What a run of particles shares.
typedef struct {
    wk_particles style;
    wk_axes axes;
    float least_cosine;
    const wk_texture *texture;
} wk_spray;

/// False if none of them can be in view, or their image is still loading.
bool wk_spray_start(wk_draft *draft, const wk_strokes *strokes, const wk_particles *style, wk_spray *spray);
/// A particle's whole flight follows from its seed, so nothing is kept of it between frames.
void wk_draw_particle(wk_draft *draft, wk_strokes *strokes, const wk_spray *spray, uint64_t seed, float age);
/// `spent` is the share of its life that has passed.
void wk_draw_beam(wk_draft *draft, const wk_strokes *strokes, const wk_beam *beam, uint64_t seed, float spent);
void wk_draw_flash(wk_draft *draft, const wk_flash *flash, float spent);
/// Keeps the lights that matter most, if there are more than the renderer takes.
void wk_limit_lights(wk_draft *draft);
/// On the ground below a point.
void wk_draw_shadow(wk_draft *draft, const wk_strokes *strokes, wk_vec3 point, float radius);
