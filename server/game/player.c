#include "game/classes.h"

typedef struct {
    const char *name;
} player;

static void player_spawn(wk_entity *self) {
    const wk_entities starts = wk_find_by_class(self->world, "info_player_start");
    const size_t others = wk_players(self->world).count - 1;
    const wk_entity *start = starts.count ? starts.items[others % starts.count] : NULL;
    self->team = start ? start->team : 1;
    self->teamcolor = wk_team_color(self->team);
    self->solid = WK_SOLID_HITBOX;
    wk_place_player(self, start);
}

const wk_class wk_player_class = {
    .name = "player",
    .help = "A connected player",
    .size = sizeof(player),
    .flags = WK_CLASS_INTERNAL,
    .spawn = player_spawn,
    .fields = WK_FIELDS(WK_FIELD(player, name, WK_NET, .help = "As the player chose it"),
                        WK_INHERIT(model, 0, .init = "models/trooper.obj"), WK_INHERIT(health, 0, .init = "100")),
};
