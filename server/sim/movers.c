// Doors, lifts and trains: moving a solid entity so that it pushes and carries players.
#include "sim/call.h"

// How far a pushed player may be nudged to make up for turning and rounding.
static constexpr float NUDGE = 2.0f;

typedef struct {
    wk_vec3 origin;
    wk_angles angles;
} pose;

static void set_pose(wk_entity *entity, pose to) {
    entity->origin = to.origin;
    entity->angles = to.angles;
    wk_entity_reindex(entity);
}

static wk_vec3 carried(wk_vec3 point, pose from, pose to) {
    const wk_axes before = wk_axes_of(from.angles), after = wk_axes_of(to.angles);
    return wk_add(to.origin, wk_rotate(&after, wk_unrotate(&before, wk_sub(point, from.origin))));
}

static bool is_free(const wk_space *space, wk_vec3 origin, wk_box box) {
    return !(wk_fill_in(space, origin, box) & WK_STOPS_WALKERS);
}

// The pusher is already in its new place. Returns false if there is nowhere for the player to go.
static bool make_way(wk_entity *player, const wk_entity *pusher, pose from, wk_vec3 *place) {
    wk_world *world = player->world;
    wk_player_state state = wk_record_of(player)->player->view.move;
    const wk_box box = {player->mins, player->maxs};
    const wk_obstacle obstacle = wk_entity_obstacle(pusher, world->stage.level);
    const bool in_the_way = !is_free(&(wk_space){.obstacles = &obstacle, .obstacle_count = 1}, player->origin, box);
    *place = player->origin;
    if (state.flags & WK_PLAYER_FLYING || (!in_the_way && state.ground != pusher->id.bits))
        return true;

    const pose to = {pusher->origin, obstacle.model ? pusher->angles : from.angles};
    const wk_vec3 goal = carried(player->origin, from, to);
    const float travel = wk_distance(goal, player->origin);
    wk_space space = wk_space_in(world, wk_box_grow(wk_box_move(box, goal), 2 * travel + 2 * NUDGE + 64),
                                 WK_LAYER_BIT(WK_LAYER_OBSTACLES), player);
    space.ignore = pusher->id.bits;
    state.origin = wk_sweep(&space, player->origin, goal, box, WK_STOPS_WALKERS).end;
    space.ignore = 0;
    const wk_vec3 reached = state.origin;
    if (is_free(&space, reached, box) ||
        (wk_player_unstick(&space, &state) && wk_distance(state.origin, reached) <= NUDGE + travel)) {
        *place = state.origin;
        return true;
    }
    return !in_the_way;
}

wk_entity *wk_push(wk_entity *self, wk_vec3 origin, wk_angles angles) {
    wk_world *world = self->world;
    const pose from = {self->origin, self->angles};
    const wk_box start = wk_entity_bounds(self);
    set_pose(self, (pose){origin, angles});
    if (self->solid != WK_SOLID_BLOCKS || wk_is_removed(self))
        return nullptr;

    const wk_box swept = wk_box_grow(wk_box_union(start, wk_entity_bounds(self)), NUDGE);
    typedef struct {
        wk_entity *player;
        wk_vec3 place;
    } shove;
    WK_ARRAY(shove) shoves = {};
    wk_entity *blocker = nullptr;
    for (size_t i = 0; i < world->players.count && !blocker; i++) {
        shove next = {.player = world->players.items[i]};
        if (next.player == self || !wk_box_overlaps(swept, wk_entity_bounds(next.player)))
            continue;
        if (make_way(next.player, self, from, &next.place))
            WK_PUSH(shoves, next);
        else
            blocker = wk_expose(next.player);
    }
    if (blocker)
        set_pose(self, from);
    else
        WK_EACH (done, shoves)
            set_pose(wk_expose(done->player), (pose){done->place, done->player->angles});
    WK_RELEASE(shoves);
    return blocker;
}

void wk_stop(wk_entity *self) {
    wk_record *record = wk_record_of(self);
    if (!record->mover)
        return;
    // The list is closed up after the next pass over it, which may be under way.
    self->world->movers.items[record->mover - 1].id = (wk_id){};
    record->mover = 0;
    self->velocity = (wk_vec3){};
}

void wk_move_to(wk_entity *self, wk_vec3 origin, wk_angles angles, float seconds) {
    wk_stop(self);
    if (!wk_is_finite(origin) || !wk_angles_finite(angles) || wk_is_removed(self))
        return;
    const double duration = seconds > 0 ? seconds : 0;
    WK_PUSH(self->world->movers, (wk_mover){self->id, self->origin, origin, self->angles, angles, 0, duration});
    wk_record_of(self)->mover = (uint32_t)self->world->movers.count;
    if (duration > 0)
        self->velocity = wk_scale(wk_sub(origin, self->origin), 1 / seconds);
}

static pose pose_at(const wk_mover *mover, float share) {
    const wk_angles from = mover->from_angles, to = mover->to_angles;
    return (pose){
        wk_mix(mover->from, mover->to, share),
        {wk_lerp(from.pitch, to.pitch, share), wk_lerp(from.yaw, to.yaw, share), wk_lerp(from.roll, to.roll, share)}};
}

static void advance(wk_entity *entity, wk_mover *mover, float seconds) {
    const double elapsed = mover->elapsed + seconds;
    const bool arriving = elapsed >= mover->duration - 1e-4;
    const pose next =
        arriving ? (pose){mover->to, mover->to_angles} : pose_at(mover, (float)(elapsed / mover->duration));
    wk_entity *blocker = wk_push(entity, next.origin, next.angles);
    if (blocker) {
        WK_CALL(entity, blocked, entity, blocker);
    } else if (arriving) {
        wk_stop(entity);
        WK_CALL(entity, arrive, entity);
    } else {
        mover->elapsed = elapsed;
    }
}

void wk_run_movers(wk_world *world, float seconds) {
    const size_t count = world->movers.count;
    for (size_t i = 0; i < count; i++) {
        wk_entity *entity = wk_get(world, world->movers.items[i].id);
        if (entity)
            advance(entity, &world->movers.items[i], seconds);
    }
    size_t kept = 0;
    WK_EACH (mover, world->movers) {
        if (!mover->id.bits)
            continue;
        world->movers.items[kept++] = *mover;
        world->slots.items[wk_slot_of(mover->id)].record->mover = (uint32_t)kept;
    }
    world->movers.count = kept;
}
