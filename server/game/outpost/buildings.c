// Outpost's buildings: they train units, and shoot if their statistics arm them.
#include "game/outpost/outpost.h"

#include <string.h>

#define DOORSTEP 56
#define PARADE_GROUND 160 // Beyond the doorstep, for units with no rally point.
#define RALLY_ON_MINERALS 100
static constexpr float SITE_HEALTH = 0.1f; // Of the finished building's.

wk_outpost_building *wk_outpost_building_of(const wk_entity *entity) {
    return wk_data(entity, &wk_outpost_building_class);
}

const char *wk_outpost_train(wk_entity *building, const char *classname) {
    wk_world *world = building->world;
    wk_outpost_building *own = wk_outpost_building_of(building);
    wk_outpost_team *team = wk_outpost_find_team(world, building->team);
    const wk_entity *type = wk_outpost_find_type(world, classname);
    const wk_outpost_type *stats = wk_data(type, &wk_outpost_type_class);
    if (!stats || !team || !wk_is(building, stats->maker))
        return "That cannot be trained here";
    if (wk_building_of(building)->progress < 1)
        return "The building is not finished";
    if (own->queued < 0 || own->queued >= WK_MOST_QUEUED)
        return "The queue is full";
    if (team->units >= team->unit_limit)
        return "You have as many units as you can";
    const char *refusal = wk_outpost_pay(world, building->team, stats);
    if (!refusal) {
        own->queue[own->queued++] = type->id;
        team->units++;
    }
    return refusal;
}

static void turn_out(wk_entity *self, const char *classname) {
    const wk_outpost_building *own = self->data;
    const wk_vec3 way = own->has_rally ? wk_sub(own->rally, self->origin) : wk_axes_of(self->angles).forward;
    const wk_angles heading = {.yaw = wk_angles_of(way).yaw + wk_random(self->world, -25, 25)};
    const wk_vec3 out = wk_axes_of(heading).forward;
    const float wall = 1 / fmaxf(fabsf(out.x) / self->maxs.x, fabsf(out.y) / self->maxs.y);
    wk_entity *unit =
        wk_create(self->world, classname, wk_path_nearest(self->world, wk_along(self->origin, out, wall + DOORSTEP)));
    if (!unit)
        return;
    unit->team = self->team;
    unit->angles = heading;
    wk_start(unit);
    if (!wk_outpost_unit_of(unit))
        return;
    const bool is_worker = wk_outpost_stats(self->world, wk_outpost_unit_of(unit)->fighter.type)->cargo > 0;
    if (is_worker && (!own->has_rally || wk_outpost_go_mining(unit, own->rally, RALLY_ON_MINERALS)))
        return;
    const wk_vec3 goal = own->has_rally ? own->rally : wk_along(unit->origin, out, PARADE_GROUND);
    wk_order_group((wk_entities){&unit, 1}, (wk_order){.goal = goal, .assault = !is_worker}, false);
}

static void stop_training(wk_outpost_building *own) {
    own->trained = 0;
    own->training = "";
}

static void train(wk_entity *self, float dt) {
    wk_outpost_building *own = self->data;
    const wk_outpost_type *stats = wk_outpost_stats(self->world, own->queue[0]);
    own->training = stats->makes;
    own->trained += dt / stats->seconds;
    if (own->trained < 1)
        return;
    turn_out(self, stats->makes);
    memmove(own->queue, own->queue + 1, sizeof own->queue - sizeof *own->queue);
    own->queued--;
    stop_training(own);
}

static void building_tick(wk_entity *self, float dt) {
    wk_outpost_building *own = self->data;
    const wk_outpost_type *stats = wk_outpost_stats(self->world, own->fighter.type);
    if (wk_building_of(self)->progress < 1)
        return;
    wk_outpost_animate(self, "idle");
    if (own->queued > 0)
        train(self, dt);
    own->fighter.until_shot = fmaxf(own->fighter.until_shot - dt, 0);
    wk_entity *enemy = stats->damage > 0 ? wk_outpost_watch(self, &own->fighter, stats->range, dt) : nullptr;
    if (enemy)
        wk_outpost_engage(self, &own->fighter, enemy, dt);
}

static void building_spawn(wk_entity *self) {
    wk_base_spawn(self);
    wk_outpost_building *own = self->data;
    own->max_health = wk_outpost_enlist(self, &own->fighter);
    self->health = fminf(self->health, own->max_health * fmaxf(wk_building_of(self)->progress, SITE_HEALTH));
    own->rally = self->origin;
    wk_building_of(self)->shadow = 1.4f * self->maxs.x;
}

static void building_damage(wk_entity *self, wk_entity *attacker, float amount) {
    wk_outpost_hurt(self, &((wk_outpost_building *)self->data)->fighter, attacker, amount);
}

