#include "scene/backdrop.h"

#include "base/files.h"
#include "base/text.h"

typedef struct {
    wk_task task;
    wk_backdrop *backdrop;
    const wk_level *level;
    wk_geometry *geometry;
} build_task;

void wk_backdrop_set_level(wk_backdrop *backdrop, const wk_level *level) {
    if (!level)
        wk_backdrop_free(backdrop);
    backdrop->level = level;
    backdrop->current = false;
}

void wk_backdrop_free(wk_backdrop *backdrop) {
    wk_geometry_destroy(backdrop->geometry);
    *backdrop = (wk_backdrop){0};
}

static void run_build(wk_task *task) {
    build_task *build = (build_task *)task;
    wk_geometry_build(build->geometry, build->level);
}

static void finish_build(wk_task *task, bool ran) {
    build_task *build = (build_task *)task;
    wk_backdrop *backdrop = build->backdrop;
    wk_geometry_destroy(ran ? backdrop->geometry : build->geometry);
    if (ran)
        backdrop->geometry = build->geometry;
    backdrop->current = ran;
    backdrop->building = false;
    free(build);
}

// A sky face shows no texture, and by custom a map need not have the one that it names.
static bool is_sky(const char *texture) {
    return wk_starts_with(wk_path_name(texture), "sky");
}

static const wk_art *surface_art(wk_library *library, const char *name) {
    const wk_resource *asset = is_sky(name) ? NULL : wk_library_get(library, WK_ART_SURFACE, name);
    return asset && asset->state == WK_RESOURCE_READY ? &asset->art : wk_library_placeholder(library);
}

static bool textures_are_known(const wk_level *level, wk_library *library) {
    bool known = true;
    for (int i = 0; i < level->texture_count; i++)
        if (!is_sky(level->textures[i].name))
            known &= wk_library_get(library, WK_ART_SURFACE, level->textures[i].name)->current;
    return known;
}

void wk_backdrop_update(wk_backdrop *backdrop, wk_library *library, wk_worker *worker) {
    if (!backdrop->level || backdrop->current || !textures_are_known(backdrop->level, library) || backdrop->building)
        return;
    wk_geometry *geometry = wk_geometry_create(backdrop->level);
    for (int i = 0; i < geometry->texture_count; i++) {
        const wk_texture_level *size = &surface_art(library, geometry->textures[i].name)->textures[0]->levels[0];
        geometry->textures[i].width = size->width;
        geometry->textures[i].height = size->height;
    }
    build_task *build = WK_NEW(build_task, 1);
    *build = (build_task){.task = {.label = backdrop->level->map->name, .run = run_build, .finish = finish_build},
                          .backdrop = backdrop,
                          .level = backdrop->level,
                          .geometry = geometry};
    backdrop->building = true;
    wk_worker_submit(worker, &build->task);
}

static wk_material surface_material(wk_draft *draft, const wk_geometry *geometry, const wk_geometry_surface *surface) {
    if (surface->kind == WK_FACE_SKY)
        return (wk_material){.mode = WK_DRAW_SKY};
    const wk_art *art = surface_art(draft->library, geometry->textures[surface->texture].name);
    return (wk_material){.diffuse = art->textures[0],
                         .emissive = art->textures[1],
                         .mode = surface->kind == WK_FACE_MASKED ? WK_DRAW_MASKED : WK_DRAW_OPAQUE,
                         .two_sided = surface->kind == WK_FACE_LIQUID};
}

static wk_instance brush_instance(const wk_backdrop *backdrop, const wk_geometry_model *model) {
    return (wk_instance){.mesh = model->mesh,
                         .materials = backdrop->materials,
                         .material_count = (int)backdrop->geometry->surfaces.count};
}

static void draw_terrain(wk_draft *draft, const wk_geometry_terrain *terrain) {
    const wk_texture *texture =
        *terrain->texture ? wk_library_texture(draft->library, WK_ART_IMAGE, terrain->texture) : NULL;
    if (!texture)
        texture = wk_library_placeholder(draft->library)->textures[0];
    WK_PUSH(draft->terrains, (wk_terrain_instance){.field = terrain->field,
                                                   .origin = terrain->origin,
                                                   .layers = {{texture, terrain->texture_size}}});
}

void wk_draw_world(wk_draft *draft, wk_backdrop *backdrop) {
    const wk_geometry *geometry = backdrop->geometry;
    if (!geometry)
        return;
    wk_material *materials = WK_ARENA_NEW(&draft->memory, wk_material, geometry->surfaces.count);
    for (size_t i = 0; i < geometry->surfaces.count; i++)
        materials[i] = surface_material(draft, geometry, &geometry->surfaces.items[i]);
    backdrop->materials = materials;
    if (geometry->models[0].mesh)
        WK_PUSH(draft->instances, brush_instance(backdrop, &geometry->models[0]));
    for (int i = 0; i < geometry->terrain_count; i++)
        draw_terrain(draft, &geometry->terrains[i]);
}

void wk_draw_brushes(wk_draft *draft, const wk_backdrop *backdrop, const wk_entity *entity) {
    const wk_geometry *geometry = backdrop->geometry;
    int64_t index = 0;
    if (!geometry || !wk_parse_integer(entity->model + 1, &index) || index <= 0 || index >= geometry->model_count)
        return;
    const wk_geometry_model *model = &geometry->models[index];
    const wk_axes axes = wk_axes_of(entity->angles);
    if (!model->mesh || !wk_draft_sees(draft, wk_add(entity->origin, wk_rotate(&axes, model->center)), model->radius))
        return;
    wk_instance instance = brush_instance(backdrop, model);
    instance.origin = entity->origin;
    instance.angles = entity->angles;
    instance.id = entity->id.bits;
    instance.layer = 1;
    WK_PUSH(draft->instances, instance);
}
