// The panels along the edges: resources, the selection and the command card.
#include "hud/outpost/outpost.h"

#include <stdio.h>
#include <string.h>

static constexpr float GAP = 5.0f;
#define TILE ((wk_color){255, 255, 255, 20})
#define LIT_TILE ((wk_color){110, 210, 255, 80})

enum { CARD_COLUMNS = 3, CARD_ROWS = 2, MOST_KINDS = 8, LONGEST_LINE = 64 };

wk_outpost_layout wk_layout_of(const wk_client *client) {
    const wk_point size = wk_hud_size(client);
    const float zoom = WK_CLAMP(size.y / 620, 0.6f, 1), margin = WK_HUD_MARGIN * zoom, bottom = size.y - margin;
    const float side = 172 * zoom, card_width = 306 * zoom, card_height = 172 * zoom, height = 88 * zoom;
    const wk_rect minimap = {margin + 4, bottom - side - 4, side, side};
    const wk_rect card = {size.x - margin - card_width, bottom - card_height, card_width, card_height};
    const float left = minimap.x + side + 4 + margin, width = fminf(400 * zoom, card.x - margin - left);
    const float x = WK_CLAMP((size.x - width) / 2, left, card.x - margin - width);
    return (wk_outpost_layout){zoom, minimap, {x, bottom - height, width, height}, card};
}

wk_rect wk_slot_area(const wk_outpost_layout *layout, int index) {
    const wk_rect card = layout->card;
    const float width = (card.width - GAP) / CARD_COLUMNS, height = (card.height - GAP) / CARD_ROWS;
    const int row = CARD_ROWS - 1 - index / CARD_COLUMNS; // From the bottom, as their keys are.
    return (wk_rect){card.x + GAP + (float)(index % CARD_COLUMNS) * width, card.y + GAP + (float)row * height,
                     width - GAP, height - GAP};
}

static wk_rect inset(wk_rect rect, float by) {
    return (wk_rect){rect.x + by, rect.y + by, rect.width - 2 * by, rect.height - 2 * by};
}

static void draw_resources(wk_client *client, const wk_entity *team, float zoom) {
    const wk_rect panel = {WK_HUD_MARGIN * zoom, WK_HUD_MARGIN * zoom, 236 * zoom, 38 * zoom};
    const wk_text_style figure = {19 * zoom, WK_HUD_TEXT, .font = WK_FONT_BOLD};
    const float top = panel.y + 8 * zoom, icon = 28 * zoom;
    wk_draw_panel(client, panel);
    wk_hud_portrait(client, (wk_rect){panel.x + 8 * zoom, panel.y + 5 * zoom, icon, icon},
                    "models/outpost/minerals.lua", (wk_color){});
    wk_draw_label(client, (wk_point){panel.x + 42 * zoom, top}, figure, "%.0f", wk_get_number(team, "minerals"));
    wk_hud_portrait(client, (wk_rect){panel.x + 112 * zoom, panel.y + 5 * zoom, icon, icon},
                    "models/outpost/trooper.lua", wk_team_color(team->team));
    wk_text_style count = figure;
    count.color = wk_get_number(team, "units") >= wk_get_number(team, "unit_limit") ? WK_HUD_BAD : WK_HUD_TEXT;
    const float x = panel.x + 142 * zoom;
    const float width = wk_draw_label(client, (wk_point){x, top}, count, "%.0f", wk_get_number(team, "units"));
    wk_draw_label(client, (wk_point){x + width + 2, top + 5 * zoom}, (wk_text_style){13 * zoom, WK_HUD_DIM}, "/%.0f",
                  wk_get_number(team, "unit_limit"));
}

static void draw_portrait(wk_client *client, wk_rect tile, const wk_entity *entity) {
    wk_hud_rect(client, tile, 4, TILE);
    wk_hud_portrait(client, inset(tile, 3), wk_get_string(entity, "model"), entity->teamcolor);
}

// Text stops shrinking before the panels do, so a small picture gets the start of a long line.
static void shorten(wk_client *client, char *text, wk_text_style style, float width) {
    char whole[LONGEST_LINE];
    wk_keep_text(whole, sizeof whole, text);
    for (size_t room = strlen(text); room > 1 && wk_hud_measure(client, text, style).x > width; room--) {
        wk_keep_text(text, room - 1, whole);
        memcpy(text + strlen(text), ".", sizeof ".");
    }
}

