// The pages that start and end games.
#include "base/text.h"
#include "menu/pages.h"

#include <stdio.h>

static bool close_if(wk_menu *menu, bool started) {
    if (started) {
        menu->dropped = false;
        wk_menu_turn_to(menu, nullptr);
    }
    return started;
}

static bool host(wk_menu *menu, const wk_menu_item *item, const wk_row_use *) {
    const bool shared = menu->shared && menu->page == &wk_host_page;
    return close_if(menu, menu->options.host(menu->options.context, item->name, shared, &menu->problem));
}

static bool try_again(wk_menu *menu, const wk_menu_item *, const wk_row_use *) {
    return close_if(menu, menu->options.again(menu->options.context, &menu->problem));
}

static bool leave(wk_menu *menu, const wk_menu_item *, const wk_row_use *) {
    menu->options.leave(menu->options.context);
    return true;
}

static bool quit(wk_menu *menu, const wk_menu_item *, const wk_row_use *) {
    wk_client_event(menu->options.client, &(wk_event){WK_EVENT_CLOSE});
    return true;
}

static void fill_main(wk_menu *menu) {
    const bool in_game = wk_menu_in_game(menu);
    if (in_game)
        wk_menu_add_link(menu, "Resume", nullptr);
    else if (menu->dropped)
        wk_menu_add(menu, WK_ROW_BUTTON, "Reconnect", "", (wk_menu_item){try_again});
    if (!in_game)
        wk_menu_add(menu, WK_ROW_BUTTON, "Play", menu->options.usual_map,
                    wk_menu_item_of(host, menu->options.usual_map));
    wk_menu_add_link(menu, "Host a map", &wk_host_page);
    wk_menu_add_link(menu, "Join a game", &wk_join_page);
    wk_menu_add_link(menu, "Options", &wk_options_page);
    if (in_game)
        wk_menu_add(menu, WK_ROW_BUTTON, "Leave the game", "", (wk_menu_item){leave});
    wk_menu_add(menu, WK_ROW_BUTTON, "Quit", "", (wk_menu_item){quit});
}

static void list_maps(wk_menu *menu) {
    for (size_t i = 0; i < WK_COUNT(menu->options.map_folders); i++) {
        const char *folder = menu->options.map_folders[i];
        wk_names names = folder ? wk_list_folder(folder) : (wk_names){};
        WK_EACH (name, names)
            if (wk_ends_with(*name, ".map"))
                WK_PUSH(menu->maps, wk_format("%s/%s", folder, *name));
        wk_names_free(&names);
    }
}

static bool toggle_sharing(wk_menu *menu, const wk_menu_item *, const wk_row_use *) {
    menu->shared = !menu->shared;
    return true;
}

static void fill_host(wk_menu *menu) {
    if (!menu->maps.count)
        list_maps(menu);
    wk_menu_add(menu, WK_ROW_CHOICE, "Who can join", menu->shared ? "The network" : "This machine",
                (wk_menu_item){toggle_sharing});
    wk_menu_add_note(menu, "MAPS");
    WK_EACH (path, menu->maps) {
        char *name = wk_path_stem(*path);
        wk_menu_add(menu, WK_ROW_BUTTON, name, "", wk_menu_item_of(host, *path));
        free(name);
    }
    wk_menu_add_note(menu, "");
    wk_menu_add_link(menu, "Back", &wk_main_page);
}

static bool join(wk_menu *menu, const wk_menu_item *item, const wk_row_use *) {
    wk_line typed = menu->address;
    const char *address = item->name[0] ? item->name : wk_trim(typed.text);
    if (!address[0])
        return wk_fail(&menu->problem, WK_NOWHERE, "Type the server's address, as HOST or HOST:PORT.");
    if (menu->password.text[0])
        wk_settings_set(menu->options.settings, "password", menu->password.text, WK_NOWHERE, nullptr);
    wk_client_keep(menu->options.client, "cl_last_server", address, nullptr);
    return close_if(menu, menu->options.join(menu->options.context, address, &menu->problem));
}

static void add_server(wk_menu *menu, const wk_lan_server *server) {
    char name[24], map[14], summary[64];
    wk_set_text(name, sizeof name, server->info.name);
    wk_set_text(map, sizeof map, server->info.map);
    snprintf(summary, sizeof summary, "%s%s  %d/%d", server->info.password ? "locked, " : "", map, server->info.players,
             server->info.max_players);
    wk_menu_add(menu, WK_ROW_BUTTON, name, summary, wk_menu_item_of(join, server->address));
}

static void add_password(wk_menu *menu, wk_menu_action *on_enter) {
    wk_row *password = wk_menu_add(menu, WK_ROW_FIELD, "Password", "", (wk_menu_item){on_enter});
    password->line = &menu->password;
    password->secret = true;
}

static void fill_join(wk_menu *menu) {
    wk_menu_add(menu, WK_ROW_FIELD, "Address", "", (wk_menu_item){join})->line = &menu->address;
    add_password(menu, join);
    wk_menu_add(menu, WK_ROW_BUTTON, "Connect", "", (wk_menu_item){join});
    wk_menu_add_note(menu, "");
    wk_menu_add_link(menu, "Find games on this network", &wk_lan_page);
    wk_menu_add_link(menu, "Back", &wk_main_page);
}

// A page of its own, because looking means broadcasting.
static void fill_lan(wk_menu *menu) {
    add_password(menu, nullptr);
    wk_menu_add_link(menu, "Back", &wk_join_page);
    const bool any = menu->lan && wk_lan_server_at(menu->lan, 0);
    wk_menu_add_note(menu, any ? "GAMES" : "LOOKING FOR GAMES");
    for (size_t i = 0; any && wk_lan_server_at(menu->lan, i); i++)
        add_server(menu, wk_lan_server_at(menu->lan, i));
}

const wk_menu_page wk_main_page = {"Welkin", fill_main};
const wk_menu_page wk_host_page = {"Host a map", fill_host, &wk_main_page};
const wk_menu_page wk_join_page = {"Join a game", fill_join, &wk_main_page};
const wk_menu_page wk_lan_page = {"This network", fill_lan, &wk_join_page};
