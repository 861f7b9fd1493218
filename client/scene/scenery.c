#include "scene/scenery.h"

#include "assets/progress.h"
#include "base/clock.h"
#include "base/text.h"
#include "scene/atmosphere.h"
#include "scene/backdrop.h"
#include "scene/brushes.h"
#include "scene/effects.h"
#include "scene/figures.h"
#include "scene/paint.h"
#include "scene/sky.h"

enum { MAX_SHADOW_RADIUS = 4096, LOOKAHEAD = 8, CACHE_LINE = 64, BAR_STEPS_PER_SECOND = 5 };

struct wk_scenery {
    const wk_settings *settings;
    wk_worker *worker;
    wk_library *library;
    wk_backdrop backdrop;
    wk_draft draft;
    wk_looks looks;
    wk_brushes brushes;
    wk_figures figures;
    wk_effects effects;
    wk_skyboxes skyboxes;
    wk_atmosphere atmosphere;
    bool watching;
    bool was_complete; // A frame of this level has lacked nothing.
    int loaded;        // Since the worker was last idle.
};

void wk_scenery_declare_settings(wk_settings *settings) {
    static const wk_setting_def defs[] = {
        {"r_models", WK_SETTING_CHOICE, "buildings", "What is drawn as models rather than as sprites",
         .choices = "sprites|buildings|all"},
        {"r_lightmap", WK_SETTING_BOOL, "0", "Show the light on brushes and terrain without their textures"},
        {"r_shadows", WK_SETTING_BOOL, "1", "Models cast the sun's shadow on terrain"},
        {"r_texture_memory", WK_SETTING_INTEGER, "1024", "Megabytes that textures may take", .min = 1, .max = 1 << 20},
    };
    wk_settings_declare(settings, defs, WK_COUNT(defs));
}

wk_scenery *wk_scenery_create(const wk_settings *settings) {
    wk_scenery *scenery = WK_NEW(wk_scenery, 1);
    scenery->settings = settings;
    scenery->worker = wk_worker_create();
    scenery->library = wk_library_create(scenery->worker);
    scenery->backdrop = wk_backdrop_create();
    scenery->effects = wk_effects_create();
    scenery->draft = (wk_draft){.library = scenery->library, .daylight = {1, 1, 1}};
    scenery->watching = true;
    wk_figures_init(&scenery->figures);
    return scenery;
}

void wk_scenery_destroy(wk_scenery *scenery) {
    if (!scenery)
        return;
    wk_worker_destroy(scenery->worker);
    wk_backdrop_free(&scenery->backdrop);
    wk_library_destroy(scenery->library);
    wk_figures_free(&scenery->figures);
    wk_effects_free(&scenery->effects);
    wk_draft_free(&scenery->draft);
    WK_RELEASE(scenery->looks.classes);
    WK_RELEASE(scenery->skyboxes);
    free(scenery);
}

void wk_scenery_watch(wk_scenery *scenery, bool watch) {
    scenery->watching = watch;
}

static const char *wads_of(const wk_level *level) {
    const wk_map_entity *worldspawn = &level->map->entities[0];
    return wk_map_value(worldspawn, *wk_map_value(worldspawn, "_wad") ? "_wad" : "wad");
}

void wk_scenery_set_level(wk_scenery *scenery, const wk_level *level, const wk_search *search) {
    wk_worker_cancel(scenery->worker);
    scenery->was_complete = false;
    wk_backdrop_set_level(&scenery->backdrop, search ? level : nullptr);
    wk_library_set_source(scenery->library, search, level ? wads_of(level) : nullptr);
}

static wk_lightmaps *lightmaps_of(const wk_scenery *scenery) {
    return scenery->backdrop.geometry ? scenery->backdrop.geometry->lightmaps : nullptr;
}

static void take_in_loaded(wk_scenery *scenery) {
    const int pending = wk_worker_pending(scenery->worker);
    wk_library_next_frame(scenery->library);
    scenery->loaded = pending > 0 ? scenery->loaded + pending - wk_worker_pending(scenery->worker) : 0;
    wk_library_keep_within(scenery->library, (size_t)wk_settings_integer(scenery->settings, "r_texture_memory") << 20);
    if (scenery->watching)
        wk_library_watch(scenery->library, wk_now());
    wk_backdrop_update(&scenery->backdrop, scenery->library, scenery->worker);
}

