#include "game/common.h"

enum { STAYS_OPEN = 1, LEFT_FIRST = 2, DOWN_FIRST = 4, NOT_SHOT = 8, ALWAYS_SHOT = 16, OPEN = 2 };

typedef struct {
    float speed, wait, t_width, t_length, dmg;
    const char *message, *noise1;
    double next_message;
    wk_vec3 stops[OPEN + 1];
    int stop, step; ///< Where it is or is going, and which way: 1, -1, or 0 at rest
} secret;

static void secret_spawn(wk_entity *self) {
    secret *s = self->data;
    const wk_vec3 ahead = wk_take_direction(self), right = {ahead.y, -ahead.x, 0};
    const wk_vec3 aside =
        self->spawnflags & DOWN_FIRST ? wk_vec(0, 0, -1) : wk_scale(right, self->spawnflags & LEFT_FIRST ? -1 : 1);
    s->stops[0] = self->origin;
    s->stops[1] = s->t_width != 0 ? wk_along(self->origin, aside, s->t_width) : wk_slid_origin(self, aside, 0);
    s->stops[2] = wk_along(s->stops[1], ahead,
                           s->t_length != 0 ? s->t_length : wk_distance(self->origin, wk_slid_origin(self, ahead, 0)));
    self->solid = WK_SOLID_BLOCKS;
    self->health = self->spawnflags & ALWAYS_SHOT || (!*self->targetname && !(self->spawnflags & NOT_SHOT));
}

static void secret_advance(wk_entity *self) {
    secret *s = self->data;
    s->stop += s->step;
    wk_play_sound(self, s->noise1);
    wk_slide_to(self, s->stops[s->stop], s->speed);
}

static void secret_arrive(wk_entity *self) {
    secret *s = self->data;
    s->step = s->stop == OPEN ? -1 : s->stop == 0 ? 0 : s->step;
    if (s->step && !(s->stop == OPEN && self->spawnflags & STAYS_OPEN))
        wk_think_in(self, s->stop == OPEN ? s->wait : 1);
}

static void secret_use(wk_entity *self, const wk_use *use) {
    secret *s = self->data;
    if (s->step)
        return;
    s->step = 1;
    secret_advance(self);
    wk_fire_targets(self, use->activator);
}

static void secret_damage(wk_entity *self, wk_entity *attacker, float amount) {
    if (self->health > 0 && amount > 0)
        secret_use(self, &(wk_use){.activator = attacker});
}

static void secret_touch(wk_entity *self, wk_entity *other) {
    secret *s = self->data;
    if (!s->step && wk_is(other, "player"))
        wk_explain(other, s->message, &s->next_message);
}

static void secret_blocked(wk_entity *self, wk_entity *other) {
    const secret *s = self->data;
    wk_damage(other, self, s->dmg);
}

#define KEY(member, ...) WK_FIELD(secret, member, WK_KEY, __VA_ARGS__)

const wk_class wk_func_door_secret_class = {
    .name = "func_door_secret",
    .help = "Quake's secret door: when struck or fired it steps aside, then slides along its direction",
    .size = sizeof(secret),
    WK_BRUSH_CLASS(0),
    .spawn = secret_spawn,
    .think = secret_advance,
    .touch = secret_touch,
    .use = secret_use,
    .damage = secret_damage,
    .arrive = secret_arrive,
    .blocked = secret_blocked,
    .fields = WK_FIELDS(WK_DIRECTION_KEY, WK_TARGET_KEYS,
                        WK_SPAWNFLAGS({STAYS_OPEN, "Stays open"}, {LEFT_FIRST, "Left first"},
                                      {DOWN_FIRST, "Down first"}, {NOT_SHOT, "Damage does not open it"},
                                      {ALWAYS_SHOT, "Damage opens it even if it has a name"}),
                        KEY(speed, .init = "50", .min = 1, .max = 100000, .help = "Units a second"),
                        KEY(wait, .init = "5", .help = "Seconds before it closes; -1 is never"),
                        KEY(t_width, .help = "How far it steps aside; its own size if unset"),
                        KEY(t_length, .help = "How far it slides; its own size if unset"),
                        KEY(dmg, .help = "Damage each tick to what blocks it"),
                        KEY(message, .help = "Shown to a player who touches it while it is shut"),
                        WK_SOUND_KEY(secret, noise1, "sounds/door.wav", "When it moves")),
};