typedef struct {
    const char *type;
    wk_vec3 goal;
} command;

// Of the buildings that were named, the least busy one that can train it does.
static void receive_train(const wk_delivery *delivery) {
    const command *c = delivery->data;
    const wk_outpost_type *stats = wk_data(wk_outpost_find_type(delivery->world, c->type), &wk_outpost_type_class);
    wk_entity *best = nullptr;
    int least = 0;
    for (size_t i = 0; i < delivery->entity_count; i++) {
        wk_entity *building = delivery->entities[i];
        const bool able = stats && wk_is(building, stats->maker) && wk_building_of(building)->progress >= 1;
        const int wait = able ? wk_outpost_building_of(building)->queued : WK_MOST_QUEUED + 1;
        if (!best || wait < least) {
            best = building;
            least = wait;
        }
    }
    const char *refusal = best ? wk_outpost_train(best, c->type) : nullptr;
    if (refusal)
        wk_outpost_tell(delivery->world, best->team, refusal, best->origin, false);
}

static void receive_rally(const wk_delivery *delivery) {
    for (size_t i = 0; i < delivery->entity_count; i++) {
        wk_outpost_building *own = wk_outpost_building_of(delivery->entities[i]);
        own->rally = ((const command *)delivery->data)->goal;
        own->has_rally = true;
    }
}

// A site gives back less for the harm that it has taken, or cancelling would undo an attack.
static void cancel(wk_entity *self) {
    wk_outpost_building *own = wk_outpost_building_of(self);
    const float progress = wk_building_of(self)->progress;
    if (progress < 1 && self->health > 0) {
        wk_outpost_refund(self->world, self->team, wk_outpost_stats(self->world, own->fighter.type),
                          fminf(self->health / (own->max_health * fmaxf(progress, SITE_HEALTH)), 1));
        self->health = 0;
        wk_remove(self);
    } else if (own->queued > 0 && own->queued <= WK_MOST_QUEUED) {
        wk_outpost_refund(self->world, self->team, wk_outpost_stats(self->world, own->queue[--own->queued]), 1);
        if (own->queued == 0)
            stop_training(own);
    }
}

static void receive_cancel(const wk_delivery *delivery) {
    for (size_t i = 0; i < delivery->entity_count; i++)
        cancel(delivery->entities[i]);
}

static const wk_message train_message = {
    .name = "outpost_train",
    .help = "Pays for a unit, and queues it at one of the sender's buildings",
    .size = sizeof(command),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_train,
    .fields = WK_FIELDS(WK_FIELD(command, type, 0, .max = 64, .help = "Its class")),
};

static const wk_message rally_message = {
    .name = "outpost_rally",
    .help = "Sets where the sender's buildings send new units",
    .size = sizeof(command),
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_rally,
    .fields = WK_FIELDS(WK_GOAL_FIELD(command)),
};

static const wk_message cancel_message = {
    .name = "outpost_cancel",
    .help = "Refunds the sender's unfinished buildings, or the last unit queued at finished ones",
    .flags = WK_TO_SERVER | WK_OWN_ONLY,
    .receive = receive_cancel,
};

#define SECRET(member, ...) WK_FIELD(wk_outpost_building, member, WK_NET | WK_TO_TEAM, __VA_ARGS__)

const wk_class wk_outpost_building_class = {
    .name = "outpost_building",
    .extends = "building",
    .help = "What Outpost's buildings have in common",
    .size = sizeof(wk_outpost_building),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_GLOBAL,
    .spawn = building_spawn,
    .tick = building_tick,
    .damage = building_damage,
    .messages = WK_MESSAGES(&train_message, &rally_message, &cancel_message),
    .fields = WK_FIELDS(WK_INHERIT(scale, 0, .init = "1"), WK_INHERIT(health, WK_KEY, .help = "0 is whole"),
                        WK_FIELD(wk_outpost_building, max_health, WK_NET, .help = "When whole"),
                        SECRET(queued, .help = "Units paid for, with the one in training"),
                        SECRET(training, .help = "The class in training"),
                        SECRET(trained, .precision = 1.0f / 64, .help = "How far that has got, from 0 to 1"),
                        SECRET(rally, .precision = 1, .help = "Where new units go")),
};

WK_OUTPOST_KIND(hq, "outpost_building", 256, 256, 200,
                "Trains workers and takes their minerals. A team with none has lost");
WK_OUTPOST_KIND(barracks, "outpost_building", 192, 192, 130, "Trains troopers");
WK_OUTPOST_KIND(factory, "outpost_building", 224, 192, 140, "Makes walkers and tanks");
WK_OUTPOST_KIND(turret, "outpost_building", 72, 72, 100, "Shoots at enemies who come near");
