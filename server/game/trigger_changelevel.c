#include "game/common.h"

enum { ONLY_WHEN_FIRED = 2 };

typedef struct {
    const char *map;
    double ready;
} exit_trigger;

static void leave(wk_entity *self) {
    exit_trigger *e = self->data;
    // If the map cannot be loaded, a player who stands here must not ask again every tick.
    if (wk_time(self->world) < e->ready)
        return;
    e->ready = wk_time(self->world) + 5;
    wk_change_map(self->world, e->map);
}

static void exit_touch(wk_entity *self, wk_entity *other) {
    if (wk_is(other, "player") && !wk_has_halflife_flag(self, ONLY_WHEN_FIRED))
        leave(self);
}

static void exit_use(wk_entity *self, const wk_use *) {
    leave(self);
}

const wk_class wk_trigger_changelevel_class = {
    .name = "trigger_changelevel",
    .help = "Takes every player to another map",
    .size = sizeof(exit_trigger),
    WK_TRIGGER_CLASS,
    .spawn = wk_become_trigger,
    .touch = exit_touch,
    .use = exit_use,
    .fields =
        WK_FIELDS(WK_SPAWNFLAGS({ONLY_WHEN_FIRED, "Only when fired"}),
                  WK_FIELD(exit_trigger, map, WK_KEY, .kind = WK_KIND_MAP, .help = "Its name, without folder or .map")),
};
