#include "game/classes.h"

typedef struct {
    const char *skyset;
    float distance, rotation, fade;
    int frames;
    wk_color daylight;
} skybox;

#define KEY(member, ...) WK_FIELD(skybox, member, WK_KEY | WK_NET, __VA_ARGS__)

const wk_class wk_env_skybox_class = {
    .name = "env_skybox",
    .extends = "env_switch",
    .help = "A six-sided sky. Firing it turns it on or off, and several blend in layers",
    .size = sizeof(skybox),
    .fields = WK_FIELDS(KEY(skyset, .kind = WK_KIND_SKY, .help = "The faces are gfx/env/NAMErt, lf, bk, ft, up and dn"),
                        KEY(distance, .max = 1e6, .help = "From the eye to a face; 0 is behind everything"),
                        KEY(frames, .max = 256, .help = "Over 1, it plays the sets NAME0, NAME1 and so on"),
                        KEY(rotation, .help = "Degrees a second that it turns"),
                        KEY(fade, .max = 86400, .help = "Seconds that it takes to come and go"),
                        KEY(daylight, .init = "255 255 255", .help = "Tints the sunlight while it shows"),
                        WK_INHERIT(framerate, WK_KEY, .help = "Frames a second"),
                        WK_INHERIT(renderamt, WK_KEY, .help = "Under 255, it blends over what is behind")),
};
