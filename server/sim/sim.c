// Making a world, looking at it and destroying it.
#include "sim/state.h"

static const char *keep_text(wk_world *world, const char *text) {
    return text ? wk_arena_text(&world->memory, text) : nullptr;
}

wk_world *wk_sim_create(const wk_sim_options *options, wk_error *err) {
    wk_world *world = WK_NEW(wk_world, 1);
    world->settings = options->settings;
    world->console = options->console;
    world->report = options->report;
    world->folders = (wk_search_folders){.game = keep_text(world, options->folders.game),
                                         .mod = keep_text(world, options->folders.mod),
                                         .stock = keep_text(world, options->folders.stock)};
    if (wk_sim_set_mods(world, options->mods, options->mod_count, err))
        return world;
    wk_sim_destroy(world);
    return nullptr;
}

static void release_lists(wk_world *world) {
    wk_entity_list *const lists[] = {&world->entities,  &world->players,        &world->changed,
                                     &world->unstarted, &world->unindexed,      &world->doomed,
                                     &world->dead,      &world->result_changed, &world->nearby};
    for (size_t i = 0; i < WK_COUNT(lists); i++)
        WK_RELEASE(*lists[i]);
    WK_EACH (list, world->lists)
        WK_RELEASE(*list);
    WK_RELEASE(world->lists);
    WK_RELEASE(world->slots);
    WK_RELEASE(world->timers.heap);
    WK_RELEASE(world->movers);
    WK_RELEASE(world->outgoing);
    WK_RELEASE(world->removed);
    WK_RELEASE(world->result_removed);
    WK_RELEASE(world->result_outgoing);
    WK_RELEASE(world->obstacles);
}

void wk_sim_destroy(wk_world *world) {
    if (!world)
        return;
    if (world->console)
        wk_console_remove(world->console, world);
    // Through the remove callbacks, so that classes release what they hold.
    world->players.count = 0;
    while (world->entities.count) {
        WK_EACH (entity, world->entities)
            wk_entity_doom(*entity);
        wk_finish_lifecycles(world);
    }
    wk_free_dead(world);
    release_lists(world);
    wk_free_classes(world);
    wk_stage_free(&world->stage);
    wk_grid_free(&world->grid);
    wk_history_free(&world->history);
    wk_strings_free(&world->strings);
    wk_table_free(&world->names);
    wk_table_free(&world->warned);
    wk_buffer_free(&world->outgoing_bytes);
    wk_buffer_free(&world->result_bytes);
    wk_arena_free(&world->incoming);
    wk_arena_free(&world->memory);
    free(world);
}

const wk_classes *wk_sim_classes(const wk_world *world) {
    return world->classes;
}

const wk_level *wk_sim_level(const wk_world *world) {
    return world->stage.level;
}

const wk_buffer *wk_sim_map_text(const wk_world *world) {
    return &world->stage.text;
}

const wk_search *wk_sim_search(const wk_world *world) {
    return world->stage.search;
}

wk_loader *wk_sim_loader(const wk_world *world) {
    return world->stage.loader;
}

const wk_entity *const *wk_sim_entities(const wk_world *world, size_t *count) {
    *count = world->entities.count;
    return (const wk_entity *const *)world->entities.items;
}

const wk_entity *wk_sim_entity(const wk_world *world, wk_id id) {
    return wk_peek(world, id);
}
