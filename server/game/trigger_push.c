#include "game/common.h"

enum { ONCE = 1, STARTS_OFF = 2 };

typedef struct {
    float speed;
    wk_vec3 velocity;
} push;

static void push_spawn(wk_entity *self) {
    push *p = self->data;
    // Quake's speed is in tens, and is 1000 if unset.
    const bool quake = wk_map_is_for_quake(self->world);
    p->velocity = wk_scale(wk_take_direction(self), (p->speed != 0 ? p->speed : quake ? 1000 : 100) * (quake ? 10 : 1));
    self->solid = wk_has_halflife_flag(self, STARTS_OFF) ? WK_SOLID_NOT : WK_SOLID_TRIGGER;
}

static void push_touch(wk_entity *self, wk_entity *other) {
    const push *p = self->data;
    if (!wk_is(other, "player"))
        return;
    if (wk_map_is_for_quake(self->world))
        other->velocity = p->velocity;
    else if (self->spawnflags & ONCE)
        other->velocity = wk_add(other->velocity, p->velocity);
    else
        wk_carry(other, p->velocity);
    if (self->spawnflags & ONCE)
        wk_remove(self);
}

const wk_class wk_trigger_push_class = {
    .name = "trigger_push",
    .help = "Blows players along. Firing it turns it on or off",
    .size = sizeof(push),
    WK_TRIGGER_CLASS,
    .spawn = push_spawn,
    .touch = push_touch,
    .use = wk_switch_trigger,
    .fields =
        WK_FIELDS(WK_DIRECTION_KEY, WK_SPAWNFLAGS({ONCE, "One shove, then gone"}, {STARTS_OFF, "Starts off"}),
                  WK_FIELD(push, speed, WK_KEY,
                           .help = "Units a second; 100 if unset. Upwards it accelerates, and must pass 800 to lift")),
};
