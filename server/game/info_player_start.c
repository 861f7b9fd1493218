#include "game/classes.h"

const wk_class wk_info_player_start_class = {
    .name = "info_player_start",
    .help = "Where players appear. They take turns among the starts, and join the team of theirs",
    .scope = WK_SCOPE_SERVER,
    .mins = {-16, -16, -36},
    .maxs = {16, 16, 36},
    .color = {0, 255, 0},
    .fields = WK_FIELDS(WK_INHERIT(angles, WK_KEY), WK_INHERIT(team, WK_KEY, .init = "1", .help = "The player's team")),
};
