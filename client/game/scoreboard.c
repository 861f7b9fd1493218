// Who is playing, while a key is held.
#include "hud/stock.h"
#include "hud/style.h"

#include <stdlib.h>

static constexpr float ROW = 26.0f;
static constexpr float WIDTH = 460.0f;
#define MOST_PLAYERS 1024

static void start(wk_client *client, void *) {
    wk_bind(client, "scores", "tab", "Scoreboard");
}

static int by_rank(const void *first, const void *second) {
    const wk_entity *a = *(const wk_entity *const *)first, *b = *(const wk_entity *const *)second;
    const double lead = wk_get_number(a, "score") - wk_get_number(b, "score");
    return lead > 0 ? -1 : lead < 0 ? 1 : (a->id.bits > b->id.bits) - (a->id.bits < b->id.bits);
}

static bool is_own(const wk_client *client, const wk_entity *standing) {
    const wk_entity *player = wk_local_player(client);
    return player && standing->owner.bits == player->id.bits;
}

static void draw_row(wk_client *client, wk_point at, const wk_entity *standing) {
    if (is_own(client, standing))
        wk_hud_rect(client, (wk_rect){at.x + 8, at.y - 3, WIDTH - 16, ROW - 2}, 4, (wk_color){255, 255, 255, 28});
    wk_hud_rect(client, (wk_rect){at.x + 18, at.y + 4, 10, 10}, 5, wk_team_color(standing->team));
    char name[32];
    wk_keep_text(name, sizeof name, wk_get_string(standing, "name"));
    wk_hud_text(client, (wk_point){at.x + 38, at.y}, name, (wk_text_style){16, WK_HUD_TEXT});
    const wk_text_style figure = {16, WK_HUD_TEXT, WK_ALIGN_RIGHT};
    wk_draw_label(client, (wk_point){at.x + WIDTH - 100, at.y}, figure, "%.0f", wk_get_number(standing, "score"));
    wk_draw_label(client, (wk_point){at.x + WIDTH - 20, at.y}, figure, "%.0f", wk_get_number(standing, "deaths"));
}

static void draw(wk_client *client, void *) {
    if (!wk_held(client, "scores"))
        return;
    const wk_entity *ranked[MOST_PLAYERS];
    size_t count = 0;
    WK_FOR (standing, wk_client_find_by_class(client, "player_info"))
        if (count < MOST_PLAYERS)
            ranked[count++] = standing;
    qsort(ranked, count, sizeof *ranked, by_rank);

    const wk_point size = wk_hud_size(client);
    const size_t room = (size_t)fmaxf(size.y * 0.7f / ROW - 2, 1), shown = WK_MIN(count, room);
    for (size_t i = shown; i < count; i++) // The player is always listed, if only last.
        if (is_own(client, ranked[i]))
            ranked[shown - 1] = ranked[i];
    const wk_point at = {(size.x - WIDTH) / 2, size.y * 0.15f};
    wk_draw_panel(client, (wk_rect){at.x, at.y, WIDTH, (float)shown * ROW + 54});
    wk_draw_label(client, (wk_point){at.x + 18, at.y + 12}, (wk_text_style){17, WK_HUD_ACCENT, .font = WK_FONT_BOLD},
                  "%zu player%s", count, count == 1 ? "" : "s");
    const wk_text_style heading = {13, WK_HUD_DIM, WK_ALIGN_RIGHT};
    wk_hud_text(client, (wk_point){at.x + WIDTH - 100, at.y + 16}, "Score", heading);
    wk_hud_text(client, (wk_point){at.x + WIDTH - 20, at.y + 16}, "Deaths", heading);
    for (size_t i = 0; i < shown; i++)
        draw_row(client, (wk_point){at.x, at.y + 48 + (float)i * ROW}, ranked[i]);
}

const wk_client_hooks wk_scoreboard_hooks = {.name = "scoreboard", .start = start, .draw = draw};
