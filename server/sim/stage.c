#include "sim/stage.h"

#include "base/files.h"
#include "base/text.h"
#include "level_files/terrain.h"
#include "sim/path.h"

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
