/// How the menu's pages are made. Private to this folder.
#pragma once

#include "base/files.h"
#include "menu/menu.h"
#include "query/lan.h"
#include "ui/list.h"

typedef struct wk_menu_item wk_menu_item;
/// Returns false, with `menu->problem` filled, if it fails.
typedef bool wk_menu_action(wk_menu *menu, const wk_menu_item *item, const wk_row_use *use);

typedef struct wk_menu_page {
    const char *title;
    /// Adds the rows. It runs afresh for every event and frame.
    void (*fill)(wk_menu *menu);
    const struct wk_menu_page *parent;
} wk_menu_page;

/// What stands behind a row.
struct wk_menu_item {
    wk_menu_action *act;
    char name[WK_LINE_SIZE]; ///< Of a setting, an address or a map.
    const wk_menu_page *page;
};

struct wk_menu {
    wk_menu_options options;
    wk_screen screen;
    const wk_menu_page *page;
    wk_list list;
    WK_ARRAY(wk_menu_item) items; ///< One for each of the list's rows.
    wk_error problem;
    bool dropped;
    wk_texture *backdrop;

    wk_line name, address, password;
    wk_names maps; ///< Paths.
    bool shared;
    wk_lan *lan;
    char rebinding[WK_LINE_SIZE]; ///< The setting that the next key goes to, or "".
    char unsaved[WK_LINE_SIZE];   ///< A slider's setting, to be written when it is let go.
    bool console_key_held;
};

extern const wk_menu_page wk_main_page, wk_host_page, wk_join_page, wk_lan_page, wk_options_page, wk_keys_page;

bool wk_menu_in_game(const wk_menu *menu);
/// Returns the row, which is good until the next one is added.
wk_row *wk_menu_add(wk_menu *menu, wk_row_kind kind, const char *label, const char *value, wk_menu_item item);
void wk_menu_add_note(wk_menu *menu, const char *text);
void wk_menu_add_link(wk_menu *menu, const char *label, const wk_menu_page *page);
void wk_menu_turn_to(wk_menu *menu, const wk_menu_page *page);
wk_menu_item wk_menu_item_of(wk_menu_action *act, const char *name);

/// Takes the event if a key is being waited for.
bool wk_menu_rebind(wk_menu *menu, const wk_event *event);
/// Writes what has been typed or dragged and is not yet in the player's file.
void wk_menu_save(wk_menu *menu);
wk_texture *wk_menu_paint_backdrop(void);
