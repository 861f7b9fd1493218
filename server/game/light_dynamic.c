#include "game/classes.h"

typedef struct {
    float radius;
} dynamic_light;

const wk_class wk_light_dynamic_class = {
    .name = "light_dynamic",
    .extends = "env_switch",
    .help = "A light that is not baked: it can move, and casts no shadow. Firing it turns it on or off",
    .size = sizeof(dynamic_light),
    .color = {255, 255, 140},
    .fields = WK_FIELDS(
        WK_FIELD(dynamic_light, radius, WK_KEY | WK_NET, .init = "256", .max = 16384, .help = "How far it reaches"),
        WK_INHERIT(rendercolor, 0, .init = "255 255 255", .help = "Its colour")),
};
