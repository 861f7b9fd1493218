/// Takes meshes and polygons into view space, lights their corners and passes on those that may show.
#include "fixed/clip.h"
#include "fixed/pixel.h"

/// A mesh's vertex, transformed once for all its triangles.
typedef struct {
    wk_fx_vec view, screen;
    int16_t column, row; ///< wk_fx_pixel of `screen`.
    uint32_t outside;
} placed_vertex;

static int32_t least(int32_t a, int32_t b, int32_t c) {
    return (int32_t)wk_fx_min(a, wk_fx_min(b, c));
}

static int32_t most(int32_t a, int32_t b, int32_t c) {
    return (int32_t)wk_fx_max(a, wk_fx_max(b, c));
}

static wk_fx_placement into_view(const wk_fx_scene *scene, const wk_fx_placement *into_world) {
    return (wk_fx_placement){wk_fx_compose(&scene->view, &into_world->matrix),
                             wk_fx_transform(&scene->view, wk_fx_sub(into_world->offset, scene->eye))};
}

WK_FX_INLINE wk_fx_vec place(const wk_fx_placement *placement, wk_fx_vec v) {
    return (wk_fx_vec){wk_fx_saturate(wk_fx_dot(placement->matrix.x, v) + placement->offset.x),
                       wk_fx_saturate(wk_fx_dot(placement->matrix.y, v) + placement->offset.y),
                       wk_fx_saturate(wk_fx_dot(placement->matrix.z, v) + placement->offset.z)};
}

static wk_fx_sphere place_sphere(const wk_fx_placement *placement, int32_t scale, wk_fx_sphere sphere) {
    return (wk_fx_sphere){place(placement, sphere.center),
                          wk_fx_saturate((int64_t)sphere.radius * scale >> WK_FINE_BITS)};
}

/// With `offset` false, turns a normal.
static wk_fx_vec pose(const wk_fx_instance *instance, int index, wk_fx_vec rest, bool offset) {
    const wk_fx_skin *skin = &instance->mesh->skin[index];
    int64_t x = 0, y = 0, z = 0;
    int unused = 256;
    for (int i = 0; i < 4; i++) {
        if (!skin->weights[i] || skin->bones[i] >= instance->bone_count)
            continue;
        const wk_fx_placement *bone = &instance->bones[skin->bones[i]];
        const wk_fx_vec moved = offset ? place(bone, rest) : wk_fx_transform(&bone->matrix, rest);
        x += (int64_t)moved.x * skin->weights[i];
        y += (int64_t)moved.y * skin->weights[i];
        z += (int64_t)moved.z * skin->weights[i];
        unused -= skin->weights[i];
    }
    return (wk_fx_vec){wk_fx_clamp((x + (int64_t)rest.x * unused) >> 8, -WK_FX_LIMIT, WK_FX_LIMIT),
                       wk_fx_clamp((y + (int64_t)rest.y * unused) >> 8, -WK_FX_LIMIT, WK_FX_LIMIT),
                       wk_fx_clamp((z + (int64_t)rest.z * unused) >> 8, -WK_FX_LIMIT, WK_FX_LIMIT)};
}

static bool is_posed(const wk_fx_instance *instance) {
    return instance->bone_count > 0 && instance->mesh->skin;
}

static const wk_fx_vec full_light = {WK_FX_LIGHT_ONE, WK_FX_LIGHT_ONE, WK_FX_LIGHT_ONE};

WK_FX_INLINE wk_fx_vec light_by_normal(const wk_fx_instance *instance, wk_fx_vec normal) {
    const int32_t facing = wk_fx_clamp(wk_fx_dot(instance->light_direction, normal) >> (WK_FINE_BITS - 8), 0, 256);
    return wk_fx_limit_rgb(
        wk_fx_add(instance->ambient, wk_fx_modulate(instance->directed, (wk_fx_vec){facing, facing, facing})),
        WK_FX_LIGHT_LIMIT);
}

WK_FX_INLINE wk_fx_corner corner_of(const wk_fx_vertex *vertex, wk_fx_vec at, wk_fx_vec light) {
    if (vertex->color != WK_FX_WHITE)
        light = wk_fx_modulate(light, wk_fx_weights(vertex->color));
    return (wk_fx_corner){at,
                          {vertex->u, vertex->v, light.x, light.y, light.z, wk_fx_weight((int)(vertex->color >> 24))}};
}

/// Solid shading gives every corner the same light.
static void flatten(const wk_fx_material *material, wk_fx_corner *corners, int count) {
    for (int value = WK_FX_RED; material->shading == WK_FX_SOLID && value <= WK_FX_BLUE; value++) {
        int32_t sum = 0;
        for (int i = 0; i < count; i++)
            sum += corners[i].values[value];
        for (int i = 0; i < count; i++)
            corners[i].values[value] = sum / count;
    }
}

