/// The menu: play, host, join and options.
#pragma once

#include "app/client.h"

typedef struct wk_menu wk_menu;

/// What the menu asks of the program around it. All of it must outlive the menu.
typedef struct {
    wk_client *client;
    wk_settings *settings;
    const char *usual_map;
    const char *map_folders[3]; ///< Any may be nullptr.
    void *context;
    bool (*join)(void *context, const char *address, wk_error *err);
    /// Unless it is `shared`, the game stays on this machine.
    bool (*host)(void *context, const char *map, bool shared, wk_error *err);
    void (*leave)(void *context);
    /// Hosts or joins whatever was last hosted or joined.
    bool (*again)(void *context, wk_error *err);
} wk_menu_options;

/// Adds the command `menu` to the client.
wk_menu *wk_menu_create(const wk_menu_options *options);
void wk_menu_destroy(wk_menu *menu);
void wk_menu_open(wk_menu *menu);
/// Opens it to say why the game has ended, and to offer another try.
void wk_menu_report_drop(wk_menu *menu, const char *reason);
/// Looks for servers while their list is showing.
void wk_menu_poll(wk_menu *menu, int64_t now);
