// Outpost's units: what an order means to them, and what they do without one.
#include "game/outpost/outpost.h"

#define SIGHT_BEYOND_RANGE 260
#define FIRST_MINE_REACH 1200

wk_outpost_unit *wk_outpost_unit_of(const wk_entity *entity) {
    return wk_data(entity, &wk_outpost_unit_class);
}

// False if it has come as near as it can and still has no shot.
static bool attack(wk_entity *self, wk_entity *enemy, float dt) {
    wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    own->activity = WK_ATTACKING;
    if (wk_outpost_engage(self, &own->fighter, enemy, dt)) {
        wk_outpost_animate(self, wk_outpost_stats(self->world, own->fighter.type)->cargo ? "work" : "attack");
        unit->walker = (wk_walker){};
        return true;
    }
    wk_outpost_animate(self, "walk");
    return !wk_walk(self, &unit->walker, enemy->origin, enemy->origin, unit->speed, dt);
}

// False if the order in hand is only to go somewhere.
static bool obey_target(wk_entity *self, const wk_outpost_type *stats, float dt) {
    wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    wk_order *order = unit->orders;
    wk_entity *target = wk_get(self->world, order->target);
    if (wk_outpost_is_enemy(self, target) && stats->damage > 0) {
        // If it dies, its friends are next.
        order->assault = true;
        if (!attack(self, target, dt))
            order->target = (wk_id){};
        return true;
    }
    if (!stats->cargo || !(wk_building_of(target) || (!target && own->activity == WK_GATHERING)))
        return false;
    own->activity = wk_outpost_work(self, target, dt);
    if (own->activity != WK_IDLE)
        return true;
    wk_finish_order(unit);
    if (unit->order_count == 0)
        wk_outpost_go_mining(self, self->origin, FIRST_MINE_REACH);
    return true;
}

static bool fight_unasked(wk_entity *self, const wk_outpost_type *stats, float dt) {
    wk_outpost_unit *own = self->data;
    const wk_unit *unit = wk_unit_of(self);
    if (stats->damage == 0 || (unit->order_count > 0 ? !unit->orders[0].assault : stats->cargo > 0))
        return false;
    wk_entity *enemy = wk_outpost_watch(self, &own->fighter, stats->range + SIGHT_BEYOND_RANGE, dt);
    if (enemy && !attack(self, enemy, dt))
        own->fighter.enemy = (wk_id){};
    return enemy != nullptr;
}

static void unit_tick(wk_entity *self, float dt) {
    wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    const wk_outpost_type *stats = wk_outpost_stats(self->world, own->fighter.type);
    wk_path_spread(self->world, "unit", dt);
    own->fighter.until_shot = fmaxf(own->fighter.until_shot - dt, 0);
    if ((unit->order_count > 0 && unit->orders[0].target.bits && obey_target(self, stats, dt)) ||
        fight_unasked(self, stats, dt))
        return;
    own->activity = wk_unit_go(self, unit, dt) ? WK_MOVING : WK_IDLE;
    wk_outpost_animate(self, own->activity == WK_MOVING ? "walk" : "idle");
}

// Not in `spawn`, because the map's minerals may come after it.
static void start_work(wk_entity *self) {
    const wk_outpost_unit *own = self->data;
    const wk_unit *unit = wk_unit_of(self);
    if (wk_outpost_stats(self->world, own->fighter.type)->cargo && !unit->ordered && !*self->target &&
        unit->wander == 0)
        wk_outpost_go_mining(self, self->origin, FIRST_MINE_REACH);
}

static void unit_spawn(wk_entity *self) {
    wk_base_spawn(self);
    wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    own->max_health = wk_outpost_enlist(self, &own->fighter);
    if (unit->speed == 0)
        unit->speed = wk_outpost_stats(self->world, own->fighter.type)->speed;
    unit->shadow = 1.3f * self->maxs.x;
    wk_think_in(self, 0);
}

static void unit_damage(wk_entity *self, wk_entity *attacker, float amount) {
    wk_outpost_hurt(self, &((wk_outpost_unit *)self->data)->fighter, attacker, amount);
}

typedef struct {
    const char *type;
    wk_vec3 goal;
    bool queue;
} command;

static void receive_assault(const wk_delivery *delivery) {
    const command *c = delivery->data;
    wk_order_group((wk_entities){delivery->entities, delivery->entity_count},
                   (wk_order){.goal = c->goal, .assault = true}, c->queue);
}

static void receive_stop(const wk_delivery *delivery) {
    for (size_t i = 0; i < delivery->entity_count; i++)
        wk_cancel_orders(wk_unit_of(delivery->entities[i]));
}

static void receive_build(const wk_delivery *delivery) {
    const command *c = delivery->data;
    const char *refusal =
        wk_outpost_build((wk_entities){delivery->entities, delivery->entity_count}, c->type, c->goal, c->queue);
    if (refusal)
        wk_outpost_tell(delivery->world, delivery->sender->team, refusal, c->goal, false);
}

static const wk_message assault_message = {
    .name = "outpost_assault",
    .help = "Sends the sender's units somewhere, fighting whatever they meet",
    .size = sizeof(command),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_assault,
    .fields = WK_FIELDS(WK_GOAL_FIELD(command), WK_QUEUE_FIELD(command)),
};

static const wk_message stop_message = {
    .name = "outpost_stop",
    .help = "Cancels the orders of the sender's units",
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_stop,
};

static const wk_message build_message = {
    .name = "outpost_build",
    .help = "Pays for a building, and sends the sender's workers to raise it",
    .size = sizeof(command),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_build,
    .fields = WK_FIELDS(WK_FIELD(command, type, 0, .max = 64, .help = "Its class"), WK_GOAL_FIELD(command),
                        WK_QUEUE_FIELD(command)),
};

const wk_class wk_outpost_unit_class = {
    .name = "outpost_unit",
    .extends = "unit",
    .help = "What Outpost's units have in common",
    .size = sizeof(wk_outpost_unit),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_GLOBAL,
    .spawn = unit_spawn,
    .tick = unit_tick,
    .think = start_work,
    .damage = unit_damage,
    .messages = WK_MESSAGES(&assault_message, &stop_message, &build_message),
    .fields = WK_FIELDS(WK_INHERIT(scale, 0, .init = "1"),
                        WK_INHERIT(speed, 0, .init = "0", .help = "Units a second; 0 takes it from the statistics"),
                        WK_INHERIT(health, WK_KEY, .help = "0 is whole"),
                        WK_FIELD(wk_outpost_unit, max_health, WK_NET, .help = "When whole"),
                        WK_FIELD(wk_outpost_unit, activity, WK_NET | WK_TO_TEAM,
                                 .help = "0 idle, 1 moving, 2 attacking, 3 gathering, 4 building"),
                        WK_FIELD(wk_outpost_unit, cargo, WK_NET, .help = "Minerals that it carries")),
};

WK_OUTPOST_KIND(worker, "outpost_unit", 28, 24, 32, "Mines minerals, builds and repairs");
WK_OUTPOST_KIND(trooper, "outpost_unit", 24, 24, 56, "A cheap rifleman");
WK_OUTPOST_KIND(walker, "outpost_unit", 40, 40, 76, "A fast machine with a laser");
WK_OUTPOST_KIND(tank, "outpost_unit", 64, 48, 40, "Slow, with long-range shells that hit a whole group");
