#include "game/classes.h"

// Not Half-Life's "start on", because a sprite that merely has a name must show.
enum { STARTS_HIDDEN = 8 };

static void prop_spawn(wk_entity *self) {
    self->invisible = self->spawnflags & STARTS_HIDDEN;
}

static void prop_use(wk_entity *self, const wk_use *use) {
    self->invisible = !wk_switched(use, !self->invisible);
    self->animtime = wk_time(self->world);
}

const wk_class wk_prop_model_class = {
    .name = "prop_model",
    .help = "A model. Firing it hides or shows it",
    WK_MARKER_BOX,
    .color = {200, 140, 230},
    .spawn = prop_spawn,
    .use = prop_use,
    .fields = WK_FIELDS(WK_SPAWNFLAGS({STARTS_HIDDEN, "Starts hidden"}), WK_INHERIT(scale, WK_KEY),
                        WK_INHERIT(teamcolor, WK_KEY), WK_INHERIT(sequence, WK_KEY), WK_INHERIT(framerate, WK_KEY),
                        WK_INHERIT(skin, WK_KEY), WK_INHERIT(body, WK_KEY), WK_RENDER_KEYS),
};

typedef struct {
    int headings, frames;
} sprite;

const wk_class wk_env_sprite_class = {
    .name = "env_sprite",
    .help = "An upright picture that faces the viewer, centred on its origin. Firing it hides or shows it",
    .size = sizeof(sprite),
    WK_MARKER_BOX,
    .color = {230, 200, 90},
    .spawn = prop_spawn,
    .use = prop_use,
    .fields = WK_FIELDS(
        WK_INHERIT(model, WK_KEY, .kind = WK_KIND_SPRITE, .help = "An image or a .spr file"),
        WK_SPAWNFLAGS({STARTS_HIDDEN, "Starts hidden"}), WK_INHERIT(scale, WK_KEY, .help = "Units a texel; 1 if unset"),
        WK_INHERIT(framerate, WK_KEY, .help = "Frames a second"), WK_RENDER_KEYS,
        WK_FIELD(sprite, headings, WK_KEY | WK_NET, .init = "1", .choices = WK_CHOICES({1, "One"}, {8, "Eight"}),
                 .help = "Columns of the image: a picture for each way that it can face"),
        WK_FIELD(sprite, frames, WK_KEY | WK_NET, .init = "1", .min = 1, .max = 256,
                 .help = "Rows of the image, played in turn")),
};
