#include "game/classes.h"

typedef struct {
    const char *master;
} start;

#define START_CLASS                                                                                               \
    .size = sizeof(start), .scope = WK_SCOPE_SERVER, .mins = {-16, -16, -36}, .maxs = {16, 16, 36},               \
    .fields =                                                                                                     \
        WK_FIELDS(WK_INHERIT(angles, WK_KEY), WK_INHERIT(team, WK_KEY, .init = "1", .help = "The player's team"), \
                  WK_INHERIT(target, WK_KEY, .help = "Fired when a player appears here"), WK_MASTER_KEY(start))

const wk_class wk_info_player_start_class = {
    .name = "info_player_start",
    .help = "Where players appear. They take turns among the starts, and join the team of theirs",
    .color = {0, 255, 0},
    START_CLASS,
};

const wk_class wk_info_player_deathmatch_class = {
    .name = "info_player_deathmatch",
    .help = "Used instead of info_player_start when there are other players",
    .color = {255, 0, 255},
    START_CLASS,
};

const wk_class wk_info_player_coop_class = {
    .name = "info_player_coop",
    .extends = "info_player_start",
    .help = "Quake's further starts, used like info_player_start",
};
