/// A level's baked light, as textures for the renderer. One thread bakes while another shows what is done so far.
#pragma once

#include "light/probe.h"

typedef struct wk_lightmaps wk_lightmaps;

/// Lays the level out, and takes over whatever light still holds from the cache or from `earlier`, which may be nullptr
/// and must be stopped. Returns nullptr if the level has no lights or says `"_bake" "0"`. Any thread may call it.
wk_lightmaps *wk_lightmaps_create(const wk_level *level, const wk_lightmaps *earlier);
/// nullptr is allowed. No bake may be running.
void wk_lightmaps_destroy(wk_lightmaps *maps);

/// Bakes the rest on all cores, and caches it. Call it once, from any thread. False if it was stopped.
bool wk_lightmaps_bake(wk_lightmaps *maps);
/// Makes a running bake return soon. After that the level is no longer read, and what was baked can still be shown.
void wk_lightmaps_stop(wk_lightmaps *maps);

/// Whether a liquid with this texture takes no light, as lava does not.
bool wk_liquid_shines(const char *texture);
/// Where a point of a face is in the pages, from 0 to 1. Returns the page, or -1 if the face is not lit.
/// `model` and `face` are indices into the level's arrays.
int wk_lightmaps_locate(const wk_lightmaps *maps, int model, int face, wk_vec3 point, float *u, float *v);
/// The first pages are the terrains' lightmaps, in the level's order.
const wk_texture *const *wk_lightmaps_pages(const wk_lightmaps *maps, int *count);

/// Turns the light of the map's entity with that index on or off, if it is one that can be.
void wk_lightmaps_switch(wk_lightmaps *maps, int entity, bool on);
/// Brings the pages up to date with the bake, the styles and the colour that multiplies sunlight. Large changes are
/// spread over several calls.
void wk_lightmaps_update(wk_lightmaps *maps, double time, wk_vec3 daylight);

typedef struct {
    size_t patches;
    size_t to_bake; ///< The others were taken over.
    size_t baked;   ///< Of those, as of the last update.
    bool settled;   ///< The pages show it all.
} wk_light_progress;

wk_light_progress wk_lightmaps_progress(const wk_lightmaps *maps);

/// The way that the brightest sun shines, or zero.
wk_vec3 wk_lightmaps_sunshine(const wk_lightmaps *maps);
/// False once it is stopped.
bool wk_lightmaps_probe(wk_lightmaps *maps, wk_vec3 point, wk_probe_light *probe);
/// The probe must have come from these lightmaps.
wk_lighting wk_lightmaps_lighting(const wk_lightmaps *maps, const wk_probe_light *probe);
