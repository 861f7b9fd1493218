#include "game/classes.h"

typedef struct {
    float wait;
    double ready;
} trigger;

static void trigger_spawn(wk_entity *self) {
    self->solid = WK_SOLID_TRIGGER;
    self->angles = (wk_angles){0};
}

static void trigger_touch(wk_entity *self, wk_entity *other) {
    trigger *t = self->data;
    if (wk_time(self->world) < t->ready || !wk_is(other, "player"))
        return;
    t->ready = wk_time(self->world) + t->wait;
    if (t->wait < 0)
        wk_remove(self);
    wk_fire_targets(self, other);
}

static void trigger_use(wk_entity *self, const wk_use *use) {
    wk_fire_targets(self, use->activator);
}

const wk_class wk_trigger_multiple_class = {
    .name = "trigger_multiple",
    .help = "Fires its target while a player is inside",
    .size = sizeof(trigger),
    .flags = WK_CLASS_BRUSH,
    .scope = WK_SCOPE_SERVER,
    .spawn = trigger_spawn,
    .touch = trigger_touch,
    .use = trigger_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_FIELD(trigger, wait, WK_KEY, .init = "0.2",
                                                 .help = "Seconds before it can fire again; -1 is never")),
};
