#include "game/common.h"

typedef struct {
    const char *name;
    int score, deaths;
} standing;

void wk_update_player_info(wk_entity *info, const wk_entity *player, const char *name, int score, int deaths) {
    standing *row = wk_data(info, &wk_player_info_class);
    if (!row)
        return;
    *row = (standing){name, score, deaths};
    info->team = player->team;
}

const wk_class wk_player_info_class = {
    .name = "player_info",
    .help = "A player's row of the scoreboard, which everyone is sent. Its owner is the player",
    .size = sizeof(standing),
    .flags = WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_GLOBAL,
    .fields = WK_FIELDS(WK_FIELD(standing, name, WK_NET), WK_FIELD(standing, score, WK_NET),
                        WK_FIELD(standing, deaths, WK_NET)),
};
