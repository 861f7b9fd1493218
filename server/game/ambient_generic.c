#include "game/common.h"

enum { EVERYWHERE = 1, SMALL = 2, LARGE = 8, STARTS_SILENT = 16, ONCE = 32 };

typedef struct {
    const char *message;
    float volume, radius, pitch;
    bool playing;
} ambient;

static void ambient_spawn(wk_entity *self) {
    ambient *a = self->data;
    const float usual_radius = self->spawnflags & SMALL ? 500 : self->spawnflags & LARGE ? 1250 : 800;
    a->radius = self->spawnflags & EVERYWHERE ? 0 : a->radius > 0 ? a->radius : usual_radius;
    a->volume = self->health / 10;
    a->playing = !(self->spawnflags & (STARTS_SILENT | ONCE));
}

static void ambient_use(wk_entity *self, const wk_use *use) {
    ambient *a = self->data;
    if (self->spawnflags & ONCE)
        wk_send_sound(self->world, (wk_sound){a->message, self->origin, a->volume, a->radius, a->pitch / 100});
    else
        a->playing = wk_switched(use, a->playing);
}

const wk_class wk_ambient_generic_class = {
    .name = "ambient_generic",
    .help = "A sound. Firing it starts or stops the loop, or plays it once",
    .size = sizeof(ambient),
    WK_AMBIENCE_CLASS,
    .spawn = ambient_spawn,
    .use = ambient_use,
    .fields = WK_FIELDS(
        WK_SPAWNFLAGS({EVERYWHERE, "Heard everywhere"}, {SMALL, "Small radius"}, {4, "Medium radius"},
                      {LARGE, "Large radius"}, {STARTS_SILENT, "Starts silent"}, {ONCE, "Does not loop"}),
        WK_INHERIT(health, WK_KEY, .init = "10", .max = 10, .help = "Its volume"),
        WK_FIELD(ambient, message, WK_KEY | WK_NET, .kind = WK_KIND_SOUND, .help = "A WAV or Ogg file"),
        WK_FIELD(ambient, radius, WK_KEY | WK_NET, .help = "It is silent beyond this; if unset, the flags decide"),
        WK_FIELD(ambient, pitch, WK_KEY | WK_NET, .init = "100", .min = 1, .max = 400, .help = "Per cent of its own"),
        WK_FIELD(ambient, volume, WK_NET, .help = "From 0 to 1"),
        WK_FIELD(ambient, playing, WK_NET, .help = "The loop is on")),
};
