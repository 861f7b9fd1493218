#include "game/classes.h"

typedef struct {
    float wait, speed;
    const char *message;
} corner;

const wk_class wk_path_corner_class = {
    .name = "path_corner",
    .help = "A point on the route of a train or a patrol",
    .size = sizeof(corner),
    WK_LOGIC_CLASS,
    .fields =
        WK_FIELDS(WK_INHERIT(target, WK_KEY, .help = "The next corner"),
                  WK_SPAWNFLAGS({1, "A train waits here until it is fired"}, {2, "A train jumps here at once"},
                                {4, "Fires only once"}),
                  WK_FIELD(corner, wait, WK_KEY, .help = "Seconds to stay here"),
                  WK_FIELD(corner, speed, WK_KEY, .help = "A train's speed from here on; 0 keeps it"),
                  WK_FIELD(corner, message, WK_KEY, .kind = WK_KIND_TARGET, .help = "Fired when a train arrives")),
};
