/// Converts a frame's description.
#include "render/to_fixed/convert.h"

static_assert((int)WK_FX_HIDDEN == WK_DRAW_HIDDEN && (int)WK_FX_PERSPECTIVE_GOURAUD == WK_SHADE_PERSPECTIVE_GOURAUD,
              "modes are converted by number");

/// In pixels.
static constexpr float DETAIL_ERROR = 1.0f;

typedef struct {
    wk_arena *arena;
    const wk_scene *scene;
    const wk_view *view;
    const wk_render_options *options;
    wk_lighting sun;
} converter;

static uint32_t multiply(wk_color a, wk_color b) {
    a = wk_color_or_white(a);
    b = wk_color_or_white(b);
    return wk_to_fx_color((wk_color){a.r * b.r / 255, a.g * b.g / 255, a.b * b.b / 255, a.a * b.a / 255});
}

static wk_fx_vec convert_light(wk_vec3 light) {
    return wk_quantise_vec(wk_highest(light, wk_vec(0, 0, 0)), WK_FX_LIGHT_ONE, WK_FX_LIGHT_LIMIT);
}

static wk_fx_matrix rows_of(wk_vec3 x, wk_vec3 y, wk_vec3 z) {
    return (wk_fx_matrix){wk_to_fx_fine(x), wk_to_fx_fine(y), wk_to_fx_fine(z)};
}

static wk_fx_material convert_material(const converter *self, const wk_material *material, wk_color tint, int layer,
                                       uint32_t id) {
    const wk_color glow = material->emissive ? wk_color_or_white(material->glow) : material->glow;
    return (wk_fx_material){
        .diffuse = wk_to_fx_texture(material->diffuse),
        .emissive = wk_to_fx_texture(material->emissive),
        .color = multiply(material->color, tint),
        .glow = wk_to_fx_color(glow) & 0xffffff,
        .id = id,
        .brighten = id && id == self->scene->highlight ? wk_to_fx_color(WK_HIGHLIGHT_COLOR) : 0,
        .scroll_u = wk_to_fx_uv(fmodf(material->scroll_u, 1)),
        .scroll_v = wk_to_fx_uv(fmodf(material->scroll_v, 1)),
        .layer = WK_CLAMP(layer, -64, 64),
        .mode = (wk_fx_mode)material->mode,
        .shading = (wk_fx_shading)(self->options->shading ? self->options->shading - 1 : (int)material->shading),
        .two_sided = material->two_sided,
        .unlit = material->unlit,
        .clamp = material->clamp,
        .team_color = material->team_color,
        .warp = material->warp,
        .bilinear = self->options->filter == WK_FILTER_BILINEAR,
    };
}

static wk_fx_placement convert_bone(const wk_skin_matrix *bone, float magnification) {
    const float (*m)[4] = bone->m;
    return (wk_fx_placement){rows_of(wk_vec(m[0][0], m[0][1], m[0][2]), wk_vec(m[1][0], m[1][1], m[1][2]),
                                     wk_vec(m[2][0], m[2][1], m[2][2])),
                             wk_to_fx_position(wk_scale(wk_vec(m[0][3], m[1][3], m[2][3]), magnification))};
}

