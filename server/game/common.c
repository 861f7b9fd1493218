#include "game/common.h"

bool wk_has_halflife_flag(const wk_entity *self, int flag) {
    return self->spawnflags & flag && !wk_map_is_for_quake(self->world);
}

bool wk_is_unlocked(const wk_entity *self, const char *master) {
    const wk_entity *lock = wk_find(self->world, master);
    return !wk_is(lock, "multisource") || wk_get_number(lock, "on") != 0;
}

void wk_explain(wk_entity *player, const char *text, double *next) {
    if (wk_time(player->world) < *next)
        return;
    *next = wk_time(player->world) + 2;
    wk_show_text(player, text);
}

// Rounded, because the sine of a right angle in floats would make a door drift sideways.
static float tidy(float component) {
    return roundf(component * 1e6f) / 1e6f;
}

wk_vec3 wk_take_direction(wk_entity *self) {
    const wk_vec3 forward = wk_axes_of(self->angles).forward;
    self->angles = (wk_angles){};
    return wk_vec(tidy(forward.x), tidy(forward.y), tidy(forward.z));
}

void wk_become_trigger(wk_entity *self) {
    self->solid = WK_SOLID_TRIGGER;
    self->angles = (wk_angles){};
}

bool wk_sets_off(const wk_entity *self, const wk_entity *other) {
    return wk_is(other, "player") ? !wk_has_halflife_flag(self, 2) : wk_has_halflife_flag(self, 1);
}

wk_vec3 wk_slid_origin(const wk_entity *self, wk_vec3 direction, float lip) {
    const wk_vec3 size = wk_sub(self->maxs, self->mins);
    const float length = fabsf(direction.x * size.x) + fabsf(direction.y * size.y) + fabsf(direction.z * size.z);
    return wk_along(self->origin, direction, length - lip);
}

void wk_slide_to(wk_entity *self, wk_vec3 origin, float speed) {
    wk_move_to(self, origin, self->angles, wk_distance(self->origin, origin) / speed);
}

wk_box wk_box_of(const wk_entity *self) {
    return wk_box_move((wk_box){self->mins, self->maxs}, self->origin);
}

wk_angles wk_spin_axis(const wk_entity *self, int x_flag, int y_flag) {
    if (self->spawnflags & x_flag)
        return (wk_angles){.roll = 1};
    return self->spawnflags & y_flag ? (wk_angles){.pitch = 1} : (wk_angles){.yaw = 1};
}

wk_angles wk_spun(wk_angles angles, wk_angles axis, float degrees) {
    return (wk_angles){angles.pitch + axis.pitch * degrees, angles.yaw + axis.yaw * degrees,
                       angles.roll + axis.roll * degrees};
}

void wk_switch_trigger(wk_entity *self, const wk_use *use) {
    self->solid = wk_switched(use, self->solid == WK_SOLID_TRIGGER) ? WK_SOLID_TRIGGER : WK_SOLID_NOT;
}
