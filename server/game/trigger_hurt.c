#include "game/common.h"

enum { FIRES_ONCE = 1, STARTS_OFF = 2, NOT_PLAYERS = 8, ONLY_PLAYERS_FIRE = 16, ONLY_PLAYERS = 32 };
static constexpr float INTERVAL = 0.5f;

typedef struct {
    float dmg;
    double last;
} hurt;

static void hurt_spawn(wk_entity *self) {
    hurt *h = self->data;
    h->last = -INTERVAL;
    wk_become_trigger(self);
    if (wk_has_halflife_flag(self, STARTS_OFF))
        self->solid = WK_SOLID_NOT;
}

static void hurt_touch(wk_entity *self, wk_entity *other) {
    hurt *h = self->data;
    const double now = wk_time(self->world);
    const bool is_player = wk_is(other, "player");
    // Everyone who is inside is hurt in the same tick.
    if ((now != h->last && now < h->last + INTERVAL - 0.001) ||
        self->spawnflags & (is_player ? NOT_PLAYERS : ONLY_PLAYERS))
        return;
    h->last = now;
    wk_damage(other, self, h->dmg * INTERVAL);
    if (!is_player && self->spawnflags & ONLY_PLAYERS_FIRE)
        return;
    wk_fire_targets(self, other);
    if (self->spawnflags & FIRES_ONCE)
        self->target = "";
}

const wk_class wk_trigger_hurt_class = {
    .name = "trigger_hurt",
    .help = "Hurts what is inside, twice a second, and fires its target. Firing it turns it on or off",
    .size = sizeof(hurt),
    WK_TRIGGER_CLASS,
    .spawn = hurt_spawn,
    .touch = hurt_touch,
    .use = wk_switch_trigger,
    .fields = WK_FIELDS(WK_TARGET_KEYS,
                        WK_SPAWNFLAGS({FIRES_ONCE, "Fires only once"}, {STARTS_OFF, "Starts off"},
                                      {NOT_PLAYERS, "Not players"}, {ONLY_PLAYERS_FIRE, "Only players make it fire"},
                                      {ONLY_PLAYERS, "Only players"}),
                        WK_FIELD(hurt, dmg, WK_KEY, .init = "10", .help = "Damage a second; under 0 it heals")),
};
