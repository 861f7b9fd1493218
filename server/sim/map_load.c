// Loading, changing and reloading the map. All that can fail is done before the world is touched.
#include "sim/map_keys.h"
#include "sim/unchanged.h"

typedef struct {
    wk_stage stage;
    int count;
    int *old_indices;   ///< By map index: the unchanged entity of the old map, or -1
    wk_entity **drafts; ///< By map index: the new entity, or nullptr
} plan;

static bool draft_entities(wk_world *world, plan *next, size_t room, wk_error *err) {
    size_t drafted = 0;
    for (int i = 0; i < next->count; i++) {
        if (!next->stage.level->in_play[i] || next->old_indices[i] >= 0)
            continue;
        if (!wk_draft_from_map(world, next->stage.level, i, &next->drafts[i], err))
            return false;
        drafted += next->drafts[i] != nullptr;
    }
    return drafted <= room ||
           wk_fail(err, WK_IN_FILE(next->stage.path), "%zu entities do not fit: there is room for %zu", drafted, room);
}

// Hands the ids of unchanged entities to the new stage, and removes the rest of the old map's.
static void remove_edited(wk_world *world, plan *next) {
    wk_id *old_ids = wk_copy(world->stage.spawned.items, world->stage.spawned.count * sizeof *old_ids);
    for (int i = 0; i < next->count; i++)
        if (next->old_indices[i] >= 0) {
            next->stage.spawned.items[i] = old_ids[next->old_indices[i]];
            old_ids[next->old_indices[i]] = (wk_id){};
        }
    for (size_t i = 0; i < world->stage.spawned.count; i++)
        if (wk_peek(world, old_ids[i]))
            wk_entity_doom(wk_peek(world, old_ids[i]));
    free(old_ids);
}

void wk_spawn_automatic(wk_world *world) {
    for (size_t i = 0; i < wk_class_count(world->classes); i++) {
        const wk_class_info *info = wk_class_at(world->classes, i);
        if (info->cls.flags & WK_CLASS_AUTO && wk_class_find(world->classes, info->cls.name) == info &&
            !wk_first_of_class(world, info))
            wk_create(world, info->cls.name, (wk_vec3){});
    }
}

static void swap_stage(wk_world *world, plan *next) {
    wk_stage old = world->stage;
    world->stage = next->stage;
    next->stage = old;
    for (int i = 0; i < next->count; i++) {
        wk_entity *entity = next->drafts[i];
        if (entity && wk_room_left(world)) {
            next->drafts[i] = nullptr;
            wk_entity_admit(entity);
            world->stage.spawned.items[i] = entity->id;
        } else if ((entity = wk_get(world, world->stage.spawned.items[i]))) {
            wk_bind_to_map(entity, world->stage.level, i);
        }
    }
    wk_resolve_references(world);
    wk_spawn_automatic(world);
}

// Two large maps do not fit side by side, so the old one's slots cannot wait for the end of the tick.
static void reclaim_slots(wk_world *world) {
    size_t kept = 0;
    WK_EACH (entity, world->changed)
        if (!wk_is_removed(*entity))
            world->changed.items[kept++] = *entity;
    world->changed.count = kept;
    wk_free_dead(world);
}

static void change_map(wk_world *world, plan *next) {
    // Twice, because remove callbacks may leave debris.
    for (int pass = 0; pass < 2; pass++) {
        WK_EACH (entity, world->entities)
            if (!wk_record_of(*entity)->player)
                wk_entity_doom(*entity);
        wk_finish_lifecycles(world);
    }
    reclaim_slots(world);
    wk_timers_drop_firings(&world->timers);
    world->rng.state = world->settings ? (uint64_t)wk_settings_integer(world->settings, "sv_seed") : 1;
    // Players come back one by one, as if joining.
    wk_entity_list players = world->players;
    world->players = (wk_entity_list){};
    swap_stage(world, next);
    wk_finish_lifecycles(world);
    WK_EACH (player, players)
        wk_player_restart(*player);
    WK_RELEASE(players);
}

static void edit_map(wk_world *world, plan *next) {
    remove_edited(world, next);
    wk_finish_lifecycles(world);
    swap_stage(world, next);
    wk_finish_lifecycles(world);
    WK_EACH (player, world->players)
        wk_player_free_up(*player);
}

static bool load(wk_world *world, const char *path, const char *text, bool keep_state, wk_error *err) {
    plan next;
    if (!wk_stage_load(&next.stage, path, text, world->folders, world->report, err))
        return false;
    next.count = next.stage.level->map->entity_count;
    next.old_indices = wk_match_unchanged(next.stage.level, keep_state ? world->stage.level : nullptr);
    next.drafts = WK_NEW(wk_entity *, next.count);
    wk_table_free(&world->warned);
    const size_t room = keep_state ? wk_room_left(world) : WK_MAX_ENTITIES - world->players.count;
    const bool drafted = draft_entities(world, &next, room, err);
    if (drafted) {
        (keep_state ? edit_map : change_map)(world, &next);
        wk_finish_lifecycles(world);
    }
    for (int i = 0; i < next.count; i++)
        if (next.drafts[i])
            wk_entity_discard(next.drafts[i]);
    free((void *)next.drafts);
    free(next.old_indices);
    wk_stage_free(&next.stage);
    return drafted;
}

bool wk_sim_load_map(wk_world *world, const char *path, wk_error *err) {
    return load(world, path, nullptr, false, err);
}

bool wk_sim_load_text(wk_world *world, const char *path, const char *text, wk_error *err) {
    return load(world, path, text, false, err);
}

bool wk_sim_reload_map(wk_world *world, wk_error *err) {
    return load(world, world->stage.path, nullptr, true, err);
}
