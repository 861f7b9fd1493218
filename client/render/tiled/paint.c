#include "render/tiled/paint.h"

static constexpr float BRIGHTEST = 2.0f;

typedef float channels __attribute__((vector_size(16)));
typedef int32_t whole_channels __attribute__((vector_size(16)));

static channels channels_of(wk_color color) {
    return __builtin_convertvector(((whole_channels){color.r, color.g, color.b, color.a}), channels) * (1.0f / 255);
}

static channels light_of(wk_vec3 light, float alpha) {
    return (channels){WK_CLAMP(light.x, 0, BRIGHTEST), WK_CLAMP(light.y, 0, BRIGHTEST), WK_CLAMP(light.z, 0, BRIGHTEST),
                      alpha};
}

static wk_factors factors_of(channels value, float one) {
    const whole_channels whole = __builtin_convertvector(value * one + 0.5f, whole_channels);
    return (wk_factors){{(int16_t)whole[0], (int16_t)whole[1], (int16_t)whole[2], (int16_t)whole[3]}};
}

static void set_tint(wk_paint *paint, channels tint) {
    paint->tint = factors_of(tint, 4 * WK_LIGHT_ONE);
    paint->ambient = factors_of(tint, WK_LIGHT_ONE);
}

static wk_store store_of(wk_draw_mode mode, wk_store opaque) {
    return mode == WK_DRAW_MASKED     ? WK_STORE_MASKED
           : mode == WK_DRAW_BLENDED  ? WK_STORE_BLENDED
           : mode == WK_DRAW_ADDITIVE ? WK_STORE_ADDED
                                      : opaque;
}

static void begin(wk_paint *paint, const wk_work *work, wk_store store, uint32_t id) {
    *paint = (wk_paint){.store = store,
                        .id = id,
                        .sets_id = store == WK_STORE_BLENDED ? id != 0 : store != WK_STORE_ADDED,
                        .nearest = work->nearest_filter,
                        .fogged = work->scene->fog.color.a > 0};
    if (id && id == work->scene->highlight)
        paint->brighten = WK_HIGHLIGHT_COLOR;
}

static void apply_material(wk_paint *paint, const wk_material *material) {
    paint->diffuse = material->diffuse;
    paint->emissive = material->emissive;
    paint->glow = wk_color_or_white(material->glow);
    paint->clamp = material->clamp;
    paint->warp = material->warp;
    paint->scroll_u = material->scroll_u;
    paint->scroll_v = material->scroll_v;
    if (!material->emissive) {
        const wk_color add = paint->brighten, glow = material->glow;
        paint->brighten =
            (wk_color){WK_MIN(add.r + glow.r, 255), WK_MIN(add.g + glow.g, 255), WK_MIN(add.b + glow.b, 255)};
    }
}

static void light_instance(wk_paint *paint, const wk_work *work, const wk_draw *draw, channels tint) {
    const wk_instance *instance = draw->instance;
    const wk_flat_face *face = paint->face;
    paint->lit = true;
    if (face && face->lightmap >= 0 && face->lightmap < instance->lightmap_count)
        paint->lightmap = instance->lightmaps[face->lightmap];
    if (paint->lightmap) {
        paint->light = WK_LIGHT_MAPPED;
        return;
    }
    const wk_lighting *light = instance->own_light ? &instance->light : &work->sun;
    const channels ambient = light_of(light->ambient, 1) * tint, directed = light_of(light->directed, 0) * tint;
    const float facing = face ? wk_dot(face->normal, draw->to_light) : 0;
    paint->light = face ? WK_LIGHT_FLAT : WK_LIGHT_FACING;
    paint->ambient = factors_of(ambient + directed * WK_CLAMP(facing, 0, 1), WK_LIGHT_ONE);
    paint->directed = factors_of(directed, 2 * WK_LIGHT_ONE);
}

static void paint_terrain(wk_paint *paint, const wk_work *work, const wk_terrain_instance *terrain) {
    begin(paint, work, WK_STORE_COLOR, terrain->id);
    set_tint(paint, channels_of(wk_color_or_white(terrain->tint)));
    paint->terrain = terrain;
    paint->lightmap = terrain->lightmap ? terrain->lightmap : terrain->field->sunlight;
    paint->light = WK_LIGHT_MAPPED;
    paint->lit = true;
}

void wk_paint_meshlet(wk_paint *paint, const wk_work *work, const wk_item *item, const wk_flat_face *face) {
    const wk_draw *draw = &work->draws[item->owner];
    if (draw->terrain) {
        paint_terrain(paint, work, draw->terrain);
        return;
    }
    const wk_instance *instance = draw->instance;
    const wk_material *material = &instance->materials[draw->meshlets->items[item->index].material];
    begin(paint, work, store_of(item->mode, WK_STORE_COLOR), instance->id);
    apply_material(paint, material);
    paint->face = face;
    paint->teamed = material->team_color;
    paint->team = instance->team;
    paint->colored = draw->meshlets->colors != nullptr;
    paint->ignores_alpha = material->mode != item->mode && wk_pass_of(material->mode) == WK_PASS_OPAQUE;
    channels tint = channels_of(wk_color_or_white(material->color)) * channels_of(wk_color_or_white(instance->tint));
    tint[3] = item->mode == WK_DRAW_MASKED ? 1 : tint[3];
    set_tint(paint, tint);
    if (!material->unlit)
        light_instance(paint, work, draw, tint);
}

static void paint_picture(wk_paint *paint, const wk_texture *texture, wk_color color) {
    channels tint = channels_of(wk_color_or_white(color));
    tint[3] = paint->store == WK_STORE_MASKED ? 1 : tint[3];
    set_tint(paint, tint);
    paint->diffuse = texture;
    paint->clamp = true;
}

void wk_paint_flat(wk_paint *paint, const wk_work *work, const wk_item *item) {
    const wk_store store = store_of(item->mode, WK_STORE_SOLID);
    if (item->kind == WK_ITEM_BILLBOARD) {
        const wk_billboard *board = &work->scene->billboards[item->owner];
        begin(paint, work, store, board->id);
        paint_picture(paint, board->texture, board->color);
    } else if (item->kind == WK_ITEM_TRIANGLE) {
        const wk_triangle_list *list = &work->scene->triangle_lists[item->owner];
        begin(paint, work, store, list->id);
        paint_picture(paint, nullptr, list->material.color);
        apply_material(paint, &list->material);
        paint->colored = true;
    } else {
        const wk_overlay_quad *quad = &work->scene->overlay[item->owner];
        *paint = (wk_paint){.store = store, .nearest = quad->nearest};
        paint_picture(paint, quad->texture, quad->color);
    }
}

void wk_paint_sky(wk_paint *paint, const wk_work *work, const wk_sky_layer *layer, wk_sky_face face) {
    const bool blends = wk_color_or_white(layer->color).a < 255, covers = layer->distance > 0;
    begin(paint, work, blends ? WK_STORE_BLENDED : covers ? WK_STORE_SOLID : WK_STORE_COLOR, 0);
    paint_picture(paint, layer->faces[face], layer->color);
    paint->is_sky = true;
    paint->no_mips = true;
    paint->fogged &= work->scene->fog.covers_sky;
}

void wk_paint_wash(wk_paint *paint, wk_color color) {
    *paint = (wk_paint){.store = WK_STORE_BLENDED};
    set_tint(paint, channels_of(color));
}
