// Searches by name, class and place.
#include "sim/state.h"

void wk_index_name(wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    record->indexed_name = entity->targetname;
    if (!*entity->targetname)
        return;
    wk_table_entry *entry = wk_table_insert(&entity->world->names, entity->targetname);
    if (!entry->pointer)
        entry->pointer = record->name_previous = record;
    wk_record *first = entry->pointer;
    record->name_key = entry->name;
    record->name_next = first;
    record->name_previous = first->name_previous;
    record->name_previous->name_next = record;
    first->name_previous = record;
}

void wk_unindex_name(wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    if (!record->name_key)
        return;
    wk_table *names = &entity->world->names;
    if (record->name_next == record) {
        wk_table_remove(names, record->name_key);
    } else {
        wk_table_entry *entry = wk_table_find(names, record->name_key);
        if (entry->pointer == record)
            entry->pointer = record->name_next;
        record->name_previous->name_next = record->name_next;
        record->name_next->name_previous = record->name_previous;
    }
    record->name_key = nullptr;
}

void wk_index_new(wk_world *world) {
    WK_EACH (entity, world->unindexed)
        wk_entity_reindex(*entity);
    world->unindexed.count = 0;
    if (world->nesting)
        wk_entity_reindex(world->running[world->nesting - 1]);
}

wk_entity_list *wk_take_list(wk_world *world) {
    if (world->lists_in_use == world->lists.count)
        WK_PUSH(world->lists, (wk_entity_list){});
    wk_entity_list *list = &world->lists.items[world->lists_in_use++];
    list->count = 0;
    return list;
}

static void offer(wk_entity_list *list, wk_entity *entity) {
    if (!wk_is_removed(entity))
        WK_PUSH(*list, wk_expose(entity));
}

static wk_entities found(const wk_entity_list *list) {
    return (wk_entities){list->items, list->count};
}

static const wk_record *first_named(wk_world *world, const char *targetname) {
    wk_index_new(world);
    return targetname ? wk_table_get(&world->names, targetname) : nullptr;
}

static const wk_record *next_named(const wk_record *record, const wk_record *first) {
    return record->name_next == first ? nullptr : record->name_next;
}

wk_entity *wk_find(wk_world *world, const char *targetname) {
    const wk_record *first = first_named(world, targetname);
    for (const wk_record *record = first; record; record = next_named(record, first))
        if (!record->removed)
            return wk_expose(wk_entity_of(record));
    return nullptr;
}

wk_entities wk_find_by_name(wk_world *world, const char *targetname) {
    const wk_record *first = first_named(world, targetname);
    wk_entity_list *list = wk_take_list(world);
    for (const wk_record *record = first; record; record = next_named(record, first))
        offer(list, wk_entity_of(record));
    return found(list);
}

wk_entities wk_find_by_class(wk_world *world, const char *classname) {
    wk_entity_list *list = wk_take_list(world);
    for (size_t i = 0; i < wk_class_count(world->classes); i++) {
        const wk_entity_list members = world->rosters[i].members;
        if (members.count && (!classname || !*classname || wk_class_is(wk_class_at(world->classes, i), classname)))
            WK_EACH (entity, members)
                offer(list, *entity);
    }
    return found(list);
}

wk_entity *wk_first_of_class(wk_world *world, const wk_class_info *info) {
    for (size_t i = info->index; i < wk_class_count(world->classes); i++) {
        const wk_class_info *ancestor = wk_class_at(world->classes, i);
        while (ancestor && ancestor != info)
            ancestor = ancestor->base;
        if (!ancestor)
            continue;
        WK_EACH (entity, world->rosters[i].members)
            if (!wk_is_removed(*entity))
                return wk_expose(*entity);
    }
    return nullptr;
}

wk_entities wk_find_near(wk_world *world, wk_vec3 center, float radius, const char *classname) {
    wk_index_new(world);
    wk_entity_list *list = wk_take_list(world);
    if (!wk_is_finite(center) || !(radius >= 0))
        return found(list);
    wk_grid_find(&world->grid, wk_box_grow((wk_box){center, center}, radius), WK_EVERY_LAYER, &world->nearby);
    const wk_class *last_class = nullptr;
    bool wanted = !classname || !*classname;
    const bool any_class = wanted;
    WK_EACH (entity, world->nearby) {
        const wk_box box = wk_entity_bounds(*entity);
        const wk_vec3 gap = wk_sub(center, wk_lowest(wk_highest(center, box.min), box.max));
        if (wk_dot(gap, gap) > radius * radius)
            continue;
        if (!any_class && (*entity)->cls != last_class) {
            last_class = (*entity)->cls;
            wanted = wk_is(*entity, classname);
        }
        if (wanted)
            offer(list, *entity);
    }
    return found(list);
}

wk_entities wk_players(wk_world *world) {
    wk_entity_list *list = wk_take_list(world);
    WK_EACH (player, world->players)
        offer(list, *player);
    return found(list);
}
