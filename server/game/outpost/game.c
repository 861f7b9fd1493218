// The rules of a match. They run only on a map that has an outpost_game.
#include "game/outpost/outpost.h"

static constexpr float ROUND_SECONDS = 0.5f;
#define AFTERMATH_SECONDS 20

typedef struct {
    const char *stats, *nextmap;
    int minerals, unit_limit;
    float peace;
    bool outpost_versus, outpost_demo;
    int winner;
    double started, ended;
    bool under_way, over;
} game;

const char *wk_outpost_stats_file(wk_world *world) {
    const wk_entities games = wk_find_by_class(world, "outpost_game");
    return games.count ? wk_get_string(games.items[0], "stats") : WK_OUTPOST_STATS;
}

static int count_players(wk_world *world, int team, const wk_entity *except) {
    int count = 0;
    WK_FOR (player, wk_players(world))
        count += player != except && player->team == team;
    return count;
}

// Every team with a headquarters is in the match.
static void admit_teams(wk_entity *self) {
    const game *g = self->data;
    WK_FOR (hq, wk_find_by_class(self->world, "outpost_hq")) {
        wk_entity *entity =
            wk_outpost_find_team(self->world, hq->team) ? nullptr : wk_create(self->world, "outpost_team", hq->origin);
        if (!entity)
            continue;
        entity->team = hq->team;
        *(wk_outpost_team *)wk_data(entity, &wk_outpost_team_class) =
            (wk_outpost_team){.minerals = g->minerals, .unit_limit = g->unit_limit};
        wk_start(entity);
    }
}

static void take_census(wk_entity *entity) {
    wk_outpost_team *team = wk_data(entity, &wk_outpost_team_class);
    team->units = 0;
    team->defeated = true;
    WK_FOR (unit, wk_find_by_class(entity->world, "outpost_unit"))
        team->units += unit->team == entity->team;
    WK_FOR (building, wk_find_by_class(entity->world, "outpost_building")) {
        if (building->team == entity->team) {
            team->units += wk_outpost_building_of(building)->queued;
            team->defeated &= !wk_is(building, "outpost_hq");
        }
    }
}

static void end_match(wk_entity *self, wk_entities teams, int winner) {
    game *g = self->data;
    g->over = true;
    g->winner = winner;
    g->ended = wk_time(self->world);
    wk_log(WK_INFO, "outpost: team %d wins after %.0f seconds", winner, g->ended - g->started);
    if (*g->nextmap)
        wk_outpost_tell(self->world, 0, "The next match starts shortly", self->origin, false);
    WK_FOR (team, teams)
        wk_outpost_tell(self->world, team->team, team->team == winner ? "Victory!" : "Your headquarters has fallen",
                        team->origin, true);
    wk_fire_targets(self, nullptr);
}

static void judge(wk_entity *self, wk_entities teams) {
    size_t standing = 0;
    int last = 0;
    WK_FOR (team, teams) {
        take_census(team);
        if (wk_get_number(team, "defeated") == 0) {
            standing++;
            last = team->team;
        }
    }
    if (!((const game *)self->data)->over && teams.count > 1 && standing <= 1)
        end_match(self, teams, last);
}

static void game_think(wk_entity *self) {
    game *g = self->data;
    wk_world *world = self->world;
    wk_think_in(self, ROUND_SECONDS);
    admit_teams(self);
    const wk_entities teams = wk_find_by_class(world, "outpost_team");
    judge(self, teams);
    if (g->over && *g->nextmap && wk_time(world) > g->ended + AFTERMATH_SECONDS)
        wk_change_map(world, g->nextmap);
    // The match waits for its first player, and the computer rests while the server is empty.
    const bool watched = g->outpost_demo || wk_players(world).count > 0;
    if (!g->under_way)
        g->started = wk_time(world);
    g->under_way |= watched;
    WK_FOR (team, teams)
        if (watched && !g->over && (g->outpost_demo || count_players(world, team->team, nullptr) == 0))
            wk_outpost_play(world, team->team, wk_time(world) >= g->started + g->peace);
}

static void game_spawn(wk_entity *self) {
    wk_outpost_load_types(self->world);
    admit_teams(self);
    wk_think_in(self, 0);
}

static int team_for(wk_entity *self, const wk_entity *player) {
    const game *g = self->data;
    int best = 0, fewest = 0;
    WK_FOR (team, wk_find_by_class(self->world, "outpost_team")) {
        const int players = g->outpost_versus ? count_players(self->world, team->team, player) : 0;
        if (!best || players < fewest || (players == fewest && team->team < best)) {
            best = team->team;
            fewest = players;
        }
    }
    return best ? best : player->team;
}

static void place_at_home(wk_entity *player) {
    const wk_entity *spot = nullptr;
    int turn = count_players(player->world, player->team, player);
    WK_FOR (start, wk_find_by_class(player->world, "info_player_start"))
        if (start->team == player->team && turn-- >= 0)
            spot = start;
    if (spot)
        wk_place_player(player, spot);
}

static void game_player_join(wk_entity *self, wk_entity *player) {
    player->team = team_for(self, player);
    player->teamcolor = wk_team_color(player->team);
    player->model = "models/outpost/player.lua";
    place_at_home(player);
}

static void game_player_input(wk_entity *, wk_entity *player, const wk_input *input) {
    if (input->buttons & WK_BUTTON_ATTACK && player->health > 0)
        wk_outpost_shoot(player, input->view);
}

#define RULE(member, ...) WK_FIELD(game, member, __VA_ARGS__)

const wk_class wk_outpost_game_class = {
    .name = "outpost_game",
    .help = "Makes the map an Outpost match between the teams that have a headquarters",
    .size = sizeof(game),
    .scope = WK_SCOPE_GLOBAL,
    WK_MARKER_BOX,
    .color = {240, 200, 60},
    .spawn = game_spawn,
    .think = game_think,
    .player_join = game_player_join,
    .player_input = game_player_input,
    .messages = WK_MESSAGES(&wk_outpost_shot_message, &wk_outpost_blast_message, &wk_outpost_notice_message),
    .fields = WK_FIELDS(
        RULE(stats, WK_KEY, .init = WK_OUTPOST_STATS, .help = "The INI file of unit statistics, among the assets"),
        RULE(minerals, WK_KEY, .init = "400", .max = 1e9, .help = "What each team starts with"),
        RULE(unit_limit, WK_KEY, .init = "150", .max = 10000, .help = "A team with this many units can train no more"),
        RULE(peace, WK_KEY, .init = "180", .max = 1e6, .help = "Seconds before the computer first attacks"),
        RULE(nextmap, WK_KEY, .kind = WK_KIND_MAP, .help = "Loaded a little after the match ends"),
        WK_INHERIT(target, WK_KEY, .help = "Fired when the match ends"),
        RULE(outpost_versus, WK_SETTING, .help = "Outpost: players join the emptiest team, and not all the first"),
        RULE(outpost_demo, WK_SETTING, .help = "Outpost: the computer plays every team"),
        RULE(over, WK_NET, .help = "The match has ended"),
        RULE(winner, WK_NET, .help = "The team that won; 0 until then, and after a draw"),
        RULE(started, WK_NET, .help = "When the first player came")),
};
