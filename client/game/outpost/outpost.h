// Outpost's controls and HUD: what their files share.
#pragma once

#include "hud/order.h"
#include "hud/style.h"
#include "outpost/messages.h"

enum { WK_MOST_SELECTED = 4096, WK_GROUPS = 9, WK_MOST_TYPES = 32, WK_CARD_SLOTS = 6, WK_NOTICES = 3 };

typedef struct {
    wk_id ids[WK_MOST_SELECTED];
    size_t count;
} wk_group;

/// What the next click will do.
typedef enum { WK_CLICK_SELECTS, WK_CLICK_PLACES, WK_CLICK_ASSAULTS } wk_click_mode;

/// What a player has done at least once, in the order in which the hints teach it.
typedef enum {
    WK_LESSON_SELECT,
    WK_LESSON_ORDER,
    WK_LESSON_OVERHEAD,
    WK_LESSON_BUILD,
    WK_LESSON_TRAIN,
    WK_LESSON_GOAL,
    WK_LESSONS,
} wk_lesson;

typedef struct {
    bool on;
    float rise; ///< From 0 at the player's eyes to 1.
    wk_vec3 eyes;
    wk_angles look;
    wk_vec3 focus;
    float distance, wanted_distance;
} wk_overhead;

/// Something that is shown for a while.
typedef struct {
    char text[128];
    wk_vec3 origin;
    wk_color color;
    float seconds_left;
} wk_notice;

typedef struct {
    double clock; ///< Seconds since the HUD started.
    wk_id types[WK_MOST_TYPES];
    size_t type_count;

    wk_group selection, groups[WK_GROUPS];
    bool dragging, steering; ///< A box on the picture; the camera on the minimap.
    wk_point drag_from;
    uint32_t last_pressed; ///< The entity or group, for double clicks and taps.
    double pressed_at;
    wk_id last_visited;

    wk_click_mode click;
    wk_id placing; ///< An outpost_type.
    bool free_cursor, showing_help;
    wk_overhead overhead;

    wk_notice notices[WK_NOTICES], alert, order_mark;
    bool learnt[WK_LESSONS];
    float goal_read; ///< Seconds for which the last hint has shown.
} wk_outpost_hud;

/// Where the panels are. Small pictures get smaller ones.
typedef struct {
    float zoom;
    wk_rect minimap, selection, card;
} wk_outpost_layout;

// facts.c: questions about the game.

bool wk_is_mine(const wk_client *client, const wk_entity *entity);
/// A unit, a building or minerals.
bool wk_is_piece(const wk_entity *entity);
bool wk_is_unfinished(const wk_entity *entity);
float wk_piece_radius(const wk_entity *entity);
float wk_health_share(const wk_entity *entity);
/// The outpost_type that describes a class, or nullptr.
const wk_entity *wk_type_of(const wk_client *client, const wk_outpost_hud *hud, const char *classname);
const char *wk_piece_label(const wk_client *client, const wk_outpost_hud *hud, const wk_entity *entity);
/// The player's outpost_team, or nullptr.
const wk_entity *wk_my_team(wk_client *client);
wk_vec3 wk_on_terrain(const wk_client *client, wk_vec3 point);
bool wk_is_inside(wk_rect rect, wk_point point);
/// Whether a building of this outpost_type seems to fit there. The server has the last word.
bool wk_site_is_clear(wk_client *client, const wk_entity *type, wk_vec3 origin);

// selection.c

void wk_selection_prune(const wk_client *client, wk_outpost_hud *hud);
bool wk_is_selected(const wk_outpost_hud *hud, const wk_entity *entity);
/// The first selected entity that is the player's and of this class, or nullptr.
const wk_entity *wk_first_selected(const wk_client *client, const wk_outpost_hud *hud, const char *classname);
/// nullptr selects nothing.
void wk_select_clicked(wk_client *client, wk_outpost_hud *hud, const wk_entity *entity);
void wk_select_in_box(wk_client *client, wk_outpost_hud *hud, wk_rect box);
void wk_select_army(wk_client *client, wk_outpost_hud *hud);
void wk_select_idle_worker(wk_client *client, wk_outpost_hud *hud);
void wk_select_home(wk_client *client, wk_outpost_hud *hud);
void wk_select_group(wk_client *client, wk_outpost_hud *hud, int group);

// commands.c

typedef struct {
    enum { WK_SLOT_EMPTY, WK_SLOT_BUILD, WK_SLOT_TRAIN, WK_SLOT_ASSAULT, WK_SLOT_STOP, WK_SLOT_CANCEL } kind;
    const wk_entity *type;
} wk_card_slot;

/// The actions that press the command card's slots.
extern const char *const wk_slot_actions[WK_CARD_SLOTS];

wk_card_slot wk_card_slot_at(const wk_client *client, const wk_outpost_hud *hud, int index);
void wk_press_slot(wk_client *client, wk_outpost_hud *hud, int index);
/// Moves, attacks, gathers or builds, as suits the target, which may be nullptr. Buildings rally there.
void wk_order_selection(wk_client *client, wk_outpost_hud *hud, wk_vec3 goal, const wk_entity *target);
/// Finishes the placement or assault that was waiting for a place.
void wk_confirm_click(wk_client *client, wk_outpost_hud *hud, wk_vec3 goal);
/// Where a building would go, for a point of the world.
wk_vec3 wk_site_near(const wk_client *client, wk_vec3 point);

// overhead.c

void wk_overhead_toggle(wk_client *client, wk_outpost_hud *hud);
void wk_overhead_zoom(wk_overhead *view, bool in);
void wk_overhead_update(wk_client *client, wk_overhead *view, float dt);

// markers.c, minimap.c, panels.c, notices.c

/// Rings, health bars and the placement preview. `pointed` is what the pointer is on.
void wk_markers_draw(wk_client *client, const wk_outpost_hud *hud, wk_picked pointed);
wk_vec3 wk_minimap_place(const wk_client *client, wk_rect map, wk_point point);
void wk_minimap_draw(wk_client *client, const wk_outpost_hud *hud, wk_rect map);
wk_outpost_layout wk_layout_of(const wk_client *client);
wk_rect wk_slot_area(const wk_outpost_layout *layout, int index);
void wk_panels_draw(wk_client *client, const wk_outpost_hud *hud);
void wk_notify(wk_outpost_hud *hud, const char *text, wk_color color);
void wk_notices_update(wk_client *client, wk_outpost_hud *hud, float dt);
void wk_notices_draw(wk_client *client, const wk_outpost_hud *hud);
