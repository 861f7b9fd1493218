// What skies, fog and effects have in common: they are on or off, and firing them changes which.
#include "game/classes.h"

typedef struct {
    bool starton, on;
    double toggled;
} state;

static void switch_spawn(wk_entity *self) {
    state *s = self->data;
    s->on = s->starton;
}

static void switch_use(wk_entity *self, const wk_use *use) {
    state *s = self->data;
    if (s->on != wk_switched(use, s->on)) {
        s->on = !s->on;
        s->toggled = wk_time(self->world);
    }
    wk_fire_targets(self, use->activator);
}

const wk_class wk_env_switch_class = {
    .name = "env_switch",
    .help = "Something tinted that firing turns on or off. It is there to be extended",
    .size = sizeof(state),
    .flags = WK_CLASS_INTERNAL,
    WK_AMBIENCE_CLASS,
    .spawn = switch_spawn,
    .use = switch_use,
    .fields = WK_FIELDS(WK_FIELD(state, starton, WK_KEY, .init = "1", .help = "On when the map starts"),
                        WK_FIELD(state, on, WK_NET, .help = "Showing"),
                        WK_FIELD(state, toggled, WK_NET, .help = "When it last changed; 0 if it never has"),
                        WK_INHERIT(target, WK_KEY, .help = "Fired whenever this is"), WK_INHERIT(rendercolor, WK_KEY)),
};
