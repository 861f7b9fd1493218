#include "game/classes.h"

enum { ONLY_WHEN_FIRED = 1, ON_TOUCH = 2, UNDER_WEIGHT = 4, UNBREAKABLE_GLASS = 7 };

typedef struct {
    int material;
    float explodemagnitude;
    const char *noise;
    bool giving_way;
    wk_id breaker;
} breakable;

static void shatter(wk_entity *self, wk_entity *breaker) {
    const breakable *b = self->data;
    wk_remove(self);
    wk_play_sound(self, b->noise);
    wk_fire_targets(self, breaker);
    const float radius = 2.5f * b->explodemagnitude;
    if (radius > 0)
        WK_FOR (victim, wk_find_near(self->world, wk_center(self), radius, nullptr))
            wk_damage(victim, breaker,
                      b->explodemagnitude * fmaxf(0, 1 - wk_distance(wk_center(self), wk_center(victim)) / radius));
}

static void breakable_use(wk_entity *self, const wk_use *use) {
    shatter(self, use->activator);
}

static void breakable_damage(wk_entity *self, wk_entity *attacker, float amount) {
    const breakable *b = self->data;
    if (self->spawnflags & ONLY_WHEN_FIRED || b->material == UNBREAKABLE_GLASS || amount <= 0)
        return;
    self->health -= amount;
    if (self->health <= 0)
        shatter(self, attacker);
}

static void breakable_touch(wk_entity *self, wk_entity *other) {
    breakable *b = self->data;
    if (self->spawnflags & UNDER_WEIGHT && wk_ground_entity(other) == self && !b->giving_way) {
        b->giving_way = true;
        b->breaker = other->id;
        wk_think_in(self, fmaxf(self->delay, 0.1f));
        self->delay = 0;
    } else if (self->spawnflags & ON_TOUCH && wk_is(other, "player")) {
        wk_damage(self, other, 3);
    }
}

static void breakable_think(wk_entity *self) {
    const breakable *b = self->data;
    shatter(self, wk_get(self->world, b->breaker));
}

const wk_class wk_func_breakable_class = {
    .name = "func_breakable",
    .extends = "func_wall",
    .help = "Brushes that break when damaged or fired, and then fire their target. The use key strikes them",
    .size = sizeof(breakable),
    .think = breakable_think,
    .touch = breakable_touch,
    .use = breakable_use,
    .damage = breakable_damage,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_INHERIT(health, WK_KEY, .init = "1"),
                        WK_SPAWNFLAGS({ONLY_WHEN_FIRED, "Only when fired"}, {ON_TOUCH, "Touch wears it down"},
                                      {UNDER_WEIGHT, "Gives way under a player, after the delay"}),
                        WK_FIELD(breakable, material, WK_KEY, .help = "Half-Life's material number; 7 takes no damage"),
                        WK_FIELD(breakable, explodemagnitude, WK_KEY, .max = 10000,
                                 .help = "The damage of its blast, which reaches 2.5 times as many units"),
                        WK_SOUND_KEY(breakable, noise, "sounds/break.wav", "When it breaks")),
};
