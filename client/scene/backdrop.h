/// The level as it is shown: keeps its geometry and light in step with the level and its textures.
#pragma once

#include "scene/geometry.h"
#include "scene/library.h"

typedef struct {
    const wk_level *level;
    wk_geometry *geometry; ///< nullptr at first, and the last level's until this one's is built.
    uint32_t serial;       ///< Rises with each geometry.
    bool current, building;
    uint32_t library_revision; ///< When the textures' sizes were last checked.
    wk_worker *baker;
} wk_backdrop;

wk_backdrop wk_backdrop_create(void);
/// Cancel the library's worker first, here and before setting a level.
void wk_backdrop_free(wk_backdrop *backdrop);
void wk_backdrop_set_level(wk_backdrop *backdrop, const wk_level *level);

/// Asks for the level's textures, once they are known has the worker build its geometry, and then bakes its light.
void wk_backdrop_update(wk_backdrop *backdrop, wk_library *library, wk_worker *worker);
/// A brush texture's art, or the placeholder's.
const wk_art *wk_surface_art(wk_library *library, const char *name);
