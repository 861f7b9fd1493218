#include "game/common.h"

enum { QUAKE_NO_TOUCH = 1 };

typedef struct {
    float wait;
    const char *message, *master;
    double ready;
} trigger;

static void trigger_spawn(wk_entity *self) {
    wk_become_trigger(self);
    if (self->health > 0)
        self->solid = WK_SOLID_HITBOX;
    else if (self->spawnflags & QUAKE_NO_TOUCH && wk_map_is_for_quake(self->world))
        self->solid = WK_SOLID_NOT;
}

static void set_off(wk_entity *self, wk_entity *activator) {
    trigger *t = self->data;
    if (wk_time(self->world) < t->ready || !wk_is_unlocked(self, t->master))
        return;
    t->ready = wk_time(self->world) + (t->wait != 0 ? t->wait : 0.2) - 0.001;
    if (t->wait < 0 || wk_is(self, "trigger_once"))
        wk_remove(self);
    if (activator)
        wk_show_text(activator, t->message);
    wk_fire_targets(self, activator);
}

static void trigger_touch(wk_entity *self, wk_entity *other) {
    if (self->solid == WK_SOLID_TRIGGER && wk_sets_off(self, other))
        set_off(self, other);
}

static void trigger_use(wk_entity *self, const wk_use *use) {
    set_off(self, use->activator);
}

static void trigger_damage(wk_entity *self, wk_entity *attacker, float amount) {
    if (self->health > 0 && amount > 0)
        set_off(self, attacker);
}

const wk_class wk_trigger_multiple_class = {
    .name = "trigger_multiple",
    .help = "Fires its target, again and again, while a player is inside",
    .size = sizeof(trigger),
    WK_TRIGGER_CLASS,
    .spawn = trigger_spawn,
    .touch = trigger_touch,
    .use = trigger_use,
    .damage = trigger_damage,
    .fields = WK_FIELDS(
        WK_TARGET_KEYS, WK_SPAWNFLAGS(WK_WHO_TRIGGERS), WK_MASTER_KEY(trigger),
        WK_INHERIT(health, WK_KEY, .help = "Over 0, damage sets it off instead"),
        WK_FIELD(trigger, wait, WK_KEY, .init = "0.2", .help = "Seconds before it can fire again; -1 is never"),
        WK_FIELD(trigger, message, WK_KEY, .help = "Shown to the player")),
};

const wk_class wk_trigger_once_class = {
    .name = "trigger_once",
    .extends = "trigger_multiple",
    .help = "Fires its target the first time that a player enters",
    .fields = WK_FIELDS(WK_INHERIT(wait, 0, .init = "-1", .help = "Not used")),
};

const wk_class wk_trigger_secret_class = {
    .name = "trigger_secret",
    .extends = "trigger_once",
    .help = "Quake's trigger_once for hidden places",
    .fields = WK_FIELDS(WK_INHERIT(message, 0, .init = "You found a secret")),
};
