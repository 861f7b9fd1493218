#include "game/classes.h"

const wk_class wk_env_sprite_class = {
    .name = "env_sprite",
    .help = "An upright picture that faces the viewer, centred on its origin",
    WK_MARKER_BOX,
    .color = {230, 200, 90},
    .fields = WK_FIELDS(WK_INHERIT(model, WK_KEY, .kind = WK_KIND_SPRITE, .help = "An image or a .spr file"),
                        WK_INHERIT(scale, WK_KEY, .help = "Units a texel; 1 if unset")),
};
