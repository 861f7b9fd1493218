// Outpost's hooks: what each key and click does.
#include "hud/outpost/outpost.h"
#include "hud/stock.h"

#include <stdio.h>
#include <string.h>

static constexpr float LEAST_DRAG = 6.0f;
#define ALERT_SECONDS 6
static constexpr float NEAR_MISS_STEP = 4.0f;
static constexpr float SITE_MARGIN = 16.0f;

enum { NEAR_MISS_RINGS = 3, NEAR_MISS_SPOKES = 12 };

static void take_notice(wk_client *client, void *state, const wk_entity *, const void *data) {
    wk_outpost_hud *hud = state;
    const wk_outpost_notice *told = data;
    wk_notify(hud, told->text, told->alert ? WK_HUD_BAD : WK_HUD_TEXT);
    wk_client_sound(client, (wk_sound){told->alert ? "sounds/alert.wav" : "sounds/notice.wav", .volume = 0.6f});
    if (told->alert)
        hud->alert = (wk_notice){.origin = told->origin, .seconds_left = ALERT_SECONDS};
}

static void look_at(wk_client *client, wk_outpost_hud *hud, wk_vec3 place) {
    if (!hud->overhead.on)
        wk_overhead_toggle(client, hud);
    hud->overhead.focus = place;
}

static void toggle_cursor(wk_client *, wk_outpost_hud *hud) {
    hud->free_cursor = !hud->free_cursor;
}

static void toggle_help(wk_client *, wk_outpost_hud *hud) {
    hud->showing_help = !hud->showing_help;
}

static void look_at_alert(wk_client *client, wk_outpost_hud *hud) {
    if (wk_length(hud->alert.origin) > 0)
        look_at(client, hud, hud->alert.origin);
}

static void zoom_in(wk_client *, wk_outpost_hud *hud) {
    wk_overhead_zoom(&hud->overhead, true);
}

static void zoom_out(wk_client *, wk_outpost_hud *hud) {
    wk_overhead_zoom(&hud->overhead, false);
}

static const struct {
    const char *action, *keys, *help;
    void (*run)(wk_client *client, wk_outpost_hud *hud);
} shortcuts[] = {
    {"overhead", "v", "Overhead view", wk_overhead_toggle},
    {"cursor", "q", "Free the cursor", toggle_cursor},
    {"zoom_in", "wheel_up", "Zoom in", zoom_in},
    {"zoom_out", "wheel_down", "Zoom out", zoom_out},
    {"army", "r", "Select the army", wk_select_army},
    {"idle", "n", "Select an idle worker", wk_select_idle_worker},
    {"home", "h", "Select the headquarters", wk_select_home},
    {"alert", "backspace", "Look at the last alert", look_at_alert},
    {"help", "f1", "List the controls", toggle_help},
};

static void bind_group(wk_client *client, int number, bool keeps) {
    char action[32], keys[16], help[32];
    snprintf(action, sizeof action, "%sgroup%d", keeps ? "keep_" : "", number);
    snprintf(keys, sizeof keys, "%s%d", keeps ? "ctrl+" : "", number);
    snprintf(help, sizeof help, "%s group %d", keeps ? "Keep as" : "Select", number);
    wk_bind(client, action, keys, help);
}

static void start(wk_client *client, void *) {
    static const char *const slots[WK_CARD_SLOTS][2] = {
        {"z", "Build or train the first"},  {"x", "Build or train the second"}, {"c", "Build or train the third"},
        {"b", "Build or train the fourth"}, {"f", "Attack towards a place"},    {"g", "Stop, or cancel"}};
    wk_bind_order_keys(client);
    for (size_t i = 0; i < WK_COUNT(shortcuts); i++)
        wk_bind(client, shortcuts[i].action, shortcuts[i].keys, shortcuts[i].help);
    for (int i = 0; i < WK_CARD_SLOTS; i++)
        wk_bind(client, wk_slot_actions[i], slots[i][0], slots[i][1]);
    for (int i = 0; i < 2 * WK_GROUPS; i++)
        bind_group(client, i % WK_GROUPS + 1, i >= WK_GROUPS);
}

