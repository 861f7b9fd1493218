// Any text is either refused or becomes a level that can be swept, walked in and searched for paths.
#include "fuzz.h"
#include "nav/nav.h"
#include "world/player.h"
#include "world/shadow.h"

static void ignore(void *, wk_severity, wk_where, const char *) {
}

static bool read_ridge(void *, const char *, wk_heightmap *heightmap, wk_error *) {
    static const uint16_t samples[] = {0, 9000, 0, 100, 65535, 0};
    *heightmap = (wk_heightmap){3, 2, samples};
    return true;
}

static void check_faces(const wk_level *level, const wk_brush_model *model) {
    for (int i = 0; i < model->face_count; i++) {
        const wk_face *face = &model->faces[i];
        if (face->texture >= level->texture_count || !isfinite(face->u.offset + wk_length(face->u.axis)))
            abort();
        for (int k = 0; k < 3 * face->triangle_count; k++)
            if (face->triangles[k / 3][k % 3] >= face->point_count)
                abort();
    }
}

static void explore(const wk_level *level) {
    const wk_box bounds = level->models[0].bounds;
    const wk_obstacle door = {1, &level->models[level->model_count - 1], .angles = {10, 20, 30}};
    const wk_space space = {level, &door, 1};
    wk_player_state player = wk_player_start(&space, wk_box_center(bounds));
    for (int i = 0; i < 8; i++)
        wk_player_move(&space, &player, &(wk_move_command){0, (int16_t)(i * 4000), 127, 0, (uint16_t)i}, 0.1f);
    if (!isfinite(wk_length(player.origin)))
        abort();
    wk_light_reaches(level, bounds.min, bounds.max);
    // A grid over a whole world would slow the fuzzer to a crawl.
    if (level->terrain_count == 0 && wk_distance(bounds.min, bounds.max) < 600) {
        wk_nav *nav = wk_nav_create(level);
        wk_nav_set_obstacles(nav, &door, level->model_count > 1);
        wk_nav_allow(nav, 10000);
        wk_nav_slide(nav, player.origin, wk_nav_toward(nav, wk_nav_nearest(nav, player.origin), bounds.max).point);
        wk_nav_destroy(nav);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const wk_report quiet = {ignore};
    wk_level *level = wk_level_load("fuzz.map", data, size, &quiet, nullptr);
    if (!level)
        return 0;
    wk_level_load_terrain(level, read_ridge, nullptr, &quiet);
    for (int i = 0; i < level->model_count; i++)
        check_faces(level, &level->models[i]);
    explore(level);
    wk_level_free(level);
    return 0;
}
