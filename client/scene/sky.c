#include "scene/sky.h"

#include "scene/paint.h"

static const wk_color BARE_SKY = {104, 136, 176, 255};

static bool find_faces(wk_draft *draft, wk_art_kind kind, const char *name, wk_sky_layer *layer) {
    const wk_art *art = *name ? &wk_library_get(draft->library, kind, name)->art : NULL;
    if (!art || art->texture_count != WK_SKY_FACES)
        return false;
    for (int face = 0; face < WK_SKY_FACES; face++)
        layer->faces[face] = art->textures[face];
    return true;
}

static void draw_world_sky(wk_draft *draft, const wk_geometry *geometry) {
    wk_sky_layer layer = {0};
    if (find_faces(draft, WK_ART_SKY, geometry->sky, &layer) ||
        find_faces(draft, WK_ART_CLOUDS, geometry->clouds, &layer))
        WK_PUSH(draft->skies, layer);
}

// A sky that is off is loaded all the same, so that it is there in the frame in which it is turned on.
static void draw_skybox(wk_draft *draft, wk_subject sky) {
    wk_sky_layer layer = {.color = wk_tint_of(sky.entity),
                          .distance = (float)fmax(wk_look_number(sky, WK_LOOK_DISTANCE, 0), 0)};
    layer.color.a = wk_amount_of(sky.entity) > 0 ? wk_amount_of(sky.entity) : 255;
    if (find_faces(draft, WK_ART_SKY, wk_look_text(sky, WK_LOOK_SKYSET), &layer) &&
        wk_look_number(sky, WK_LOOK_ON, 1) != 0 && !sky.entity->invisible)
        WK_PUSH(draft->skies, layer);
}

// Those spawned by code, whose index is -1, come last.
static int by_map_order(const void *left, const void *right) {
    const wk_entity *a = *(const wk_entity *const *)left, *b = *(const wk_entity *const *)right;
    if (a->map_index != b->map_index)
        return (unsigned)a->map_index < (unsigned)b->map_index ? -1 : 1;
    return (a->id.bits > b->id.bits) - (a->id.bits < b->id.bits);
}

void wk_draw_skies(wk_draft *draft, const wk_geometry *geometry, wk_looks *looks, wk_skyboxes *skyboxes) {
    draft->scene.background = BARE_SKY;
    if (geometry)
        draw_world_sky(draft, geometry);
    if (skyboxes->count > 1)
        qsort((void *)skyboxes->items, skyboxes->count, sizeof *skyboxes->items, by_map_order);
    WK_EACH (each, *skyboxes)
        draw_skybox(draft, (wk_subject){*each, wk_look_of(looks, *each)});
}
