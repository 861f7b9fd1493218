#include "game/classes.h"

enum { FADES_IN = 1, ACTIVATOR_ONLY = 4 };

typedef struct {
    float duration, holdtime;
    bool fadein;
    double started;
} fade;

static void fade_use(wk_entity *self, const wk_use *use) {
    fade *f = self->data;
    if (self->spawnflags & ACTIVATOR_ONLY && !wk_is(use->activator, "player"))
        return;
    self->owner = self->spawnflags & ACTIVATOR_ONLY ? use->activator->id : (wk_id){};
    f->fadein = self->spawnflags & FADES_IN;
    f->started = fmax(wk_time(self->world), 0.001); // Zero means never.
    wk_fire_targets(self, use->activator);
}

const wk_class wk_env_fade_class = {
    .name = "env_fade",
    .help = "Fades the screen to a colour, or from one, when it is fired",
    .size = sizeof(fade),
    WK_AMBIENCE_CLASS,
    .use = fade_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS,
                        WK_SPAWNFLAGS({FADES_IN, "From the colour"}, {ACTIVATOR_ONLY, "Only for who set it off"}),
                        WK_FIELD(fade, duration, WK_KEY | WK_NET, .init = "2", .help = "Seconds that the fade takes"),
                        WK_FIELD(fade, holdtime, WK_KEY | WK_NET, .help = "Seconds at the full colour"),
                        WK_FIELD(fade, fadein, WK_NET, .help = "It goes from the colour"),
                        WK_FIELD(fade, started, WK_NET, .help = "When it was last fired"),
                        WK_INHERIT(rendercolor, WK_KEY, .help = "The colour"), WK_INHERIT(renderamt, WK_KEY)),
};
