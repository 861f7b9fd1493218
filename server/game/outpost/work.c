// Mining, building and repairing, and the mineral fields.
#include "game/outpost/outpost.h"

#define ARM_LENGTH 28
#define LONGEST_STRETCH 100 // For a worker who can get no nearer.
#define NEXT_MINE_REACH 900
static constexpr float SPARK_SECONDS = 0.7f;
static constexpr float REPAIR_SHARE = 0.5f; // Of the pace of building.

typedef struct {
    int amount;
} minerals;

// Returns true once the worker is within reach.
static bool approach(wk_entity *self, const wk_entity *target, float dt) {
    wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    const float gap = wk_outpost_gap(self, target);
    if (own->beside.bits == target->id.bits && gap <= LONGEST_STRETCH)
        return true;
    wk_outpost_animate(self, "walk");
    if (gap <= ARM_LENGTH || wk_walk(self, &unit->walker, target->origin, target->origin, unit->speed, dt)) {
        own->beside = target->id;
        unit->walker = (wk_walker){};
    } else {
        own->beside = (wk_id){};
    }
    return false;
}

static void use_tool(wk_entity *self, const wk_entity *target, float dt) {
    wk_outpost_unit *own = self->data;
    const wk_vec3 way = wk_normalize(wk_sub(target->origin, self->origin)),
                  tool = wk_along(wk_center(self), way, self->maxs.x);
    wk_face(self, wk_angles_of(way).yaw, dt);
    wk_outpost_animate(self, "work");
    own->until_spark -= dt;
    if (own->until_spark <= 0) {
        own->until_spark = SPARK_SECONDS * wk_random(self->world, 0.7f, 1.3f);
        wk_outpost_show_shot(self, tool, wk_along(tool, way, wk_outpost_gap(self, target)), WK_WEAPON_TOOL);
    }
}

// A little chance shares a crowd of workers among fields that are about as near.
static wk_entity *choose_minerals(wk_world *world, wk_vec3 near, float reach) {
    wk_entity *best = nullptr;
    float least = INFINITY;
    WK_FOR (field, wk_find_near(world, near, reach, "outpost_minerals")) {
        const float distance = wk_distance(near, field->origin) + wk_random(world, 0, 400);
        best = distance < least ? field : best;
        least = fminf(least, distance);
    }
    return best;
}

bool wk_outpost_go_mining(wk_entity *worker, wk_vec3 near, float reach) {
    const wk_entity *field = choose_minerals(worker->world, near, reach);
    if (field)
        wk_order_group((wk_entities){&worker, 1}, (wk_order){.goal = field->origin, .target = field->id}, false);
    return field != nullptr;
}

static bool takes_minerals(const wk_entity *self, const wk_entity *hq) {
    return hq->team == self->team && wk_building_of(hq)->progress >= 1;
}

static bool deliver(wk_entity *self, float dt) {
    wk_outpost_unit *own = self->data;
    const wk_entity *hq = wk_outpost_nearest(self, "outpost_hq", takes_minerals);
    if (hq && approach(self, hq, dt)) {
        wk_outpost_team *team = wk_outpost_find_team(self->world, self->team);
        if (team)
            team->minerals = WK_MIN(team->minerals + own->cargo, WK_MOST_MINERALS);
        own->cargo = 0;
    }
    return hq != nullptr;
}

static void mine(wk_entity *self, wk_entity *field, float dt) {
    wk_outpost_unit *own = self->data;
    const wk_outpost_type *stats = wk_outpost_stats(self->world, own->fighter.type);
    minerals *rock = wk_data(field, &wk_outpost_minerals_class);
    use_tool(self, field, dt);
    own->worked += dt;
    if (own->worked < stats->mining_seconds)
        return;
    own->worked = wk_random(self->world, -0.3f, 0.3f) * stats->mining_seconds;
    own->cargo = WK_MIN(stats->cargo, rock->amount);
    rock->amount -= own->cargo;
    if (rock->amount <= 0)
        wk_remove(field);
}

static wk_activity gather(wk_entity *self, wk_entity *field, float dt) {
    const wk_outpost_unit *own = self->data;
    wk_unit *unit = wk_unit_of(self);
    if (own->cargo > 0) {
        // Gathering never ends by itself, so a queued order takes over after one load.
        const bool goes_on = deliver(self, dt) && (own->cargo > 0 || unit->order_count == 1);
        return goes_on ? WK_GATHERING : WK_IDLE;
    }
    field = field ? field : choose_minerals(self->world, unit->orders[0].goal, NEXT_MINE_REACH);
    if (!field)
        return WK_IDLE;
    unit->orders[0].target = field->id;
    if (approach(self, field, dt))
        mine(self, field, dt);
    return WK_GATHERING;
}

static wk_activity construct(wk_entity *self, wk_entity *site, float dt) {
    wk_building *building = wk_building_of(site);
    const wk_outpost_building *own = wk_outpost_building_of(site);
    if (!approach(self, site, dt))
        return WK_BUILDING;
    use_tool(self, site, dt);
    const wk_outpost_type *stats = wk_outpost_stats(self->world, own->fighter.type);
    const float share = dt / stats->seconds * (building->progress < 1 ? 1 : REPAIR_SHARE);
    site->health = fminf(site->health + share * own->max_health, own->max_health);
    building->progress = fminf(building->progress + share, 1);
    return WK_BUILDING;
}

wk_activity wk_outpost_work(wk_entity *self, wk_entity *target, float dt) {
    if (!target || wk_data(target, &wk_outpost_minerals_class))
        return gather(self, target, dt);
    const wk_outpost_building *own = wk_outpost_building_of(target);
    if (own && target->team == self->team && (wk_building_of(target)->progress < 1 || target->health < own->max_health))
        return construct(self, target, dt);
    return approach(self, target, dt) ? WK_IDLE : WK_MOVING;
}

const wk_class wk_outpost_minerals_class = {
    .name = "outpost_minerals",
    .extends = "building",
    .help = "A field of minerals for workers to mine",
    .size = sizeof(minerals),
    .scope = WK_SCOPE_GLOBAL,
    .mins = {-48, -48, 0},
    .maxs = {48, 48, 64},
    .color = {90, 230, 230},
    .fields = WK_FIELDS(WK_INHERIT(model, 0, .init = "models/outpost/minerals.lua"), WK_INHERIT(scale, 0, .init = "1"),
                        WK_INHERIT(footprint, 0, .init = "96 96 64"), WK_INHERIT(kind, 0, .init = "3"),
                        WK_FIELD(minerals, amount, WK_KEY | WK_NET, .init = "2000", .min = 1, .max = 1e9,
                                 .help = "What is left to mine")),
};
