#include "scene/art.h"

#include "base/text.h"
#include "scene/clouds.h"

enum { SMALL_SIDE = 64 };
static const char *const sky_faces[WK_SKY_FACES] = {"rt", "lf", "bk", "ft", "up", "dn"};

wk_map_textures *wk_art_map_textures(wk_art_source *source) {
    if (!source->map_textures)
        source->map_textures = wk_map_textures_open(source->search, source->loader, source->wads);
    return source->map_textures;
}

static void reserve_textures(wk_art *art, int count) {
    art->textures = WK_NEW(wk_texture *, count);
    art->texture_count = count;
}

static bool set_texture(wk_art *art, int index, const wk_image *image, bool mips, const char *name, wk_error *err) {
    art->textures[index] = wk_texture_create(&(wk_texture_desc){.width = (int)image->width,
                                                                .height = (int)image->height,
                                                                .pixels = (const wk_color *)image->pixels,
                                                                .no_mips = !mips,
                                                                .indices = image->indices,
                                                                .palette = (const wk_color *)image->palette});
    return art->textures[index] ||
           wk_fail(err, WK_IN_FILE(name), "%u x %u pixels is more than the %d a side that can be drawn", image->width,
                   image->height, WK_MAX_TEXTURE_SIDE);
}

static bool load_texture(wk_art_source *source, const char *name, bool mips, wk_art *art, int index, wk_error *err) {
    wk_image *image = wk_load_image(source->loader, name, err);
    const bool loaded = image && set_texture(art, index, image, mips, name, err);
    wk_image_free(image);
    return loaded;
}

static bool load_image(wk_art_source *source, const char *name, wk_art *art, wk_error *err) {
    reserve_textures(art, 1);
    return load_texture(source, name, true, art, 0, err);
}

// The renderer adds the glow to the lit colour, so what glows must not take light as well.
static void blacken_fullbrights(wk_image *image) {
    const uint32_t alpha = wk_rgba(0, 0, 0, 255);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->indices[i] >= image->first_fullbright && image->pixels[i] & alpha)
            image->pixels[i] &= alpha;
    for (uint32_t i = image->first_fullbright; i < WK_PALETTE_COLORS; i++)
        image->palette[i] &= alpha;
}

static bool load_surface(wk_art_source *source, const char *name, wk_art *art, wk_error *err) {
    wk_image *image = wk_map_textures_load(wk_art_map_textures(source), name, err);
    if (!image)
        return false;
    const bool never_lit = name[0] == '*' || name[0] == '!';
    wk_image *glow = never_lit ? nullptr : wk_image_glow(image);
    if (glow)
        blacken_fullbrights(image);
    reserve_textures(art, 2);
    const bool loaded =
        set_texture(art, 0, image, true, name, err) && (!glow || set_texture(art, 1, glow, true, name, err));
    wk_image_free(glow);
    wk_image_free(image);
    return loaded;
}

static bool load_sky(wk_art_source *source, const char *name, wk_art *art, wk_error *err) {
    char files[WK_SKY_FACES][WK_ASSET_NAME_SIZE];
    for (int face = 0; face < WK_SKY_FACES; face++)
        if (!wk_search_find_sky_face(source->search, name, sky_faces[face], files[face]))
            return wk_fail(err, WK_NOWHERE, "sky \"%s\" is not shown: found no image gfx/env/%s%s or gfx/env/%s_%s",
                           name, name, sky_faces[face], name, sky_faces[face]);
    reserve_textures(art, WK_SKY_FACES);
    for (int face = 0; face < WK_SKY_FACES; face++)
        if (!load_texture(source, files[face], false, art, face, err))
            return wk_fail(err, WK_NOWHERE, "sky \"%s\" is not shown: %s", name, err->text);
    return true;
}

// Any other sky texture is only a marker for the editor, so it is no fault if it is absent.
static bool load_clouds(wk_art_source *source, const char *name, wk_art *art, wk_error *err) {
    wk_image *image = wk_map_textures_load(wk_art_map_textures(source), name, err);
    if (image && image->width == 2 * image->height) {
        reserve_textures(art, WK_SKY_FACES);
        for (int face = 0; face < WK_SKY_FACES; face++)
            art->textures[face] = wk_clouds_face(image, face);
    }
    wk_image_free(image);
    return true;
}

