// What the game tells the player in words: notices, first-time hints, the list of controls, and the result.
#include "hud/outpost/outpost.h"

#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 4
#define GOAL_SECONDS 14
#define HINTS_SEEN "outpost_hints"

// Each hint has up to two keys in it.
static const struct {
    const char *before, *action, *middle, *other_action, *after;
} hints[WK_LESSONS] = {
    {"Aim at one of your workers, and select it with ", "select", ". Elsewhere, that fires your rifle.", "", ""},
    {"", "order", " gives an order: on the ground to move, on minerals to mine, on an enemy to attack.", "", ""},
    {"Press ", "overhead", " to command from above, where you can drag a box round units.", "", ""},
    {"With a worker selected, press ", "make1", " and place a Barracks with ", "select", "."},
    {"Select your Headquarters or a finished Barracks, and press ", "make1", " to train a unit.", "", ""},
    {"Destroy the enemy's Headquarters to win. ", "army", " selects your army, and ", "help", " lists the controls."},
};

static const struct {
    const char *action, *text;
} controls[] = {
    {"select", "Select, or fire the rifle. Twice: all of that kind"},
    {"order", "Move, mine, build, attack, or set a rally point"},
    {"queue", "Hold to queue orders, or add to the selection"},
    {"overhead", "Overhead view: walking keys pan, the wheel zooms"},
    {"cursor", "Free the cursor, to drag boxes and press buttons"},
    {"make1", "Build or train; the card shows the others"},
    {"assault", "Advance, attacking all on the way"},
    {"stop", "Stop, or cancel training or building"},
    {"army", "Select the army"},
    {"idle", "Select an idle worker"},
    {"home", "Select the Headquarters"},
    {"alert", "Look at the last alert"},
    {"keep_group1", "Keep the selection as a group, from 1 to 9"},
    {"group1", "Select that group. Twice: look at it"},
    {"models", "Draw things as sprites or as models"},
    {"backend", "Switch to the 1990s renderer, and back"},
    {"menu", "Menu, with options and all the keys"},
};

void wk_notify(wk_outpost_hud *hud, const char *text, wk_color color) {
    if (strcmp(hud->notices[0].text, text) != 0)
        memmove(hud->notices + 1, hud->notices, sizeof hud->notices - sizeof(wk_notice));
    hud->notices[0] = (wk_notice){.color = color, .seconds_left = NOTICE_SECONDS};
    wk_keep_text(hud->notices[0].text, sizeof hud->notices[0].text, text);
}

static wk_lesson next_lesson(const wk_client *client, const wk_outpost_hud *hud) {
    wk_lesson lesson = wk_has_seen(client, HINTS_SEEN) ? WK_LESSONS : 0;
    while (lesson < WK_LESSONS && hud->learnt[lesson])
        lesson++;
    return lesson;
}

void wk_notices_update(wk_client *client, wk_outpost_hud *hud, float dt) {
    for (int i = 0; i < WK_NOTICES; i++)
        hud->notices[i].seconds_left -= dt;
    hud->alert.seconds_left -= dt;
    hud->order_mark.seconds_left -= dt;
    if (next_lesson(client, hud) != WK_LESSON_GOAL)
        return;
    hud->goal_read += dt;
    hud->learnt[WK_LESSON_GOAL] = hud->goal_read > GOAL_SECONDS;
    if (hud->learnt[WK_LESSON_GOAL])
        wk_mark_seen(client, HINTS_SEEN);
}

// Beside the resources if there is room for it to be centred, else in what is left of the top edge.
static void draw_hint(wk_client *client, wk_lesson lesson, float zoom) {
    char text[256];
    snprintf(text, sizeof text, "%s%s%s%s%s", hints[lesson].before, wk_key_label(client, hints[lesson].action),
             hints[lesson].middle, wk_key_label(client, hints[lesson].other_action), hints[lesson].after);
    const float right = wk_hud_size(client).x, left = 262 * zoom, pad = 12 * zoom;
    const wk_text_style style = {15 * zoom, WK_HUD_TEXT, .wrap = right - left - 4 * pad};
    const wk_point extent = wk_hud_measure(client, text, style);
    const wk_rect panel = {fmaxf((right - extent.x) / 2 - pad, left), WK_HUD_MARGIN * zoom, extent.x + 2 * pad + 6,
                           extent.y + 20 * zoom};
    wk_draw_panel(client, panel);
    wk_hud_rect(client, (wk_rect){panel.x + 6, panel.y + 8 * zoom, 3, panel.height - 16 * zoom}, 0, WK_HUD_CAUTION);
    wk_hud_text(client, (wk_point){panel.x + pad + 6, panel.y + 10 * zoom}, text, style);
}

