#include "game/classes.h"

typedef struct {
    float start, end, fade;
    bool sky;
} fog;

#define KEY(member, ...) WK_FIELD(fog, member, WK_KEY | WK_NET, __VA_ARGS__)

const wk_class wk_env_fog_class = {
    .name = "env_fog",
    .extends = "env_switch",
    .help = "Fog over the whole map. Firing it turns it on or off",
    .size = sizeof(fog),
    .fields = WK_FIELDS(KEY(start, .help = "The distance at which it begins"),
                        KEY(end, .init = "2048", .help = "The distance at which it is thickest"),
                        KEY(sky, .help = "It hides the sky too"),
                        KEY(fade, .max = 86400, .help = "Seconds that it takes to come and go"),
                        WK_INHERIT(rendercolor, 0, .init = "160 170 180", .help = "Its colour"),
                        WK_INHERIT(renderamt, WK_KEY, .help = "Its opacity at its thickest")),
};
