#include "scene/brushes.h"

#include "base/text.h"
#include "scene/backdrop.h"
#include "scene/paint.h"

static const wk_color PLAIN_GREY = {128, 128, 128, 255};
static constexpr double SCROLL_TEXELS_PER_SECOND = 100;

// Every frame of both animations is asked for, so that each is loaded before it is due.
static const wk_art *art_now(wk_draft *draft, const wk_geometry *geometry, const wk_geometry_texture *texture,
                             bool alternate) {
    const wk_art *art = wk_surface_art(draft->library, texture->name);
    const int shown = alternate && texture->frame_counts[1] > 0;
    for (int cycle = 0; cycle < 2; cycle++) {
        const int count = texture->frame_counts[cycle];
        for (int i = 0; i < count; i++) {
            const wk_resource *frame = wk_library_get(draft->library, WK_ART_SURFACE, texture->frames[cycle][i]);
            if (cycle == shown && i == wk_cycle(draft->shot->time * geometry->frame_rate, count) &&
                frame->state == WK_RESOURCE_READY)
                art = &frame->art;
        }
    }
    return art;
}

static wk_material surface_material(wk_draft *draft, const wk_geometry *geometry, const wk_geometry_surface *surface,
                                    bool alternate) {
    if (surface->kind == WK_FACE_SKY)
        return (wk_material){.mode = WK_DRAW_SKY};
    const wk_geometry_texture *texture = &geometry->textures[surface->texture];
    const wk_art *art = art_now(draft, geometry, texture, alternate);
    const bool liquid = surface->kind == WK_FACE_LIQUID;
    wk_material material = {.diffuse = art->textures[0],
                            .emissive = art->textures[1],
                            .mode = surface->kind == WK_FACE_MASKED ? WK_DRAW_MASKED : WK_DRAW_OPAQUE,
                            .two_sided = liquid,
                            .warp = liquid,
                            .unlit = liquid && wk_liquid_shines(texture->name)};
    if (surface->opacity < 1) {
        material.mode = WK_DRAW_BLENDED;
        material.color = (wk_color){255, 255, 255, (uint8_t)(255 * surface->opacity)};
    }
    if (wk_starts_with(texture->name, "scroll"))
        material.scroll_u = (float)-fmod(draft->shot->time * SCROLL_TEXELS_PER_SECOND / art->width, 1);
    return material;
}

static const wk_material *materials_for(wk_draft *draft, wk_brushes *brushes, bool alternate, wk_render_mode mode) {
    const wk_geometry *geometry = brushes->geometry;
    const wk_material **known =
        &brushes->materials[alternate][mode == WK_RENDER_COLOR || mode == WK_RENDER_SOLID ? mode : 0];
    if (!*known) {
        wk_material *materials = WK_ARENA_NEW(&draft->memory, wk_material, geometry->surfaces.count);
        for (size_t i = 0; i < geometry->surfaces.count; i++) {
            materials[i] = wk_restyle(surface_material(draft, geometry, &geometry->surfaces.items[i], alternate), mode);
            if (brushes->light_only && materials[i].mode == WK_DRAW_OPAQUE)
                materials[i] = (wk_material){.color = PLAIN_GREY, .two_sided = materials[i].two_sided};
        }
        *known = materials;
    }
    return *known;
}

static wk_instance brush_instance(const wk_geometry *geometry, const wk_mesh *mesh, const wk_material *materials) {
    wk_instance instance = {.mesh = mesh, .materials = materials, .material_count = (int)geometry->surfaces.count};
    if (geometry->lightmaps)
        instance.lightmaps = wk_lightmaps_pages(geometry->lightmaps, &instance.lightmap_count);
    return instance;
}

static void draw_terrain(wk_draft *draft, const wk_brushes *brushes, int index) {
    const wk_geometry *geometry = brushes->geometry;
    const wk_geometry_terrain *terrain = &geometry->terrains[index];
    wk_terrain_instance instance = {.field = terrain->field, .origin = terrain->origin, .blend = terrain->blend};
    const wk_texture *fallback = wk_library_placeholder(draft->library)->textures[0];
    for (int layer = 0; layer < (terrain->blend ? WK_TERRAIN_LAYERS : 1); layer++) {
        const char *name = terrain->textures[layer];
        const wk_texture *texture = *name ? wk_library_texture(draft->library, WK_ART_IMAGE, name) : nullptr;
        instance.layers[layer] = (wk_terrain_layer){texture ? texture : fallback, terrain->texture_size};
        fallback = instance.layers[0].texture;
    }
    int page_count = 0;
    if (geometry->lightmaps)
        instance.lightmap = wk_lightmaps_pages(geometry->lightmaps, &page_count)[index];
    else
        instance.tint = wk_shade(WK_WHITE, draft->daylight);
    if (brushes->light_only) {
        instance.layers[0].texture = instance.blend = nullptr;
        instance.tint = PLAIN_GREY;
    }
    WK_PUSH(draft->terrains, instance);
}

void wk_draw_world(wk_draft *draft, wk_brushes *brushes) {
    const wk_geometry *geometry = brushes->geometry;
    if (!geometry)
        return;
    const wk_material *materials = materials_for(draft, brushes, false, WK_RENDER_NORMAL);
    if (geometry->models[0].mesh)
        WK_PUSH(draft->instances, brush_instance(geometry, geometry->models[0].mesh, materials));
    for (int i = 0; i < geometry->terrain_count; i++)
        draw_terrain(draft, brushes, i);
}

void wk_draw_brushes(wk_draft *draft, wk_brushes *brushes, const wk_entity *entity) {
    const wk_geometry *geometry = brushes->geometry;
    int64_t index = 0;
    if (!geometry || !wk_parse_integer(entity->model + 1, &index) || index <= 0 || index >= geometry->model_count)
        return;
    const wk_geometry_model *model = &geometry->models[index];
    const wk_axes axes = wk_axes_of(entity->angles);
    const wk_finish finish = wk_finish_of(entity);
    if (!model->mesh || finish.mode == WK_DRAW_HIDDEN ||
        !wk_draft_sees(draft, wk_add(entity->origin, wk_rotate(&axes, model->center)), model->radius))
        return;
    wk_instance instance =
        brush_instance(geometry, model->mesh, materials_for(draft, brushes, entity->frame != 0, entity->rendermode));
    instance.origin = entity->origin;
    instance.angles = entity->angles;
    instance.id = entity->id.bits;
    instance.layer = 1;
    instance.mode = finish.mode;
    // As in Half-Life, whose maps leave stray colours on brushes, only one mode tints them.
    instance.tint = entity->rendermode == WK_RENDER_COLOR ? finish.tint : (wk_color){255, 255, 255, finish.tint.a};
    WK_PUSH(draft->instances, instance);
}
