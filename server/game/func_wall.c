// Brushes that stay where they are.
#include "game/classes.h"

static void wall_spawn(wk_entity *self) {
    self->solid = WK_SOLID_BLOCKS;
    self->angles = (wk_angles){};
}

static void wall_use(wk_entity *self, const wk_use *use) {
    self->frame = wk_switched(use, self->frame != 0);
}

const wk_class wk_func_wall_class = {
    .name = "func_wall",
    .help = "Solid brushes that can be glass, or be removed. Firing it switches its +0 and +a textures",
    WK_BRUSH_CLASS(0),
    .spawn = wall_spawn,
    .use = wall_use,
    .fields = WK_FIELDS(WK_RENDER_KEYS),
};

static void illusionary_spawn(wk_entity *self) {
    self->solid = self->skin <= -3 && self->skin >= -5 ? WK_SOLID_WATER
                  : self->skin == -16                  ? WK_SOLID_LADDER
                                                       : WK_SOLID_NOT;
    self->angles = (wk_angles){};
}

const wk_class wk_func_illusionary_class = {
    .name = "func_illusionary",
    .extends = "func_wall",
    .help = "Brushes that are seen and walked through",
    .spawn = illusionary_spawn,
    .fields = WK_FIELDS(WK_INHERIT(skin, WK_KEY, .help = "What fills it: -3 water, -4 slime, -5 lava, -16 ladder")),
};

static void ladder_spawn(wk_entity *self) {
    self->solid = WK_SOLID_LADDER;
    self->invisible = true;
    self->angles = (wk_angles){};
}

const wk_class wk_func_ladder_class = {
    .name = "func_ladder",
    .help = "Unseen brushes that players climb. Put it over what looks like the ladder",
    WK_BRUSH_CLASS(0),
    .spawn = ladder_spawn,
};
