#include "scene/geometry.h"

#include "base/files.h"
#include "base/text.h"
#include "scene/terrain_blend.h"

enum { MAX_FRAMES = 10 };
static constexpr double DEFAULT_TEXTURE_SIZE = 256;

typedef struct {
    wk_geometry *geometry;
    const wk_level *level;
    int model, face; // Being added.
    WK_ARRAY(wk_face_corner) corners;
    WK_ARRAY(wk_mesh_face) faces;
    int *first_surface;         // For each texture, 1 + the first surface that has it.
    WK_ARRAY(int) next_surface; // For each surface, 1 + the next with its texture.
} builder;

wk_geometry *wk_geometry_create(const wk_level *level) {
    wk_geometry *geometry = WK_NEW(wk_geometry, 1);
    geometry->texture_count = level->texture_count;
    geometry->textures = WK_ARENA_NEW(&geometry->memory, wk_geometry_texture, level->texture_count);
    for (int i = 0; i < level->texture_count; i++)
        geometry->textures[i].name = wk_arena_text(&geometry->memory, level->textures[i].name);
    return geometry;
}

static float liquid_opacity(const wk_map_entity *worldspawn, const char *texture) {
    const double water = wk_map_number(worldspawn, "_wateralpha", wk_map_number(worldspawn, "wateralpha", 1));
    const double opacity = strcasestr(texture, "lava")    ? wk_map_number(worldspawn, "_lavaalpha", 1)
                           : strcasestr(texture, "tele")  ? wk_map_number(worldspawn, "_telealpha", 1)
                           : strcasestr(texture, "slime") ? wk_map_number(worldspawn, "_slimealpha", water)
                                                          : water;
    return opacity > 0 && opacity < 1 ? (float)opacity : 1;
}

static int surface_of(builder *build, const wk_face *face) {
    wk_geometry *geometry = build->geometry;
    int *first = &build->first_surface[face->texture];
    const float opacity = face->kind == WK_FACE_LIQUID && face->opacity == 1
                              ? liquid_opacity(&build->level->map->entities[0], geometry->textures[face->texture].name)
                              : face->opacity;
    for (int i = *first - 1; i >= 0; i = build->next_surface.items[i] - 1)
        if (geometry->surfaces.items[i].kind == face->kind && geometry->surfaces.items[i].opacity == opacity)
            return i;
    if (face->kind == WK_FACE_SKY && !*geometry->clouds)
        geometry->clouds = geometry->textures[face->texture].name;
    WK_PUSH(geometry->surfaces, (wk_geometry_surface){face->texture, face->kind, opacity});
    WK_PUSH(build->next_surface, *first);
    *first = (int)geometry->surfaces.count;
    return *first - 1;
}

// In repeats, less the whole repeats at the face's first point: far from the origin a float has too few bits left.
static float texture_coordinate(const wk_face *face, const wk_projection *projection, int size, wk_vec3 point) {
    const wk_vec3 axis = projection->axis, first = face->points[0];
    const double start =
        (double)first.x * axis.x + (double)first.y * axis.y + (double)first.z * axis.z + projection->offset;
    return (float)((fmod(start, size) + wk_dot(wk_sub(point, first), axis)) / size);
}

static void add_corner(builder *build, const wk_face *face, int index) {
    const wk_geometry_texture *texture = &build->geometry->textures[face->texture];
    const wk_vec3 point = face->points[index];
    wk_face_corner corner = {.position = point,
                             .u = texture_coordinate(face, &face->u, texture->width, point),
                             .v = texture_coordinate(face, &face->v, texture->height, point)};
    if (build->geometry->lightmaps)
        build->faces.items[build->faces.count - 1].lightmap = wk_lightmaps_locate(
            build->geometry->lightmaps, build->model, build->face, point, &corner.light_u, &corner.light_v);
    WK_PUSH(build->corners, corner);
}

// A face with more corners than the renderer takes is cut into wedges that share its first point.
static void add_face(builder *build, const wk_face *face) {
    const int material = surface_of(build, face);
    for (int next = 1; next + 1 < face->point_count; next += WK_MAX_FACE_CORNERS - 2) {
        const int count = WK_MIN(face->point_count - next, WK_MAX_FACE_CORNERS - 1);
        WK_PUSH(build->faces, (wk_mesh_face){.first_corner = (int)build->corners.count,
                                             .corner_count = count + 1,
                                             .normal = face->normal,
                                             .material = material,
                                             .lightmap = -1});
        add_corner(build, face, 0);
        for (int i = 0; i < count; i++)
            add_corner(build, face, next + i);
    }
}

static void add_model(builder *build, const wk_brush_model *model) {
    build->corners.count = build->faces.count = 0;
    for (build->face = 0; build->face < model->face_count; build->face++)
        add_face(build, &model->faces[build->face]);
    if (build->faces.count == 0)
        return;
    build->geometry->models[model->entity] = (wk_geometry_model){
        .mesh = wk_mesh_create_faces(&(wk_faces_desc){build->corners.items, (int)build->corners.count,
                                                      build->faces.items, (int)build->faces.count}),
        .center = wk_box_center(model->bounds),
        .radius = wk_distance(model->bounds.min, model->bounds.max) / 2,
    };
}

