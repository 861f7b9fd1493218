// Players: joining, leaving, input and placing them.
#include "sim/call.h"

#define PLAYER_CLASS "player"

enum { ROOM_TO_UNSTICK = 256, TOP_SPEED = 10000 };

static_assert((int)WK_BUTTON_JUMP == WK_MOVE_JUMP && (int)WK_BUTTON_CROUCH == WK_MOVE_CROUCH, "One set of bits");

static wk_player *player_of(const wk_entity *entity) {
    return entity ? wk_record_of(entity)->player : nullptr;
}

void wk_player_destroy(wk_player *player) {
    if (!player)
        return;
    WK_RELEASE(player->touched);
    WK_RELEASE(player->allowances);
    free(player);
}

static wk_vec3 tame(wk_vec3 velocity) {
    const float speed = wk_length(velocity);
    return speed <= TOP_SPEED ? velocity : isfinite(speed) ? wk_scale(velocity, TOP_SPEED / speed) : (wk_vec3){};
}

void wk_player_sync(wk_entity *entity) {
    wk_player_state *state = &player_of(entity)->view.move;
    wk_entity_reindex(entity);
    state->origin = entity->origin;
    state->velocity = entity->velocity = tame(entity->velocity);
}

static void show_state(wk_entity *entity) {
    const wk_player_state *state = &player_of(entity)->view.move;
    const wk_box box = wk_player_box(entity->world->stage.level, state);
    entity->origin = state->origin;
    entity->velocity = state->velocity;
    entity->mins = box.min;
    entity->maxs = box.max;
    wk_entity_reindex(wk_expose(entity));
}

static wk_space space_around(wk_world *world, wk_vec3 origin, float reach, const wk_entity *ignore) {
    return wk_space_in(world, wk_box_grow((wk_box){origin, origin}, reach), WK_LAYER_BIT(WK_LAYER_OBSTACLES), ignore);
}

void wk_player_free_up(wk_entity *entity) {
    wk_player_sync(entity);
    const wk_space space = space_around(entity->world, entity->origin, ROOM_TO_UNSTICK, entity);
    wk_player_unstick(&space, &player_of(entity)->view.move);
    show_state(entity);
}

static void turn_to(wk_entity *entity, wk_angles angles) {
    wk_player *player = player_of(entity);
    player->view.view = player->aim = wk_angles_finite(angles) ? (wk_angles){angles.pitch, angles.yaw, 0} : player->aim;
    player->view.view_serial++;
    player->touched.count = 0;
    entity->angles = (wk_angles){.yaw = player->aim.yaw};
}

void wk_teleport(wk_entity *self, wk_vec3 origin, wk_angles angles) {
    self->origin = origin;
    self->angles = angles;
    wk_entity_reindex(self);
    if (player_of(self)) {
        player_of(self)->view.move.ground = 0;
        turn_to(self, angles);
        wk_player_free_up(self);
    }
    // Nobody saw it on the way, so lag compensation must not put it there.
    wk_record_of(self)->last_origin = self->origin;
    wk_record_of(self)->trail = 0;
}

static wk_player_state state_at(wk_world *world, const wk_entity *spot, const wk_entity *ignore) {
    const wk_vec3 origin = spot && wk_is_finite(spot->origin) ? spot->origin : (wk_vec3){};
    const wk_space space = space_around(world, origin, ROOM_TO_UNSTICK, ignore);
    return wk_player_start(&space, origin);
}

void wk_place_player(wk_entity *self, const wk_entity *spot) {
    wk_player *player = player_of(self);
    if (!player)
        return;
    const wk_player_state old = player->view.move;
    wk_player_state *state = &player->view.move;
    *state = state_at(self->world, spot, self);
    state->max_speed = old.max_speed;
    state->gravity = old.gravity;
    state->flags |= old.flags & (WK_PLAYER_FLYING | WK_PLAYER_FROZEN);
    self->velocity = (wk_vec3){};
    wk_teleport(self, state->origin, spot ? spot->angles : (wk_angles){});
}

void wk_sim_start_view(wk_world *world, wk_vec3 *eye, wk_angles *view) {
    wk_entities starts = wk_find_by_class(world, "info_player_start");
    if (!starts.count)
        starts = wk_find_by_class(world, "info_player_deathmatch");
    const wk_entity *spot = starts.count ? starts.items[0] : nullptr;
    const wk_player_state state = state_at(world, spot, nullptr);
    *eye = wk_player_eye(&state);
    *view = spot ? spot->angles : (wk_angles){};
    world->lists_in_use = 0;
}

static float multiple_of(float usual, float multiple) {
    return isfinite(multiple) && multiple != 0 ? usual * WK_CLAMP(multiple, -20, 20) : usual;
}

void wk_set_movement(wk_entity *self, wk_movement movement) {
    if (!player_of(self))
        return;
    wk_player_state *state = &player_of(self)->view.move;
    state->max_speed = fabsf(multiple_of(WK_PLAYER_SPEED, movement.speed));
    state->gravity = multiple_of(WK_PLAYER_GRAVITY, movement.gravity);
    state->flags &= ~(uint32_t)(WK_PLAYER_FLYING | WK_PLAYER_FROZEN);
    state->flags |= (movement.flying ? WK_PLAYER_FLYING : 0) | (movement.frozen ? WK_PLAYER_FROZEN : 0);
}

