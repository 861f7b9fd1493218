#include "game/classes.h"

const wk_class wk_info_target_class = {
    .name = "info_target",
    .help = "A named point for other entities to aim at",
    WK_LOGIC_CLASS,
    .fields = WK_FIELDS(WK_INHERIT(angles, WK_KEY)),
};

const wk_class wk_info_teleport_destination_class = {
    .name = "info_teleport_destination",
    .extends = "info_target",
    .help = "Where a trigger_teleport puts the feet of what it moves, and the way that it then faces",
    .mins = {-16, -16, 0},
    .maxs = {16, 16, 72},
};

const wk_class wk_info_null_class = {
    .name = "info_null", .extends = "info_target", .help = "A point for a spotlight to aim at"};
const wk_class wk_info_notnull_class = {
    .name = "info_notnull", .extends = "info_target", .help = "Quake's info_target"};
