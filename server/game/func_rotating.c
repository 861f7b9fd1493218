#include "game/common.h"

enum { STARTS_ON = 1, REVERSED = 2, X_AXIS = 4, Y_AXIS = 8, GRADUAL = 16, HURTS = 32, PASSABLE = 64 };

typedef struct {
    float speed, fanfriction, dmg;
    bool on;
    float share; ///< Of its full speed
} rotor;

static void rotor_spawn(wk_entity *self) {
    rotor *r = self->data;
    r->on = self->spawnflags & STARTS_ON;
    self->solid = self->spawnflags & PASSABLE ? WK_SOLID_NOT : WK_SOLID_BLOCKS;
}

static void rotor_tick(wk_entity *self, float dt) {
    rotor *r = self->data;
    const float change = self->spawnflags & GRADUAL && r->fanfriction > 0 ? r->fanfriction / 10 * dt : 1;
    r->share = WK_CLAMP(r->share + (r->on ? change : -change), 0, 1);
    wk_set_ticking(self, r->on || r->share > 0);
    const float degrees = r->speed * r->share * (self->spawnflags & REVERSED ? -dt : dt);
    const wk_angles to = wk_spun(self->angles, wk_spin_axis(self, X_AXIS, Y_AXIS), degrees);
    wk_entity *blocker =
        wk_push(self, self->origin, (wk_angles){fmodf(to.pitch, 360), fmodf(to.yaw, 360), fmodf(to.roll, 360)});
    if (blocker)
        wk_damage(blocker, self, r->dmg);
}

static void rotor_use(wk_entity *self, const wk_use *use) {
    rotor *r = self->data;
    r->on = wk_switched(use, r->on);
    wk_set_ticking(self, true);
}

static void rotor_touch(wk_entity *self, wk_entity *other) {
    const rotor *r = self->data;
    if (self->spawnflags & HURTS)
        wk_damage(other, self, fabsf(r->speed) * r->share / 10);
}

const wk_class wk_func_rotating_class = {
    .name = "func_rotating",
    .help = "Brushes that turn about the centre of their origin brush. Firing it starts and stops it",
    .size = sizeof(rotor),
    WK_BRUSH_CLASS(0),
    .spawn = rotor_spawn,
    .tick = rotor_tick,
    .touch = rotor_touch,
    .use = rotor_use,
    .fields = WK_FIELDS(WK_RENDER_KEYS,
                        WK_SPAWNFLAGS({STARTS_ON, "Starts on"}, {REVERSED, "Clockwise"}, {X_AXIS, "About X"},
                                      {Y_AXIS, "About Y"}, {GRADUAL, "Speeds up and slows down"},
                                      {HURTS, "Hurts to touch"}, {PASSABLE, "Passable"}),
                        WK_FIELD(rotor, speed, WK_KEY, .init = "100", .help = "Degrees a second"),
                        WK_FIELD(rotor, fanfriction, WK_KEY, .init = "20", .max = 100,
                                 .help = "Per cent of its speed gained or lost in a tenth of a second"),
                        WK_FIELD(rotor, dmg, WK_KEY, .help = "Damage each tick to what blocks it")),
};
