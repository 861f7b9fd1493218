#include "scene/backdrop.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"

#include <sys/resource.h>
#include <unistd.h>

enum { BAKING_NICENESS = 4 };

typedef struct {
    wk_task task;
    wk_backdrop *backdrop;
    wk_art_source *source;
    const wk_lightmaps *earlier;
    wk_geometry *geometry;
} build_task;

typedef struct {
    wk_task task;
    const char *map_name;
    wk_lightmaps *lightmaps;
    int64_t duration;
} bake_task;

wk_backdrop wk_backdrop_create(void) {
    return (wk_backdrop){.baker = wk_worker_create()};
}

static wk_lightmaps *stop_baking(wk_backdrop *backdrop) {
    wk_lightmaps *lightmaps = backdrop->geometry ? backdrop->geometry->lightmaps : nullptr;
    if (lightmaps)
        wk_lightmaps_stop(lightmaps);
    wk_worker_cancel(backdrop->baker);
    return lightmaps;
}

void wk_backdrop_set_level(wk_backdrop *backdrop, const wk_level *level) {
    stop_baking(backdrop);
    if (!level) {
        wk_geometry_destroy(backdrop->geometry);
        backdrop->geometry = nullptr;
    }
    backdrop->level = level;
    backdrop->current = false;
}

void wk_backdrop_free(wk_backdrop *backdrop) {
    wk_backdrop_set_level(backdrop, nullptr);
    wk_worker_destroy(backdrop->baker);
}

static void run_bake(wk_task *task) {
    bake_task *bake = (bake_task *)task;
    // Frames come first. The threads that this one starts inherit its priority.
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, (id_t)getpid()) + BAKING_NICENESS);
    const int64_t start = wk_now();
    if (wk_lightmaps_bake(bake->lightmaps))
        bake->duration = wk_now() - start;
}

static void finish_bake(wk_task *task, bool ran) {
    bake_task *bake = (bake_task *)task;
    const wk_light_progress progress = wk_lightmaps_progress(bake->lightmaps);
    if (ran && bake->duration > 0)
        wk_log(WK_INFO, "%s: baked light for %zu of %zu patches in %.0f ms", bake->map_name, progress.to_bake,
               progress.patches, wk_milliseconds(bake->duration));
    free(bake);
}

static void start_baking(wk_backdrop *backdrop) {
    wk_lightmaps *lightmaps = backdrop->geometry->lightmaps;
    if (!lightmaps || wk_lightmaps_progress(lightmaps).to_bake == 0)
        return;
    bake_task *bake = WK_NEW(bake_task, 1);
    *bake = (bake_task){.task = {.label = "light", .run = run_bake, .finish = finish_bake},
                        .map_name = wk_path_name(backdrop->level->map->name),
                        .lightmaps = lightmaps};
    wk_worker_submit(backdrop->baker, &bake->task);
}

static void run_build(wk_task *task) {
    build_task *build = (build_task *)task;
    wk_geometry_build(build->geometry, build->backdrop->level, build->source, build->earlier);
}

static void finish_build(wk_task *task, bool ran) {
    build_task *build = (build_task *)task;
    wk_backdrop *backdrop = build->backdrop;
    wk_geometry_destroy(ran ? backdrop->geometry : build->geometry);
    if (ran) {
        backdrop->geometry = build->geometry;
        backdrop->serial++;
        start_baking(backdrop);
    }
    backdrop->current = ran;
    backdrop->building = false;
    free(build);
}

// A sky face shows no texture, and by custom a map need not have the one that it names.
static bool is_sky(const char *texture) {
    return wk_starts_with(wk_path_name(texture), "sky");
}

const wk_art *wk_surface_art(wk_library *library, const char *name) {
    const wk_resource *asset = is_sky(name) ? nullptr : wk_library_get(library, WK_ART_SURFACE, name);
    return asset && asset->state == WK_RESOURCE_READY ? &asset->art : wk_library_placeholder(library);
}

static bool textures_are_known(const wk_level *level, wk_library *library) {
    bool known = true;
    for (int i = 0; i < level->texture_count; i++)
        if (!is_sky(level->textures[i].name))
            known &= wk_library_get(library, WK_ART_SURFACE, level->textures[i].name)->current;
    return known;
}

// Returns whether the geometry had them already.
static bool take_sizes(wk_geometry *geometry, wk_library *library) {
    bool same = true;
    for (wk_geometry_texture *texture = geometry->textures; texture < geometry->textures + geometry->texture_count;
         texture++) {
        const wk_art *art = wk_surface_art(library, texture->name);
        same &= texture->width == art->width && texture->height == art->height;
        texture->width = art->width;
        texture->height = art->height;
    }
    return same;
}

static void start_building(wk_backdrop *backdrop, wk_library *library, wk_worker *worker) {
    build_task *build = WK_NEW(build_task, 1);
    *build = (build_task){
        .task = {.label = wk_path_name(backdrop->level->map->name), .run = run_build, .finish = finish_build},
        .backdrop = backdrop,
        .source = wk_library_source(library),
        .earlier = stop_baking(backdrop),
        .geometry = wk_geometry_create(backdrop->level)};
    take_sizes(build->geometry, library);
    backdrop->library_revision = wk_library_revision(library);
    backdrop->building = true;
    wk_worker_submit(worker, &build->task);
}

void wk_backdrop_update(wk_backdrop *backdrop, wk_library *library, wk_worker *worker) {
    wk_worker_collect(backdrop->baker);
    if (backdrop->current && backdrop->library_revision != wk_library_revision(library)) {
        backdrop->library_revision = wk_library_revision(library);
        backdrop->current = take_sizes(backdrop->geometry, library);
    }
    if (backdrop->level && !backdrop->current && textures_are_known(backdrop->level, library) && !backdrop->building)
        start_building(backdrop, library, worker);
}
