#include "game/classes.h"

typedef struct {
    float rate, life, speed, spread, gravity, size, endsize;
    wk_color endcolor;
    bool additive;
    const char *sprite;
} emitter;

#define KEY(member, ...) WK_FIELD(emitter, member, WK_KEY | WK_NET, __VA_ARGS__)

const wk_class wk_env_particles_class = {
    .name = "env_particles",
    .extends = "env_switch",
    .help = "A stream of smoke, sparks or spray. Firing it turns it on or off",
    .size = sizeof(emitter),
    .fields =
        WK_FIELDS(WK_INHERIT(angles, WK_KEY, .init = "-90 0 0", .help = "The way that it throws them"),
                  WK_INHERIT(renderamt, WK_KEY), KEY(rate, .init = "20", .max = 2000, .help = "Particles a second"),
                  KEY(life, .init = "2", .max = 60, .help = "Seconds that each lasts"),
                  KEY(speed, .init = "60", .help = "Units a second"),
                  KEY(spread, .init = "15", .max = 180, .help = "Degrees that they stray"),
                  KEY(gravity, .help = "Their acceleration downwards"),
                  KEY(size, .init = "8", .help = "At birth, in units"), KEY(endsize, .init = "8", .help = "At death"),
                  KEY(endcolor, .init = "0 0 0", .help = "Their colour at death"), KEY(additive, .help = "They glow"),
                  KEY(sprite, .kind = WK_KIND_IMAGE, .help = "Their image; a soft dot if unset")),
};
