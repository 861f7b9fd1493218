#include "render/tiled/place.h"

/// In pixels: more than an edge can be off by.
#define SLACK (1.0 / 64)
#define LAYER_STEP (1.0f / 4096)
/// Stands for "behind everything".
#define SKY_DISTANCE 1e9f

static float nudge_of(int layer) {
    return 1 + (float)WK_CLAMP(layer, -64, 64) * LAYER_STEP;
}

wk_projection wk_projection_of(const wk_view *view, wk_vec3 origin, const wk_axes *axes, float scale) {
    wk_vec3 eye = wk_sub(view->eye, origin), right = view->right, down = view->down, forward = view->forward;
    if (axes) {
        eye = wk_unrotate(axes, eye);
        right = wk_unrotate(axes, right);
        down = wk_unrotate(axes, down);
        forward = wk_unrotate(axes, forward);
    }
    const float shrink = 1 / scale, center_x = view->center_x - 0.5f, center_y = view->center_y - 0.5f;
    const wk_vec3 depth = wk_scale(forward, scale);
    const wk_vec3 ray_x = wk_scale(right, shrink / view->focal_x), ray_y = wk_scale(down, shrink / view->focal_y);
    return (wk_projection){
        .eye = wk_scale(eye, shrink),
        .rows = {wk_along(wk_scale(right, scale * view->focal_x), depth, center_x),
                 wk_along(wk_scale(down, scale * view->focal_y), depth, center_y), depth},
        .rays = {ray_x, ray_y, wk_along(wk_along(wk_scale(forward, shrink), ray_x, -center_x), ray_y, -center_y)},
        .nudge = 1};
}

static wk_vec3 to_view_space(const wk_view *view, wk_vec3 point) {
    const wk_vec3 offset = wk_sub(point, view->eye);
    return wk_vec(wk_dot(offset, view->right), wk_dot(offset, view->down), wk_dot(offset, view->forward));
}

/// Tests the box around the sphere, which saves normalising the planes.
static bool sphere_in_view(const wk_view *view, wk_vec3 center, float radius) {
    const wk_vec3 place = to_view_space(view, center);
    const float far = place.z + radius;
    return far >= WK_NEAR_PLANE && (fabsf(place.x) - radius) * view->focal_x <= far * view->center_x &&
           (fabsf(place.y) - radius) * view->focal_y <= far * view->center_y;
}

static float posed_reach(const wk_instance *instance) {
    float stretch = 1, shift = 0;
    for (int bone = 0; bone < WK_MIN(instance->bone_count, WK_MAX_BONES); bone++) {
        const float (*m)[4] = instance->bones[bone].m;
        float squares = 0;
        for (int row = 0; row < 3; row++)
            squares += m[row][0] * m[row][0] + m[row][1] * m[row][1] + m[row][2] * m[row][2];
        stretch = WK_MAX(squares, stretch);
        shift = WK_MAX(m[0][3] * m[0][3] + m[1][3] * m[1][3] + m[2][3] * m[2][3], shift);
    }
    return instance->mesh->meshlets->reach * sqrtf(stretch) + sqrtf(shift);
}

static bool place_instance(const wk_work *work, const wk_instance *instance, bool posed, wk_draw *draw) {
    const wk_meshlets *meshlets = instance->mesh->meshlets;
    const float scale = wk_scale_of(instance);
    if (!sphere_in_view(work->view, instance->origin, (posed ? posed_reach(instance) : meshlets->reach) * scale))
        return false;
    const wk_axes axes = wk_axes_of(instance->angles);
    *draw =
        (wk_draw){.projection = wk_projection_of(work->view, instance->origin, &axes, scale),
                  .to_light = wk_unrotate(&axes, instance->own_light ? instance->light.direction : work->sun.direction),
                  .instance = instance,
                  .meshlets = meshlets};
    draw->projection.nudge = nudge_of(instance->layer);
    return true;
}

bool wk_place_draw(const wk_work *work, int index) {
    const wk_choice *choice = &work->choices[index];
    return choice->detail &&
           place_instance(work, &work->scene->instances[index], choice->pose != WK_AT_REST, &work->draws[index]);
}

void wk_place_terrains(wk_work *work) {
    for (int i = 0; i < work->scene->terrain_count; i++) {
        const wk_terrain_instance *terrain = &work->scene->terrains[i];
        work->draws[work->scene->instance_count + i] =
            (wk_draw){.projection = wk_projection_of(work->view, terrain->origin, nullptr, 1),
                      .terrain = terrain,
                      .meshlets = terrain->field ? terrain->field->meshlets : nullptr};
    }
}

