#include "render/scene.h"

#include <string.h>

void wk_sky_face_axes(wk_sky_face face, wk_vec3 axes[3]) {
    static const wk_vec3 table[WK_SKY_FACES][3] = {
        [WK_SKY_RT] = {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}},  [WK_SKY_LF] = {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}},
        [WK_SKY_BK] = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   [WK_SKY_FT] = {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        [WK_SKY_UP] = {{0, -1, 0}, {-1, 0, 0}, {0, 0, 1}}, [WK_SKY_DN] = {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    };
    memcpy(axes, table[face], sizeof table[face]);
}

wk_lighting wk_scene_sun(const wk_scene *scene) {
    return wk_dot(scene->sun.direction, scene->sun.direction) > 0 ? scene->sun : WK_DEFAULT_SUN;
}

static bool is_complete(const wk_sky_layer *layer) {
    for (int face = 0; face < WK_SKY_FACES; face++)
        if (!layer->faces[face])
            return false;
    return true;
}

static float reach_of(const wk_sky_layer *layer) {
    return layer->distance > 0 ? layer->distance : INFINITY;
}

int wk_scene_sky_order(const wk_scene *scene, const wk_sky_layer *order[WK_MAX_SKY_LAYERS]) {
    const wk_sky_layer *sorted[WK_MAX_SKY_LAYERS];
    int sorted_count = 0;
    for (int i = 0; i < WK_MIN(scene->sky_count, WK_MAX_SKY_LAYERS); i++) {
        const wk_sky_layer *layer = &scene->skies[i];
        if (!is_complete(layer))
            continue;
        int at = sorted_count++;
        for (; at > 0 && reach_of(sorted[at - 1]) < reach_of(layer); at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = layer;
    }
    int count = 0;
    for (int i = 0; i < sorted_count; i++) {
        if (wk_color_or_white(sorted[i]->color).a == 255)
            count = 0;
        order[count++] = sorted[i];
    }
    return count;
}

wk_draw_mode wk_instance_mode(const wk_instance *instance, int material) {
    if (material < 0 || material >= instance->material_count)
        return WK_DRAW_HIDDEN;
    const wk_draw_mode own = instance->materials[material].mode;
    const bool overridden = instance->mode == WK_DRAW_BLENDED || instance->mode == WK_DRAW_ADDITIVE;
    return overridden && own != WK_DRAW_HIDDEN ? instance->mode : own;
}
