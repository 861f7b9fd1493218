#include "editor/terrain.h"

#include "base/files.h"
#include "base/text.h"
#include "sim/stage.h"

#include <stdio.h>

enum { MOST_VERTICES_A_SIDE = 257 }; // More makes the editor slow.
#define DEFAULT_TEXTURE_SIZE 256

/// Which of `count` vertices stands at a place among the `kept`.
static int thinned(int place, int kept, int count) {
    return (int)((int64_t)place * (count - 1) / (kept - 1));
}

/// The editor turns a file's (x, y, z) into (z, x, y).
static void print_mesh(wk_buffer *text, const wk_terrain *terrain, double texture_size) {
    const int columns = WK_MIN(terrain->columns, MOST_VERTICES_A_SIDE),
              rows = WK_MIN(terrain->rows, MOST_VERTICES_A_SIDE);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const int east = thinned(column, columns, terrain->columns), north = thinned(row, rows, terrain->rows);
            const double x = east * terrain->cell_size, y = north * terrain->cell_size;
            wk_print(text, "v %.2f %.2f %.2f\nvt %.4f %.4f\n", y, terrain->heights[north * terrain->columns + east], x,
                     x / texture_size, y / texture_size);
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

static bool write_texture(const wk_stage *stage, const char *name, const char *path, wk_error *err) {
    wk_image *image = wk_load_image(stage->loader, name, NULL);
    if (!image)
        image = wk_image_placeholder();
    const int width = (int)image->width;
    const bool ok = wk_png_write(path, image->pixels, width, (int)image->height, width, WK_PIXELS_RGBX, err);
    wk_image_free(image);
    return ok;
}

static bool write_model(const wk_stage *stage, const wk_terrain *terrain, const char *heightmap, wk_error *err) {
    const wk_map_entity *entity = &stage->level->map->entities[terrain->entity];
    const double texture_size = wk_map_number(entity, "texturesize", 0);
    char *model = wk_format("%s.obj", heightmap), *material = wk_format("%s.mtl", model),
         *texture = wk_format("%s.png", model);
    char *material_text = wk_format("newmtl ground\nKd 1 1 1\nmap_Kd %s\n", wk_path_name(texture));
    wk_buffer text = {0};
    wk_print(&text, "# Written by `welkin editor terrain`.\nmtllib %s\nusemtl ground\n", wk_path_name(material));
    print_mesh(&text, terrain, texture_size > 0 ? texture_size : DEFAULT_TEXTURE_SIZE);
    const bool ok = write_texture(stage, wk_map_value(entity, "texture"), texture, err) &&
                    wk_write_file(material, material_text, strlen(material_text), 0, err) &&
                    wk_write_file(model, text.data, text.size, 0, err);
    if (ok)
        printf("wrote %s\n", model);
    wk_buffer_free(&text);
    free(model);
    free(material);
    free(texture);
    free(material_text);
    return ok;
}

bool wk_export_terrain(const char *map, wk_search_folders folders, wk_error *err) {
    wk_stage stage;
    if (!wk_stage_load(&stage, map, NULL, folders, NULL, err))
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
