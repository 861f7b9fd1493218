#include "game/common.h"

typedef struct {
    void (*approach)(wk_entity *owner, wk_entity *player);
} zone;

void wk_make_approach_zone(wk_entity *owner, wk_box box, void (*approach)(wk_entity *owner, wk_entity *player)) {
    wk_entity *self = wk_create(owner->world, "approach_zone", wk_box_center(box));
    zone *z = wk_data(self, &wk_approach_zone_class);
    if (!z)
        return;
    z->approach = approach;
    self->owner = owner->id;
    self->solid = WK_SOLID_TRIGGER;
    self->mins = wk_sub(box.min, self->origin);
    self->maxs = wk_sub(box.max, self->origin);
}

static void zone_touch(wk_entity *self, wk_entity *other) {
    const zone *z = self->data;
    wk_entity *owner = wk_get(self->world, self->owner);
    if (!owner)
        wk_remove(self);
    else if (z->approach && wk_is(other, "player"))
        z->approach(owner, other);
}

const wk_class wk_approach_zone_class = {
    .name = "approach_zone",
    .help = "The space in which a door or lift notices players",
    .size = sizeof(zone),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_SERVER,
    .touch = zone_touch,
};
