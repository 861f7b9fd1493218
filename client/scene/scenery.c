#include "scene/scenery.h"

#include "base/clock.h"
#include "scene/backdrop.h"
#include "scene/figures.h"
#include "scene/sky.h"

struct wk_scenery {
    const wk_settings *settings;
    wk_worker *worker;
    wk_library *library;
    wk_backdrop backdrop;
    wk_draft draft;
    wk_looks looks;
    wk_figures figures;
    wk_skyboxes skyboxes;
    int loaded; // Since the worker was last idle.
};

void wk_scenery_declare_settings(wk_settings *settings) {
    (void)settings;
}

wk_scenery *wk_scenery_create(const wk_settings *settings) {
    wk_scenery *scenery = WK_NEW(wk_scenery, 1);
    scenery->settings = settings;
    scenery->worker = wk_worker_create();
    scenery->library = wk_library_create(scenery->worker);
    return scenery;
}

void wk_scenery_destroy(wk_scenery *scenery) {
    if (!scenery)
        return;
    wk_worker_destroy(scenery->worker);
    wk_library_destroy(scenery->library);
    wk_backdrop_free(&scenery->backdrop);
    wk_draft_free(&scenery->draft);
    WK_RELEASE(scenery->looks.classes);
    WK_RELEASE(scenery->skyboxes);
    free(scenery);
}

static const char *wads_of(const wk_level *level) {
    const wk_map_entity *worldspawn = &level->map->entities[0];
    return wk_map_value(worldspawn, *wk_map_value(worldspawn, "_wad") ? "_wad" : "wad");
}

void wk_scenery_set_level(wk_scenery *scenery, const wk_level *level, const wk_search *search) {
    wk_worker_cancel(scenery->worker);
    wk_library_set_source(scenery->library, search, level ? wads_of(level) : NULL);
    wk_backdrop_set_level(&scenery->backdrop, search ? level : NULL);
}

static void draw_entity(wk_scenery *scenery, const wk_entity *entity) {
    const wk_subject subject = {entity, wk_look_of(&scenery->looks, entity)};
    if (subject.look->role == WK_ROLE_SKY)
        WK_PUSH(scenery->skyboxes, entity);
    else if (entity->invisible)
        return;
    else if (entity->model && entity->model[0] == '*')
        wk_draw_brushes(&scenery->draft, &scenery->backdrop, entity);
    else
        wk_draw_figure(&scenery->draft, &scenery->figures, subject);
}

static void take_in_loaded(wk_scenery *scenery) {
    const int pending = wk_worker_pending(scenery->worker);
    wk_library_next_frame(scenery->library);
    scenery->loaded = pending > 0 ? scenery->loaded + pending - wk_worker_pending(scenery->worker) : 0;
    wk_backdrop_update(&scenery->backdrop, scenery->library, scenery->worker);
}

wk_scene *wk_scenery_build(wk_scenery *scenery, const wk_shot *shot) {
    take_in_loaded(scenery);
    wk_draft *draft = &scenery->draft;
    wk_draft_start(draft, shot, scenery->library);
    wk_figures_start(&scenery->figures);
    scenery->looks.frame++;
    scenery->skyboxes.count = 0;

    wk_draw_world(draft, &scenery->backdrop);
    for (size_t i = 0; i < shot->entity_count; i++)
        if (!shot->viewer.bits || shot->entities[i]->id.bits != shot->viewer.bits)
            draw_entity(scenery, shot->entities[i]);
    wk_draw_skies(draft, scenery->backdrop.geometry, &scenery->looks, &scenery->skyboxes);
    return wk_draft_finish(draft);
}

wk_scenery_progress wk_scenery_status(const wk_scenery *scenery) {
    return (wk_scenery_progress){.loaded = scenery->loaded,
                                 .total = scenery->loaded + wk_worker_pending(scenery->worker),
                                 .name = wk_worker_label(scenery->worker),
                                 .lit = 1};
}

bool wk_scenery_wait(wk_scenery *scenery, const wk_shot *shot, wk_scenery_goal goal, int64_t timeout) {
    (void)goal;
    const int64_t start = wk_now();
    for (;;) {
        wk_scenery_build(scenery, shot);
        const int64_t left = timeout - (wk_now() - start);
        if (wk_worker_pending(scenery->worker) == 0)
            return true;
        if (left <= 0)
            return false;
        wk_worker_await(scenery->worker, left);
    }
}

const wk_texture *wk_scenery_texture(wk_scenery *scenery, const char *name) {
    return wk_library_texture(scenery->library, WK_ART_IMAGE, name);
}