/// The coarsest level of detail that is never further out than DETAIL_ERROR.
static wk_fx_instance convert_instance(const converter *self, const wk_instance *instance) {
    const wk_converted_mesh *mesh = wk_to_fx_mesh(instance->mesh);
    wk_fx_material *materials = WK_ARENA_NEW(self->arena, wk_fx_material, (size_t)instance->material_count);
    for (int i = 0; i < instance->material_count; i++) {
        materials[i] = convert_material(self, &instance->materials[i], instance->tint, instance->layer, instance->id);
        materials[i].mode = (wk_fx_mode)wk_instance_mode(instance, i);
        materials[i].team = wk_to_fx_color(instance->team);
    }
    const wk_fx_texture **lightmaps =
        WK_ARENA_NEW(self->arena, const wk_fx_texture *, (size_t)instance->lightmap_count);
    for (int i = 0; i < instance->lightmap_count; i++)
        lightmaps[i] = wk_to_fx_texture(instance->lightmaps[i]);
    const int bone_count = instance->bones ? instance->bone_count : 0;
    wk_fx_placement *bones = WK_ARENA_NEW(self->arena, wk_fx_placement, (size_t)bone_count);
    for (int i = 0; i < bone_count; i++)
        bones[i] = convert_bone(&instance->bones[i], mesh->magnification);

    const wk_axes axes = wk_axes_of(instance->angles);
    const float wanted = (instance->scale != 0 ? instance->scale : 1) / mesh->magnification,
                scale = WK_CLAMP(wanted, -63, 63);
    const wk_fx_matrix columns =
        rows_of(wk_scale(axes.forward, scale), wk_scale(axes.left, scale), wk_scale(axes.up, scale));
    const wk_lighting *light = instance->own_light ? &instance->light : &self->sun;
    return (wk_fx_instance){.mesh = &mesh->details[wk_choose_detail(instance, self->view, DETAIL_ERROR)],
                            .materials = materials,
                            .material_count = instance->material_count,
                            .lightmaps = lightmaps,
                            .lightmap_count = instance->lightmap_count,
                            .bones = bones,
                            .bone_count = bone_count,
                            .placement = {wk_fx_transpose(&columns), wk_to_fx_position(instance->origin)},
                            .scale = wk_quantise(fabsf(scale), WK_FINE_ONE, WK_FINE_LIMIT) + 1,
                            .ambient = convert_light(light->ambient),
                            .directed = convert_light(light->directed),
                            .light_direction = wk_to_fx_fine(wk_unrotate(&axes, light->direction))};
}

/// `uv` is u0, v0, u1 and v1.
static wk_fx_polygons quad(const converter *self, wk_vec3 center, wk_vec3 right, wk_vec3 down, const float uv[4],
                           wk_fx_material material) {
    const bool whole = uv[0] == 0 && uv[1] == 0 && uv[2] == 0 && uv[3] == 0;
    wk_fx_vertex *vertices = WK_ARENA_NEW(self->arena, wk_fx_vertex, 4);
    for (int i = 0; i < 4; i++) {
        const int column = i == 1 || i == 2, row = i >= 2;
        const wk_vec3 position = wk_along(wk_along(center, right, column ? 1 : -1), down, row ? 1 : -1);
        vertices[i] = (wk_fx_vertex){wk_to_fx_position(position), wk_to_fx_uv(whole ? (float)column : uv[column * 2]),
                                     wk_to_fx_uv(whole ? (float)row : uv[row * 2 + 1]), WK_FX_WHITE};
    }
    material.two_sided = material.clamp = true;
    material.shading = WK_FX_TEXTURED; // Without its picture it is nothing.
    return (wk_fx_polygons){vertices, 1, 4, material};
}

static wk_fx_polygons convert_billboard(const converter *self, const wk_billboard *board) {
    const wk_material material = {.diffuse = board->texture, .mode = board->mode};
    return quad(self, board->center, board->right, wk_scale(board->up, -1),
                (const float[]){board->u0, board->v0, board->u1, board->v1},
                convert_material(self, &material, board->color, board->layer, board->id));
}

static wk_fx_polygons convert_overlay(const converter *self, const wk_overlay_quad *shape) {
    const wk_material plain = {.diffuse = shape->texture, .mode = shape->additive ? WK_DRAW_ADDITIVE : WK_DRAW_BLENDED};
    wk_fx_material material = convert_material(self, &plain, shape->color, 0, 0);
    material.bilinear = !shape->nearest;
    const wk_axes axes = wk_axes_of((wk_angles){.yaw = shape->rotation});
    return quad(self, wk_vec(shape->x + shape->width / 2, shape->y + shape->height / 2, 0),
                wk_scale(axes.forward, shape->width / 2), wk_scale(axes.left, shape->height / 2),
                (const float[]){shape->u0, shape->v0, shape->u1, shape->v1}, material);
}

