#include "game/classes.h"

static void water_spawn(wk_entity *self) {
    wk_base_spawn(self);
    self->solid = WK_SOLID_WATER;
}

// Unlike a door, it moves only when it is fired.
static void water_touch(wk_entity *, wk_entity *) {
}

const wk_class wk_func_water_class = {
    .name = "func_water",
    .extends = "func_door",
    .help = "A body of liquid that can be see-through. Firing it moves it as it would a door",
    .spawn = water_spawn,
    .touch = water_touch,
    .fields = WK_FIELDS(WK_INHERIT(skin, WK_KEY, .init = "-3", .help = "What it is",
                                   .choices = WK_CHOICES({-3, "Water"}, {-4, "Slime"}, {-5, "Lava"})),
                        WK_INHERIT(noise1, 0, .init = ""), WK_INHERIT(noise2, 0, .init = "")),
};
