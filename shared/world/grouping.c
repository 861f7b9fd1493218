#include "world/grouping.h"

#include "base/table.h"
#include "base/text.h"

bool wk_joins_world(const wk_map_entity *entity, wk_brush_use *use) {
    static const struct {
        const char *classname;
        wk_brush_use use;
    } classes[] = {
        {"worldspawn", WK_BRUSH_STRUCTURE},     {"func_group", WK_BRUSH_STRUCTURE},
        {"func_detail", WK_BRUSH_DETAIL},       {"func_detail_wall", WK_BRUSH_DETAIL},
        {"func_detail_fence", WK_BRUSH_DETAIL}, {"func_detail_illusionary", WK_BRUSH_ILLUSION},
    };
    for (size_t i = 0; i < WK_COUNT(classes); i++) {
        if (wk_same(entity->classname, classes[i].classname)) {
            *use = classes[i].use;
            return true;
        }
    }
    return false;
}

static bool is_layer(const wk_map_entity *entity) {
    return wk_same(wk_map_value(entity, "_tb_type"), "_tb_layer");
}

// The index of the group or layer that holds the entity; worldspawn is the default layer. A layer holds itself.
static size_t parent_of(const wk_map *map, size_t index, const wk_table *ids) {
    const wk_map_entity *entity = &map->entities[index];
    if (index == 0 || is_layer(entity))
        return index;
    const char *group = wk_map_value(entity, "_tb_group");
    const wk_table_entry *parent = wk_table_find(ids, *group ? group : wk_map_value(entity, "_tb_layer"));
    return parent ? parent->number : 0;
}

bool *wk_find_omitted(const wk_map *map) {
    const size_t count = (size_t)map->entity_count;
    wk_table ids = {};
    for (size_t i = 1; i < count; i++) {
        const char *id = wk_map_value(&map->entities[i], "_tb_id");
        if (*id)
            wk_table_insert(&ids, id)->number = i;
    }
    size_t *layers = WK_NEW(size_t, count);
    for (size_t i = 0; i < count; i++)
        layers[i] = parent_of(map, i, &ids);
    // Each pass doubles how far up the links reach, so this ends even if groups hold each other.
    for (size_t reach = 1; reach < count; reach *= 2)
        for (size_t i = 0; i < count; i++)
            layers[i] = layers[layers[i]];
    bool *omitted = WK_NEW(bool, count);
    for (size_t i = 0; i < count; i++)
        omitted[i] = wk_map_number(&map->entities[layers[i]], "_tb_layer_omit_from_export", 0) != 0;
    free(layers);
    wk_table_free(&ids);
    return omitted;
}
