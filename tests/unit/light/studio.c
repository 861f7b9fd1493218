#include "studio.h"

enum { RIDGE_SIDE = 33 };

void studio_print_box(wk_buffer *text, wk_box box, const char *texture) {
    static const int steps[3][2][3] = {{{0, 1, 0}, {0, 0, 1}}, {{0, 0, 1}, {1, 0, 0}}, {{1, 0, 0}, {0, 1, 0}}};
    wk_print(text, "{\n");
    for (int side = 0; side < 6; side++) {
        const wk_vec3 at = side % 2 ? box.max : box.min;
        const int *a = steps[side / 2][side % 2], *b = steps[side / 2][1 - side % 2];
        wk_print(text, "( %g %g %g ) ( %g %g %g ) ( %g %g %g ) %s 0 0 0 1 1\n", at.x, at.y, at.z, at.x + a[0],
                 at.y + a[1], at.z + a[2], at.x + b[0], at.y + b[1], at.z + b[2], texture);
    }
    wk_print(text, "}\n");
}

static bool read_ridge(void *samples, const char *, wk_heightmap *heightmap, wk_error *) {
    for (int i = 0; i < RIDGE_SIDE * RIDGE_SIDE; i++)
        ((uint16_t *)samples)[i] = i % RIDGE_SIDE == RIDGE_SIDE / 2 ? UINT16_MAX : 0;
    *heightmap = (wk_heightmap){RIDGE_SIDE, RIDGE_SIDE, samples};
    return true;
}

wk_level *studio_level(const char *world_keys, const wk_box *boxes, size_t box_count, const char *entities) {
    wk_buffer text = {};
    wk_print(&text, "{\n\"classname\" \"worldspawn\"\n%s\n", world_keys);
    studio_print_box(&text, (wk_box){{-1024, -1024, -16}, {1024, 1024, 0}}, "floor");
    for (size_t i = 0; i < box_count; i++)
        studio_print_box(&text, boxes[i], "wall");
    wk_print(&text, "}\n%s", entities);
    wk_error err;
    wk_level *level = wk_level_load("studio.map", text.data, text.size, nullptr, &err);
    assert_ok(level != nullptr, &err);
    uint16_t samples[RIDGE_SIDE * RIDGE_SIDE];
    wk_level_load_terrain(level, read_ridge, samples, nullptr);
    wk_buffer_free(&text);
    return level;
}

char *studio_new_cache(void) {
    char *folder = wk_make_scratch();
    setenv("XDG_CACHE_HOME", folder, true);
    return folder;
}

void studio_settle(wk_lightmaps *maps, double time, wk_vec3 daylight) {
    do
        wk_lightmaps_update(maps, time, daylight);
    while (!wk_lightmaps_progress(maps).settled);
}

wk_lightmaps *studio_bake(const wk_level *level, const wk_lightmaps *earlier) {
    wk_lightmaps *maps = wk_lightmaps_create(level, earlier);
    assert_non_null(maps);
    assert_true(wk_lightmaps_bake(maps));
    studio_settle(maps, 0, wk_vec(1, 1, 1));
    return maps;
}

static bool holds(const wk_face *face, wk_vec3 point) {
    bool inside = face->normal.z == 1 && face->distance == 0;
    for (int i = 0; i < face->point_count; i++) {
        const wk_vec3 edge = wk_sub(face->points[(i + 1) % face->point_count], face->points[i]);
        inside &= wk_cross(edge, wk_sub(point, face->points[i])).z >= 0;
    }
    return inside;
}

wk_color studio_floor_light(const wk_level *level, const wk_lightmaps *maps, float x, float y) {
    int face = 0, count = 0;
    while (!holds(&level->models[0].faces[face], wk_vec(x, y, 0)))
        assert_true(++face < level->models[0].face_count);
    float u = 0, v = 0;
    const int page = wk_lightmaps_locate(maps, 0, face, wk_vec(x, y, 0), &u, &v);
    const wk_texture_level *image = &wk_lightmaps_pages(maps, &count)[page]->levels[0];
    return image->pixels[(int)(v * (float)image->height) * image->width + (int)(u * (float)image->width)];
}