static void clip_and_queue(wk_fx_frame *frame, const wk_fx_surface *surface, wk_fx_corner *corners, int count) {
    flatten(surface->material, corners, count);
    count = wk_fx_clip(frame->scene, corners, count, surface->material->two_sided);
    if (count)
        wk_fx_queue_polygon(frame, surface, corners, count);
}

static const wk_fx_material *material_of(const wk_fx_instance *instance, int index) {
    const bool drawn =
        index >= 0 && index < instance->material_count && instance->materials[index].mode != WK_FX_HIDDEN;
    return drawn ? &instance->materials[index] : nullptr;
}

static void add_face(wk_fx_frame *frame, const wk_fx_instance *instance, const wk_fx_placement *placement,
                     const wk_fx_face *face) {
    const wk_fx_material *material = material_of(instance, face->material);
    const wk_fx_sphere bounds = place_sphere(placement, instance->scale, face->bounds);
    if (!material || wk_fx_sphere_in_view(frame->scene, bounds) == WK_FX_OUTSIDE)
        return;
    const bool has_lightmap = !material->unlit && face->lightmap >= 0 && face->lightmap < instance->lightmap_count;
    const wk_fx_texture *lightmap = has_lightmap ? instance->lightmaps[face->lightmap] : nullptr;
    const wk_fx_surface surface = {.material = material,
                                   .lightmap = material->shading == WK_FX_TEXTURED ? lightmap : nullptr,
                                   .point_lights = !material->unlit && wk_fx_lights_near(frame, bounds)};
    wk_fx_vec light = material->unlit ? full_light : light_by_normal(instance, face->normal);
    wk_fx_corner corners[WK_FX_MAX_CLIPPED];
    for (int i = 0; i < face->corner_count; i++) {
        const wk_fx_vertex *vertex = &instance->mesh->vertices[face->first_corner + i];
        const int32_t *uv = instance->mesh->lightmap_uv[face->first_corner + i];
        if (lightmap)
            light = surface.lightmap ? (wk_fx_vec){uv[0], uv[1]} : wk_fx_sample_light(lightmap, uv[0], uv[1]);
        corners[i] = corner_of(vertex, place(placement, vertex->position), full_light);
        corners[i].values[WK_FX_RED] = light.x;
        corners[i].values[WK_FX_GREEN] = light.y;
        corners[i].values[WK_FX_BLUE] = light.z;
    }
    clip_and_queue(frame, &surface, corners, face->corner_count);
}

static wk_fx_sphere bounds_in_view(const wk_fx_instance *instance, const wk_fx_placement *placement) {
    wk_fx_sphere bounds = instance->mesh->bounds;
    // A posed vertex lies among the places that its bones take it to, and bones rarely stretch.
    int64_t moved = 0;
    for (int i = 0; is_posed(instance) && i < instance->bone_count; i++) {
        const wk_fx_vec shift = wk_fx_sub(place(&instance->bones[i], bounds.center), bounds.center);
        moved = wk_fx_max(moved, wk_fx_abs(shift.x) + wk_fx_abs(shift.y) + wk_fx_abs(shift.z) + bounds.radius / 4);
    }
    bounds.radius = wk_fx_saturate(bounds.radius + moved);
    return place_sphere(placement, instance->scale, bounds);
}

void wk_fx_add_instance(wk_fx_frame *frame, const wk_fx_instance *instance) {
    const wk_fx_placement placement = into_view(frame->scene, &instance->placement);
    const wk_fx_sphere bounds = bounds_in_view(instance, &placement);
    if (wk_fx_sphere_in_view(frame->scene, bounds) == WK_FX_OUTSIDE)
        return;
    for (int i = 0; i < instance->mesh->face_count; i++)
        add_face(frame, instance, &placement, &instance->mesh->faces[i]);
    if (instance->mesh->part_count)
        wk_fx_queue_instance(frame, instance, wk_fx_nearness((wk_fx)wk_fx_max(bounds.center.z, WK_FX_NEAR)));
}

void wk_fx_add_polygons(wk_fx_frame *frame, const wk_fx_polygons *polygons) {
    const wk_fx_scene *scene = frame->scene;
    const wk_fx_vertex *vertex = polygons->vertices;
    for (int polygon = 0; polygon < polygons->polygon_count && polygons->material.mode != WK_FX_HIDDEN; polygon++) {
        wk_fx_corner corners[WK_FX_MAX_CLIPPED];
        for (int i = 0; i < polygons->corners; i++, vertex++)
            corners[i] =
                corner_of(vertex, wk_fx_transform(&scene->view, wk_fx_sub(vertex->position, scene->eye)), full_light);
        clip_and_queue(frame, &(wk_fx_surface){&polygons->material}, corners, polygons->corners);
    }
}