void wk_carry(wk_entity *self, wk_vec3 velocity) {
    if (player_of(self))
        player_of(self)->view.move.drift = tame(wk_add(player_of(self)->view.move.drift, velocity));
}

wk_angles wk_aim(const wk_entity *self) {
    return player_of(self) ? player_of(self)->aim : self->angles;
}

wk_vec3 wk_eyes(const wk_entity *self) {
    return player_of(self) ? wk_add(self->origin, wk_vec(0, 0, player_of(self)->view.move.eye_height))
                           : wk_center(self);
}

wk_entity *wk_ground_entity(const wk_entity *self) {
    if (!player_of(self) || !(player_of(self)->view.move.flags & WK_PLAYER_ON_GROUND))
        return nullptr;
    wk_entity *ground = wk_get(self->world, (wk_id){player_of(self)->view.move.ground});
    return ground ? ground : wk_get(self->world, self->world->stage.spawned.items[0]);
}

typedef enum { JOINED, LEAVING, MOVED } player_event;

static bool listens(const wk_class *cls, player_event event) {
    return event == JOINED    ? cls->player_join != nullptr
           : event == LEAVING ? cls->player_leave != nullptr
                              : cls->player_input != nullptr;
}

static void tell(wk_entity *listener, player_event event, wk_entity *player, const wk_input *input) {
    if (wk_is_removed(listener))
        return;
    if (event == JOINED)
        WK_CALL(listener, player_join, listener, player);
    else if (event == LEAVING)
        WK_CALL(listener, player_leave, listener, player);
    else
        WK_CALL(listener, player_input, listener, player, input);
}

// A player hears only of itself, and before the rules do.
static void announce(wk_entity *player, player_event event, const wk_input *input) {
    wk_world *world = player->world;
    tell(wk_expose(player), event, player, input);
    for (size_t i = 0; i < wk_class_count(world->classes); i++) {
        const wk_class_info *info = wk_class_at(world->classes, i);
        const size_t count = world->rosters[i].members.count;
        if (count && info != wk_info_of(player) && listens(&info->cls, event))
            for (size_t member = 0; member < count; member++)
                tell(world->rosters[i].members.items[member], event, player, input);
    }
}

static void begin_life(wk_entity *entity, const char *name) {
    wk_set_movement(entity, (wk_movement){});
    wk_place_player(entity, nullptr);
    if (wk_has_field(entity, "name"))
        wk_set_key(entity, "name", name);
    wk_start(entity);
    announce(entity, JOINED, nullptr);
    wk_player_sync(entity);
}

void wk_player_restart(wk_entity *entity) {
    wk_world *world = entity->world;
    const char *name = wk_string(world, wk_get_string(entity, "name"));
    const wk_id id = entity->id;
    wk_timers_cancel(&world->timers, entity);
    wk_stop(entity);
    wk_entity_unlink(entity);
    wk_entity_init(entity, wk_info_of(entity));
    entity->id = id;
    entity->world = world;
    wk_record_of(entity)->started = false;
    wk_record_of(entity)->ticking = true;
    wk_read_settings(entity);
    wk_entity_link(entity);
    WK_PUSH(world->players, entity);
    begin_life(entity, name);
}

wk_id wk_sim_join(wk_world *world, const char *name) {
    wk_entity *entity = wk_create(world, PLAYER_CLASS, (wk_vec3){});
    if (!entity)
        return (wk_id){};
    wk_record_of(entity)->player = WK_NEW(wk_player, 1);
    WK_PUSH(world->players, entity);
    begin_life(entity, name);
    return entity->id;
}

void wk_sim_leave(wk_world *world, wk_id player) {
    wk_entity *entity = wk_get(world, player);
    if (!player_of(entity))
        return;
    announce(entity, LEAVING, nullptr);
    size_t kept = 0;
    WK_EACH (other, world->players)
        if (*other != entity)
            world->players.items[kept++] = *other;
    world->players.count = kept;
    wk_entity_doom(entity);
}

void wk_sim_input(wk_world *world, wk_id id, const wk_move_command *command, float seconds, double view_time) {
    wk_entity *entity = wk_get(world, id);
    wk_player *player = player_of(entity);
    if (!player)
        return;
    wk_player_sync(entity);
    wk_player_state *state = &player->view.move;
    const wk_space space = space_around(world, state->origin, wk_player_reach(state, seconds), entity);
    const wk_move_events events = wk_player_move(&space, state, command, seconds);
    const wk_input input = {.forward = WK_MAX((float)command->forward / 127, -1),
                            .left = WK_MAX((float)command->left / 127, -1),
                            .view = wk_move_view(command),
                            .buttons = command->buttons,
                            .pressed = command->buttons & ~player->buttons,
                            .seconds = seconds};
    player->buttons = command->buttons;
    player->aim = input.view;
    player->view_time = isfinite(view_time) ? view_time : world->time;
    entity->angles = (wk_angles){.yaw = input.view.yaw};
    show_state(entity);
    for (int i = 0; i < events.touched_count; i++)
        wk_note_touch(player, (wk_id){events.touched[i]});
    if (!(state->flags & WK_PLAYER_FLYING))
        wk_note_triggers(entity);
    announce(entity, MOVED, &input);
    wk_player_sync(entity);
}

const wk_player_view *wk_sim_player(const wk_world *world, wk_id player) {
    const wk_player *found = player_of(wk_peek(world, player));
    return found ? &found->view : nullptr;
}
