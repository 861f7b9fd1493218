#include "game/classes.h"

const wk_class wk_prop_model_class = {
    .name = "prop_model",
    .help = "A model",
    WK_MARKER_BOX,
    .color = {200, 140, 230},
    .fields = WK_FIELDS(WK_INHERIT(scale, WK_KEY), WK_INHERIT(teamcolor, WK_KEY)),
};
