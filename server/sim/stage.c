#include "sim/stage.h"

#include "base/files.h"
#include "base/text.h"
#include "level_files/terrain.h"
#include "sim/path.h"

#include <limits.h>

// A Quake map holds both of its games. One with monsters is played alone, and any other as a deathmatch.
static int flag_that_leaves_out(const wk_level *level) {
    enum { NOT_ON_NORMAL_SKILL = 512, NOT_IN_DEATHMATCH = 2048 };
    const wk_map *map = level->map;
    if (!level->for_quake)
        return 0;
    bool monsters = false;
    for (int i = 0; i < map->entity_count; i++)
        monsters |= level->spawns[i] && wk_starts_with(map->entities[i].classname, "monster_");
    return wk_map_number(map->entities, "_deathmatch", !monsters) != 0 ? NOT_IN_DEATHMATCH : NOT_ON_NORMAL_SKILL;
}

bool wk_stage_spawns(const wk_stage *stage, int index) {
    const double flags = wk_map_number(&stage->level->map->entities[index], "spawnflags", 0);
    return index == 0 || (stage->level->spawns[index] && !((int)WK_CLAMP(flags, 0, INT_MAX) & stage->left_out));
}

bool wk_stage_load(wk_stage *stage, const char *path, const char *text, wk_search_folders folders,
                   const wk_report *report, wk_error *err) {
    *stage = (wk_stage){.path = wk_copy_text(path)};
    if (text)
        wk_put(&stage->text, text, strlen(text));
    if (text || wk_read_text(path, WK_MAP_MAX_BYTES, &stage->text, err))
        stage->level = wk_level_load(path, wk_buffer_text(&stage->text), stage->text.size, report, err);
    if (!stage->level) {
        wk_stage_free(stage);
        return false;
    }
    stage->left_out = flag_that_leaves_out(stage->level);
    folders.map = stage->path;
    stage->search = wk_search_new(&folders);
    stage->loader = wk_loader_new(stage->search);
    wk_level_load_heightmaps(stage->level, stage->loader, report);
    for (int i = 0; i < stage->level->map->entity_count; i++)
        WK_PUSH(stage->spawned, (wk_id){});
    return true;
}

void wk_stage_free(wk_stage *stage) {
    wk_paths_free(stage->paths);
    if (stage->level)
        wk_level_free(stage->level);
    if (stage->loader)
        wk_loader_free(stage->loader);
    if (stage->search)
        wk_search_free(stage->search);
    wk_buffer_free(&stage->text);
    free(stage->path);
    WK_RELEASE(stage->spawned);
    *stage = (wk_stage){};
}
