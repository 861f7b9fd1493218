#include "game/common.h"

#include <limits.h>

static constexpr float REACH = 80.0f;
static constexpr float WALKING_SPEED = 20.0f;
static constexpr float KICK_DAMAGE = 25.0f;
static constexpr float RESPAWN_SECONDS = 2.0f;
static constexpr float BOTTOMLESS = 16384.0f; // A fall of this far below the start has left the map.

typedef struct {
    const char *name;
    int score, deaths;
    float shadow, start_z;
    wk_id info;
} player;

// Newcomers take the starts in turn. Later lives begin at one of the player's own team.
static wk_entity *choose_start(wk_entity *self) {
    const size_t others = wk_players(self->world).count - 1;
    wk_entities starts = wk_find_by_class(self->world, "info_player_start");
    const wk_entities arena = wk_find_by_class(self->world, "info_player_deathmatch");
    if (arena.count && (others || !starts.count))
        starts = arena;
    const size_t first = self->team ? (size_t)wk_random_int(self->world, 0, (int)starts.count - 1) : others;
    for (size_t i = 0; i < starts.count; i++) {
        wk_entity *start = starts.items[(first + i) % starts.count];
        if ((!self->team || start->team == self->team) && wk_is_unlocked(start, wk_get_string(start, "master")))
            return start;
    }
    return starts.count ? starts.items[first % starts.count] : nullptr;
}

static void begin_life(wk_entity *self) {
    player *p = self->data;
    wk_entity *start = choose_start(self);
    if (!self->team)
        self->team = start ? start->team : 1;
    self->teamcolor = wk_team_color(self->team);
    self->health = self->health > 0 ? self->health : 100;
    self->solid = WK_SOLID_HITBOX;
    self->invisible = false;
    wk_set_movement(self, (wk_movement){});
    wk_place_player(self, start);
    p->start_z = self->origin.z;
    if (start)
        wk_fire_targets(start, self);
}

static void player_spawn(wk_entity *self) {
    player *p = self->data;
    begin_life(self);
    wk_entity *info = wk_spawn(self->world, "player_info", (wk_vec3){});
    if (info) {
        info->owner = self->id;
        p->info = info->id;
    }
}

static void player_remove(wk_entity *self) {
    const player *p = self->data;
    wk_entity *info = wk_get(self->world, p->info);
    if (info)
        wk_remove(info);
}

static void player_damage(wk_entity *self, wk_entity *attacker, float amount) {
    player *p = self->data;
    if (self->health <= 0)
        return;
    self->health = WK_MIN(self->health - amount, WK_MAX(self->health, 100));
    if (self->health > 0)
        return;
    player *killer = attacker != self ? wk_data(attacker, &wk_player_class) : nullptr;
    if (killer)
        killer->score += killer->score < INT_MAX;
    p->deaths += p->deaths < INT_MAX;
    self->health = 0;
    self->solid = WK_SOLID_NOT;
    self->invisible = true;
    wk_set_movement(self, (wk_movement){.frozen = true});
    wk_think_in(self, RESPAWN_SECONDS);
}

static void player_tick(wk_entity *self, float dt) {
    const player *p = self->data;
    const wk_liquid liquid = wk_liquid_at(self->world, wk_add(self->origin, wk_vec(0, 0, 8)));
    self->sequence = hypotf(self->velocity.x, self->velocity.y) > WALKING_SPEED ? "walk" : "idle";
    if (self->origin.z < p->start_z - BOTTOMLESS)
        wk_damage(self, nullptr, self->health);
    else if (liquid == WK_LIQUID_LAVA || liquid == WK_LIQUID_SLIME)
        wk_damage(self, nullptr, (liquid == WK_LIQUID_LAVA ? 50.0f : 10.0f) * dt);
    wk_update_player_info(wk_get(self->world, p->info), self, p->name, p->score, p->deaths);
}

// With no weapon in the stock game, the use key also strikes what can be broken or shot.
static void player_input(wk_entity *self, wk_entity *mover, const wk_input *input) {
    if (mover != self || !(input->pressed & WK_BUTTON_USE) || self->health <= 0)
        return;
    const wk_vec3 eyes = wk_eyes(self), end = wk_along(eyes, wk_axes_of(input->view).forward, REACH);
    wk_entity *thing = wk_cast(self->world, (wk_ray){eyes, end, .ignore = self, .hitboxes = true}).entity;
    if (thing && thing->cls->flags & WK_CLASS_BRUSH && thing->health > 0)
        wk_damage(thing, self, KICK_DAMAGE);
    else if (thing && thing->cls->flags & WK_CLASS_USABLE)
        wk_use_entity(thing, (wk_use){.activator = self, .caller = self});
}

const wk_class wk_player_class = {
    .name = "player",
    .help = "A connected player",
    .size = sizeof(player),
    .flags = WK_CLASS_INTERNAL,
    .spawn = player_spawn,
    .tick = player_tick,
    .think = begin_life,
    .damage = player_damage,
    .remove = player_remove,
    .player_input = player_input,
    .fields =
        WK_FIELDS(WK_FIELD(player, name, WK_NET, .help = "As the player chose it"),
                  WK_FIELD(player, score, WK_NET, .help = "Other players killed, and whatever the game adds"),
                  WK_FIELD(player, deaths, WK_NET, .help = "Lives lost"),
                  WK_FIELD(player, shadow, WK_NET, .init = "20", .help = "The radius of its shadow"),
                  WK_INHERIT(model, 0, .init = "models/outpost/player.lua"), WK_INHERIT(health, 0, .init = "100")),
};
