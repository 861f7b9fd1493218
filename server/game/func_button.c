#include "game/common.h"

enum { STAYS_PUT = 1, TOGGLES = 32, ON_TOUCH = 256 };

typedef struct {
    float speed, wait, lip;
    const char *master, *message, *noise;
    bool pressed, moving;
    wk_vec3 out, in;
    float full_health;
    wk_id activator;
} button;

static void button_spawn(wk_entity *self) {
    button *b = self->data;
    const wk_vec3 direction = wk_take_direction(self);
    b->speed = b->speed > 0 ? b->speed : 40;
    b->wait = b->wait != 0 ? b->wait : 1;
    b->out = self->origin;
    b->in = self->spawnflags & STAYS_PUT ? b->out : wk_slid_origin(self, direction, b->lip != 0 ? b->lip : 4);
    b->full_health = self->health;
    self->solid = WK_SOLID_BLOCKS;
}

static void move(wk_entity *self, bool pressed) {
    button *b = self->data;
    b->pressed = pressed;
    b->moving = true;
    wk_slide_to(self, pressed ? b->in : b->out, b->speed);
}

static void press(wk_entity *self, wk_entity *activator) {
    button *b = self->data;
    if (b->moving || (b->pressed && !(self->spawnflags & TOGGLES)) || !wk_is_unlocked(self, b->master))
        return;
    b->activator = activator ? activator->id : (wk_id){};
    wk_play_sound(self, b->noise);
    move(self, !b->pressed);
}

static void button_arrive(wk_entity *self) {
    button *b = self->data;
    wk_entity *activator = wk_get(self->world, b->activator);
    b->moving = false;
    self->frame = b->pressed;
    if (b->pressed && !(self->spawnflags & TOGGLES))
        wk_think_in(self, b->wait);
    if (b->pressed || self->spawnflags & TOGGLES) {
        if (activator)
            wk_show_text(activator, b->message);
        wk_fire_targets(self, activator);
        return;
    }
    // A multisource counts a button only while it is in.
    WK_FOR (target, wk_find_by_name(self->world, self->target))
        if (wk_is(target, "multisource"))
            wk_use_entity(target, (wk_use){.activator = activator, .caller = self});
}

static void button_release(wk_entity *self) {
    move(self, false);
}

static void button_use(wk_entity *self, const wk_use *use) {
    press(self, use->activator);
}

static void button_touch(wk_entity *self, wk_entity *other) {
    const button *b = self->data;
    const bool by_touch = wk_map_is_for_quake(self->world) ? b->full_health <= 0 : self->spawnflags & ON_TOUCH;
    if (by_touch && wk_is(other, "player"))
        press(self, other);
}

static void button_damage(wk_entity *self, wk_entity *attacker, float amount) {
    const button *b = self->data;
    if (b->full_health > 0 && amount > 0)
        press(self, attacker);
}

const wk_class wk_func_button_class = {
    .name = "func_button",
    .help = "Slides in when it is used, and then fires its target",
    .size = sizeof(button),
    WK_BRUSH_CLASS(WK_CLASS_USABLE),
    .spawn = button_spawn,
    .think = button_release,
    .touch = button_touch,
    .use = button_use,
    .damage = button_damage,
    .arrive = button_arrive,
    .fields =
        WK_FIELDS(WK_DIRECTION_KEY, WK_TARGET_KEYS, WK_RENDER_KEYS, WK_MASTER_KEY(button),
                  WK_SPAWNFLAGS({STAYS_PUT, "Does not move"}, {TOGGLES, "Toggles"}, {ON_TOUCH, "Touch presses it"}),
                  WK_INHERIT(health, WK_KEY, .help = "Over 0, damage presses it"),
                  WK_FIELD(button, speed, WK_KEY, .init = "40", .help = "Units a second"),
                  WK_FIELD(button, wait, WK_KEY, .init = "1", .help = "Seconds before it comes out; -1 is never"),
                  WK_FIELD(button, lip, WK_KEY, .init = "4", .help = "Units that still stick out when it is in"),
                  WK_FIELD(button, message, WK_KEY, .help = "Shown to the player who pressed it"),
                  WK_SOUND_KEY(button, noise, "sounds/button.wav", "When it is pressed"),
                  WK_FIELD(button, pressed, WK_NET, .help = "In, or on its way")),
};
