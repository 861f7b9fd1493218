#include "editor/terrain.h"

#include "editor/obj.h"
#include "sim/stage.h"

#include <stdio.h>

enum { MOST_VERTICES_A_SIDE = 257 }; // More makes the editor slow.
#define DEFAULT_TEXTURE_SIZE 256

/// Which of `count` vertices stands at a place among the `kept`.
static int thinned(int place, int kept, int count) {
    return (int)((int64_t)place * (count - 1) / (kept - 1));
}

static void print_mesh(wk_buffer *text, const wk_terrain *terrain, double texture_size) {
    const int columns = WK_MIN(terrain->columns, MOST_VERTICES_A_SIDE),
              rows = WK_MIN(terrain->rows, MOST_VERTICES_A_SIDE);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const int east = thinned(column, columns, terrain->columns), north = thinned(row, rows, terrain->rows);
            const float x = east * terrain->cell_size, y = north * terrain->cell_size;
            wk_obj_print_position(text, wk_vec(x, y, terrain->heights[north * terrain->columns + east]));
            wk_print(text, "vt %.4f %.4f\n", x / texture_size, y / texture_size);
        }
    }
    for (int row = 0; row + 1 < rows; row++) {
        for (int column = 0; column + 1 < columns; column++) {
            const int sw = row * columns + column + 1, se = sw + 1, nw = sw + columns, ne = nw + 1;
            wk_print(text, "f %d/%d %d/%d %d/%d\nf %d/%d %d/%d %d/%d\n", sw, sw, se, se, ne, ne, sw, sw, ne, ne, nw,
                     nw);
        }
    }
}

static bool write_model(const wk_stage *stage, const wk_terrain *terrain, const char *heightmap, wk_error *err) {
    const wk_map_entity *entity = &stage->level->map->entities[terrain->entity];
    const double texture_size = wk_map_number(entity, "texturesize", 0);
    wk_image *texture = wk_load_image(stage->loader, wk_map_value(entity, "texture"), nullptr);
    if (!texture)
        texture = wk_image_placeholder();
    wk_buffer mesh = {};
    print_mesh(&mesh, terrain, texture_size > 0 ? texture_size : DEFAULT_TEXTURE_SIZE);
    const bool ok = wk_obj_write(heightmap, &mesh, texture, err);
    if (ok)
        printf("wrote %s.obj\n", heightmap);
    wk_buffer_free(&mesh);
    wk_image_free(texture);
    return ok;
}

bool wk_export_terrain(const char *map, wk_search_folders folders, wk_error *err) {
    wk_stage stage;
    if (!wk_stage_load(&stage, map, nullptr, folders, nullptr, err))
        return false;
    const wk_level *level = stage.level;
    bool ok =
        level->terrain_count > 0 || wk_fail(err, WK_IN_FILE(map), "it has no env_terrain with a heightmap that loads");
    for (const wk_terrain *terrain = level->terrains; ok && terrain < level->terrains + level->terrain_count;
         terrain++) {
        const char *name = wk_map_value(&level->map->entities[terrain->entity], "heightmap");
        char path[WK_ASSET_PATH_SIZE];
        ok = wk_search_find(stage.search, name, path) ? write_model(&stage, terrain, path, err)
                                                      : wk_fail(err, WK_IN_FILE(map), "cannot find \"%s\"", name);
    }
    wk_stage_free(&stage);
    return ok;
}
