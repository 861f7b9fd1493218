#include "sim/unchanged.h"

#include "base/table.h"
#include "base/text.h"

enum { LONGEST_ROUTE = 1024 };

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

// Its corners, in order. A train has read some of them already, and may have stopped where they used to end.
static uint64_t sign_route(const wk_map *map, int train, const signed_entity *own, const wk_table *named,
                           int *visitor) {
    uint64_t signature = 0;
    for (int at = train, steps = 0; steps < LONGEST_ROUTE && visitor[at] != train; steps++) {
        visitor[at] = train;
        const wk_table_entry *corner = wk_table_find(named, wk_map_value(&map->entities[at], "target"));
        if (!corner)
            break;
        at = (int)corner->number;
        signature = wk_checksum(&own[at].signature, sizeof own[at].signature, signature);
    }
    return signature;
}

static uint64_t join_circuit(wk_table *circuits, const char *name, uint64_t signature) {
    char *plain = wk_format("%.*s", (int)strcspn(name, "#"), name);
    wk_table_entry *circuit = wk_table_find(circuits, plain);
    free(plain);
    return circuit ? circuit->number += signature : 0;
}

// A multisource and what fires it hold one state between them. Adds to those that the entity is in; returns their sum.
static uint64_t join_circuits(wk_table *circuits, const wk_map_entity *entity, uint64_t signature) {
    uint64_t sum = join_circuit(circuits, wk_map_value(entity, "target"), signature);
    if (wk_same(entity->classname, "multisource"))
        sum += join_circuit(circuits, wk_map_value(entity, "targetname"), signature);
    else if (wk_same(entity->classname, "multi_manager"))
        for (int i = 0; i < entity->pair_count; i++)
            sum += join_circuit(circuits, entity->pairs[i].key, signature);
    return sum;
}

static signed_entity *sign_entities(const wk_level *level, size_t *count) {
    const wk_map *map = level->map;
    signed_entity *own = WK_NEW(signed_entity, map->entity_count), *list = WK_NEW(signed_entity, map->entity_count);
    int *visitor = WK_NEW(int, map->entity_count);
    wk_table named = {}, circuits = {};
    *count = 0;
    for (int i = map->entity_count - 1; i >= 0; i--) {
        const char *name = wk_map_value(&map->entities[i], "targetname");
        if (!level->in_play[i])
            continue;
        list[(*count)++] = own[i] = (signed_entity){signature_of(&map->entities[i], i > 0), i};
        if (*name)
            wk_table_insert(&named, name)->number = (size_t)i;
        if (*name && wk_same(map->entities[i].classname, "multisource"))
            wk_table_insert(&circuits, name);
    }
    for (const signed_entity *each = list; each < list + *count; each++)
        join_circuits(&circuits, &map->entities[each->index], each->signature);
    for (signed_entity *each = list; each < list + *count; each++) {
        each->signature += join_circuits(&circuits, &map->entities[each->index], 0);
        if (wk_same(map->entities[each->index].classname, "func_train"))
            each->signature += sign_route(map, each->index, own, &named, visitor);
    }
    wk_table_free(&named);
    wk_table_free(&circuits);
    free(visitor);
    free(own);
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
