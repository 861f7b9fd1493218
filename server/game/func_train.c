#include "game/common.h"

enum { PASSABLE = 8, CORNER_HOLDS = 1, CORNER_TELEPORTS = 2, CORNER_FIRES_ONCE = 4 };

typedef struct {
    float speed, dmg;
    wk_angles avelocity;
    bool running;
    double next_damage;
} train;

// Half-Life puts the train's centre on a corner, and Quake its lowest corner.
static wk_vec3 origin_at(const wk_entity *self, const wk_entity *corner) {
    return wk_sub(corner->origin, wk_map_is_for_quake(self->world) ? self->mins : wk_mix(self->mins, self->maxs, 0.5f));
}

// `self->target` is always the corner that the train is going to.
static void depart(wk_entity *self) {
    train *t = self->data;
    const wk_entity *corner = wk_find(self->world, self->target);
    t->running = corner != nullptr;
    if (!corner)
        return;
    if (corner->spawnflags & CORNER_TELEPORTS)
        wk_teleport(self, origin_at(self, corner), self->angles);
    const float seconds = wk_distance(self->origin, origin_at(self, corner)) / t->speed;
    wk_move_to(self, origin_at(self, corner), wk_spun(self->angles, t->avelocity, seconds), seconds);
}

static void leave_behind(wk_entity *self, const wk_entity *corner) {
    train *t = self->data;
    const float speed = (float)wk_get_number(corner, "speed");
    t->speed = speed > 0 ? speed : t->speed > 0 ? t->speed : 100;
    self->target = corner->target;
}

static void train_arrive(wk_entity *self) {
    train *t = self->data;
    wk_entity *corner = wk_find(self->world, self->target);
    const float wait = corner ? (float)wk_get_number(corner, "wait") : -1;
    t->running = corner && wait >= 0 && !(corner->spawnflags & CORNER_HOLDS);
    if (!corner)
        return;
    leave_behind(self, corner);
    if (t->running && wait > 0)
        wk_think_in(self, wait);
    else if (t->running)
        depart(self);
    const char *message = wk_get_string(corner, "message");
    if (corner->spawnflags & CORNER_FIRES_ONCE && *message)
        wk_set_key(corner, "message", "");
    wk_fire(self->world, message, (wk_use){.activator = self, .caller = corner}, 0);
}

static void train_spawn(wk_entity *self) {
    const wk_entity *first = wk_find(self->world, self->target);
    self->angles = (wk_angles){};
    self->solid = wk_has_halflife_flag(self, PASSABLE) ? WK_SOLID_NOT : WK_SOLID_BLOCKS;
    if (!first) {
        wk_entity_warning(self, "its target is no path_corner");
        return;
    }
    self->origin = origin_at(self, first);
    leave_behind(self, first);
    if (!*self->targetname)
        depart(self);
}

static void train_use(wk_entity *self, const wk_use *) {
    train *t = self->data;
    if (!t->running) {
        depart(self);
    } else if (!wk_map_is_for_quake(self->world)) {
        t->running = false;
        wk_stop(self);
        wk_think_in(self, -1);
    }
}

static void train_blocked(wk_entity *self, wk_entity *other) {
    train *t = self->data;
    if (wk_time(self->world) < t->next_damage)
        return;
    t->next_damage = wk_time(self->world) + 0.5;
    wk_damage(other, self, t->dmg);
}

const wk_class wk_func_train_class = {
    .name = "func_train",
    .help = "Brushes that travel from path_corner to path_corner. With a name, firing it starts and stops it",
    .size = sizeof(train),
    WK_BRUSH_CLASS(0),
    .spawn = train_spawn,
    .think = depart,
    .use = train_use,
    .arrive = train_arrive,
    .blocked = train_blocked,
    .fields = WK_FIELDS(
        WK_RENDER_KEYS, WK_INHERIT(target, WK_KEY, .help = "The path_corner where it starts"),
        WK_SPAWNFLAGS({PASSABLE, "Passable"}), WK_FIELD(train, speed, WK_KEY, .init = "100", .help = "Units a second"),
        WK_FIELD(train, avelocity, WK_KEY, .help = "Pitch, yaw and roll that it turns each second as it travels"),
        WK_FIELD(train, dmg, WK_KEY, .init = "2", .help = "Damage each half second to what blocks it")),
};
