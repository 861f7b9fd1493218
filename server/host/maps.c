// Finding, loading and reloading maps.
#include "base/files.h"
#include "base/text.h"
#include "host/state.h"

bool wk_server_load_map(wk_server *server, const char *map, wk_error *err) {
    const wk_mod_folder *mod = wk_server_mod_folder(server->mod);
    char *beside = server->map_path ? wk_path_folder(server->map_path) : nullptr;
    char *path = wk_find_map(map, beside, server->game, mod ? mod->path : nullptr, err);
    free(beside);
    if (!path)
        return false;
    if (server->port)
        wk_port_excuse(server->port);
    wk_watch watch = wk_watch_start(path);
    if (!wk_sim_load_map(server->world, path, err)) {
        wk_watch_free(&watch);
        free(path);
        return false;
    }
    wk_watch_free(&server->map_watch);
    free(server->map_path);
    free(server->map_name);
    free(server->wanted_map);
    server->wanted_map = nullptr;
    server->map_watch = watch;
    server->map_path = path;
    server->map_name = wk_path_stem(path);
    server->map_began = server->time;
    wk_server_renew_content(server);
    if (server->port)
        wk_log(WK_INFO, "the map is now %s", server->map_name);
    return true;
}

bool wk_server_next_map(wk_server *server, wk_error *err) {
    char *list = wk_copy_text(wk_settings_text(server->settings, "sv_maps")), *rest = list;
    WK_ARRAY(const char *) maps = {};
    for (const char *map; (map = strtok_r(rest, " \t,", &rest));)
        WK_PUSH(maps, map);
    // The map that the server started on may be the list's first.
    if (maps.count && !server->rotation && wk_same(maps.items[0], server->map_name))
        server->rotation++;
    bool loaded = false;
    for (size_t tried = 0; !loaded && tried < maps.count; tried++) {
        loaded = wk_server_load_map(server, maps.items[server->rotation++ % maps.count], err);
        if (!loaded)
            wk_note_error(nullptr, WK_ERROR, err);
    }
    WK_RELEASE(maps);
    free(list);
    return loaded || wk_server_load_map(server, server->map_path, err);
}

void wk_server_rotate(wk_server *server, const char *wanted) {
    if (wanted) {
        free(server->wanted_map);
        server->wanted_map = wk_copy_text(wanted);
    }
    const bool expired = server->config.map_time && server->time - server->map_began >= server->config.map_time;
    // A map's last messages, such as who has won, first go out with the next snapshot.
    if ((!server->wanted_map && !expired) || server->events.size)
        return;
    char *map = server->wanted_map;
    server->wanted_map = nullptr;
    wk_error err;
    if (!(map && *map ? wk_server_load_map(server, map, &err) : wk_server_next_map(server, &err)))
        wk_note_error(nullptr, WK_ERROR, &err);
    server->map_began = map ? server->map_began : server->time;
    free(map);
}

// A saved asset reloads the map too, since it may be a heightmap or a model whose size the server uses.
void wk_server_watch_files(wk_server *server) {
    const bool saved = wk_watch_changed(&server->map_watch, server->now) ||
                       (server->offer && wk_offer_is_stale(server->offer, server->now));
    wk_error err;
    const bool reloaded = saved && wk_sim_reload_map(server->world, &err);
    if (reloaded)
        wk_log(WK_INFO, "reloaded %s", server->map_path);
    else if (saved)
        wk_note_error(nullptr, WK_ERROR, &err);
    if (wk_server_mod_poll(server->mod, server->now) || reloaded)
        wk_server_renew_content(server);
}
