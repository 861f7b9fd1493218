// Installing classes, and moving live entities over to new ones.
#include "sim/map_keys.h"

// A declaration that is in both tables is code that was not reloaded, so all of its struct is kept, fields or not.
static void copy_unchanged_structs(wk_entity *to, const wk_entity *from) {
    for (const wk_class_info *info = wk_info_of(to); info; info = info->base) {
        const void *old = wk_data(from, info->declaration);
        if (old)
            memcpy((char *)to + info->data_offset, old, info->declaration->size);
    }
}

// A key that the class has just gained may have been in the map all along.
static void read_new_keys(wk_entity *entity, const wk_entity *old) {
    const wk_map *map = entity->world->stage.level->map;
    if (entity->map_index < 0 || entity->map_index >= map->entity_count)
        return;
    for (const wk_field *field = entity->cls->fields + wk_builtin_count; field->name; field++) {
        const wk_map_pair *pair = wk_map_find(&map->entities[entity->map_index], field->name);
        if (pair && field->flags & WK_KEY && field->type != WK_TYPE_ENTITY && !wk_has_field(old, field->name))
            wk_set_key(entity, field->name, pair->value);
    }
}

// Takes the old entity's place in everything but the indexes, and frees it.
static wk_entity *convert(wk_entity *old, const wk_class_info *info) {
    wk_world *world = old->world;
    wk_entity *entity = wk_entity_draft(world, info);
    wk_record *record = wk_record_of(entity);
    *record = *wk_record_of(old);
    record->running = info;
    record->changed = false;
    entity->id = old->id;
    copy_unchanged_structs(entity, old);
    wk_copy_fields(entity, info->cls.fields, old, old->cls->fields, &world->strings);
    if (old->scope == old->cls->scope)
        entity->scope = info->cls.scope;
    read_new_keys(entity, old);
    if (record->timer)
        world->timers.heap.items[record->timer - 1].thinker = entity;
    if (record->player) {
        record->player->allowances.count = 0;
        WK_EACH (player, world->players)
            *player = *player == old ? entity : *player;
    }
    free(wk_record_of(old));
    return entity;
}

static void free_rosters(wk_world *world) {
    for (size_t i = 0; world->classes && i < wk_class_count(world->classes); i++) {
        WK_RELEASE(world->rosters[i].members);
        WK_RELEASE(world->rosters[i].ticking);
    }
    free(world->rosters);
}

void wk_free_classes(wk_world *world) {
    free_rosters(world);
    wk_classes_destroy(world->classes);
}

// Removes the entities whose class is gone, and takes the others out of the indexes. Returns them in slot order.
static wk_entity_list withdraw_entities(wk_world *world, const wk_classes *classes) {
    for (bool any = true; any;) {
        wk_finish_lifecycles(world);
        WK_EACH (entity, world->entities)
            if (!wk_class_find(classes, (*entity)->cls->name))
                wk_entity_doom(*entity);
        any = world->doomed.count > 0;
    }
    wk_entity_list entities = {};
    WK_EACH (slot, world->slots)
        if (slot->record)
            WK_PUSH(entities, wk_entity_of(slot->record));
    WK_EACH (entity, entities)
        wk_entity_unlink(*entity);
    world->changed.count = 0;
    return entities;
}

// Messages that were queued since the last tick were written with the old table, which clients are about to lose.
static void drop_queued_messages(wk_world *world) {
    world->outgoing.count = 0;
    wk_buffer_truncate(&world->outgoing_bytes, 0);
}

// Map entities that were skipped because their class was unknown get their chance.
static void spawn_newly_known(wk_world *world, const wk_classes *old_classes) {
    const wk_level *level = world->stage.level;
    for (int i = 0; i < level->map->entity_count; i++) {
        const char *classname = level->map->entities[i].classname;
        if (!level->in_play[i] || wk_class_find(old_classes, classname) || !wk_class_find(world->classes, classname))
            continue;
        wk_entity *entity = nullptr;
        wk_error err;
        if (wk_room_left(world) && !wk_draft_from_map(world, level, i, &entity, &err))
            wk_note_error(world->report, WK_WARNING, &err);
        if (entity) {
            wk_entity_admit(entity);
            world->stage.spawned.items[i] = entity->id;
        }
    }
    wk_resolve_references(world);
}

bool wk_sim_set_mods(wk_world *world, const wk_mod *const *mods, size_t count, wk_error *err) {
    wk_classes *classes = wk_classes_build(mods, count, err), *old_classes = world->classes;
    if (!classes)
        return false;
    if (world->players.count && !wk_class_find(classes, world->players.items[0]->cls->name)) {
        wk_classes_destroy(classes);
        return wk_fail(err, WK_NOWHERE, "the new code has no class for the players");
    }
    wk_entity_list entities = withdraw_entities(world, classes);
    drop_queued_messages(world);
    free_rosters(world);
    world->classes = classes;
    world->rosters = WK_NEW(wk_roster, wk_class_count(classes) + 1);
    wk_declare_settings(world);
    wk_add_commands(world);
    WK_EACH (old, entities) {
        wk_entity *entity = convert(*old, wk_class_find(classes, (*old)->cls->name));
        wk_read_settings(entity);
        wk_entity_link(entity);
    }
    WK_RELEASE(entities);
    if (world->stage.level) {
        wk_table_free(&world->warned);
        spawn_newly_known(world, old_classes);
        wk_spawn_automatic(world);
        wk_finish_lifecycles(world);
    }
    wk_classes_destroy(old_classes);
    return true;
}