static void draw_controls(wk_client *client, float zoom) {
    const wk_text_style key = {15 * zoom, WK_HUD_CAUTION, WK_ALIGN_RIGHT, WK_FONT_BOLD},
                        text = {15 * zoom, WK_HUD_TEXT};
    float key_width = 0, text_width = 0, row = 24 * zoom;
    for (size_t i = 0; i < WK_COUNT(controls); i++) {
        const wk_point extent = wk_hud_measure(client, controls[i].text, text);
        key_width = fmaxf(key_width, wk_hud_measure(client, wk_key_label(client, controls[i].action), key).x);
        text_width = fmaxf(text_width, extent.x);
        row = fmaxf(row, extent.y);
    }
    const size_t count = WK_COUNT(controls);
    const float pad = 18 * zoom, width = key_width + text_width + 3 * pad, height = row * (float)(count + 1);
    const wk_point size = wk_hud_size(client), at = {(size.x - width) / 2, (size.y - height) * 0.4f};
    wk_draw_panel(client, (wk_rect){at.x, at.y, width, height});
    for (size_t i = 0; i < count; i++) {
        const wk_point keys_end = {at.x + pad + key_width, at.y + row * ((float)i + 0.6f)};
        wk_hud_text(client, keys_end, wk_key_label(client, controls[i].action), key);
        wk_hud_text(client, (wk_point){keys_end.x + pad, keys_end.y}, controls[i].text, text);
    }
}

static void draw_result(wk_client *client, const wk_entity *game, float zoom) {
    const wk_entity *player = wk_local_player(client), *team = wk_my_team(client);
    const bool lost = team && wk_get_number(team, "defeated") > 0;
    if (!player || !(lost || wk_get_number(game, "over") > 0))
        return;
    const bool won = (int)wk_get_number(game, "winner") == player->team;
    const wk_point size = wk_hud_size(client);
    const wk_rect band = {0, size.y * 0.26f, size.x, 92 * zoom};
    wk_hud_rect(client, band, 0, WK_HUD_PANEL);
    wk_hud_text(client, (wk_point){size.x / 2, band.y + 14 * zoom}, won ? "Victory" : "Defeat",
                (wk_text_style){54 * zoom, won ? WK_HUD_GOOD : WK_HUD_BAD, WK_ALIGN_CENTER, WK_FONT_BOLD});
}

void wk_notices_draw(wk_client *client, const wk_outpost_hud *hud) {
    const wk_outpost_layout layout = wk_layout_of(client);
    const wk_point size = wk_hud_size(client);
    for (int i = 0; i < WK_NOTICES && hud->notices[i].seconds_left > 0.01f; i++) {
        const wk_notice *notice = &hud->notices[i];
        wk_hud_text(client, (wk_point){size.x / 2, layout.selection.y - (36 + 24 * (float)i) * layout.zoom},
                    notice->text,
                    (wk_text_style){17 * layout.zoom, wk_faded(notice->color, notice->seconds_left), WK_ALIGN_CENTER,
                                    WK_FONT_BOLD, .shadow = true});
    }
    const wk_lesson lesson = next_lesson(client, hud);
    if (lesson < WK_LESSONS && !hud->showing_help)
        draw_hint(client, lesson, layout.zoom);
    if (!hud->selection.count)
        wk_draw_label(client, (wk_point){size.x - WK_HUD_MARGIN, size.y - 28 * layout.zoom},
                      (wk_text_style){13 * layout.zoom, WK_HUD_TEXT, WK_ALIGN_RIGHT, .shadow = true}, "%s  controls",
                      wk_key_label(client, "help"));
    WK_FOR (game, wk_client_find_by_class(client, "outpost_game"))
        draw_result(client, game, layout.zoom);
    if (hud->showing_help)
        draw_controls(client, layout.zoom);
}
