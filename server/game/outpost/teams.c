// Each team's purse and alarm.
#include "game/outpost/outpost.h"

#define WARNING_SECONDS 20

wk_outpost_team *wk_outpost_find_team(wk_world *world, int team) {
    WK_FOR (entity, wk_find_by_class(world, "outpost_team"))
        if (entity->team == team)
            return wk_data(entity, &wk_outpost_team_class);
    return nullptr;
}

wk_entity *wk_outpost_nearest(const wk_entity *self, const char *classname,
                              bool (*test)(const wk_entity *self, const wk_entity *other)) {
    wk_entity *best = nullptr;
    WK_FOR (other, wk_find_by_class(self->world, classname))
        if (test(self, other) && (!best || wk_outpost_gap(self, other) < wk_outpost_gap(self, best)))
            best = other;
    return best;
}

const char *wk_outpost_pay(wk_world *world, int team, const wk_outpost_type *type) {
    wk_outpost_team *purse = wk_outpost_find_team(world, team);
    if (!purse || purse->minerals < type->cost)
        return "Not enough minerals";
    purse->minerals -= type->cost;
    return nullptr;
}

void wk_outpost_refund(wk_world *world, int team, const wk_outpost_type *type, float share) {
    wk_outpost_team *purse = wk_outpost_find_team(world, team);
    if (purse)
        purse->minerals = (int)fmin(purse->minerals + (double)type->cost * share, WK_MOST_MINERALS);
}

void wk_outpost_raise_alarm(const wk_entity *victim, const wk_entity *attacker) {
    wk_outpost_team *team = wk_outpost_find_team(victim->world, victim->team);
    const double now = wk_time(victim->world);
    if (!team)
        return;
    team->alarm_time = now;
    team->alarm_origin = victim->origin;
    team->attacker_origin = attacker->origin;
    if (now < team->warned_time + WARNING_SECONDS)
        return;
    team->warned_time = now;
    wk_outpost_tell(victim->world, victim->team,
                    wk_building_of(victim) ? "Your base is under attack" : "Your units are under attack",
                    victim->origin, true);
}

static void team_spawn(wk_entity *self) {
    wk_outpost_team *team = self->data;
    team->alarm_time = team->warned_time = wk_time(self->world) - WARNING_SECONDS;
}

const wk_class wk_outpost_team_class = {
    .name = "outpost_team",
    .help = "One side in an Outpost match",
    .size = sizeof(wk_outpost_team),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_TEAM,
    .spawn = team_spawn,
    .fields = WK_FIELDS(WK_FIELD(wk_outpost_team, minerals, WK_NET, .help = "To spend"),
                        WK_FIELD(wk_outpost_team, units, WK_NET, .help = "In the field and in training"),
                        WK_FIELD(wk_outpost_team, unit_limit, WK_NET, .help = "The most that it can train"),
                        WK_FIELD(wk_outpost_team, defeated, WK_NET, .help = "It has lost its last headquarters")),
};
