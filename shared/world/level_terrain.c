// A level's terrains, from the keys of its env_terrain entities.
#include "base/text.h"
#include "world/level.h"

enum { MOST_TERRAINS = 64, MOST_VERTICES = 2 * WK_TERRAIN_MAX_SIDE * WK_TERRAIN_MAX_SIDE };

typedef struct {
    wk_heightmap_reader *read;
    void *context;
    int vertices_left;
    WK_ARRAY(wk_terrain) terrains;
} loader;

static bool read_key(const wk_map_entity *entity, const char *key, const char *fallback, double *values, int count,
                     wk_error *err) {
    const char *given = wk_map_value(entity, key), *text = *given ? given : fallback;
    bool valid = wk_parse_numbers(text, values, count);
    for (int i = 0; valid && i < count; i++)
        valid = fabs(values[i]) <= WK_WORLD_EXTENT;
    return valid || wk_fail(err, WK_NOWHERE, "\"%s\" is not a usable %s", text, key);
}

static bool read_heightmap(loader *l, const char *name, wk_heightmap *heightmap, wk_error *err) {
    if (!*name)
        return wk_fail(err, WK_NOWHERE, "it names no heightmap");
    if (l->terrains.count == MOST_TERRAINS)
        return wk_fail(err, WK_NOWHERE, "a map can have %d terrains", MOST_TERRAINS);
    if (!l->read(l->context, name, heightmap, err))
        return false;
    if (WK_MIN(heightmap->width, heightmap->height) < 2 ||
        WK_MAX(heightmap->width, heightmap->height) > WK_TERRAIN_MAX_SIDE)
        return wk_fail(err, WK_IN_FILE(name), "a heightmap needs from 2 to %d pixels a side", WK_TERRAIN_MAX_SIDE);
    if (heightmap->width * heightmap->height > l->vertices_left)
        return wk_fail(err, WK_IN_FILE(name), "a map's heightmaps can have %d pixels in all", MOST_VERTICES);
    l->vertices_left -= heightmap->width * heightmap->height;
    return true;
}

static bool add_terrain(loader *l, const wk_map *map, int index, wk_error *err) {
    const wk_map_entity *entity = &map->entities[index];
    double origin[3], cell_size, height;
    wk_heightmap heightmap = {};
    if (!read_key(entity, "origin", "0 0 0", origin, 3, err) ||
        !read_key(entity, "cellsize", WK_TERRAIN_CELLSIZE, &cell_size, 1, err) ||
        !read_key(entity, "height", WK_TERRAIN_HEIGHT, &height, 1, err))
        return false;
    if (cell_size < 1)
        return wk_fail(err, WK_NOWHERE, "cellsize must be at least 1");
    if (!read_heightmap(l, wk_map_value(entity, "heightmap"), &heightmap, err))
        return false;
    const wk_vec3 corner = {(float)origin[0], (float)origin[1], (float)origin[2]};
    wk_terrain terrain = wk_terrain_make(&heightmap, corner, (float)cell_size, (float)height);
    terrain.entity = index;
    WK_PUSH(l->terrains, terrain);
    return true;
}

void wk_level_load_terrain(wk_level *level, wk_heightmap_reader *read, void *context, const wk_report *report) {
    const wk_map *map = level->map;
    loader l = {.read = read, .context = context, .vertices_left = MOST_VERTICES};
    for (int i = 1; i < map->entity_count; i++) {
        wk_error err;
        if (level->in_play[i] && wk_same(map->entities[i].classname, "env_terrain") && !add_terrain(&l, map, i, &err))
            wk_note(report, WK_WARNING, (wk_where){map->name, map->entities[i].line}, "env_terrain is left out: %s",
                    err.text);
    }
    level->terrains = l.terrains.items;
    level->terrain_count = (int)l.terrains.count;
}
