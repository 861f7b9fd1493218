#include "light/lightmaps.h"

#include "base/jobs.h"
#include "light/archive.h"
#include "light/painter.h"

#include <stdatomic.h>

enum { LUXELS_PER_UPDATE = 65536 };

// A patch that has to be baked.
typedef struct {
    size_t patch;
    wk_buffer layers;
    atomic_bool done;
} chore;

struct wk_lightmaps {
    const wk_level *level;
    wk_vec3 least, sunshine;
    wk_lamps lamps;
    wk_atlas atlas;
    wk_painter painter;
    wk_lamp_list near; // For probes.

    wk_buffer inherited, finished; // Archives. The second is empty until a bake that had work to do has ended.
    wk_baked *baked;               // For each patch. While a bake runs, they are its alone.
    chore *chores;
    size_t chore_count, shown_count;
    bool updated;
    atomic_bool stopped;
    wk_lamp_list scratch[WK_MAX_THREADS];
};

// A patch whose light is out of date goes on showing it until it is baked again.
static void take_over(wk_lightmaps *maps) {
    wk_past_bake past = wk_archive_read(&maps->inherited, maps->level);
    for (size_t i = 0; i < maps->atlas.patches.count; i++) {
        const wk_patch *patch = &maps->atlas.patches.items[i];
        const wk_baked *old = wk_past_light(&past, patch);
        if (old) {
            wk_painter_show(&maps->painter, i, old->layers, old->size);
            wk_lamps_for(&maps->lamps, patch, &maps->near);
            maps->baked[i] = *old;
        }
        if (!old || old->lamps != wk_hash_lamps(&maps->near) || wk_shadows_may_differ(&past, patch, &maps->near))
            maps->chores[maps->chore_count++].patch = i;
    }
    wk_past_bake_free(&past);
}

// The cache knows a level that was lit before; memory serves when there can be no cache.
static void inherit(wk_lightmaps *maps, const wk_lightmaps *earlier) {
    maps->inherited = wk_archive_load(maps->level);
    const wk_buffer *known = !earlier ? nullptr : earlier->finished.size > 0 ? &earlier->finished : &earlier->inherited;
    if (maps->inherited.size == 0 && known && known->size > 0)
        wk_put(&maps->inherited, known->data, known->size);
}

// Quake's levels were lit for screens far brighter than today's.
static float gamma_of(const wk_level *level) {
    const double gamma = wk_map_number(&level->map->entities[0], "_gamma", 1) * (level->for_quake ? 1.7 : 1);
    return (float)WK_CLAMP(gamma, 0.1, 10);
}

static wk_vec3 sunshine_of(const wk_lamps *lamps) {
    const wk_lamp *brightest = &(wk_lamp){};
    WK_EACH (lamp, lamps->all)
        if (lamp->kind == WK_LAMP_SUN && lamp->strength > brightest->strength)
            brightest = lamp;
    return brightest->direction;
}

wk_lightmaps *wk_lightmaps_create(const wk_level *level, const wk_lightmaps *earlier) {
    const wk_map_entity *worldspawn = &level->map->entities[0];
    if (wk_map_number(worldspawn, "_bake", 1) == 0)
        return nullptr;
    wk_lamps lamps = wk_lamps_read(level);
    if (lamps.all.count == 0) {
        wk_lamps_free(&lamps);
        return nullptr;
    }
    wk_lightmaps *maps = WK_NEW(wk_lightmaps, 1);
    maps->level = level;
    maps->least = wk_least_light(worldspawn);
    maps->sunshine = sunshine_of(&lamps);
    maps->lamps = lamps;
    maps->atlas = wk_atlas_lay_out(level);
    maps->painter = wk_painter_create(&maps->atlas, &maps->lamps.channels, gamma_of(level));
    maps->baked = WK_NEW(wk_baked, maps->atlas.patches.count);
    maps->chores = WK_NEW(chore, maps->atlas.patches.count);
    inherit(maps, earlier);
    take_over(maps);
    wk_painter_paint(&maps->painter, SIZE_MAX);
    return maps;
}

void wk_lightmaps_destroy(wk_lightmaps *maps) {
    if (!maps)
        return;
    for (size_t i = 0; i < maps->chore_count; i++)
        wk_buffer_free(&maps->chores[i].layers);
    for (int i = 0; i < WK_MAX_THREADS; i++)
        WK_RELEASE(maps->scratch[i]);
    free(maps->chores);
    free(maps->baked);
    wk_buffer_free(&maps->inherited);
    wk_buffer_free(&maps->finished);
    WK_RELEASE(maps->near);
    wk_painter_free(&maps->painter);
    wk_atlas_free(&maps->atlas);
    wk_lamps_free(&maps->lamps);
    free(maps);
}