static void draw_status(wk_client *client, const wk_outpost_hud *hud, wk_rect line, const wk_entity *entity) {
    static const char *const activities[] = {"Idle", "Moving", "Attacking", "Gathering", "Building"};
    const wk_entity *trainee = wk_type_of(client, hud, wk_get_string(entity, "training"));
    const double waiting = wk_get_number(entity, "queued") - 1;
    char text[LONGEST_LINE] = "";
    if (wk_is(entity, "outpost_minerals")) {
        snprintf(text, sizeof text, "%.0f left", wk_get_number(entity, "amount"));
    } else if (wk_is_unfinished(entity)) {
        snprintf(text, sizeof text, "%.0f%% built", floor(100 * wk_get_number(entity, "progress")));
    } else if (trainee && waiting >= 0) {
        snprintf(text, sizeof text, waiting > 0 ? "%s %.0f%%, %.0f more" : "%s %.0f%%", wk_get_string(trainee, "label"),
                 floor(100 * wk_get_number(entity, "trained")), waiting);
    } else if (wk_is(entity, "outpost_unit") && wk_is_mine(client, entity)) {
        const size_t activity = (size_t)fabs(fmod(wk_get_number(entity, "activity"), 256)) % WK_COUNT(activities);
        snprintf(text, sizeof text, "%s%s", activities[activity],
                 wk_get_number(entity, "cargo") > 0 ? ", with minerals" : "");
    }
    const wk_text_style style = {line.height, WK_HUD_DIM};
    shorten(client, text, style, line.width);
    wk_hud_text(client, (wk_point){line.x, line.y}, text, style);
}

static void draw_one(wk_client *client, const wk_outpost_hud *hud, const wk_outpost_layout *layout,
                     const wk_entity *entity) {
    const float zoom = layout->zoom;
    const wk_rect inside = inset(layout->selection, 8 * zoom);
    wk_draw_panel(client, layout->selection);
    draw_portrait(client, (wk_rect){inside.x, inside.y, inside.height, inside.height}, entity);
    const float x = inside.x + inside.height + 12 * zoom, width = inside.x + inside.width - x - 4;
    wk_hud_text(client, (wk_point){x, inside.y + 2 * zoom}, wk_piece_label(client, hud, entity),
                (wk_text_style){18 * zoom, wk_is_mine(client, entity) ? WK_HUD_TEXT : wk_side_color(client, entity),
                                .font = WK_FONT_BOLD});
    if (wk_has_field(entity, "max_health")) {
        const float share = wk_health_share(entity);
        wk_draw_label(client, (wk_point){x + width, inside.y + 7 * zoom},
                      (wk_text_style){13 * zoom, WK_HUD_DIM, WK_ALIGN_RIGHT}, "%.0f / %.0f", ceilf(entity->health),
                      wk_get_number(entity, "max_health"));
        wk_draw_bar(client, (wk_rect){x, inside.y + 33 * zoom, width, 6 * zoom}, share, wk_health_color(share));
    }
    draw_status(client, hud, (wk_rect){x, inside.y + 50 * zoom, width, 14 * zoom}, entity);
}

typedef struct {
    const wk_entity *first;
    int count;
    float health;
} kind;

static size_t sort_into_kinds(const wk_client *client, const wk_group *selection, kind *kinds, size_t room) {
    size_t found = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const wk_entity *entity = wk_client_get(client, selection->ids[i]);
        size_t place = 0;
        while (entity && place < found && kinds[place].first->cls != entity->cls)
            place++;
        if (!entity || place == room)
            continue;
        if (place == found)
            kinds[found++] = (kind){entity};
        kinds[place].count++;
        kinds[place].health += wk_health_share(entity);
    }
    return found;
}

static void draw_many(wk_client *client, const wk_outpost_hud *hud, const wk_outpost_layout *layout) {
    wk_rect inside = inset(layout->selection, 8 * layout->zoom);
    kind kinds[MOST_KINDS];
    const size_t room = (size_t)fmaxf(0, fminf((inside.width + GAP) / (inside.height + GAP), MOST_KINDS));
    const size_t found = sort_into_kinds(client, &hud->selection, kinds, room);
    const float width = (float)found * (inside.height + GAP) - GAP;
    inside = (wk_rect){inside.x + (inside.width - width) / 2, inside.y, width, inside.height};
    wk_draw_panel(client, inset(inside, -8 * layout->zoom));
    for (size_t i = 0; i < found; i++) {
        const wk_rect tile = {inside.x + (float)i * (inside.height + GAP), inside.y, inside.height, inside.height - 6};
        const float share = kinds[i].health / (float)kinds[i].count;
        draw_portrait(client, tile, kinds[i].first);
        wk_draw_bar(client, (wk_rect){tile.x + 1, tile.y + tile.height + 3, tile.width - 2, 3}, share,
                    wk_health_color(share));
        wk_draw_label(client, (wk_point){tile.x + tile.width - 3, tile.y + 1},
                      (wk_text_style){15 * layout->zoom, WK_HUD_TEXT, WK_ALIGN_RIGHT, WK_FONT_BOLD, .shadow = true},
                      "\u00d7%d", kinds[i].count);
    }
}