void wk_fx_draw_overlay(wk_fx_frame *frame, const wk_fx_polygons *polygons) {
    const wk_fx_vertex *vertex = polygons->vertices;
    for (int polygon = 0; polygon < polygons->polygon_count; polygon++) {
        wk_fx_corner corners[WK_FX_MAX_CORNERS] = {};
        for (int i = 0; i < polygons->corners; i++, vertex++)
            corners[i] =
                corner_of(vertex, (wk_fx_vec){vertex->position.x, vertex->position.y, WK_FX_NEAREST}, full_light);
        wk_fx_fill(frame, &(wk_fx_surface){&polygons->material, .overlay = true}, corners, polygons->corners);
    }
}

static bool is_hidden(const wk_fx_frame *frame, wk_fx_sphere bounds) {
    const int64_t front = (int64_t)bounds.center.z - bounds.radius;
    if (front <= WK_FX_NEAR)
        return false;
    const int32_t nearness = wk_fx_nearness((wk_fx)front);
    const wk_fx_rectangle pixels = wk_fx_sphere_on_screen(frame->scene, bounds);
    for (int y = pixels.top; y < pixels.bottom; y++)
        for (int x = pixels.left; x < pixels.right; x++)
            if (frame->target.nearness[(size_t)y * (size_t)frame->target.width + (size_t)x] < nearness)
                return false;
    return true;
}

WK_FX_INLINE void place_vertices(const wk_fx_scene *scene, const wk_fx_instance *instance, wk_fx_placement placement,
                                 bool inside, bool posed, placed_vertex *placed) {
    const wk_fx_scene camera = {scene->width, scene->height, .zoom_x = scene->zoom_x, .zoom_y = scene->zoom_y};
    const wk_fx_vertex *vertices = instance->mesh->vertices;
    for (int i = 0, count = instance->mesh->vertex_count; i < count; i++) {
        const wk_fx_vec view =
            place(&placement, posed ? pose(instance, i, vertices[i].position, true) : vertices[i].position);
        const unsigned outside = inside ? 0 : wk_fx_outside(&camera, view);
        const wk_fx_vec screen = outside ? (wk_fx_vec){} : wk_fx_project(&camera, view);
        placed[i] =
            (placed_vertex){view, screen, (int16_t)wk_fx_pixel(screen.x), (int16_t)wk_fx_pixel(screen.y), outside};
    }
}

/// Lists the triangles that need clipping, or face the eye and straddle a pixel's centre both ways. At 320x200 few
/// do, and which is anyone's guess, so this does not branch.
static int find_survivors(const placed_vertex *placed, const uint32_t *indices, int index_count, bool two_sided,
                          int *survivors) {
    int count = 0;
    for (int first = 0; first + 2 < index_count; first += 3) {
        const placed_vertex *a = &placed[indices[first]], *b = &placed[indices[first + 1]],
                            *c = &placed[indices[first + 2]];
        const int64_t area = (int64_t)(b->screen.x - a->screen.x) * (c->screen.y - a->screen.y) -
                             (int64_t)(c->screen.x - a->screen.x) * (b->screen.y - a->screen.y);
        const bool wide = (a->column ^ b->column) | (a->column ^ c->column),
                   tall = (a->row ^ b->row) | (a->row ^ c->row);
        const bool cut = a->outside | b->outside | c->outside, gone = a->outside & b->outside & c->outside;
        survivors[count] = first;
        count += (int)!gone & (cut | (wide & tall & ((area < 0) | two_sided)));
    }
    return count;
}

/// Most small triangles cover no pixel or lie behind another, and finding that out costs less than lighting them.
static bool may_show(const wk_fx_target *target, const placed_vertex *a, const placed_vertex *b,
                     const placed_vertex *c) {
    enum { SMALL = 6, ROUNDING = 4 };
    const int left = least(a->column, b->column, c->column), right = most(a->column, b->column, c->column);
    const int top = least(a->row, b->row, c->row), bottom = most(a->row, b->row, c->row);
    if ((right - left) * (bottom - top) > SMALL)
        return true;
    const int32_t nearest = most(a->screen.z, b->screen.z, c->screen.z);
    const int64_t margin = (int64_t)ROUNDING * WK_FX_ONE * (SMALL + 2);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            const int64_t across = x * WK_FX_ONE + WK_FX_ONE / 2, down = y * WK_FX_ONE + WK_FX_ONE / 2;
            const int64_t ax = a->screen.x - across, ay = a->screen.y - down, bx = b->screen.x - across;
            const int64_t by = b->screen.y - down, cx = c->screen.x - across, cy = c->screen.y - down;
            if ((ax * by - bx * ay < margin) & (bx * cy - cx * by < margin) & (cx * ay - ax * cy < margin) &
                (nearest > target->nearness[y * target->width + x]))
                return true;
        }
    return false;
}

