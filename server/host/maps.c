// Finding, loading and reloading maps.
#include "base/files.h"
#include "base/text.h"
#include "host/state.h"

static char *find_in(const char *folder, const char *subfolder, const char *name) {
    if (!folder)
        return NULL;
    char *path = wk_format("%s/%s%s%s", folder, subfolder, name, wk_ends_with(name, ".map") ? "" : ".map");
    if (wk_is_file(path))
        return path;
    free(path);
    return NULL;
}

static char *find_map(const wk_server *server, const char *map) {
    if (wk_is_file(map) || *wk_path_name(map) == '\0' || wk_path_name(map) != map)
        return wk_copy_text(map);
    char *beside = server->map_path ? wk_path_folder(server->map_path) : NULL;
    const char *const folders[] = {beside, server->game, server->mod, server->stock};
    char *path = NULL;
    for (size_t i = 0; !path && i < 2 * WK_COUNT(folders); i++)
        path = find_in(folders[i / 2], i % 2 ? "" : "maps/", map);
    free(beside);
    return path;
}

bool wk_server_load_map(wk_server *server, const char *map, wk_error *err) {
    char *path = find_map(server, map);
    if (!path)
        return wk_fail(err, WK_NOWHERE, "there is no file or map named \"%s\"", map);
    wk_watch watch = wk_watch_start(path);
    if (!wk_sim_load_map(server->world, path, err)) {
        wk_watch_free(&watch);
        free(path);
        return false;
    }
    wk_watch_free(&server->map_watch);
    free(server->map_path);
    free(server->map_name);
    server->map_watch = watch;
    server->map_path = path;
    server->map_name = wk_path_stem(path);
    wk_server_renew_world(server);
    return true;
}

void wk_server_watch_files(wk_server *server) {
    if (!wk_watch_changed(&server->map_watch, server->now))
        return;
    wk_error err;
    if (!wk_sim_reload_map(server->world, &err)) {
        wk_note_error(NULL, WK_ERROR, &err);
        return;
    }
    wk_log(WK_INFO, "reloaded %s", server->map_path);
    wk_server_renew_world(server);
}
