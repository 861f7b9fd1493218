/// Fills the pixels whose alpha bit is clear with the sky, and lays near layers over what is beyond them.
#include "fixed/pixel.h"

/// Where a ray meets the cube: the face, the place on it, and the ray's part along the face's axis.
typedef struct {
    int face;
    int32_t u, v;
    int64_t along;
} cube_hit;

WK_FX_INLINE cube_hit meet_cube(const wk_fx_matrix *into_cube, wk_fx_vec ray) {
    const int64_t x = wk_fx_dot(into_cube->x, ray), y = wk_fx_dot(into_cube->y, ray), z = wk_fx_dot(into_cube->z, ray);
    const int64_t across = wk_fx_max(wk_fx_abs(x), wk_fx_abs(y));
    cube_hit hit;
    int64_t right, up;
    if (wk_fx_abs(z) > across)
        hit.face = 4 + (z < 0), hit.along = wk_fx_abs(z), right = -y, up = z < 0 ? x : -x;
    else if (wk_fx_abs(x) == across)
        hit.face = x < 0, hit.along = across, right = x < 0 ? y : -y, up = z;
    else
        hit.face = 2 + (y < 0), hit.along = across, right = y < 0 ? -x : x, up = z;
    const int64_t inverse = (int64_t)((UINT64_C(1) << 47) / (uint64_t)(hit.along | 1));
    hit.u = (int32_t)(WK_FX_UV_ONE / 2 + (right * inverse >> 32));
    hit.v = (int32_t)(WK_FX_UV_ONE / 2 - (up * inverse >> 32));
    return hit;
}

static void paint(wk_fx_frame *frame, const wk_fx_matrix *into_cube, int x, int y) {
    const wk_fx_scene *scene = frame->scene;
    const wk_fx_target *target = &frame->target;
    const size_t at = (size_t)y * (size_t)target->width + (size_t)x;
    const bool open = !(target->color[at] & 1);
    const int fog = scene->fog_covers_sky && scene->fog >> 24 ? WK_FX_FOG_LEVELS : -1;
    wk_fx_vec color = open ? wk_fx_rgb(wk_fx_spread_of(scene->background)) : wk_fx_unpack(target->color[at]);
    if (open && fog >= 0)
        color = wk_fx_fog(frame, color, fog);
    bool changed = open;
    for (int i = 0; i < scene->sky_count; i++) {
        const wk_fx_sky *sky = &scene->skies[i];
        if (!open && !sky->distance)
            continue;
        const cube_hit hit = meet_cube(&into_cube[i], wk_fx_ray(frame, x, y));
        const int32_t nearness = sky->distance ? wk_fx_clamp((hit.along << 20) / sky->distance, 0, WK_FX_NEAREST) : 0;
        if (!open && nearness <= target->nearness[at])
            continue;
        const wk_fx_spread texel =
            wk_fx_sample(&sky->faces[hit.face]->levels[0], hit.u, hit.v, true, scene->bilinear, nullptr);
        wk_fx_vec painted = wk_fx_rgb(texel);
        if (sky->color != WK_FX_WHITE)
            painted = wk_fx_modulate(painted, wk_fx_weights(sky->color));
        if (fog >= 0)
            painted = wk_fx_fog(frame, painted, fog);
        // A layer that blends does so by its picture's alpha too.
        const int amount = wk_fx_weight((int)(sky->color >> 24));
        const int weight = amount == 256 ? amount : amount * wk_fx_weight(wk_fx_channel(texel, 3)) >> 8;
        color = weight == 256 ? painted : wk_fx_mix_rgb(color, painted, weight);
        changed = true;
        if (weight == 256 && nearness > target->nearness[at]) {
            target->nearness[at] = nearness;
            target->ids[at] = 0;
        }
    }
    if (changed)
        target->color[at] = wk_fx_pack(color, wk_fx_threshold(scene, x, y)) | !open;
}

void wk_fx_draw_sky(wk_fx_frame *frame) {
    const wk_fx_scene *scene = frame->scene;
    const wk_fx_matrix into_world = wk_fx_transpose(&scene->view);
    wk_fx_matrix into_cube[WK_FX_MAX_SKIES] = {};
    bool has_near_layer = false;
    for (int i = 0; i < scene->sky_count; i++) {
        into_cube[i] = wk_fx_compose(&scene->skies[i].rotation, &into_world);
        has_near_layer |= scene->skies[i].distance > 0;
    }
    const uint16_t *pixel = frame->target.color;
    for (int y = 0; y < scene->height; y++)
        for (int x = 0; x < scene->width; x++, pixel++)
            if (has_near_layer || !(*pixel & 1))
                paint(frame, into_cube, x, y);
}