static void project(wk_corner *corner, const wk_projection *projection, wk_vec3 offset, int layer) {
    *corner = (wk_corner){.point = {wk_dot(projection->rows[0], offset), wk_dot(projection->rows[1], offset),
                                    wk_dot(projection->rows[2], offset)},
                          .z = nudge_of(layer)};
}

/// Counter-clockwise from the bottom left: how far right and up each corner of a quad lies.
static const float quad_sides[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};

static void map_quad(wk_corner corners[4], float u0, float v0, float u1, float v1) {
    const bool whole = u0 == 0 && v0 == 0 && u1 == 0 && v1 == 0;
    for (int i = 0; i < 4; i++) {
        corners[i].u = quad_sides[i][0] < 0 ? u0 : whole ? 1 : u1;
        corners[i].v = quad_sides[i][1] > 0 ? v0 : whole ? 1 : v1;
    }
}

static void billboard_corners(const wk_work *work, const wk_billboard *board, wk_corner corners[4]) {
    const wk_vec3 center = wk_sub(board->center, work->world.eye);
    for (int i = 0; i < 4; i++) {
        const wk_vec3 offset = wk_along(wk_along(center, board->right, quad_sides[i][0]), board->up, quad_sides[i][1]);
        project(&corners[i], &work->world, offset, board->layer);
    }
    map_quad(corners, board->u0, board->v0, board->u1, board->v1);
}

static void triangle_corners(const wk_work *work, const wk_triangle_list *list, int index, wk_corner corners[4]) {
    for (int i = 0; i < 3; i++) {
        const wk_colored_vertex *vertex = &list->vertices[3 * index + i];
        project(&corners[i], &work->world, wk_sub(vertex->position, work->world.eye), list->layer);
        corners[i].u = vertex->u;
        corners[i].v = vertex->v;
        corners[i].color = vertex->color;
    }
}

static void overlay_corners(const wk_overlay_quad *quad, wk_corner corners[4]) {
    const double angle = wk_radians(quad->rotation), sine = angle != 0 ? sin(angle) : 0,
                 cosine = angle != 0 ? cos(angle) : 1;
    for (int i = 0; i < 4; i++) {
        const double across = quad_sides[i][0] * quad->width / 2, down = -quad_sides[i][1] * quad->height / 2;
        const double x = quad->x + quad->width / 2.0 - 0.5 + across * cosine - down * sine;
        const double y = quad->y + quad->height / 2.0 - 0.5 + across * sine + down * cosine;
        corners[i] = (wk_corner){.point = {x * WK_NEAR_PLANE, y * WK_NEAR_PLANE, WK_NEAR_PLANE}, .z = 1};
    }
    map_quad(corners, quad->u0, quad->v0, quad->u1, quad->v1);
}

int wk_flat_corners(const wk_work *work, const wk_item *item, wk_corner corners[4]) {
    if (item->kind == WK_ITEM_TRIANGLE) {
        triangle_corners(work, &work->scene->triangle_lists[item->owner], (int)item->index, corners);
        return 3;
    }
    if (item->kind == WK_ITEM_BILLBOARD)
        billboard_corners(work, &work->scene->billboards[item->owner], corners);
    else
        overlay_corners(&work->scene->overlay[item->owner], corners);
    return 4;
}

static void sky_corners(const wk_work *work, const wk_sky_layer *layer, wk_sky_face face, wk_corner corners[4]) {
    const wk_axes turn = wk_axes_of(layer->rotation);
    const float distance =
        layer->distance > 0 ? WK_CLAMP(layer->distance, 8 * WK_NEAR_PLANE, SKY_DISTANCE) : SKY_DISTANCE;
    wk_vec3 axes[3];
    wk_sky_face_axes(face, axes);
    for (int i = 0; i < 4; i++) {
        // Faces that share a corner work it out alike, so no pixel falls between them.
        const wk_vec3 corner = wk_along(wk_along(axes[2], axes[0], quad_sides[i][0]), axes[1], quad_sides[i][1]);
        project(&corners[i], &work->world, wk_scale(wk_rotate(&turn, corner), distance), 0);
    }
    map_quad(corners, 0, 0, 1, 1);
}

void wk_place_skies(wk_work *work) {
    work->sky_count = wk_scene_sky_order(work->scene, work->skies);
    for (int layer = 0; layer < work->sky_count; layer++)
        for (int face = 0; face < WK_SKY_FACES; face++)
            sky_corners(work, work->skies[layer], face, work->sky_corners[layer][face]);
}

