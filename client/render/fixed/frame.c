#include "fixed/state.h"

#include <stdlib.h>
#include <string.h>

void *wk_fx_reserve(wk_fx_block *block, size_t size) {
    if (size > block->size || !block->data) {
        block->size = size > block->size * 2 ? size : block->size * 2 + 1;
        void *grown = realloc(block->data, block->size);
        if (!grown)
            abort();
        block->data = grown;
    }
    return block->data;
}

static void *cleared(wk_fx_block *block, size_t size) {
    return memset(wk_fx_reserve(block, size), 0, size);
}

wk_fx_frame *wk_fx_create(void) {
    return cleared(&(wk_fx_block){}, sizeof(wk_fx_frame));
}

void wk_fx_destroy(wk_fx_frame *frame) {
    const wk_fx_block blocks[] = {frame->color,       frame->nearness, frame->ids,       frame->items,
                                  frame->corners,     frame->vertices, frame->survivors, frame->part_links,
                                  frame->light_tiles, frame->rays};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        free(blocks[i].data);
    for (int i = 0; i < WK_FX_SHADE_TABLES; i++)
        free(frame->shades[i]);
    free(frame);
}

static void aim_rays(wk_fx zoom, int side, int32_t *first, int32_t *step) {
    const int64_t edge = ((int64_t)WK_FINE_ONE << WK_FX_BITS) / zoom;
    *step = (int32_t)(2 * edge / side);
    *first = (int32_t)(-(int64_t)*step * (side - 1) / 2);
}

static void begin(wk_fx_frame *frame, const wk_fx_scene *scene) {
    const size_t pixels = (size_t)scene->width * (size_t)scene->height;
    frame->scene = scene;
    frame->number++;
    frame->target = (wk_fx_target){scene->width, scene->height, cleared(&frame->color, pixels * sizeof(uint16_t)),
                                   cleared(&frame->nearness, pixels * sizeof(int32_t)),
                                   cleared(&frame->ids, pixels * sizeof(uint32_t))};
    aim_rays(scene->zoom_x, scene->width, &frame->ray_x, &frame->ray_dx);
    aim_rays(scene->zoom_y, scene->height, &frame->ray_y, &frame->ray_dy);
    wk_fx_prepare_fog(frame);
    wk_fx_prepare_lights(frame);
    wk_fx_clear_lists(frame);
}

void wk_fx_draw(wk_fx_frame *frame, const wk_fx_scene *scene, wk_fx_stage stage) {
    switch (stage) {
    case WK_FX_GEOMETRY:
        begin(frame, scene);
        for (int i = 0; i < scene->instance_count; i++)
            wk_fx_add_instance(frame, &scene->instances[i]);
        for (int i = 0; i < scene->polygons_count; i++)
            wk_fx_add_polygons(frame, &scene->polygons[i]);
        break;
    case WK_FX_SOLIDS:
        wk_fx_draw_solid_list(frame);
        break;
    case WK_FX_TERRAIN:
        for (int i = 0; i < scene->terrain_count; i++)
            wk_fx_draw_terrain(frame, &scene->terrains[i]);
        break;
    case WK_FX_SKIES:
        wk_fx_draw_sky(frame);
        break;
    case WK_FX_BLENDS:
        wk_fx_draw_blended_list(frame);
        break;
    default:
        wk_fx_fade(frame);
        for (int i = 0; i < scene->overlay_count; i++)
            wk_fx_draw_overlay(frame, &scene->overlay[i]);
    }
}

const wk_fx_target *wk_fx_result(const wk_fx_frame *frame) {
    return &frame->target;
}