static bool on_minimap(const wk_client *client) {
    return wk_cursor_shown(client) && wk_is_inside(wk_layout_of(client).minimap, wk_pointer(client));
}

// The command card's slot under the cursor, or -1.
static int pointed_slot(const wk_client *client, const wk_outpost_hud *hud) {
    const wk_outpost_layout layout = wk_layout_of(client);
    for (int i = 0; i < WK_CARD_SLOTS && wk_cursor_shown(client); i++)
        if (wk_is_inside(wk_slot_area(&layout, i), wk_pointer(client)) && wk_card_slot_at(client, hud, i).kind)
            return i;
    return -1;
}

static bool on_panel(const wk_client *client, const wk_outpost_hud *hud) {
    const bool on_selection = hud->selection.count && wk_is_inside(wk_layout_of(client).selection, wk_pointer(client));
    return on_selection || pointed_slot(client, hud) >= 0;
}

// Units are small, leggy and on the move, so a near miss counts.
static const wk_entity *unit_near(wk_client *client, wk_point at) {
    for (int ring = 1; ring <= NEAR_MISS_RINGS; ring++) {
        for (int spoke = 0; spoke < NEAR_MISS_SPOKES; spoke++) {
            const float angle = 2 * WK_PI * (float)spoke / NEAR_MISS_SPOKES, radius = NEAR_MISS_STEP * (float)ring;
            const wk_entity *entity =
                wk_pick(client, (wk_point){at.x + radius * cosf(angle), at.y + radius * sinf(angle)}).entity;
            if (wk_is(entity, "unit"))
                return entity;
        }
    }
    return nullptr;
}

// Little of a new building shows yet, so the whole of its ground counts.
static const wk_entity *site_under(wk_client *client, wk_vec3 point) {
    WK_FOR (site, wk_client_find_by_class(client, "outpost_building")) {
        const wk_box plot = wk_box_move((wk_box){site->mins, site->maxs}, site->origin);
        if (wk_is_unfinished(site) && wk_box_overlaps(plot, wk_box_grow((wk_box){point, point}, SITE_MARGIN)))
            return site;
    }
    return nullptr;
}

// The minimap stands for the ground that it shows.
static wk_picked pointed(wk_client *client, const wk_outpost_hud *hud) {
    if (on_minimap(client))
        return (wk_picked){nullptr, true, wk_minimap_place(client, wk_layout_of(client).minimap, wk_pointer(client))};
    if (on_panel(client, hud))
        return (wk_picked){};
    wk_picked at = wk_pick(client, wk_pointer(client));
    if (!wk_is_piece(at.entity) && !wk_is(at.entity, "player"))
        at.entity = unit_near(client, wk_pointer(client));
    if (!at.entity && at.hit)
        at.entity = site_under(client, at.position);
    return at;
}

static wk_rect dragged_box(const wk_client *client, const wk_outpost_hud *hud) {
    const wk_point from = hud->drag_from, to = wk_pointer(client);
    return (wk_rect){fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x), fabsf(to.y - from.y)};
}

// False leaves the click to the rifle.
static bool press_select(wk_client *client, wk_outpost_hud *hud) {
    const wk_picked at = pointed(client, hud);
    if (pointed_slot(client, hud) >= 0) {
        wk_press_slot(client, hud, pointed_slot(client, hud));
    } else if (hud->click != WK_CLICK_SELECTS) {
        if (at.hit)
            wk_confirm_click(client, hud, at.position);
    } else if (on_minimap(client)) {
        look_at(client, hud, at.position);
        hud->steering = true;
    } else if (wk_cursor_shown(client)) {
        hud->dragging = !on_panel(client, hud);
        hud->drag_from = wk_pointer(client);
    } else if (wk_is_piece(at.entity) && (wk_is_mine(client, at.entity) || !at.entity->team)) {
        wk_select_clicked(client, hud, at.entity);
    } else {
        return false;
    }
    return true;
}

static void release_select(wk_client *client, wk_outpost_hud *hud) {
    const wk_rect box = dragged_box(client, hud);
    if (hud->dragging && box.width + box.height > LEAST_DRAG) {
        wk_select_in_box(client, hud, box);
    } else if (hud->dragging) {
        const wk_entity *entity = pointed(client, hud).entity;
        wk_select_clicked(client, hud, wk_is_piece(entity) ? entity : nullptr);
    }
    hud->dragging = hud->steering = false;
}

