#include "game/classes.h"

typedef struct {
    float wait;
} corner;

const wk_class wk_path_corner_class = {
    .name = "path_corner",
    .help = "A point on a route",
    .size = sizeof(corner),
    .scope = WK_SCOPE_SERVER,
    WK_MARKER_BOX,
    .color = {250, 180, 80},
    .fields = WK_FIELDS(WK_INHERIT(target, WK_KEY, .help = "The next corner"),
                        WK_FIELD(corner, wait, WK_KEY, .help = "Seconds to stay here")),
};