static wk_geometry_terrain make_terrain(wk_geometry *geometry, const wk_terrain *terrain, const wk_map_entity *keys) {
    const double texture_size = wk_map_number(keys, "texturesize", 0);
    wk_geometry_terrain made = {
        .field = wk_heightfield_create(
            &(wk_heightfield_desc){terrain->columns, terrain->rows, terrain->cell_size, terrain->heights}),
        .origin = terrain->origin,
        .blend = wk_terrain_blend(terrain, keys),
        .texture_size = (float)(texture_size > 0 ? texture_size : DEFAULT_TEXTURE_SIZE),
    };
    for (int layer = 0; layer < WK_TERRAIN_LAYERS; layer++)
        made.textures[layer] = wk_arena_text(&geometry->memory, wk_terrain_layer_texture(keys, layer));
    return made;
}

// "+0name" to "+9name" are one animation, and "+aname" to "+jname" the other. Each runs until a frame is absent.
static void find_frames(wk_geometry *geometry, wk_geometry_texture *texture, const wk_map_textures *textures) {
    const size_t mark = (size_t)(wk_path_name(texture->name) - texture->name);
    if (texture->name[mark] != '+' || !texture->name[mark + 1])
        return;
    const bool lettered = texture->name[mark + 1] > '9';
    for (int cycle = 0; cycle < 2; cycle++) {
        texture->frames[cycle] = WK_ARENA_NEW(&geometry->memory, const char *, MAX_FRAMES);
        for (int *count = &texture->frame_counts[cycle]; *count < MAX_FRAMES; ++*count) {
            char *name = wk_arena_text(&geometry->memory, texture->name);
            name[mark + 1] = (char)((lettered != cycle ? 'a' : '0') + *count);
            if (!wk_map_textures_has(textures, name))
                break;
            texture->frames[cycle][*count] = name;
        }
    }
}

// Half-Life has a default, which is used if it is there.
static const char *sky_name(const wk_level *level, const wk_search *search) {
    const wk_map_entity *worldspawn = &level->map->entities[0];
    static const char *const keys[] = {"skyname", "sky", "_sky", "_skybox"};
    for (size_t i = 0; i < WK_COUNT(keys); i++)
        if (*wk_map_value(worldspawn, keys[i]))
            return wk_map_value(worldspawn, keys[i]);
    char file[WK_ASSET_NAME_SIZE];
    return !level->for_quake && wk_search_find_sky_face(search, "desert", "up", file) ? "desert" : "";
}

void wk_geometry_build(wk_geometry *geometry, const wk_level *level, wk_art_source *source,
                       const wk_lightmaps *earlier) {
    const wk_map_entity *entities = level->map->entities;
    geometry->sky = wk_arena_text(&geometry->memory, sky_name(level, source->search));
    geometry->clouds = "";
    geometry->frame_rate = level->for_quake ? 5 : 10;
    geometry->lightmaps = wk_lightmaps_create(level, earlier);
    for (int i = 0; i < geometry->texture_count; i++)
        find_frames(geometry, &geometry->textures[i], wk_art_map_textures(source));

    builder build = {.geometry = geometry, .level = level, .first_surface = WK_NEW(int, level->texture_count)};
    geometry->model_count = level->map->entity_count;
    geometry->models = WK_ARENA_NEW(&geometry->memory, wk_geometry_model, geometry->model_count);
    for (; build.model < level->model_count; build.model++)
        add_model(&build, &level->models[build.model]);
    WK_RELEASE(build.corners);
    WK_RELEASE(build.faces);
    WK_RELEASE(build.next_surface);
    free(build.first_surface);

    geometry->terrain_count = level->terrain_count;
    geometry->terrains = WK_ARENA_NEW(&geometry->memory, wk_geometry_terrain, level->terrain_count);
    for (int i = 0; i < level->terrain_count; i++)
        geometry->terrains[i] = make_terrain(geometry, &level->terrains[i], &entities[level->terrains[i].entity]);
}

void wk_geometry_destroy(wk_geometry *geometry) {
    if (!geometry)
        return;
    for (int i = 0; i < geometry->model_count; i++)
        if (geometry->models[i].mesh)
            wk_mesh_destroy(geometry->models[i].mesh);
    for (int i = 0; i < geometry->terrain_count; i++) {
        wk_heightfield_destroy(geometry->terrains[i].field);
        wk_texture_destroy(geometry->terrains[i].blend);
    }
    wk_lightmaps_destroy(geometry->lightmaps);
    WK_RELEASE(geometry->surfaces);
    wk_arena_free(&geometry->memory);
    free(geometry);
}
