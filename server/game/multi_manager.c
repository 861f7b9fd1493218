#include "game/common.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { OVERLAPS = 1 };

typedef struct {
    double busy_until;
} manager;

bool wk_managed_target(const char *key, char name[256]) {
    static const char *const ordinary[] = {"classname", "targetname", "origin", "angle",
                                           "angles",    "spawnflags", "wait"};
    for (size_t i = 0; i < WK_COUNT(ordinary); i++)
        if (strcasecmp(key, ordinary[i]) == 0)
            return false;
    // Editors make a repeated key unique as "door#1".
    snprintf(name, 256, "%.*s", (int)strcspn(key, "#"), key);
    return key[0] != '_';
}

static void manager_use(wk_entity *self, const wk_use *use) {
    manager *m = self->data;
    const double now = wk_time(self->world);
    if (now < m->busy_until - 0.001 && !(self->spawnflags & OVERLAPS))
        return;
    char name[256];
    for (int i = 0; wk_key_name(self, i); i++) {
        if (!wk_managed_target(wk_key_name(self, i), name))
            continue;
        const float delay = strtof(wk_key_value(self, i), nullptr);
        m->busy_until = fmax(m->busy_until, now + delay);
        wk_fire(self->world, name, (wk_use){.activator = use->activator, .caller = self}, delay);
    }
}

const wk_class wk_multi_manager_class = {
    .name = "multi_manager",
    .help =
        "Fires many targets in turn. Add a key for each: its name is the target, and its value the delay in seconds",
    .size = sizeof(manager),
    .flags = WK_CLASS_ANY_KEYS,
    WK_LOGIC_CLASS,
    .use = manager_use,
    .fields = WK_FIELDS(WK_SPAWNFLAGS({OVERLAPS, "Can start again before it has finished"})),
};
