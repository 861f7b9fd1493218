#include "scene/figures.h"

#include "scene/materials.h"
#include "scene/sprites.h"

static const float PLACEHOLDER_RADIUS = 16;

void wk_figures_start(wk_figures *figures) {
    memset(figures->recent, 0, sizeof figures->recent);
}

// NULL for no name.
static wk_resource *find_model(wk_draft *draft, wk_figures *figures, const char *name) {
    if (!name || !*name)
        return NULL;
    const size_t slot = (uint64_t)(uintptr_t)name * 0x9e3779b97f4a7c15u >> 32 & (WK_FIGURE_NAMES - 1);
    if (figures->recent[slot].name != name) {
        figures->recent[slot].name = name;
        figures->recent[slot].asset = wk_library_get(draft->library, WK_ART_MODEL, name);
    }
    return figures->recent[slot].asset;
}

static wk_instance instance_at(const wk_entity *entity, const wk_mesh *mesh, float scale) {
    return (wk_instance){.mesh = mesh,
                         .origin = entity->origin,
                         .angles = entity->angles,
                         .scale = scale,
                         .id = entity->id.bits,
                         .team = entity->teamcolor};
}

// A cube as wide as the entity's box, whatever its scale: that was chosen for a model of unknown size.
static void draw_placeholder(wk_draft *draft, const wk_entity *entity) {
    const wk_art *cube = wk_library_placeholder(draft->library);
    const float width = entity->maxs.x - entity->mins.x;
    wk_instance instance = instance_at(entity, cube->mesh, width > 0 ? width / 2 : PLACEHOLDER_RADIUS);
    instance.origin = wk_center(entity);
    if (!wk_draft_sees(draft, instance.origin, 2 * instance.scale))
        return;
    wk_material *material = WK_ARENA_NEW(&draft->memory, wk_material, 1);
    material->diffuse = cube->textures[0];
    instance.materials = material;
    instance.material_count = 1;
    WK_PUSH(draft->instances, instance);
}

static void draw_model(wk_draft *draft, wk_subject subject, wk_resource *asset) {
    const wk_entity *entity = subject.entity;
    const float scale = entity->scale > 0 ? entity->scale : 1;
    const bool seen = wk_draft_sees(draft, entity->origin, asset->art.radius * scale);
    // Once a frame even out of view, so that its textures are loaded before it is seen.
    if (!seen && asset->note)
        return;
    const wk_material *materials = wk_materials_of(draft, asset, wk_outfit_of(entity));
    if (!seen || !materials)
        return;
    wk_instance instance = instance_at(entity, asset->art.mesh, scale);
    instance.materials = materials;
    instance.material_count = (int)asset->art.model->part_count;
    WK_PUSH(draft->instances, instance);
}

void wk_draw_figure(wk_draft *draft, wk_figures *figures, wk_subject subject) {
    const wk_entity *entity = subject.entity;
    wk_resource *asset = find_model(draft, figures, entity->model);
    if (!asset)
        asset = find_model(draft, figures, wk_look_text(subject, WK_LOOK_SPRITE));
    if (!asset || asset->state == WK_RESOURCE_LOADING)
        return;
    const float height = wk_look_value(subject, WK_LOOK_FOOTPRINT).vector.z;
    if (asset->state == WK_RESOURCE_MISSING)
        draw_placeholder(draft, entity);
    else if (asset->art.mesh)
        draw_model(draft, subject, asset);
    else if (asset->art.model->frame_count > 0 && height > 0)
        wk_draw_standing_sprite(draft, subject, &asset->art, height);
    else if (asset->art.model->frame_count > 0)
        wk_draw_sprite(draft, subject, &asset->art);
}
