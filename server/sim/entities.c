// The life of an entity: drafted, admitted, started, doomed, dead, freed.
#include "sim/call.h"

enum { GENERATIONS = 1 << (32 - WK_SLOT_BITS), MOST_DEGREES = 16384 };

wk_entity *wk_entity_draft(wk_world *world, const wk_class_info *info) {
    wk_record *record = wk_resize(nullptr, 1, sizeof(wk_record) + info->entity_size);
    *record = (wk_record){.running = info, .ticking = true};
    wk_entity *entity = wk_entity_of(record);
    wk_entity_init(entity, info);
    entity->world = world;
    return entity;
}

void wk_entity_discard(wk_entity *entity) {
    wk_player_destroy(wk_record_of(entity)->player);
    free(wk_record_of(entity));
}

size_t wk_room_left(const wk_world *world) {
    return WK_MAX_ENTITIES - world->slots.count + world->free_count;
}

// The slot that has been free longest is reused first, so that a stale id stays stale for as long as it can.
static wk_id take_slot(wk_world *world, wk_record *record) {
    uint32_t index = world->first_free;
    if (world->free_count) {
        world->first_free = world->slots.items[index].next_free;
        world->free_count--;
    } else {
        index = (uint32_t)world->slots.count;
        WK_PUSH(world->slots, (wk_slot){});
    }
    wk_slot *slot = &world->slots.items[index];
    slot->record = record;
    slot->generation = slot->generation % (GENERATIONS - 1) + 1;
    return (wk_id){slot->generation << WK_SLOT_BITS | index};
}

static void release_slot(wk_world *world, uint32_t index) {
    if (world->free_count++)
        world->slots.items[world->last_free].next_free = index;
    else
        world->first_free = index;
    world->last_free = index;
}

static bool ticks(const wk_entity *entity) {
    return wk_record_of(entity)->ticking && (entity->cls->tick || entity->cls->tick_all);
}

static float unwound(float degrees) {
    return isfinite(degrees) ? fmodf(degrees, 360) : 0;
}

static void mend_origin(wk_entity *entity) {
    const wk_vec3 edge = {WK_WORLD_EXTENT, WK_WORLD_EXTENT, WK_WORLD_EXTENT};
    const wk_vec3 origin = wk_is_finite(entity->origin) ? entity->origin : wk_record_of(entity)->last_origin;
    entity->origin = wk_highest(wk_lowest(origin, edge), wk_scale(edge, -1));
}

// This runs for every entity that ticks, so each test is one comparison, which NaN fails too.
static void mend(wk_entity *entity) {
    const wk_angles angles = entity->angles;
    if (!(fabsf(entity->origin.x) + fabsf(entity->origin.y) + fabsf(entity->origin.z) <= WK_WORLD_EXTENT))
        mend_origin(entity);
    // An angle that is only ever added to would, after days, be too large for a float to turn smoothly.
    if (!(fabsf(angles.pitch) + fabsf(angles.yaw) + fabsf(angles.roll) <= MOST_DEGREES))
        entity->angles = (wk_angles){unwound(angles.pitch), unwound(angles.yaw), unwound(angles.roll)};
    if (!wk_is_finite(wk_add(entity->mins, entity->maxs)))
        entity->mins = entity->maxs = (wk_vec3){};
    if (!entity->targetname)
        entity->targetname = "";
    if (!entity->model)
        entity->model = "";
    if (!entity->sequence)
        entity->sequence = "";
}

void wk_entity_reindex(wk_entity *entity) {
    const wk_record *record = wk_record_of(entity);
    if (!record->linked)
        return;
    mend(entity);
    if (entity->targetname != record->indexed_name) {
        wk_unindex_name(entity);
        wk_index_name(entity);
    }
    wk_grid_update(&entity->world->grid, entity);
}

void wk_entity_link(wk_entity *entity) {
    wk_world *world = entity->world;
    wk_record *record = wk_record_of(entity);
    world->slots.items[wk_slot_of(entity->id)].record = record;
    mend(entity);
    WK_ENLIST(world->entities, entity, entity_index);
    WK_ENLIST(wk_roster_of(entity)->members, entity, member_index);
    if (ticks(entity))
        WK_ENLIST(wk_roster_of(entity)->ticking, entity, ticking_index);
    wk_index_name(entity);
    wk_grid_insert(&world->grid, entity);
    record->linked = true;
    wk_expose(entity);
}

