// The crosshair, and the highlight on what it points at.
#include "hud/stock.h"
#include "hud/style.h"

static void draw_cross(wk_client *client, wk_point at, float pad, wk_color color) {
    const float gap = 4 - pad, arm = 6 + 2 * pad, width = 2 + 2 * pad;
    wk_hud_rect(client, (wk_rect){at.x - gap - arm, at.y - width / 2, arm, width}, 0, color);
    wk_hud_rect(client, (wk_rect){at.x + gap, at.y - width / 2, arm, width}, 0, color);
    wk_hud_rect(client, (wk_rect){at.x - width / 2, at.y - gap - arm, width, arm}, 0, color);
    wk_hud_rect(client, (wk_rect){at.x - width / 2, at.y + gap, width, arm}, 0, color);
}

static void draw(wk_client *client, void *) {
    const wk_point at = wk_pointer(client);
    const wk_entity *target = wk_pick(client, at).entity;
    wk_highlight(client, target);
    if (wk_cursor_shown(client))
        return;
    draw_cross(client, at, 1, (wk_color){0, 0, 0, 170});
    draw_cross(client, at, 0, target && target->team ? wk_side_color(client, target) : WK_HUD_TEXT);
}

const wk_client_hooks wk_crosshair_hooks = {.name = "crosshair", .draw = draw};