static void draw_triangle(wk_fx_frame *frame, const wk_fx_instance *instance, const wk_fx_surface *surface,
                          const uint32_t *indices, uint64_t lights) {
    const placed_vertex *placed = frame->vertices.data;
    const wk_fx_mesh *mesh = instance->mesh;
    const bool cut = placed[indices[0]].outside | placed[indices[1]].outside | placed[indices[2]].outside;
    if (!cut && !surface->material->two_sided && surface->material->layer <= 0 &&
        !may_show(&frame->target, &placed[indices[0]], &placed[indices[1]], &placed[indices[2]]))
        return;
    wk_fx_corner corners[WK_FX_MAX_CLIPPED];
    for (int i = 0; i < 3; i++) {
        const int index = (int)indices[i];
        wk_fx_vec light = full_light;
        if (!surface->material->unlit) {
            light = light_by_normal(instance, is_posed(instance) ? pose(instance, index, mesh->normals[index], false)
                                                                 : mesh->normals[index]);
            light = lights ? wk_fx_add_lights(frame, lights, placed[index].view, light) : light;
        }
        corners[i] = corner_of(&mesh->vertices[index], cut ? placed[index].view : placed[index].screen, light);
    }
    flatten(surface->material, corners, 3);
    const int count = cut ? wk_fx_clip(frame->scene, corners, 3, surface->material->two_sided) : 3;
    if (count && wk_fx_is_blended(frame, surface->material))
        wk_fx_queue_polygon(frame, surface, corners, count);
    else if (count)
        wk_fx_fill(frame, surface, corners, count);
}

static void draw_part(wk_fx_frame *frame, const wk_fx_instance *instance, const wk_fx_part *part, uint64_t lights) {
    const wk_fx_surface surface = {material_of(instance, part->material)};
    if (!surface.material)
        return;
    const uint32_t *indices = instance->mesh->indices + part->first_index;
    int *survivors = wk_fx_reserve(&frame->survivors, ((size_t)part->index_count / 3 + 1) * sizeof *survivors);
    const int count =
        find_survivors(frame->vertices.data, indices, part->index_count, surface.material->two_sided, survivors);
    for (int i = 0; i < count; i++)
        draw_triangle(frame, instance, &surface, indices + survivors[i], lights);
}

void wk_fx_draw_triangles(wk_fx_frame *frame, const wk_fx_instance *instance) {
    const wk_fx_mesh *mesh = instance->mesh;
    const wk_fx_placement placement = into_view(frame->scene, &instance->placement);
    const wk_fx_sphere bounds = bounds_in_view(instance, &placement);
    if (is_hidden(frame, bounds))
        return;
    placed_vertex *placed = wk_fx_reserve(&frame->vertices, (size_t)mesh->vertex_count * sizeof *placed);
    if (!is_posed(instance) && wk_fx_sphere_in_view(frame->scene, bounds) == WK_FX_INSIDE)
        place_vertices(frame->scene, instance, placement, true, false, placed);
    else
        place_vertices(frame->scene, instance, placement, false, is_posed(instance), placed);
    const uint64_t lights = wk_fx_lights_near(frame, bounds);
    // Near parts go first, so that fewer pixels are painted twice.
    enum { SLICES = 16 };
    int first[SLICES] = {}, *next = wk_fx_reserve(&frame->part_links, (size_t)mesh->part_count * sizeof *next);
    const int64_t front = (int64_t)bounds.center.z - bounds.radius;
    const int64_t rate = ((int64_t)SLICES << WK_FINE_BITS) / (2 * (int64_t)bounds.radius + 1);
    for (int i = mesh->part_count - 1; i >= 0; i--) {
        const wk_fx_part *part = &mesh->parts[i];
        const int64_t depth = part->index_count ? placed[mesh->indices[part->first_index]].view.z - front : 0;
        const int slice = wk_fx_clamp(depth * rate >> WK_FINE_BITS, 0, SLICES - 1);
        next[i] = first[slice];
        first[slice] = i + 1;
    }
    for (int slice = 0; slice < SLICES; slice++)
        for (int link = first[slice]; link; link = next[link - 1])
            draw_part(frame, instance, &mesh->parts[link - 1], lights);
}
