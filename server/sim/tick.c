// One step of the world, and handing its results to the host.
#include "sim/call.h"

enum { LISTS_KEPT = 64 };

#define SWAP(a, b)                  \
    do {                            \
        const typeof(a) held = (a); \
        (a) = (b);                  \
        (b) = held;                 \
    } while (0)

static bool due_a_tick(const wk_entity *entity) {
    const wk_record *record = wk_record_of(entity);
    return record->ticking && record->started && !record->removed;
}

enum { PREFETCHED_AHEAD = 4, PREFETCHED_BYTES = 512 };

static void tick_each(wk_world *world, const wk_class_info *provider, wk_entities entities, float seconds) {
    const size_t lists_in_use = world->lists_in_use;
    const size_t size = WK_MIN(sizeof(wk_record) + provider->declaration->size, PREFETCHED_BYTES);
    for (size_t i = 0; i < entities.count; i++) {
        wk_entity *entity = entities.items[i];
        if (i + PREFETCHED_AHEAD < entities.count)
            wk_prefetch(wk_record_of(entities.items[i + PREFETCHED_AHEAD]), size);
        if (!due_a_tick(entity))
            continue;
        wk_begin_outermost(wk_expose(entity), provider);
        provider->declaration->tick(entity, seconds);
        wk_end_outermost(entity, lists_in_use);
    }
}

// Each pass over thousands of entities waits for memory, so there is one, or two if the callback is inherited.
static void tick_together(wk_world *world, const wk_class_info *provider, wk_entity_list *list, float seconds) {
    const size_t lists_in_use = world->lists_in_use;
    const bool inherited = provider != wk_info_of(list->items[0]);
    size_t due = 0;
    for (size_t i = 0; i < list->count; i++) {
        wk_entity *entity = list->items[i];
        if (i + 4 * PREFETCHED_AHEAD < list->count)
            wk_prefetch(wk_record_of(list->items[i + 4 * PREFETCHED_AHEAD]), sizeof(wk_record));
        if (!due_a_tick(entity))
            continue;
        list->items[due++] = wk_expose(entity);
        if (inherited)
            wk_act_as(entity, provider);
    }
    if (due == 0)
        return;
    const wk_entities entities = {list->items, due};
    wk_begin_outermost(entities.items[due - 1], provider);
    provider->declaration->tick_all(entities.items, due, seconds);
    for (size_t i = inherited ? 0 : due - 1; i < due; i++)
        wk_end_outermost(entities.items[i], lists_in_use);
}

static void tick_class(wk_world *world, const wk_class_info *info, float seconds) {
    const wk_class_info *provider = wk_tick_provider(info);
    const wk_entity_list ticking = world->rosters[info->index].ticking;
    // A copy, because callbacks spawn entities and put them to sleep.
    wk_entity_list *copy = wk_take_list(world);
    WK_RESERVE(*copy, ticking.count);
    WK_EACH (entity, ticking)
        copy->items[copy->count++] = *entity;
    if (provider->declaration->tick_all)
        tick_together(world, provider, copy, seconds);
    else
        tick_each(world, provider, (wk_entities){copy->items, copy->count}, seconds);
    world->lists_in_use = 0;
}

static void publish_entities(wk_world *world) {
    SWAP(world->changed, world->result_changed);
    world->changed.count = 0;
    wk_entity_list *changed = &world->result_changed;
    wk_history_begin(&world->history, world->time, world->players.count > 0);
    size_t kept = 0;
    WK_EACH (entity, *changed) {
        wk_record *record = wk_record_of(*entity);
        if (changed->items + changed->count - entity > 2 * PREFETCHED_AHEAD)
            wk_prefetch(wk_record_of(entity[2 * PREFETCHED_AHEAD]), sizeof(wk_record) + offsetof(wk_entity, sequence));
        record->changed = false;
        if (record->removed)
            continue;
        wk_entity_reindex(*entity);
        if (record->player)
            wk_player_sync(*entity);
        wk_history_note(&world->history, *entity);
        changed->items[kept++] = *entity;
    }
    changed->count = kept;
    SWAP(world->removed, world->result_removed);
    world->removed.count = 0;
    wk_free_dead(world);
}

static void publish_messages(wk_world *world) {
    SWAP(world->outgoing_bytes, world->result_bytes);
    wk_buffer_truncate(&world->outgoing_bytes, 0);
    world->result_outgoing.count = 0;
    size_t offset = 0;
    WK_EACH (message, world->outgoing) {
        message->bytes = world->result_bytes.data + offset;
        offset += message->size;
        WK_PUSH(world->result_outgoing, *message);
    }
    world->outgoing.count = 0;
}

static void collect_garbage(wk_world *world) {
    while (world->lists.count > LISTS_KEPT) {
        WK_RELEASE(world->lists.items[world->lists.count - 1]);
        world->lists.count--;
    }
    if (!wk_strings_crowded(&world->strings))
        return;
    WK_EACH (entity, world->entities)
        wk_entity_mark_strings(*entity, &world->strings);
    WK_EACH (timer, world->timers.heap) {
        wk_strings_mark(&world->strings, timer->target);
        wk_strings_mark(&world->strings, timer->killtarget);
        wk_strings_mark(&world->strings, timer->fired_by);
    }
    wk_strings_mark(&world->strings, world->next_map);
    wk_strings_sweep(&world->strings);
}

const wk_tick_result *wk_sim_tick(wk_world *world, double now, float seconds) {
    world->time = now;
    world->lists_in_use = 0;
    wk_apply_settings(world);
    wk_run_timers(world);
    wk_run_movers(world, seconds);
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        if (world->rosters[i].ticking.count)
            tick_class(world, wk_class_at(world->classes, i), seconds);
    wk_run_touches(world);
    wk_finish_lifecycles(world);
    publish_entities(world);
    publish_messages(world);
    world->lists_in_use = 0;
    collect_garbage(world);
    world->result = (wk_tick_result){.changed = (const wk_entity *const *)world->result_changed.items,
                                     .changed_count = world->result_changed.count,
                                     .removed = world->result_removed.items,
                                     .removed_count = world->result_removed.count,
                                     .messages = world->result_outgoing.items,
                                     .message_count = world->result_outgoing.count,
                                     .next_map = world->next_map};
    world->next_map = nullptr;
    return &world->result;
}