static void draw_offer(wk_client *client, wk_rect tile, float zoom, const wk_entity *type, const wk_entity *team) {
    const bool affordable = wk_get_number(team, "minerals") >= wk_get_number(type, "cost");
    wk_hud_portrait(client,
                    (wk_rect){tile.x + 14 * zoom, tile.y + 12 * zoom, tile.width - 28 * zoom, tile.height - 31 * zoom},
                    wk_get_string(type, "look"), wk_team_color(team->team));
    if (!affordable)
        wk_hud_rect(client, tile, 4, (wk_color){8, 12, 20, 130});
    wk_draw_label(client, (wk_point){tile.x + tile.width - 5 * zoom, tile.y + 3 * zoom},
                  (wk_text_style){12 * zoom, affordable ? WK_HUD_ACCENT : WK_HUD_BAD, WK_ALIGN_RIGHT, WK_FONT_BOLD,
                                  .shadow = true},
                  "%.0f", wk_get_number(type, "cost"));
}

static void draw_symbol(wk_client *client, wk_point at, float size, bool assault) {
    if (!assault) {
        wk_hud_rect(client, (wk_rect){at.x - size * 0.75f, at.y - size * 0.75f, size * 1.5f, size * 1.5f}, 3,
                    WK_HUD_CAUTION);
        return;
    }
    wk_hud_image(client, (wk_rect){at.x - size, at.y - size, 2 * size, 2 * size}, "sprites/select.png", WK_HUD_BAD);
    wk_hud_rect(client, (wk_rect){at.x - size * 1.2f, at.y - 1, size * 2.4f, 2}, 0, WK_HUD_BAD);
    wk_hud_rect(client, (wk_rect){at.x - 1, at.y - size * 1.2f, 2, size * 2.4f}, 0, WK_HUD_BAD);
}

static void draw_caption(wk_client *client, wk_rect tile, float zoom, const char *name) {
    const wk_text_style style = {12 * zoom, WK_HUD_TEXT, WK_ALIGN_CENTER};
    char text[LONGEST_LINE];
    wk_keep_text(text, sizeof text, name);
    shorten(client, text, style, tile.width + GAP);
    const float top = tile.y + tile.height - wk_hud_measure(client, text, style).y - 3 * zoom;
    wk_hud_text(client, (wk_point){tile.x + tile.width / 2, top}, text, style);
}

static void draw_slot(wk_client *client, const wk_outpost_hud *hud, const wk_outpost_layout *layout, int index,
                      const wk_entity *team) {
    const wk_card_slot slot = wk_card_slot_at(client, hud, index);
    if (slot.kind == WK_SLOT_EMPTY)
        return;
    const wk_rect tile = wk_slot_area(layout, index);
    const float zoom = layout->zoom;
    const bool assault = slot.kind == WK_SLOT_ASSAULT;
    const bool armed = slot.type ? hud->click == WK_CLICK_PLACES && slot.type->id.bits == hud->placing.bits
                                 : hud->click == WK_CLICK_ASSAULTS && assault;
    wk_draw_panel(client, inset(tile, -1));
    wk_hud_rect(client, tile, 6, armed || wk_is_inside(tile, wk_pointer(client)) ? LIT_TILE : TILE);
    if (slot.type)
        draw_offer(client, tile, zoom, slot.type, team);
    else
        draw_symbol(client, (wk_point){tile.x + tile.width / 2, tile.y + tile.height * 0.44f}, 15 * zoom, assault);
    wk_hud_text(client, (wk_point){tile.x + 6 * zoom, tile.y + 3 * zoom}, wk_key_label(client, wk_slot_actions[index]),
                (wk_text_style){13 * zoom, WK_HUD_CAUTION, .font = WK_FONT_BOLD, .shadow = true});
    static const char *const names[] = {
        [WK_SLOT_ASSAULT] = "Attack", [WK_SLOT_STOP] = "Stop", [WK_SLOT_CANCEL] = "Cancel"};
    draw_caption(client, tile, zoom, slot.type ? wk_get_string(slot.type, "label") : names[slot.kind]);
}

void wk_panels_draw(wk_client *client, const wk_outpost_hud *hud) {
    const wk_outpost_layout layout = wk_layout_of(client);
    wk_minimap_draw(client, hud, layout.minimap);
    const wk_entity *team = wk_my_team(client);
    if (team)
        draw_resources(client, team, layout.zoom);
    for (int i = 0; i < WK_CARD_SLOTS && team; i++)
        draw_slot(client, hud, &layout, i, team);
    const wk_entity *first = hud->selection.count ? wk_client_get(client, hud->selection.ids[0]) : nullptr;
    if (!first)
        return;
    if (hud->selection.count == 1)
        draw_one(client, hud, &layout, first);
    else
        draw_many(client, hud, &layout);
}
