#include "game/door.h"

enum { REVERSED = 2, ONE_WAY = 16, X_AXIS = 64, Y_AXIS = 128 };

typedef struct {
    float distance;
} hinge;

static void rotating_door_spawn(wk_entity *self) {
    const hinge *h = self->data;
    const wk_angles axis = wk_spin_axis(self, X_AXIS, Y_AXIS);
    wk_door *door = wk_data(self, &wk_func_door_class);
    door->swings = axis.yaw != 0 && !(self->spawnflags & (ONE_WAY | WK_DOOR_STARTS_OPEN));
    wk_door_set_up(
        self, (wk_door_pose){self->origin,
                             wk_spun(self->angles, axis, self->spawnflags & REVERSED ? -h->distance : h->distance)});
}

const wk_class wk_func_door_rotating_class = {
    .name = "func_door_rotating",
    .extends = "func_door",
    .help = "A door that turns about the centre of its origin brush, away from whoever opens it",
    .size = sizeof(hinge),
    .spawn = rotating_door_spawn,
    .fields = WK_FIELDS(WK_SPAWNFLAGS(WK_DOOR_FLAGS, {REVERSED, "Clockwise"}, {ONE_WAY, "One way only"},
                                      {X_AXIS, "About X"}, {Y_AXIS, "About Y"}),
                        WK_INHERIT(angles, 0, .help = "How it is turned when closed"),
                        WK_INHERIT(speed, 0, .help = "Degrees a second"),
                        WK_FIELD(hinge, distance, WK_KEY, .init = "90", .help = "Degrees that it turns")),
};