void wk_entity_unlink(wk_entity *entity) {
    wk_world *world = entity->world;
    world->slots.items[wk_slot_of(entity->id)].record = nullptr;
    WK_DELIST(world->entities, entity, entity_index);
    WK_DELIST(wk_roster_of(entity)->members, entity, member_index);
    if (ticks(entity))
        WK_DELIST(wk_roster_of(entity)->ticking, entity, ticking_index);
    wk_unindex_name(entity);
    wk_grid_remove(&world->grid, entity);
    wk_record_of(entity)->linked = false;
}

void wk_entity_admit(wk_entity *entity) {
    entity->id = take_slot(entity->world, wk_record_of(entity));
    wk_read_settings(entity);
    wk_entity_link(entity);
    wk_record_of(entity)->last_origin = entity->origin;
    WK_PUSH(entity->world->unstarted, entity);
}

wk_entity *wk_create(wk_world *world, const char *classname, wk_vec3 origin) {
    const wk_class_info *info = wk_class_find(world->classes, classname);
    if (!info) {
        wk_warn(world, nullptr, "cannot spawn the unknown class \"%s\"", classname);
        return nullptr;
    }
    if (!wk_room_left(world)) {
        wk_warn(world, nullptr, "cannot spawn %s: the world holds %d entities", classname, WK_MAX_ENTITIES);
        return nullptr;
    }
    wk_entity *entity = wk_entity_draft(world, info);
    entity->origin = origin;
    wk_entity_admit(entity);
    WK_PUSH(world->unindexed, entity);
    return entity;
}

void wk_start(wk_entity *self) {
    wk_record *record = wk_record_of(self);
    if (record->started || record->removed)
        return;
    record->started = true;
    WK_CALL(self, spawn, self);
    WK_PUSH(self->world->unindexed, self);
}

wk_entity *wk_spawn(wk_world *world, const char *classname, wk_vec3 origin) {
    wk_entity *entity = wk_create(world, classname, origin);
    if (entity)
        wk_start(entity);
    return entity;
}

void wk_entity_doom(wk_entity *entity) {
    wk_record *record = wk_record_of(entity);
    if (record->removed)
        return;
    record->removed = true;
    WK_PUSH(entity->world->doomed, entity);
}

void wk_remove(wk_entity *self) {
    if (!wk_record_of(self)->player && self->map_index != 0)
        wk_entity_doom(self);
}

bool wk_is_removed(const wk_entity *self) {
    return wk_record_of(self)->removed;
}

void wk_set_ticking(wk_entity *self, bool ticking) {
    wk_record *record = wk_record_of(self);
    if (record->ticking == ticking || record->removed)
        return;
    if (ticks(self))
        WK_DELIST(wk_roster_of(self)->ticking, self, ticking_index);
    record->ticking = ticking;
    if (ticks(self))
        WK_ENLIST(wk_roster_of(self)->ticking, self, ticking_index);
}

static void bury(wk_entity *entity) {
    if (wk_record_of(entity)->started)
        WK_CALL(entity, remove, entity);
    wk_timers_cancel(&entity->world->timers, entity);
    wk_stop(entity);
    wk_entity_unlink(entity);
    WK_PUSH(entity->world->dead, entity);
    WK_PUSH(entity->world->removed, entity->id);
}

void wk_finish_lifecycles(wk_world *world) {
    // Either callback may make more of both. Slots are not reused until the tick ends, so this does end.
    while (world->unstarted.count || world->doomed.count) {
        for (size_t i = 0; i < world->unstarted.count; i++)
            wk_start(world->unstarted.items[i]);
        world->unstarted.count = 0;
        for (size_t i = 0; i < world->doomed.count; i++)
            bury(world->doomed.items[i]);
        world->doomed.count = 0;
    }
    wk_index_new(world);
}

void wk_free_dead(wk_world *world) {
    WK_EACH (entity, world->dead) {
        release_slot(world, wk_slot_of((*entity)->id));
        wk_entity_discard(*entity);
    }
    world->dead.count = 0;
}

wk_entity *wk_peek(const wk_world *world, wk_id id) {
    const wk_record *record = wk_slot_of(id) < world->slots.count ? world->slots.items[wk_slot_of(id)].record : nullptr;
    return record && !record->removed && wk_entity_of(record)->id.bits == id.bits ? wk_entity_of(record) : nullptr;
}

wk_entity *wk_get(wk_world *world, wk_id id) {
    wk_entity *entity = wk_peek(world, id);
    return entity ? wk_expose(entity) : nullptr;
}
