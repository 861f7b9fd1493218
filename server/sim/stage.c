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
        WK_PUSH(stage->spawned, (wk_id){0});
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
    *stage = (wk_stage){0};
}

typedef struct {
    uint64_t signature;
    int index;
} signed_entity;

static uint64_t sign_text(const char *text, uint64_t seed) {
    return wk_checksum(text, strlen(text) + 1, seed);
}

// Covers what the entity's state can depend on. Editors move lines, renumber groups and reorder keys at will,
// and textures reach clients with the map whatever happens to the entity.
static uint64_t signature_of(const wk_map_entity *entity, bool with_brushes) {
    uint64_t signature = 0;
    for (const wk_map_pair *pair = entity->pairs; pair < entity->pairs + entity->pair_count; pair++)
        if (!wk_starts_with(pair->key, "_tb_"))
            signature += sign_text(pair->value, sign_text(pair->key, 0));
    for (int brush = 0; with_brushes && brush < entity->brush_count; brush++)
        for (int index = 0; index < entity->brushes[brush].side_count; index++) {
            const wk_map_side *side = &entity->brushes[brush].sides[index];
            signature += wk_checksum(side->points, sizeof side->points, wk_same(side->texture, "origin"));
        }
    return signature;
}

static int compare_signed(const void *a, const void *b) {
    const signed_entity *first = a, *second = b;
    if (first->signature != second->signature)
        return first->signature < second->signature ? -1 : 1;
    return first->index - second->index;
}

static signed_entity *sign_entities(const wk_level *level, size_t *count) {
    signed_entity *list = WK_NEW(signed_entity, level->map->entity_count);
    *count = 0;
    for (int i = 0; i < level->map->entity_count; i++)
        if (level->spawns[i])
            list[(*count)++] = (signed_entity){signature_of(&level->map->entities[i], i > 0), i};
    qsort(list, *count, sizeof *list, compare_signed);
    return list;
}

int *wk_match_unchanged(const wk_level *level, const wk_level *old) {
    int *matches = WK_NEW(int, level->map->entity_count);
    for (int i = 0; i < level->map->entity_count; i++)
        matches[i] = -1;
    if (!old)
        return matches;
    size_t count, old_count, next = 0;
    signed_entity *entities = sign_entities(level, &count), *old_entities = sign_entities(old, &old_count);
    for (size_t i = 0; i < count; i++) {
        while (next < old_count && old_entities[next].signature < entities[i].signature)
            next++;
        if (next < old_count && old_entities[next].signature == entities[i].signature)
            matches[entities[i].index] = old_entities[next++].index;
    }
    free(entities);
    free(old_entities);
    return matches;
}