static wk_vec3 vector_of(const float values[3]) {
    return wk_vec(values[0], values[1], values[2]);
}

static wk_mesh *make_mesh(const wk_model *model) {
    static_assert(sizeof(wk_mesh_skin) == sizeof(wk_model_weights), "Weights are passed on as they are");
    wk_arena memory = {};
    wk_mesh_vertex *vertices = WK_ARENA_NEW(&memory, wk_mesh_vertex, model->vertex_count);
    wk_color *colors = model->has_colors ? WK_ARENA_NEW(&memory, wk_color, model->vertex_count) : nullptr;
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const wk_model_vertex *from = &model->vertices[i];
        vertices[i] = (wk_mesh_vertex){vector_of(from->position), vector_of(from->normal), from->uv[0], from->uv[1]};
        if (colors)
            memcpy(&colors[i], &from->color, sizeof colors[i]);
    }
    WK_ARRAY(uint32_t) indices = {};
    wk_mesh_part *parts = WK_ARENA_NEW(&memory, wk_mesh_part, model->part_count);
    for (uint32_t p = 0; p < model->part_count; p++) {
        const wk_model_part *part = &model->parts[p];
        parts[p] = (wk_mesh_part){(int)indices.count, (int)part->index_count, (int)p};
        for (uint32_t i = 0; i < part->index_count; i++)
            WK_PUSH(indices, part->first_vertex + model->indices[part->first_index + i]);
    }
    wk_mesh *mesh = wk_mesh_create(&(wk_mesh_desc){.vertices = vertices,
                                                   .colors = colors,
                                                   .skin = (const wk_mesh_skin *)model->weights,
                                                   .vertex_count = (int)model->vertex_count,
                                                   .indices = indices.items,
                                                   .index_count = (int)indices.count,
                                                   .parts = parts,
                                                   .part_count = (int)model->part_count});
    WK_RELEASE(indices);
    wk_arena_free(&memory);
    return mesh;
}

static bool load_model(wk_art_source *source, const char *name, wk_art *art, wk_error *err) {
    const wk_model *model = art->model = wk_load_model(source->loader, name, err);
    if (!model)
        return false;
    reserve_textures(art, (int)model->texture_count);
    for (int i = 0; i < art->texture_count; i++)
        if (model->textures[i].image.pixels && !set_texture(art, i, &model->textures[i].image, true, name, err))
            return false;
    art->radius = wk_length(wk_highest(wk_scale(vector_of(model->mins), -1), vector_of(model->maxs)));
    if (model->index_count > 0)
        art->mesh = make_mesh(model);
    return true;
}

static void count_bytes(wk_art *art) {
    art->bytes = 0;
    for (int i = 0; i < art->texture_count; i++)
        art->bytes += art->textures[i] ? art->textures[i]->bytes : 0;
}

static void measure(wk_art *art) {
    count_bytes(art);
    if (art->texture_count > 0 && art->textures[0]) {
        art->width = art->textures[0]->levels[0].width;
        art->height = art->textures[0]->levels[0].height;
    }
}

bool wk_art_load(wk_art_source *source, wk_art_kind kind, const char *name, wk_art *art, wk_error *err) {
    static bool (*const loaders[WK_ART_KINDS])(wk_art_source *, const char *, wk_art *, wk_error *) = {
        [WK_ART_IMAGE] = load_image, [WK_ART_SURFACE] = load_surface, [WK_ART_MODEL] = load_model,
        [WK_ART_SKY] = load_sky,     [WK_ART_CLOUDS] = load_clouds,
    };
    *art = (wk_art){};
    if (!loaders[kind](source, name, art, err)) {
        wk_art_free(art);
        return false;
    }
    measure(art);
    return true;
}

static wk_texture *texture_from(const wk_texture_level *level, bool mips) {
    return wk_texture_create(&(wk_texture_desc){level->width, level->height, level->pixels, .no_mips = !mips});
}

