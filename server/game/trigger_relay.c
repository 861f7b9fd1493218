#include "game/classes.h"

enum { ONCE = 1, OFF = 0, ON = 1, TOGGLE = 2 };

typedef struct {
    int triggerstate;
    const char *message;
} relay;

static void relay_use(wk_entity *self, const wk_use *use) {
    const relay *r = self->data;
    if (self->spawnflags & ONCE)
        wk_remove(self);
    if (use->activator)
        wk_show_text(use->activator, r->message);
    wk_fire_targets_as(self, use->activator,
                       r->triggerstate == OFF  ? WK_USE_OFF
                       : r->triggerstate == ON ? WK_USE_ON
                                               : WK_USE_TOGGLE);
}

const wk_class wk_trigger_relay_class = {
    .name = "trigger_relay",
    .help = "Fires its target when it is fired: after a delay, or to turn it only on or only off",
    .size = sizeof(relay),
    WK_LOGIC_CLASS,
    .use = relay_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_SPAWNFLAGS({ONCE, "Only once"}),
                        WK_FIELD(relay, triggerstate, WK_KEY, .init = "2", .help = "What it asks of switches",
                                 .choices = WK_CHOICES({OFF, "Off"}, {ON, "On"}, {TOGGLE, "Toggle"})),
                        WK_FIELD(relay, message, WK_KEY, .help = "Shown to the player who set it off")),
};

static void auto_spawn(wk_entity *self) {
    wk_think_in(self, 0.1f);
}

static void auto_think(wk_entity *self) {
    wk_base_use(self, &(wk_use){.activator = self});
}

const wk_class wk_trigger_auto_class = {
    .name = "trigger_auto",
    .extends = "trigger_relay",
    .help = "Fires its target when the map starts",
    .spawn = auto_spawn,
    .think = auto_think,
};
