#include "game/classes.h"

typedef struct {
    const char *skyset;
    bool starton, on;
    float distance;
} skybox;

static void skybox_spawn(wk_entity *self) {
    skybox *sky = self->data;
    sky->on = sky->starton;
}

static void skybox_use(wk_entity *self, const wk_use *use) {
    skybox *sky = self->data;
    sky->on = wk_switched(use, sky->on);
    wk_fire_targets(self, use->activator);
}

const wk_class wk_env_skybox_class = {
    .name = "env_skybox",
    .help = "A six-sided sky. Firing it turns it on or off, and several blend in layers",
    .size = sizeof(skybox),
    .scope = WK_SCOPE_GLOBAL,
    WK_MARKER_BOX,
    .color = {110, 170, 255},
    .spawn = skybox_spawn,
    .use = skybox_use,
    .fields = WK_FIELDS(WK_FIELD(skybox, skyset, WK_KEY | WK_NET, .kind = WK_KIND_SKY,
                                 .help = "The faces are gfx/env/NAMErt, lf, bk, ft, up and dn"),
                        WK_FIELD(skybox, starton, WK_KEY, .init = "1", .help = "On when the map starts"),
                        WK_FIELD(skybox, on, WK_NET, .help = "Showing"),
                        WK_FIELD(skybox, distance, WK_KEY | WK_NET, .max = 1e6,
                                 .help = "From the eye to a face; 0 is behind everything"),
                        WK_INHERIT(rendercolor, WK_KEY),
                        WK_INHERIT(renderamt, WK_KEY, .help = "Under 255, it blends over what is behind"),
                        WK_INHERIT(target, WK_KEY, .help = "Fired whenever the sky is")),
};
