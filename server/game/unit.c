// A team's unit: it finds its way to where it is ordered, and until then patrols or wanders.
#include "game/unit.h"

#include "game/classes.h"

wk_unit *wk_unit_of(const wk_entity *entity) {
    return wk_data(entity, &wk_unit_class);
}

// A place in plain view needs no search, which matters when thousands wander.
static wk_vec3 stroll(wk_entity *self, const wk_unit *unit) {
    const float angle = wk_random(self->world, 0, 2 * WK_PI);
    const float reach = unit->wander * sqrtf(wk_random(self->world, 0, 1));
    wk_vec3 goal = wk_along(unit->home, wk_vec(cosf(angle), sinf(angle), 0), reach);
    if (!wk_path_is_clear(self->world, self->origin, self->origin))
        return goal;
    for (int i = 0; i < 8; i++, goal = wk_mix(self->origin, goal, 0.6f))
        if (wk_path_is_clear(self->world, self->origin, goal))
            return goal;
    return self->origin;
}

static bool choose_goal(wk_entity *self, wk_unit *unit) {
    const wk_entity *corner = *self->target ? wk_find(self->world, self->target) : nullptr;
    if (!corner && unit->wander <= 0)
        return false;
    unit->goal = corner ? corner->origin : stroll(self, unit);
    return true;
}

static void reach_goal(wk_entity *self, wk_unit *unit) {
    const wk_entity *corner = *self->target ? wk_find(self->world, self->target) : nullptr;
    const double wait = corner ? wk_get_number(corner, "wait") : 0;
    unit->roaming = false;
    unit->rests_until = wk_time(self->world) + wait;
    unit->ordered = wait < 0;
    if (corner)
        self->target = corner->target;
    if (wait > 0)
        wk_think_in(self, (float)wait);
}

static bool roam(wk_entity *self, wk_unit *unit, float dt) {
    if (!unit->roaming)
        unit->roaming = wk_time(self->world) + dt >= unit->rests_until && choose_goal(self, unit);
    if (!unit->roaming)
        return false;
    if (wk_walk(self, &unit->walker, unit->goal, unit->goal, unit->speed, dt))
        reach_goal(self, unit);
    return true;
}

bool wk_unit_go(wk_entity *self, wk_unit *unit, float dt) {
    if (unit->order_count == 0)
        return !unit->ordered && roam(self, unit, dt);
    unit->goal = unit->orders[0].place;
    if (wk_walk(self, &unit->walker, unit->orders[0].goal, unit->goal, unit->speed, dt))
        wk_finish_order(unit);
    return true;
}

static void unit_tick(wk_entity *self, float dt) {
    wk_unit *unit = self->data;
    // Crowds that only roam pass through each other, which keeps many thousands of them cheap.
    if (unit->ordered)
        wk_path_spread(self->world, "unit", dt);
    if (!wk_unit_go(self, unit, dt))
        wk_set_ticking(self, false);
}

static void unit_wake(wk_entity *self) {
    wk_set_ticking(self, true);
}

static void unit_spawn(wk_entity *self) {
    wk_unit *unit = self->data;
    if (!self->teamcolor.a)
        self->teamcolor = wk_team_color(self->team);
    self->solid = WK_SOLID_HITBOX;
    unit->home = self->origin = wk_path_step(self->world, self->origin, self->origin);
}

static void receive_order(const wk_delivery *delivery) {
    const wk_order_message *message = delivery->data;
    const wk_entity *target = wk_get(delivery->world, message->target);
    const wk_order order = {.goal = target ? wk_center(target) : message->goal, .target = message->target};
    wk_order_group((wk_entities){delivery->entities, delivery->entity_count}, order, message->queue);
}

static const wk_message order_message = {
    .name = "order",
    .help = "Sends the sender's units somewhere",
    .size = sizeof(wk_order_message),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_order,
    .fields = WK_FIELDS(WK_GOAL_FIELD(wk_order_message),
                        WK_FIELD(wk_order_message, target, 0, .help = "What is there, if anything"),
                        WK_QUEUE_FIELD(wk_order_message)),
};

const wk_class wk_unit_class = {
    .name = "unit",
    .help = "A unit that the players of its team can order about",
    .size = sizeof(wk_unit),
    .mins = {-14, -14, 0},
    .maxs = {14, 14, 64},
    .color = {90, 200, 220},
    .spawn = unit_spawn,
    .tick = unit_tick,
    .think = unit_wake,
    .messages = WK_MESSAGES(&order_message),
    .fields = WK_FIELDS(
        WK_INHERIT(team, WK_KEY), WK_INHERIT(teamcolor, WK_KEY), WK_INHERIT(scale, WK_KEY),
        WK_INHERIT(model, WK_KEY, .init = "models/outpost/trooper.lua"),
        WK_INHERIT(target, WK_KEY, .help = "The path_corner where its patrol starts"),
        WK_FIELD(wk_unit, speed, WK_KEY, .init = "100", .max = 4000, .help = "Units a second"),
        WK_FIELD(wk_unit, wander, WK_KEY, .max = 262144, .help = "How far it strays from where it starts"),
        WK_FIELD(wk_unit, sprite, WK_KEY | WK_NET, .kind = WK_KIND_SPRITE, .help = "Its picture when models are off"),
        WK_FIELD(wk_unit, headings, WK_KEY | WK_NET, .init = "1", .choices = WK_CHOICES({1, "One"}, {8, "Eight"}),
                 .help = "Columns of its sprite, one for each way that it faces"),
        WK_FIELD(wk_unit, frames, WK_KEY | WK_NET, .init = "1", .min = 1, .max = 256,
                 .help = "Rows of its sprite, played in turn"),
        WK_FIELD(wk_unit, shadow, WK_KEY | WK_NET, .max = 4096,
                 .help = "The radius of the shadow under it; 0 for none"),
        WK_FIELD(wk_unit, footprint, WK_KEY | WK_NET, .help = "The width, depth and height of its placement box"),
        WK_FIELD(wk_unit, kind, WK_NET, .init = "1", .help = "1 for units, 2 for buildings and 3 for resources"),
        WK_FIELD(wk_unit, goal, 0, .help = "Where it is going")),
};
