#include "game/common.h"

#include <stdio.h>

enum { SILENT = 1 };

typedef struct {
    int count;
    const char *message, *master;
} counter;

static void counter_spawn(wk_entity *self) {
    counter *c = self->data;
    c->count = c->count > 0 ? c->count : 2;
}

static void counter_use(wk_entity *self, const wk_use *use) {
    counter *c = self->data;
    if (!wk_is_unlocked(self, c->master))
        return;
    c->count = WK_MAX(c->count, 1) - 1;
    char progress[32];
    snprintf(progress, sizeof progress, "%d more to go", c->count);
    if (use->activator && (c->count <= 0 || !(self->spawnflags & SILENT)))
        wk_show_text(use->activator, c->count > 0 ? progress : c->message);
    if (c->count > 0)
        return;
    wk_remove(self);
    wk_fire_targets(self, use->activator);
}

const wk_class wk_trigger_counter_class = {
    .name = "trigger_counter",
    .help = "Fires its target, once, when it has been fired enough times",
    .size = sizeof(counter),
    WK_LOGIC_CLASS,
    .spawn = counter_spawn,
    .use = counter_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_SPAWNFLAGS({SILENT, "Does not show the count"}), WK_MASTER_KEY(counter),
                        WK_FIELD(counter, count, WK_KEY, .init = "2", .help = "How many times"),
                        WK_FIELD(counter, message, WK_KEY, .help = "Shown to the player who completes it")),
};
