#include "sim/unchanged.h"

#include "base/table.h"
#include "base/text.h"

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

// A multisource counts what fires it as it spawns, so it is not the same entity once that count differs.
static wk_table count_inputs(const wk_map *map) {
    wk_table counts = {};
    const wk_map_entity *end = map->entities + map->entity_count;
    for (const wk_map_entity *entity = map->entities; entity < end; entity++) {
        wk_table_insert(&counts, wk_map_value(entity, "target"))->number++;
        for (int i = 0; i < entity->pair_count && wk_same(entity->classname, "multi_manager"); i++)
            wk_table_insert(&counts, entity->pairs[i].key)->number++;
    }
    return counts;
}

static signed_entity *sign_entities(const wk_stage *stage, size_t *count) {
    const wk_level *level = stage->level;
    wk_table inputs = count_inputs(level->map);
    signed_entity *list = WK_NEW(signed_entity, level->map->entity_count);
    *count = 0;
    for (int i = 0; i < level->map->entity_count; i++) {
        const wk_map_entity *entity = &level->map->entities[i];
        uint64_t signature = signature_of(entity, i > 0);
        if (wk_same(entity->classname, "multisource"))
            signature += wk_table_insert(&inputs, wk_map_value(entity, "targetname"))->number;
        if (wk_stage_spawns(stage, i))
            list[(*count)++] = (signed_entity){signature, i};
    }
    wk_table_free(&inputs);
    qsort(list, *count, sizeof *list, compare_signed);
    return list;
}

int *wk_match_unchanged(const wk_stage *stage, const wk_stage *old) {
    const wk_level *level = stage->level;
    int *matches = WK_NEW(int, level->map->entity_count);
    for (int i = 0; i < level->map->entity_count; i++)
        matches[i] = -1;
    if (!old || !old->level)
        return matches;
    size_t count, old_count, next = 0;
    signed_entity *entities = sign_entities(stage, &count), *old_entities = sign_entities(old, &old_count);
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