static wk_fx_polygons convert_triangle_list(const converter *self, const wk_triangle_list *list) {
    wk_fx_vertex *vertices = WK_ARENA_NEW(self->arena, wk_fx_vertex, (size_t)list->vertex_count);
    for (int i = 0; i < list->vertex_count; i++) {
        const wk_colored_vertex *vertex = &list->vertices[i];
        vertices[i] = (wk_fx_vertex){wk_to_fx_position(vertex->position), wk_to_fx_uv(vertex->u),
                                     wk_to_fx_uv(vertex->v), wk_to_fx_color(vertex->color)};
    }
    return (wk_fx_polygons){vertices, list->vertex_count / 3, 3,
                            convert_material(self, &list->material, (wk_color){}, list->layer, list->id)};
}

static wk_fx_terrain convert_terrain(const converter *self, const wk_terrain_instance *terrain) {
    const wk_heightfield_desc *grid = &terrain->field->grid;
    const wk_converted_heightfield *field = wk_to_fx_heightfield(terrain->field);
    wk_fx_terrain converted = {.columns = grid->columns,
                               .rows = grid->rows,
                               .heights = field->heights,
                               .top = field->top,
                               .cell_size = (wk_fx)wk_fx_max(wk_to_fx(grid->cell_size), WK_FX_ONE / 16),
                               .origin = wk_to_fx_position(terrain->origin),
                               .blend = wk_to_fx_texture(terrain->blend),
                               .lightmap =
                                   wk_to_fx_texture(terrain->lightmap ? terrain->lightmap : terrain->field->sunlight),
                               .material = convert_material(self, &(wk_material){}, terrain->tint, 0, terrain->id)};
    for (int i = 0; i < WK_TERRAIN_LAYERS; i++) {
        const wk_terrain_layer *layer = &terrain->layers[i];
        converted.layers[i] = wk_to_fx_texture(layer->texture);
        converted.repeats[i] =
            layer->size > 0 ? wk_quantise(grid->cell_size / layer->size, WK_FINE_ONE, WK_FINE_LIMIT) : 0;
    }
    return converted;
}

static void convert_skies(const converter *self, wk_fx_scene *out) {
    const wk_sky_layer *order[WK_MAX_SKY_LAYERS];
    out->sky_count = wk_scene_sky_order(self->scene, order);
    wk_fx_sky *skies = WK_ARENA_NEW(self->arena, wk_fx_sky, (size_t)out->sky_count);
    for (int i = 0; i < out->sky_count; i++) {
        const wk_axes axes = wk_axes_of(order[i]->rotation);
        skies[i] = (wk_fx_sky){.rotation = rows_of(axes.forward, axes.left, axes.up),
                               .color = wk_to_fx_color(wk_color_or_white(order[i]->color)),
                               .distance = (wk_fx)wk_fx_max(wk_to_fx(order[i]->distance), 0)};
        for (int face = 0; face < WK_SKY_FACES; face++)
            skies[i].faces[face] = wk_to_fx_texture(order[i]->faces[face]);
    }
    out->skies = skies;
}

/// When there are too many, keeps those that look largest.
static void convert_lights(const converter *self, wk_fx_scene *out) {
    wk_fx_light *lights = WK_ARENA_NEW(self->arena, wk_fx_light, WK_FX_MAX_LIGHTS);
    float sizes[WK_FX_MAX_LIGHTS] = {};
    for (int i = 0; i < WK_MIN(self->scene->light_count, WK_MAX_POINT_LIGHTS); i++) {
        const wk_point_light *light = &self->scene->lights[i];
        const float size = light->radius / (wk_distance(light->origin, self->scene->camera.origin) + 1);
        int slot = out->light_count;
        if (slot == WK_FX_MAX_LIGHTS) {
            slot = 0;
            for (int other = 1; other < WK_FX_MAX_LIGHTS; other++)
                slot = sizes[other] < sizes[slot] ? other : slot;
        }
        if (!(size > (slot < out->light_count ? sizes[slot] : 0)))
            continue;
        sizes[slot] = size;
        lights[slot] =
            (wk_fx_light){{wk_to_fx_position(light->origin), wk_to_fx(light->radius)},
                          wk_quantise_vec(wk_highest(light->color, wk_vec(0, 0, 0)), WK_FX_LIGHT_ONE, 1 << 14)};
        out->light_count = WK_MAX(out->light_count, slot + 1);
    }
    out->lights = lights;
}

