#include "game/common.h"

#include <string.h>

enum { MAX_INPUTS = 64 };

typedef struct {
    bool on;
    int inputs, active_count;
    wk_id active[MAX_INPUTS];
} source;

static bool fires(const wk_entity *entity, const char *name) {
    if (!wk_is(entity, "multi_manager"))
        return entity->target && strcmp(entity->target, name) == 0;
    char target[256];
    for (int i = 0; wk_key_name(entity, i); i++)
        if (wk_managed_target(wk_key_name(entity, i), target) && strcmp(target, name) == 0)
            return true;
    return false;
}

static void source_spawn(wk_entity *self) {
    source *s = self->data;
    if (*self->targetname)
        WK_FOR (entity, wk_find_by_class(self->world, nullptr))
            s->inputs += fires(entity, self->targetname);
    if (s->inputs > MAX_INPUTS)
        wk_entity_warning(self, "more than 64 entities fire it, so it can never turn on");
    s->on = s->inputs == 0;
}

// Each input toggles its own place. One that is gone by the time that its firing arrives can only turn on.
static void source_use(wk_entity *self, const wk_use *use) {
    source *s = self->data;
    int place = 0;
    while (place < s->active_count && !(use->caller && s->active[place].bits == use->caller->id.bits))
        place++;
    if (place < s->active_count)
        s->active[place] = s->active[--s->active_count];
    else if (place < MAX_INPUTS)
        s->active[s->active_count++] = use->caller ? use->caller->id : (wk_id){};
    s->on = s->active_count >= s->inputs;
    if (s->on)
        wk_fire_targets(self, use->activator);
}

const wk_class wk_multisource_class = {
    .name = "multisource",
    .help = "On, and fires its target, once everything that targets it has fired. Doors and triggers name it as their "
            "master",
    .size = sizeof(source),
    WK_LOGIC_CLASS,
    .spawn = source_spawn,
    .use = source_use,
    .fields = WK_FIELDS(WK_TARGET_KEYS, WK_FIELD(source, on, 0, .help = "All its inputs have fired")),
};
