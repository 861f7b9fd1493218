// Who is touching what.
#include "sim/call.h"

enum { MAX_TOUCHES = 256 };

void wk_note_touch(wk_player *player, wk_id other) {
    WK_EACH (id, player->touched)
        if (id->bits == other.bits)
            return;
    if (player->touched.count < MAX_TOUCHES)
        WK_PUSH(player->touched, other);
}

// Leaves in `world->nearby` what the entity is in or against.
static void find_touching(wk_entity *entity, unsigned layers) {
    wk_world *world = entity->world;
    const wk_box box = wk_entity_bounds(entity), skin = wk_box_grow(box, 4 * WK_SWEEP_GAP);
    wk_grid_find(&world->grid, skin, layers, &world->nearby);
    size_t kept = 0;
    WK_EACH (other, world->nearby) {
        const wk_obstacle obstacle = wk_entity_obstacle(*other, world->stage.level);
        if (*other != entity && wk_obstacle_touches(&obstacle, (*other)->solid == WK_SOLID_TRIGGER ? box : skin))
            world->nearby.items[kept++] = *other;
    }
    world->nearby.count = kept;
}

static void note_touching(wk_entity *entity, unsigned layers) {
    find_touching(entity, layers);
    WK_EACH (other, entity->world->nearby)
        wk_note_touch(wk_record_of(entity)->player, (*other)->id);
}

void wk_note_triggers(wk_entity *entity) {
    note_touching(entity, WK_LAYER_BIT(WK_LAYER_TRIGGERS));
}

static void touch_both(wk_entity *toucher, wk_entity *other) {
    if (other->cls->touch && !wk_is_removed(toucher) && !wk_is_removed(other))
        WK_CALL(other, touch, other, wk_expose(toucher));
    if (toucher->cls->touch && !wk_is_removed(toucher) && !wk_is_removed(other))
        WK_CALL(toucher, touch, toucher, wk_expose(other));
}

static void run_player_touches(wk_entity *entity) {
    wk_player *player = wk_record_of(entity)->player;
    const wk_vec3 drift = player->view.move.drift;
    if (drift.x != 0 || drift.y != 0 || drift.z != 0) {
        player->view.move.drift = (wk_vec3){};
        wk_expose(entity);
    }
    if (!(player->view.move.flags & WK_PLAYER_FLYING))
        note_touching(entity, WK_LAYER_BIT(WK_LAYER_TRIGGERS) | WK_LAYER_BIT(WK_LAYER_OBSTACLES));
    // A teleport empties the list, so that nothing at the old place acts on the player afterwards.
    for (size_t i = 0; i < player->touched.count; i++) {
        wk_entity *other = wk_peek(entity->world, player->touched.items[i]);
        if (other)
            touch_both(entity, other);
    }
    player->touched.count = 0;
}

static void run_entity_touches(wk_entity *entity) {
    wk_world *world = entity->world;
    const wk_record *record = wk_record_of(entity);
    if (record->player || record->removed || wk_distance(record->last_origin, entity->origin) == 0)
        return;
    wk_entity_reindex(entity);
    // Only an entity that wants to hear of them looks for hitboxes, which come in crowds.
    find_touching(entity, entity->cls->touch ? WK_EVERY_LAYER & ~WK_LAYER_BIT(WK_LAYER_PASSIVE)
                                             : WK_LAYER_BIT(WK_LAYER_TRIGGERS) | WK_LAYER_BIT(WK_LAYER_OBSTACLES));
    wk_entity_list *others = wk_take_list(world);
    WK_EACH (other, world->nearby)
        WK_PUSH(*others, *other);
    WK_FOR (other, ((wk_entities){others->items, others->count}))
        touch_both(entity, other);
    world->lists_in_use--;
}

static bool any_touchers(const wk_world *world) {
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        if (world->rosters[i].members.count && wk_class_at(world->classes, i)->cls.flags & WK_CLASS_TOUCHES)
            return true;
    return false;
}

void wk_run_touches(wk_world *world) {
    wk_index_new(world);
    for (size_t i = 0; i < world->players.count; i++)
        run_player_touches(world->players.items[i]);
    const size_t count = any_touchers(world) ? world->changed.count : 0;
    for (size_t i = 0; i < count; i++) {
        wk_entity *entity = world->changed.items[i];
        if (!wk_is_removed(entity) && entity->cls->flags & WK_CLASS_TOUCHES)
            run_entity_touches(entity);
    }
}