static void convert_things(const converter *self, wk_fx_scene *out) {
    const wk_scene *scene = self->scene;
    wk_fx_instance *instances = WK_ARENA_NEW(self->arena, wk_fx_instance, (size_t)scene->instance_count);
    for (int i = 0; i < scene->instance_count; i++)
        if (scene->instances[i].mesh)
            instances[out->instance_count++] = convert_instance(self, &scene->instances[i]);
    wk_fx_polygons *polygons =
        WK_ARENA_NEW(self->arena, wk_fx_polygons, (size_t)scene->billboard_count + (size_t)scene->triangle_list_count);
    for (int i = 0; i < scene->billboard_count; i++)
        polygons[out->polygons_count++] = convert_billboard(self, &scene->billboards[i]);
    for (int i = 0; i < scene->triangle_list_count; i++)
        polygons[out->polygons_count++] = convert_triangle_list(self, &scene->triangle_lists[i]);
    wk_fx_terrain *terrains = WK_ARENA_NEW(self->arena, wk_fx_terrain, (size_t)scene->terrain_count);
    for (int i = 0; i < scene->terrain_count; i++)
        if (scene->terrains[i].field)
            terrains[out->terrain_count++] = convert_terrain(self, &scene->terrains[i]);
    wk_fx_polygons *overlay = WK_ARENA_NEW(self->arena, wk_fx_polygons, (size_t)scene->overlay_count);
    for (int i = 0; i < scene->overlay_count; i++)
        overlay[out->overlay_count++] = convert_overlay(self, &scene->overlay[i]);
    out->instances = instances;
    out->polygons = polygons;
    out->terrains = terrains;
    out->overlay = overlay;
}

static wk_fx zoom_of(float focal, float center) {
    return wk_fx_clamp(wk_to_fx(focal / center), WK_FX_ONE / 16, WK_FX_ONE * 64);
}

wk_fx_scene wk_to_fx_scene(wk_arena *arena, const wk_scene *scene, const wk_view *view,
                           const wk_render_options *options) {
    const converter self = {arena, scene, view, options, wk_scene_sun(scene)};
    const wk_fx fog_start = wk_to_fx(scene->fog.start);
    wk_fx_scene out = {.width = (int)(view->center_x * 2),
                       .height = (int)(view->center_y * 2),
                       .eye = wk_to_fx_position(view->eye),
                       .view = {wk_quantise_vec(view->right, WK_FINE_ONE, WK_FINE_ONE),
                                wk_quantise_vec(view->down, WK_FINE_ONE, WK_FINE_ONE),
                                wk_quantise_vec(view->forward, WK_FINE_ONE, WK_FINE_ONE)},
                       .zoom_x = zoom_of(view->focal_x, view->center_x),
                       .zoom_y = zoom_of(view->focal_y, view->center_y),
                       .warp_phase = wk_to_fx_uv(fmod(scene->time / 4, 1)),
                       .background = wk_to_fx_color(scene->background),
                       .fade = wk_to_fx_color(scene->fade),
                       .fog = wk_to_fx_color(scene->fog.color),
                       .fog_start = fog_start,
                       .fog_end = (wk_fx)wk_fx_max(wk_to_fx(scene->fog.end), fog_start + 1),
                       .fog_covers_sky = scene->fog.covers_sky,
                       .bilinear = options->filter == WK_FILTER_BILINEAR,
                       .dither = !options->no_dither,
                       .sort_all = options->sort_all};
    convert_things(&self, &out);
    convert_skies(&self, &out);
    convert_lights(&self, &out);
    return out;
}
