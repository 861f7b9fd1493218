// What the selection can be told to do, and telling it.
#include "hud/outpost/outpost.h"

static constexpr float SITE_GRID = 16.0f;
static constexpr float MARK_SECONDS = 0.7f;

enum { ASSAULT_SLOT = 4, STOP_SLOT = 5 };

const char *const wk_slot_actions[WK_CARD_SLOTS] = {"make1", "make2", "make3", "make4", "assault", "stop"};

static bool can_cancel(const wk_client *client, const wk_outpost_hud *hud) {
    for (size_t i = 0; i < hud->selection.count; i++) {
        const wk_entity *entity = wk_client_get(client, hud->selection.ids[i]);
        if (wk_is(entity, "outpost_building") && wk_is_mine(client, entity) &&
            (wk_is_unfinished(entity) || wk_get_number(entity, "queued") > 0))
            return true;
    }
    return false;
}

wk_card_slot wk_card_slot_at(const wk_client *client, const wk_outpost_hud *hud, int index) {
    if (index == ASSAULT_SLOT || index == STOP_SLOT) {
        if (wk_first_selected(client, hud, "outpost_unit"))
            return (wk_card_slot){index == STOP_SLOT ? WK_SLOT_STOP : WK_SLOT_ASSAULT};
        return (wk_card_slot){index == STOP_SLOT && can_cancel(client, hud) ? WK_SLOT_CANCEL : WK_SLOT_EMPTY};
    }
    for (size_t i = 0; i < hud->type_count; i++) {
        const wk_entity *type = wk_client_get(client, hud->types[i]);
        if (!type || (int)wk_get_number(type, "slot") != index + 1)
            continue;
        const wk_entity *maker = wk_first_selected(client, hud, wk_get_string(type, "maker"));
        if (maker)
            return (wk_card_slot){wk_is(maker, "unit") ? WK_SLOT_BUILD : WK_SLOT_TRAIN, type};
    }
    return (wk_card_slot){WK_SLOT_EMPTY};
}

// To those of the selection that are the player's and of the class.
static bool send(wk_client *client, const wk_outpost_hud *hud, const char *classname, const char *message,
                 wk_order order) {
    wk_group told = {.count = 0};
    for (size_t i = 0; i < hud->selection.count; i++) {
        const wk_entity *entity = wk_client_get(client, hud->selection.ids[i]);
        if (wk_is(entity, classname) && wk_is_mine(client, entity))
            told.ids[told.count++] = entity->id;
    }
    order.queue = wk_held(client, "queue");
    const bool sent = wk_send_order(client, message, told.ids, told.count, order);
    if (sent)
        wk_client_sound(client, (wk_sound){"sounds/order.wav", .volume = 0.5f});
    return sent;
}

static void mark(wk_outpost_hud *hud, wk_vec3 goal, wk_color color) {
    hud->order_mark = (wk_notice){.origin = goal, .color = color, .seconds_left = MARK_SECONDS};
}

static bool can_pay(wk_client *client, wk_outpost_hud *hud, const wk_entity *type) {
    const wk_entity *team = wk_my_team(client);
    const bool enough = team && wk_get_number(team, "minerals") >= wk_get_number(type, "cost");
    if (!enough)
        wk_notify(hud, "Not enough minerals", WK_HUD_CAUTION);
    return enough;
}

void wk_press_slot(wk_client *client, wk_outpost_hud *hud, int index) {
    const wk_card_slot slot = wk_card_slot_at(client, hud, index);
    if (slot.kind == WK_SLOT_EMPTY || (slot.type && !can_pay(client, hud, slot.type)))
        return;
    hud->click = WK_CLICK_SELECTS;
    if (slot.kind == WK_SLOT_STOP) {
        send(client, hud, "outpost_unit", "outpost_stop", (wk_order){});
    } else if (slot.kind == WK_SLOT_CANCEL) {
        send(client, hud, "outpost_building", "outpost_cancel", (wk_order){});
    } else if (slot.kind == WK_SLOT_ASSAULT) {
        hud->click = WK_CLICK_ASSAULTS;
    } else if (slot.kind == WK_SLOT_BUILD && slot.type) {
        hud->click = WK_CLICK_PLACES;
        hud->placing = slot.type->id;
    } else {
        const wk_order order = {.type = wk_get_string(slot.type, "makes")};
        hud->learnt[WK_LESSON_TRAIN] |= send(client, hud, wk_get_string(slot.type, "maker"), "outpost_train", order);
    }
}

void wk_order_selection(wk_client *client, wk_outpost_hud *hud, wk_vec3 goal, const wk_entity *target) {
    const bool comrade = wk_is(target, "unit") && wk_is_mine(client, target);
    const bool meant = (wk_is_piece(target) && !comrade) || wk_is(target, "player");
    const wk_order order = {meant ? target->origin : goal, meant ? target->id : (wk_id){}};
    const bool ordered = send(client, hud, "unit", "order", order);
    hud->learnt[WK_LESSON_ORDER] |= ordered;
    if (ordered || send(client, hud, "outpost_building", "outpost_rally", order))
        mark(hud, order.goal, meant ? wk_side_color(client, target) : WK_HUD_GOOD);
}

wk_vec3 wk_site_near(const wk_client *client, wk_vec3 point) {
    point.x = roundf(point.x / SITE_GRID) * SITE_GRID;
    point.y = roundf(point.y / SITE_GRID) * SITE_GRID;
    return wk_on_terrain(client, point);
}

static bool place(wk_client *client, wk_outpost_hud *hud, wk_vec3 site) {
    const wk_entity *type = wk_client_get(client, hud->placing);
    if (type && !wk_site_is_clear(client, type, site)) {
        wk_notify(hud, "It needs level, open ground", WK_HUD_CAUTION);
        return false;
    }
    if (type)
        hud->learnt[WK_LESSON_BUILD] |= send(client, hud, wk_get_string(type, "maker"), "outpost_build",
                                             (wk_order){site, .type = wk_get_string(type, "makes")});
    return true;
}

void wk_confirm_click(wk_client *client, wk_outpost_hud *hud, wk_vec3 goal) {
    if (hud->click == WK_CLICK_PLACES && !place(client, hud, wk_site_near(client, goal)))
        return;
    if (hud->click == WK_CLICK_ASSAULTS && send(client, hud, "outpost_unit", "outpost_assault", (wk_order){goal})) {
        mark(hud, goal, WK_HUD_BAD);
        hud->learnt[WK_LESSON_ORDER] = true;
    }
    if (!wk_held(client, "queue"))
        hud->click = WK_CLICK_SELECTS;
}
