// A team's unit: it walks over the terrain to where it is ordered, and until then patrols or wanders.
#include "game/classes.h"

#define TURN_RATE 540.0f // Degrees a second.
#define SPACING 28.0f    // Between the units of a group.

typedef struct {
    float speed, wander;
    const char *sprite;
    wk_vec3 footprint;
    int kind;
    wk_vec3 goal, home, queued_goal;
    float heading;
    bool moving, ordered, has_queued;
} unit;

typedef struct {
    wk_vec3 goal;
    wk_id target;
    bool queue;
} order;

static void head_for(wk_entity *self, unit *u, wk_vec3 goal) {
    u->goal = goal;
    u->heading = wk_degrees(atan2f(goal.y - self->origin.y, goal.x - self->origin.x));
    u->moving = true;
    wk_think_in(self, -1);
    wk_set_ticking(self, true);
}

static void choose_goal(wk_entity *self) {
    unit *u = self->data;
    const wk_entity *corner = u->ordered ? NULL : wk_find(self->world, self->target);
    if (u->has_queued) {
        u->has_queued = false;
        head_for(self, u, u->queued_goal);
    } else if (corner) {
        head_for(self, u, corner->origin);
    } else if (u->wander > 0 && !u->ordered) {
        const float angle = wk_random(self->world, 0, 2 * WK_PI),
                    reach = u->wander * sqrtf(wk_random(self->world, 0, 1));
        head_for(self, u, wk_along(u->home, wk_vec(cosf(angle), sinf(angle), 0), reach));
    } else {
        u->moving = false;
        wk_set_ticking(self, false);
    }
}

static void reach_goal(wk_entity *self, const unit *u) {
    const wk_entity *corner = u->ordered ? NULL : wk_find(self->world, self->target);
    const float wait = corner ? (float)wk_get_number(corner, "wait") : 0;
    if (corner)
        self->target = corner->target;
    if (wait != 0) {
        wk_set_ticking(self, false);
        wk_think_in(self, wait);
    } else {
        choose_goal(self);
    }
}

static void unit_tick(wk_entity *self, float dt) {
    const unit *u = self->data;
    const wk_vec3 way = {u->goal.x - self->origin.x, u->goal.y - self->origin.y, 0};
    const float distance = wk_length(way), step = u->speed * dt, turn = wk_turn(self->angles.yaw, u->heading);
    self->origin = wk_along(self->origin, way, distance > step ? step / distance : 1);
    self->origin.z = wk_terrain_z(self->world, self->origin);
    self->angles.yaw = u->heading - turn + WK_CLAMP(turn, -TURN_RATE * dt, TURN_RATE * dt);
    if (distance <= step)
        reach_goal(self, u);
}

static void unit_spawn(wk_entity *self) {
    unit *u = self->data;
    if (!self->teamcolor.a)
        self->teamcolor = wk_team_color(self->team);
    self->solid = WK_SOLID_HITBOX;
    self->origin.z = wk_terrain_z(self->world, self->origin);
    u->home = self->origin;
    choose_goal(self);
}

// A group spreads round the goal like the seeds of a sunflower.
static wk_vec3 place_in_group(wk_vec3 goal, size_t index) {
    const float angle = 2.39996f * (float)index;
    return wk_along(goal, wk_vec(cosf(angle), sinf(angle), 0), SPACING * sqrtf((float)index));
}

static void receive_order(const wk_delivery *delivery) {
    const order *o = delivery->data;
    const wk_entity *target = wk_get(delivery->world, o->target);
    for (size_t i = 0; i < delivery->entity_count; i++) {
        unit *u = wk_data(delivery->entities[i], &wk_unit_class);
        u->queued_goal = place_in_group(target ? wk_center(target) : o->goal, i);
        u->has_queued = o->queue && u->ordered && u->moving;
        u->ordered = true;
        if (!u->has_queued)
            head_for(delivery->entities[i], u, u->queued_goal);
    }
}

static const wk_message order_message = {
    .name = "order",
    .help = "Sends the sender's units somewhere",
    .size = sizeof(order),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_order,
    .fields = WK_FIELDS(WK_FIELD(order, goal, 0, .min = -262144, .max = 262144, .help = "The place"),
                        WK_FIELD(order, target, 0, .help = "What is there, if anything"),
                        WK_FIELD(order, queue, 0, .help = "After the present order")),
};

const wk_class wk_unit_class = {
    .name = "unit",
    .help = "A unit that the players of its team can order about",
    .size = sizeof(unit),
    .mins = {-14, -14, 0},
    .maxs = {14, 14, 64},
    .color = {90, 200, 220},
    .spawn = unit_spawn,
    .tick = unit_tick,
    .think = choose_goal,
    .messages = WK_MESSAGES(&order_message),
    .fields = WK_FIELDS(
        WK_INHERIT(team, WK_KEY), WK_INHERIT(teamcolor, WK_KEY), WK_INHERIT(scale, WK_KEY),
        WK_INHERIT(model, WK_KEY, .init = "models/trooper.obj"),
        WK_INHERIT(target, WK_KEY, .help = "The path_corner where its patrol starts"),
        WK_FIELD(unit, speed, WK_KEY, .init = "100", .max = 4000, .help = "Units a second"),
        WK_FIELD(unit, wander, WK_KEY, .max = 262144, .help = "How far it strays from where it starts"),
        WK_FIELD(unit, sprite, WK_KEY | WK_NET, .kind = WK_KIND_SPRITE, .help = "Its picture when models are off"),
        WK_FIELD(unit, footprint, WK_KEY | WK_NET, .help = "The width, depth and height of its placement box"),
        WK_FIELD(unit, kind, WK_NET, .init = "1", .help = "1 for units, 2 for buildings and 3 for resources"),
        WK_FIELD(unit, goal, 0, .help = "Where it is going")),
};