/// The pixels whose centres a convex shape may cover. False if there are none.
static bool bound(const wk_work *work, const wk_corner *corners, int count, wk_rect *rect) {
    double left = INFINITY, top = INFINITY, right = -INFINITY, bottom = -INFINITY;
    int behind = 0;
    for (const wk_corner *corner = corners; corner < corners + count; corner++) {
        const double z = 1 / corner->point.w, x = corner->point.x * z, y = corner->point.y * z;
        behind += !(corner->point.w >= WK_NEAR_PLANE);
        left = WK_MIN(x, left);
        top = WK_MIN(y, top);
        right = WK_MAX(x, right);
        bottom = WK_MAX(y, bottom);
    }
    left = behind ? 0 : WK_MAX(left + 1 - SLACK, 0);
    top = behind ? 0 : WK_MAX(top + 1 - SLACK, 0);
    right = behind ? work->width - 1 : WK_MIN(right + SLACK, work->width - 1);
    bottom = behind ? work->height - 1 : WK_MIN(bottom + SLACK, work->height - 1);
    if (behind == count || !(left < work->width && top < work->height && right >= 0 && bottom >= 0))
        return false;
    *rect = (wk_rect){(int16_t)left, (int16_t)top, (int16_t)right, (int16_t)bottom};
    return rect->left <= rect->right && rect->top <= rect->bottom;
}

static wk_draw_mode flat_mode(const wk_scene *scene, const wk_item *item) {
    if (item->kind == WK_ITEM_OVERLAY)
        return scene->overlay[item->owner].additive ? WK_DRAW_ADDITIVE : WK_DRAW_BLENDED;
    return item->kind == WK_ITEM_BILLBOARD ? scene->billboards[item->owner].mode
                                           : scene->triangle_lists[item->owner].material.mode;
}

static void cull_flat(const wk_work *work, wk_cull_job *job, wk_item item) {
    wk_corner corners[4];
    const int count = wk_flat_corners(work, &item, corners);
    item.mode = flat_mode(work->scene, &item);
    if (item.mode >= WK_DRAW_SKY || !bound(work, corners, count, &item.rect))
        return;
    double least = INFINITY, sum = 0;
    for (int i = 0; i < count; i++) {
        least = WK_MIN(corners[i].point.w, least);
        sum += corners[i].point.w;
    }
    item.nearest = (float)(corners->z / WK_MAX(least, WK_NEAR_PLANE));
    // Opaque flats are shaded as they are drawn, like masked ones.
    const wk_pass pass = WK_MAX(wk_pass_of(item.mode), WK_PASS_MASKED);
    item.order = item.kind == WK_ITEM_OVERLAY
                     ? (uint32_t)WK_PASS_OVERLAY << WK_PASS_SHIFT
                     : wk_order_of(pass, item.nearest, (float)(corners->z / WK_MAX(sum / count, WK_NEAR_PLANE)));
    wk_add_item(work, job, &item);
}

void wk_cull_flats(const wk_work *work, wk_cull_job *job) {
    for (int i = job->first; i < job->first + job->count; i++)
        cull_flat(work, job,
                  (wk_item){.kind = job->kind, .owner = job->owner == WK_MANY_OWNERS ? i : job->owner, .index = i});
}

static int16_t strength_of(float channel) {
    return (int16_t)(fminf(fmaxf(channel, 0), 3.99f) * (WK_LIGHTMAP_ONE << WK_COLOR_SHIFT));
}

void wk_place_lights(wk_work *work) {
    const wk_view *view = work->view;
    work->light_count = 0;
    for (int i = 0; i < WK_MIN(work->scene->light_count, WK_MAX_POINT_LIGHTS); i++) {
        const wk_point_light *light = &work->scene->lights[i];
        const wk_axes box = {wk_scale(view->right, light->radius), wk_scale(view->down, light->radius),
                             wk_scale(view->forward, light->radius)};
        wk_corner corners[8];
        for (int corner = 0; corner < 8; corner++) {
            const wk_vec3 side = {corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1};
            project(&corners[corner], &work->world, wk_add(wk_sub(light->origin, view->eye), wk_rotate(&box, side)), 0);
        }
        wk_view_light *placed = &work->lights[work->light_count];
        *placed =
            (wk_view_light){to_view_space(view, light->origin),
                            {{strength_of(light->color.x), strength_of(light->color.y), strength_of(light->color.z)}},
                            light->radius};
        work->light_count += light->radius > 0 && sphere_in_view(view, light->origin, light->radius) &&
                             bound(work, corners, 8, &placed->rect);
    }
}
