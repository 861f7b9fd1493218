#include "game/classes.h"

typedef struct {
    wk_vec3 end;
    wk_id end_entity;
    float width, noise;
    const char *sprite;
} beam;

// Clients are not sent plain markers, so they need the place as well.
static void beam_spawn(wk_entity *self) {
    beam *b = self->data;
    const wk_entity *end = wk_get(self->world, b->end_entity);
    if (end)
        b->end = wk_center(end);
    wk_base_spawn(self);
}

#define KEY(member, ...) WK_FIELD(beam, member, WK_KEY | WK_NET, __VA_ARGS__)

const wk_class wk_env_beam_class = {
    .name = "env_beam",
    .extends = "env_switch",
    .help = "A glowing line from its origin. Firing it turns it on or off",
    .size = sizeof(beam),
    .spawn = beam_spawn,
    .fields = WK_FIELDS(
        KEY(end_entity, .help = "The entity at its other end"),
        KEY(end, .precision = 0.125f, .help = "Its other end, if no entity is there"),
        KEY(width, .init = "4", .help = "In units"), KEY(noise, .help = "How far it jitters, like lightning"),
        KEY(sprite, .kind = WK_KIND_IMAGE, .help = "An image to stretch along it"), WK_INHERIT(renderamt, WK_KEY)),
};