static void start_frame(wk_scenery *scenery, const wk_shot *shot, bool unhurried) {
    wk_draft *draft = &scenery->draft;
    wk_draft_start(draft, shot, scenery->library);
    draft->looks_ahead = scenery->was_complete || unhurried;
    draft->level = scenery->backdrop.level;
    draft->lightmaps = lightmaps_of(scenery);
    const bool shadows =
        draft->lightmaps && draft->level->terrain_count > 0 && wk_settings_bool(scenery->settings, "r_shadows");
    draft->sunshine = shadows ? wk_lightmaps_sunshine(draft->lightmaps) : wk_vec(0, 0, 0);
    draft->lightmap_serial = scenery->backdrop.serial;
    scenery->brushes = (wk_brushes){.geometry = scenery->backdrop.geometry,
                                    .light_only = wk_settings_bool(scenery->settings, "r_lightmap")};
    wk_figures_start(&scenery->figures, scenery->library, wk_settings_integer(scenery->settings, "r_models"),
                     unhurried);
    scenery->looks.frame++;
    scenery->skyboxes.count = 0;
    scenery->atmosphere = (wk_atmosphere){};
}

static void draw_body(wk_scenery *scenery, wk_subject subject) {
    const wk_entity *entity = subject.entity;
    if (entity->solid == WK_SOLID_WATER)
        wk_add_water(&scenery->draft, &scenery->atmosphere, entity);
    if (entity->invisible)
        return;
    const float shadow = wk_look_within(subject, WK_LOOK_SHADOW, 0, MAX_SHADOW_RADIUS);
    const float radius = shadow > 0 ? shadow * wk_progress_of(subject) : 0;
    if (radius > 0)
        wk_draw_shadow(&scenery->draft, &scenery->effects.strokes, entity->origin, radius);
    if (entity->model && entity->model[0] == '*')
        wk_draw_brushes(&scenery->draft, &scenery->brushes, entity);
    else
        wk_draw_figure(&scenery->draft, &scenery->figures, subject);
}

static void draw_entity(wk_scenery *scenery, const wk_entity *entity) {
    const wk_subject subject = {entity, wk_look_of(&scenery->looks, entity)};
    switch (subject.look->role) {
    case WK_ROLE_LAMP:
        // Until a new level's light is ready, its entities' numbers mean nothing to the old light.
        if (scenery->draft.lightmaps && scenery->backdrop.current)
            wk_lightmaps_switch(scenery->draft.lightmaps, entity->map_index, wk_look_is_on(subject));
        draw_body(scenery, subject);
        break;
    case WK_ROLE_MODEL:
        draw_body(scenery, subject);
        break;
    case WK_ROLE_SKY:
        WK_PUSH(scenery->skyboxes, entity);
        break;
    case WK_ROLE_FOG:
        wk_add_fog(&scenery->draft, &scenery->atmosphere, subject);
        break;
    case WK_ROLE_FADE:
        wk_add_fade(&scenery->draft, &scenery->atmosphere, subject);
        break;
    default:
        wk_draw_effect_entity(&scenery->draft, &scenery->effects, subject);
    }
}

// Entities were lit by the last frame's daylight and styles: a pass to find the skies first would cost more than that
// shows.
static void light_world(wk_scenery *scenery) {
    wk_draft *draft = &scenery->draft;
    draft->daylight = wk_draw_skies(draft, scenery->backdrop.geometry, &scenery->looks, &scenery->skyboxes);
    const wk_lighting sun = WK_DEFAULT_SUN;
    draft->scene.sun = (wk_lighting){wk_scale(draft->daylight, sun.ambient.x),
                                     wk_scale(draft->daylight, sun.directed.x), sun.direction};
    if (draft->lightmaps)
        wk_lightmaps_update(draft->lightmaps, draft->shot->time, draft->daylight);
    wk_limit_lights(draft);
}

// Thousands of entities do not fit in the cache that drawing leaves behind. Their own fields follow the built-in ones.
static void prefetch(const wk_entity *entity) {
    for (size_t offset = 0; offset < sizeof *entity + CACHE_LINE; offset += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)entity + offset));
}