static void press_order(wk_client *client, wk_outpost_hud *hud) {
    const wk_picked at = pointed(client, hud);
    if (hud->click != WK_CLICK_SELECTS)
        hud->click = WK_CLICK_SELECTS;
    else if (at.hit)
        wk_order_selection(client, hud, at.position, at.entity);
}

// The menu's key first undoes whatever is half done.
static bool cancel(wk_outpost_hud *hud) {
    const bool any = hud->click != WK_CLICK_SELECTS || hud->showing_help;
    hud->click = WK_CLICK_SELECTS;
    hud->showing_help = false;
    return any;
}

static bool press_group(wk_client *client, wk_outpost_hud *hud, const char *name) {
    const bool keeps = strncmp(name, "keep_", strlen("keep_")) == 0;
    const char *group = name + (keeps ? strlen("keep_") : 0);
    if (strlen(group) != strlen("group1") || strncmp(group, "group", strlen("group")) != 0)
        return false;
    const int index = group[strlen("group")] - '1';
    if (index < 0 || index >= WK_GROUPS)
        return false;
    if (keeps) {
        char text[32];
        snprintf(text, sizeof text, "Kept as group %d", index + 1);
        wk_notify(hud, text, WK_HUD_DIM);
        hud->groups[index] = hud->selection;
    } else {
        wk_select_group(client, hud, index);
    }
    return true;
}

static bool press(wk_client *client, wk_outpost_hud *hud, const char *name) {
    for (size_t i = 0; i < WK_COUNT(shortcuts); i++)
        if (strcmp(name, shortcuts[i].action) == 0) {
            shortcuts[i].run(client, hud);
            return true;
        }
    for (int i = 0; i < WK_CARD_SLOTS; i++)
        if (strcmp(name, wk_slot_actions[i]) == 0) {
            wk_press_slot(client, hud, i);
            return true;
        }
    if (strcmp(name, "order") == 0) {
        press_order(client, hud);
        return true;
    }
    if (strcmp(name, "select") == 0)
        return press_select(client, hud);
    return strcmp(name, "menu") == 0 ? cancel(hud) : press_group(client, hud, name);
}

static bool action(wk_client *client, void *state, const char *name, bool down) {
    wk_outpost_hud *hud = state;
    if (!down && strcmp(name, "select") == 0)
        release_select(client, hud);
    const bool taken = down && press(client, hud, name);
    wk_show_cursor(client, hud->free_cursor || hud->overhead.on);
    return taken;
}

static void update(wk_client *client, void *state, float dt) {
    wk_outpost_hud *hud = state;
    hud->clock += dt;
    hud->type_count = 0;
    WK_FOR (type, wk_client_find_by_class(client, "outpost_type"))
        if (hud->type_count < WK_MOST_TYPES)
            hud->types[hud->type_count++] = type->id;
    wk_selection_prune(client, hud);
    if (hud->steering)
        hud->overhead.focus = wk_minimap_place(client, wk_layout_of(client).minimap, wk_pointer(client));
    wk_overhead_update(client, &hud->overhead, dt);
    wk_notices_update(client, hud, dt);
}

static void draw(wk_client *client, void *state) {
    const wk_outpost_hud *hud = state;
    wk_markers_draw(client, hud, pointed(client, hud));
    const wk_rect box = dragged_box(client, hud);
    if (hud->dragging && box.width + box.height > LEAST_DRAG) {
        wk_hud_rect(client, box, 0, wk_faded(WK_HUD_GOOD, 0.12f));
        wk_hud_frame(client, box, 1, WK_HUD_GOOD);
    }
    wk_panels_draw(client, hud);
    wk_notices_draw(client, hud);
}

// Its name is that of the plain way of giving orders, whose place it takes.
const wk_client_hooks wk_outpost_hooks = {.name = "orders",
                                          .requires = "outpost_game",
                                          .size = sizeof(wk_outpost_hud),
                                          .handlers = WK_HANDLERS({&wk_outpost_notice_message, take_notice}),
                                          .start = start,
                                          .update = update,
                                          .draw = draw,
                                          .action = action};
