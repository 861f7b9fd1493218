/// Rays for baking light. Terrain and opaque brushes cast shadows, those of entities only if they ask to with
/// `_shadow`. Start rays a little off the surface: one that starts inside a brush is blocked.
#pragma once

#include "world/level.h"

/// How far a ray to the sky goes: out of any level.
#define WK_SKY_DISTANCE (4.0f * WK_WORLD_EXTENT)

/// True if nothing lies between the two points.
bool wk_light_reaches(const wk_level *level, wk_vec3 from, wk_vec3 to);
/// The same answer, sooner for a run of neighbouring rays: `*last` keeps the brush that stopped one, to be tried
/// first for the next. Start it at -1.
bool wk_next_light_reaches(const wk_level *level, wk_vec3 from, wk_vec3 to, int *last);
/// True if a ray along the unit vector meets a sky brush, or leaves the level, before anything stops it.
bool wk_next_sky_reaches(const wk_level *level, wk_vec3 from, wk_vec3 direction, int *last);

/// A brush or terrain that rays notice, for telling what an edit has changed.
typedef struct {
    uint64_t hash;
    wk_box bounds;
} wk_caster_mark;

size_t wk_shadow_caster_count(const wk_level *level);
wk_caster_mark wk_shadow_caster_mark(const wk_level *level, size_t index);