static wk_scene *build(wk_scenery *scenery, const wk_shot *shot, bool unhurried) {
    take_in_loaded(scenery);
    start_frame(scenery, shot, unhurried);
    wk_draw_world(&scenery->draft, &scenery->brushes);
    wk_draw_effects(&scenery->draft, &scenery->effects);
    for (size_t i = 0; i < shot->entity_count; i++) {
        prefetch(shot->entities[WK_MIN(i + LOOKAHEAD, shot->entity_count - 1)]);
        if (!shot->viewer.bits || shot->entities[i]->id.bits != shot->viewer.bits)
            draw_entity(scenery, shot->entities[i]);
    }
    light_world(scenery);
    wk_draw_atmosphere(&scenery->draft, &scenery->atmosphere);
    scenery->was_complete |= wk_worker_pending(scenery->worker) == 0;
    return wk_draft_finish(&scenery->draft);
}

wk_scene *wk_scenery_build(wk_scenery *scenery, const wk_shot *shot) {
    return build(scenery, shot, false);
}

wk_scenery_progress wk_scenery_status(const wk_scenery *scenery) {
    const wk_light_progress light =
        lightmaps_of(scenery) ? wk_lightmaps_progress(lightmaps_of(scenery)) : (wk_light_progress){};
    wk_scenery_progress progress = {.loaded = scenery->loaded,
                                    .total = scenery->loaded + wk_worker_pending(scenery->worker),
                                    .name = wk_worker_label(scenery->worker),
                                    .lit = light.to_bake > 0 ? (float)light.baked / (float)light.to_bake : 1};
    progress.share = progress.loaded == progress.total ? progress.lit
                     : progress.loaded > 0             ? (float)progress.loaded / (float)progress.total
                                                       : -1;
    return progress;
}

// The worker that has yet to bring the goal about, or nullptr.
static wk_worker *awaited(const wk_scenery *scenery, wk_scenery_goal goal) {
    if (wk_worker_pending(scenery->worker) > 0)
        return scenery->worker;
    const wk_lightmaps *lightmaps = goal == WK_WAIT_LIGHT ? lightmaps_of(scenery) : nullptr;
    const bool lit =
        !lightmaps || (wk_lightmaps_progress(lightmaps).settled && wk_worker_pending(scenery->backdrop.baker) == 0);
    return lit ? nullptr : scenery->backdrop.baker;
}

bool wk_scenery_wait(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal, int64_t timeout) {
    const int64_t start = wk_now();
    for (;;) {
        build(scenery, shot, goal == WK_WAIT_LIGHT);
        wk_worker *worker = awaited(scenery, goal);
        const int64_t left = timeout - (wk_now() - start);
        if (!worker || left <= 0)
            return !worker;
        wk_worker_await(worker, left);
    }
}

void wk_scenery_finish(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal) {
    for (int step = 1; !wk_scenery_wait(scenery, shot, goal, WK_SECOND / BAR_STEPS_PER_SECOND); step++) {
        const wk_scenery_progress progress = wk_scenery_status(scenery);
        const bool loading = progress.loaded < progress.total;
        char *label = loading ? wk_format("loading %d of %d %s", progress.loaded + 1, progress.total, progress.name)
                              : wk_format("baking light: %.0f%%", 100 * progress.lit);
        if (!wk_progress_draw(label, progress.share) && step % BAR_STEPS_PER_SECOND == 0)
            wk_log(WK_INFO, "%s", label);
        free(label);
    }
    wk_progress_erase();
}

const wk_texture *wk_scenery_texture(wk_scenery *scenery, const char *name) {
    return wk_library_texture(scenery->library, WK_ART_IMAGE, name);
}

const wk_texture *wk_scenery_portrait(wk_scenery *scenery, const char *model, wk_color team) {
    return wk_figure_portrait(&scenery->draft, &scenery->figures, model, team);
}

const wk_model *wk_scenery_model(wk_scenery *scenery, const char *name) {
    return wk_library_get(scenery->library, WK_ART_MODEL, name)->art.model;
}

void wk_scenery_add_particles(wk_scenery *scenery, const wk_particles *particles) {
    wk_effects_add(&scenery->effects, (wk_effect){WK_EFFECT_PARTICLES, .particles = *particles}, particles->image);
}

void wk_scenery_add_beam(wk_scenery *scenery, const wk_beam *beam) {
    wk_effects_add(&scenery->effects, (wk_effect){WK_EFFECT_BEAM, .beam = *beam}, beam->image);
}

void wk_scenery_add_flash(wk_scenery *scenery, const wk_flash *flash) {
    wk_effects_add(&scenery->effects, (wk_effect){WK_EFFECT_FLASH, .flash = *flash}, nullptr);
}