static void do_chore(void *context, int index, int thread) {
    wk_lightmaps *maps = context;
    if (maps->stopped)
        return;
    chore *job = &maps->chores[index];
    const wk_patch *patch = &maps->atlas.patches.items[job->patch];
    wk_lamp_list lamps = maps->scratch[thread];
    wk_lamps_for(&maps->lamps, patch, &lamps);
    maps->scratch[thread] = lamps;
    wk_bake_patch(maps->level, patch, &lamps, &job->layers);
    maps->baked[job->patch] = (wk_baked){patch->place, wk_hash_lamps(&lamps), job->layers.data, job->layers.size};
    job->done = true;
}

bool wk_lightmaps_bake(wk_lightmaps *maps) {
    if (maps->chore_count == 0)
        return true;
    wk_jobs *jobs = wk_jobs_create(0);
    wk_jobs_run(jobs, (int)maps->chore_count, do_chore, maps);
    wk_jobs_destroy(jobs);
    if (maps->stopped)
        return false;
    wk_archive_start(&maps->finished, maps->level);
    for (size_t i = 0; i < maps->atlas.patches.count; i++)
        wk_archive_add(&maps->finished, &maps->baked[i]);
    wk_archive_store(maps->level, &maps->finished);
    return true;
}

void wk_lightmaps_stop(wk_lightmaps *maps) {
    maps->stopped = true;
}

int wk_lightmaps_locate(const wk_lightmaps *maps, int model, int face, wk_vec3 point, float *u, float *v) {
    const wk_chart *chart = &maps->atlas.charts.items[maps->atlas.first_chart[model] + (size_t)face];
    if (chart->page < 0)
        return -1;
    const wk_page page = maps->atlas.pages.items[chart->page];
    point = wk_add(point, chart->offset);
    *u = ((float)chart->x + 0.5f + (wk_component(point, chart->s_axis) - chart->first_s) / chart->s_step) /
         (float)page.width;
    *v = ((float)chart->y + 0.5f + (wk_component(point, chart->t_axis) - chart->first_t) / chart->t_step) /
         (float)page.height;
    return chart->page;
}

const wk_texture *const *wk_lightmaps_pages(const wk_lightmaps *maps, int *count) {
    *count = (int)maps->atlas.pages.count;
    return (const wk_texture *const *)maps->painter.pages;
}

void wk_lightmaps_switch(wk_lightmaps *maps, int entity, bool on) {
    if (entity >= 0 && entity < maps->lamps.switch_count && maps->lamps.switches[entity])
        maps->lamps.channels.all.items[maps->lamps.switches[entity]].on = on;
}

void wk_lightmaps_update(wk_lightmaps *maps, double time, wk_vec3 daylight) {
    wk_painter_touch(&maps->painter, wk_channels_advance(&maps->lamps.channels, time, daylight));
    for (; maps->shown_count < maps->chore_count && maps->chores[maps->shown_count].done; maps->shown_count++) {
        const chore *job = &maps->chores[maps->shown_count];
        wk_painter_show(&maps->painter, job->patch, job->layers.data, job->layers.size);
    }
    // The pages were first painted without knowing the time of day, which must not show.
    wk_painter_paint(&maps->painter, maps->updated ? LUXELS_PER_UPDATE : SIZE_MAX);
    maps->updated = true;
}

wk_light_progress wk_lightmaps_progress(const wk_lightmaps *maps) {
    return (wk_light_progress){.patches = maps->atlas.patches.count,
                               .to_bake = maps->chore_count,
                               .baked = maps->shown_count,
                               .settled = maps->shown_count == maps->chore_count && maps->painter.queue_count == 0};
}

wk_vec3 wk_lightmaps_sunshine(const wk_lightmaps *maps) {
    return maps->sunshine;
}

bool wk_lightmaps_probe(wk_lightmaps *maps, wk_vec3 point, wk_probe_light *probe) {
    if (maps->stopped)
        return false;
    *probe = wk_probe_light_at(maps->level, &maps->lamps, point, &maps->near);
    return true;
}

wk_lighting wk_lightmaps_lighting(const wk_lightmaps *maps, const wk_probe_light *probe) {
    return wk_probe_lighting(probe, &maps->lamps.channels, maps->least, maps->painter.curve);
}
