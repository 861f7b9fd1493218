#include "game/classes.h"

#include <stdlib.h>

enum { MAX_COUNT = 100000 };

typedef struct {
    int count;
    float width, wander, speed;
    wk_id *units;
    int made;
} crowd;

static void crowd_spawn(wk_entity *self) {
    crowd *c = self->data;
    c->count = WK_CLAMP(c->count, 0, MAX_COUNT);
    const int side = (int)ceilf(sqrtf((float)c->count));
    const float spacing = c->width / (float)WK_MAX(side, 1), edge = (spacing - c->width) / 2;
    c->units = calloc((size_t)c->count + 1, sizeof *c->units);
    for (; c->units && c->made < c->count; c->made++) {
        const div_t place = div(c->made, side);
        const wk_vec3 offset = {edge + spacing * (float)place.rem, edge + spacing * (float)place.quot, 0};
        wk_entity *unit = wk_create(self->world, "unit", wk_add(self->origin, offset));
        if (!unit)
            break;
        unit->team = self->team;
        wk_set_number(unit, "wander", c->wander);
        wk_set_number(unit, "speed", c->speed * wk_random(self->world, 0.75f, 1.25f));
        c->units[c->made] = unit->id;
    }
}

// So that editing the crowd in a running map does not leave the old one behind.
static void crowd_remove(wk_entity *self) {
    const crowd *c = self->data;
    for (int i = 0; i < c->made; i++)
        if (wk_get(self->world, c->units[i]))
            wk_remove(wk_get(self->world, c->units[i]));
    free(c->units);
}

const wk_class wk_info_crowd_class = {
    .name = "info_crowd",
    .help = "Fills a square around it with wandering units",
    .size = sizeof(crowd),
    WK_LOGIC_CLASS,
    .spawn = crowd_spawn,
    .remove = crowd_remove,
    .fields = WK_FIELDS(WK_INHERIT(team, WK_KEY),
                        WK_FIELD(crowd, count, WK_KEY, .init = "25", .max = MAX_COUNT, .help = "How many"),
                        WK_FIELD(crowd, width, WK_KEY, .init = "512", .max = 262144, .help = "Of the square"),
                        WK_FIELD(crowd, wander, WK_KEY, .init = "300", .help = "How far each strays"),
                        WK_FIELD(crowd, speed, WK_KEY, .init = "100", .help = "Their average, in units a second")),
};