static bool halve(wk_texture **texture) {
    wk_texture *whole = *texture;
    if (!whole || WK_MAX(whole->levels[0].width, whole->levels[0].height) <= SMALL_SIDE)
        return false;
    const bool mips = whole->level_count > 1;
    wk_texture *chain = mips ? nullptr : texture_from(&whole->levels[0], true);
    *texture = texture_from(&(mips ? whole : chain)->levels[1], mips);
    wk_texture_destroy(chain);
    wk_texture_destroy(whole);
    return true;
}

void wk_art_shrink(wk_art *art, size_t room) {
    for (bool shrunk = true; shrunk && art->bytes > room; count_bytes(art)) {
        shrunk = false;
        for (int i = 0; i < art->texture_count; i++)
            shrunk |= halve(&art->textures[i]);
    }
}

void wk_art_free(wk_art *art) {
    for (int i = 0; i < art->texture_count; i++)
        wk_texture_destroy(art->textures[i]);
    free((void *)art->textures);
    if (art->mesh)
        wk_mesh_destroy(art->mesh);
    wk_model_free(art->model);
    *art = (wk_art){};
}

static void watch_file(void *context, const char *, const char *path) {
    wk_watches *watches = context;
    WK_EACH (watch, *watches)
        if (strcmp(watch->path, path) == 0)
            return;
    WK_PUSH(*watches, wk_watch_start(path));
}

static void watch_asset(const wk_art_source *source, const char *name, wk_watches *watches) {
    char path[WK_ASSET_PATH_SIZE];
    if (wk_search_find(source->search, name, path))
        watch_file(watches, name, path);
}

wk_watches wk_art_files(wk_art_source *source, wk_art_kind kind, const char *name) {
    wk_watches watches = {};
    char file[WK_ASSET_NAME_SIZE];
    if (kind == WK_ART_SURFACE || kind == WK_ART_CLOUDS) {
        wk_map_textures_visit_files(wk_art_map_textures(source), name, watch_file, &watches);
    } else if (kind == WK_ART_SKY) {
        for (int face = 0; face < WK_SKY_FACES; face++)
            if (wk_search_find_sky_face(source->search, name, sky_faces[face], file))
                watch_asset(source, file, &watches);
    } else {
        watch_asset(source, name, &watches);
    }
    return watches;
}

void wk_art_add_model_files(wk_art_source *source, const char *name, wk_watches *watches) {
    wk_loader_visit_files(source->loader, name, watch_file, watches, nullptr);
}

void wk_watches_free(wk_watches *watches) {
    WK_EACH (watch, *watches)
        wk_watch_free(watch);
    WK_RELEASE(*watches);
}

static wk_mesh *make_cube(void) {
    static const float corners[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    static const uint32_t quad[6] = {0, 1, 2, 0, 2, 3};
    wk_mesh_vertex vertices[WK_SKY_FACES * 4];
    uint32_t indices[WK_SKY_FACES * 6];
    for (int face = 0; face < WK_SKY_FACES; face++) {
        wk_vec3 axes[3];
        wk_sky_face_axes(face, axes);
        for (int i = 0; i < 4; i++) {
            const float s = corners[i][0], t = corners[i][1];
            vertices[face * 4 + i] = (wk_mesh_vertex){wk_along(wk_along(axes[2], axes[0], s), axes[1], t), axes[2],
                                                      (s + 1) / 2, (t + 1) / 2};
        }
        for (int i = 0; i < 6; i++)
            indices[face * 6 + i] = (uint32_t)face * 4 + quad[i];
    }
    return wk_mesh_create(&(wk_mesh_desc){.vertices = vertices,
                                          .vertex_count = WK_COUNT(vertices),
                                          .indices = indices,
                                          .index_count = WK_COUNT(indices),
                                          .parts = &(wk_mesh_part){.index_count = WK_COUNT(indices)},
                                          .part_count = 1});
}

wk_art wk_art_placeholder(void) {
    wk_art art = {.mesh = make_cube()};
    wk_image *image = wk_image_placeholder();
    reserve_textures(&art, 2);
    set_texture(&art, 0, image, true, "", nullptr);
    measure(&art);
    wk_image_free(image);
    return art;
}
