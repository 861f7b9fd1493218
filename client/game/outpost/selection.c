// What is selected: by click, by box, by group and by shortcut.
#include "hud/outpost/outpost.h"

#define DOUBLE_PRESS_SECONDS 0.35

static size_t place_in(const wk_group *group, wk_id id) {
    size_t place = 0;
    while (place < group->count && group->ids[place].bits != id.bits)
        place++;
    return place;
}

bool wk_is_selected(const wk_outpost_hud *hud, const wk_entity *entity) {
    return place_in(&hud->selection, entity->id) < hud->selection.count;
}

static void add(wk_outpost_hud *hud, const wk_entity *entity) {
    if (hud->selection.count < WK_MOST_SELECTED && !wk_is_selected(hud, entity))
        hud->selection.ids[hud->selection.count++] = entity->id;
}

void wk_selection_prune(const wk_client *client, wk_outpost_hud *hud) {
    wk_group *selection = &hud->selection;
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const wk_entity *entity = wk_client_get(client, selection->ids[i]);
        if (entity && (selection->count == 1 || wk_is_mine(client, entity))) // Others' are looked at one at a time.
            selection->ids[kept++] = entity->id;
    }
    selection->count = kept;
    if (!wk_first_selected(client, hud, "unit"))
        hud->click = WK_CLICK_SELECTS;
}

const wk_entity *wk_first_selected(const wk_client *client, const wk_outpost_hud *hud, const char *classname) {
    for (size_t i = 0; i < hud->selection.count; i++) {
        const wk_entity *entity = wk_client_get(client, hud->selection.ids[i]);
        if (wk_is(entity, classname) && wk_is_mine(client, entity))
            return entity;
    }
    return nullptr;
}

static void begin(const wk_client *client, wk_outpost_hud *hud) {
    hud->click = WK_CLICK_SELECTS;
    if (!wk_held(client, "queue"))
        hud->selection.count = 0;
}

static void finish(wk_client *client, wk_outpost_hud *hud) {
    wk_selection_prune(client, hud);
    hud->learnt[WK_LESSON_SELECT] |= wk_first_selected(client, hud, "unit") != nullptr;
    if (hud->selection.count)
        wk_client_sound(client, (wk_sound){"sounds/select.wav", .volume = 0.5f});
}

static bool is_second_press(wk_outpost_hud *hud, uint32_t what) {
    const bool second = hud->last_pressed == what && hud->clock - hud->pressed_at < DOUBLE_PRESS_SECONDS;
    hud->last_pressed = what;
    hud->pressed_at = hud->clock;
    return second;
}

// Returns how many were in the box.
static size_t add_in_box(wk_client *client, wk_outpost_hud *hud, const char *classname, wk_rect box) {
    size_t found = 0;
    WK_FOR (entity, wk_client_find_by_class(client, classname)) {
        const wk_projected seen = wk_project(client, wk_center(entity));
        const float slack = wk_piece_radius(entity) * seen.scale / 2;
        const wk_rect wider = {box.x - slack, box.y - slack, box.width + 2 * slack, box.height + 2 * slack};
        if (seen.in_front && wk_is_inside(wider, seen.at) && wk_is_mine(client, entity)) {
            add(hud, entity);
            found++;
        }
    }
    return found;
}

void wk_select_clicked(wk_client *client, wk_outpost_hud *hud, const wk_entity *entity) {
    begin(client, hud);
    const wk_point size = wk_hud_size(client);
    if (wk_is_mine(client, entity) && is_second_press(hud, entity->id.bits))
        add_in_box(client, hud, entity->cls->name, (wk_rect){0, 0, size.x, size.y});
    else if (entity && wk_is_selected(hud, entity))
        hud->selection.ids[place_in(&hud->selection, entity->id)] = (wk_id){};
    else if (entity)
        add(hud, entity);
    finish(client, hud);
}

void wk_select_in_box(wk_client *client, wk_outpost_hud *hud, wk_rect box) {
    begin(client, hud);
    if (!add_in_box(client, hud, "unit", box))
        add_in_box(client, hud, "building", box);
    finish(client, hud);
}

void wk_select_army(wk_client *client, wk_outpost_hud *hud) {
    begin(client, hud);
    WK_FOR (unit, wk_client_find_by_class(client, "unit"))
        if (wk_is_mine(client, unit) && !wk_is(unit, "outpost_worker"))
            add(hud, unit);
    finish(client, hud);
}

static bool is_idle(const wk_entity *unit) {
    return wk_get_number(unit, "activity") == 0;
}

// Selects the player's next entity of a class after the one that was visited last, going round by id.
static bool visit_next(wk_client *client, wk_outpost_hud *hud, const char *classname) {
    const wk_entity *next = nullptr;
    const uint32_t after = hud->last_visited.bits + 1;
    WK_FOR (entity, wk_client_find_by_class(client, classname))
        if (wk_is_mine(client, entity) && is_idle(entity) && (!next || entity->id.bits - after < next->id.bits - after))
            next = entity;
    if (!next)
        return false;
    begin(client, hud);
    add(hud, next);
    hud->last_visited = next->id;
    hud->overhead.focus = next->origin;
    finish(client, hud);
    return true;
}

void wk_select_idle_worker(wk_client *client, wk_outpost_hud *hud) {
    if (!visit_next(client, hud, "outpost_worker"))
        wk_notify(hud, "No worker is idle", WK_HUD_DIM);
}

void wk_select_home(wk_client *client, wk_outpost_hud *hud) {
    visit_next(client, hud, "outpost_hq");
}

void wk_select_group(wk_client *client, wk_outpost_hud *hud, int group) {
    const wk_entity *first = nullptr;
    for (size_t i = 0; i < hud->groups[group].count; i++) {
        const wk_entity *member = wk_client_get(client, hud->groups[group].ids[i]);
        if (member && !first) {
            first = member;
            begin(client, hud);
        }
        if (member)
            add(hud, member);
    }
    if (first && is_second_press(hud, UINT32_MAX - (uint32_t)group))
        hud->overhead.focus = first->origin;
    if (first)
        finish(client, hud);
}
