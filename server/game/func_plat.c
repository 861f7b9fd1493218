#include "game/common.h"

enum { TOGGLES = 1 };
static constexpr float SECONDS_AT_TOP = 3.0f;

typedef struct {
    float speed, height;
    const char *noise1, *noise2;
    int movesnd, stopsnd;
    bool up, moving;
    bool held; ///< At the top until it is first fired
    wk_vec3 top, bottom;
} plat;

static void move(wk_entity *self, bool up) {
    plat *p = wk_data(self, &wk_func_plat_class);
    if (!p->moving && p->movesnd)
        wk_play_sound(self, p->noise1);
    p->up = up;
    p->moving = true;
    wk_think_in(self, -1);
    wk_slide_to(self, up ? p->top : p->bottom, p->speed);
}

static void plat_approach(wk_entity *self, wk_entity *player) {
    const plat *p = wk_data(self, &wk_func_plat_class);
    if (p->moving || p->held || player->health <= 0)
        return;
    if (p->up)
        wk_think_in(self, 1);
    else
        move(self, true);
}

// The shaft, less a rim, so that brushing its edge does not send the lift away.
static wk_box shaft_of(const wk_entity *self, float height) {
    const wk_box box = wk_box_of(self);
    const float rim_x = fminf(25, (box.max.x - box.min.x) / 2 - 1), rim_y = fminf(25, (box.max.y - box.min.y) / 2 - 1);
    return (wk_box){{box.min.x + rim_x, box.min.y + rim_y, box.max.z - height},
                    {box.max.x - rim_x, box.max.y - rim_y, box.max.z + 8}};
}

static void plat_spawn(wk_entity *self) {
    plat *p = self->data;
    const float height = p->height != 0 ? p->height : self->maxs.z - self->mins.z - 8;
    self->angles = (wk_angles){};
    self->solid = WK_SOLID_BLOCKS;
    p->speed = p->speed > 0 ? p->speed : 150;
    p->top = self->origin;
    p->bottom = wk_sub(self->origin, wk_vec(0, 0, height));
    p->up = p->held = *self->targetname;
    if (!wk_has_halflife_flag(self, TOGGLES))
        wk_make_approach_zone(self, shaft_of(self, fmaxf(height, 0)), plat_approach);
    self->origin = p->up ? p->top : p->bottom;
}

static void plat_use(wk_entity *self, const wk_use *use) {
    plat *p = self->data;
    const bool up = wk_has_halflife_flag(self, TOGGLES) && wk_switched(use, p->up);
    p->held = false;
    if (!p->moving && up != p->up)
        move(self, up);
}

static void plat_arrive(wk_entity *self) {
    plat *p = self->data;
    p->moving = false;
    if (p->stopsnd)
        wk_play_sound(self, p->noise2);
    if (p->up && !wk_has_halflife_flag(self, TOGGLES))
        wk_think_in(self, SECONDS_AT_TOP);
}

static void plat_descend(wk_entity *self) {
    move(self, false);
}

static void plat_blocked(wk_entity *self, wk_entity *other) {
    const plat *p = self->data;
    wk_damage(other, self, 1);
    move(self, !p->up);
}

const wk_class wk_func_plat_class = {
    .name = "func_plat",
    .help = "A lift, built at its top. It rises when a player steps on. With a name, it waits at the top until fired",
    .size = sizeof(plat),
    WK_BRUSH_CLASS(0),
    .spawn = plat_spawn,
    .think = plat_descend,
    .use = plat_use,
    .arrive = plat_arrive,
    .blocked = plat_blocked,
    .fields = WK_FIELDS(WK_RENDER_KEYS, WK_SPAWNFLAGS({TOGGLES, "Moves only when fired"}),
                        WK_FIELD(plat, speed, WK_KEY, .init = "150", .help = "Units a second"),
                        WK_FIELD(plat, height, WK_KEY, .help = "How far it travels; if unset, its own height less 8"),
                        WK_SOUND_KEY(plat, noise1, "sounds/door.wav", "When it starts"),
                        WK_SOUND_KEY(plat, noise2, "sounds/door_stop.wav", "When it stops"), WK_MUTING_KEYS(plat)),
};
