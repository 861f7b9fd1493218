#include "mod/mod.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/ini.h"
#include "base/text.h"

#include <welkin/class.h>

enum { LONGEST_NAME = 64, DEEPEST_FOLDER = 8 };
#define LOOK_INTERVAL (100 * WK_MILLISECOND)

bool wk_is_mod_name(const char *name) {
    const size_t size = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return size > 0 && size <= LONGEST_NAME && name[size] == 0 && name[0] != '-';
}

static bool check_api(const wk_ini_entry *entry, wk_error *err) {
    int64_t version = 0;
    if (wk_parse_integer(entry->value, &version) && version == WK_ABI_VERSION)
        return true;
    return wk_fail(err, entry->where, "the mod is written for API version %s, but this Welkin has version %d",
                   entry->value, WK_ABI_VERSION);
}

static bool read_entry(void *context, const wk_ini_entry *entry, wk_error *err) {
    wk_mod_folder *folder = context;
    if (wk_same(entry->name, "api"))
        return check_api(entry, err);
    char **value = wk_same(entry->name, "name")      ? &folder->name
                   : wk_same(entry->name, "map")     ? &folder->map
                   : wk_same(entry->name, "library") ? &folder->library
                                                     : nullptr;
    if (!value) {
        wk_note(nullptr, WK_WARNING, entry->where, "unknown key \"%s\"; a mod has name, api, map and library",
                entry->name);
        return true;
    }
    if (value != &folder->map && !wk_is_mod_name(entry->value))
        return wk_fail(err, entry->where, "%s: expected up to %d letters, digits, '_' and '-', got \"%s\"", entry->name,
                       LONGEST_NAME, entry->value);
    free(*value);
    *value = wk_copy_text(entry->value);
    return true;
}

static char *stock_mod_path(const char *name) {
    char *inside = wk_format("mods/%s", name), *path = wk_stock_path(inside);
    free(inside);
    return path;
}

static char *locate(const char *path) {
    char *stock = stock_mod_path(path);
    if (!wk_is_folder(path) && wk_is_mod_name(path) && wk_is_folder(stock))
        return stock;
    free(stock);
    return wk_copy_text(path);
}

bool wk_mod_folder_read(wk_mod_folder *folder, const char *path, wk_error *err) {
    *folder = (wk_mod_folder){locate(path), wk_copy_text(""), wk_copy_text(""), wk_copy_text("")};
    char *ini = wk_format("%s/mod.ini", folder->path);
    bool ok =
        wk_is_file(ini) || wk_fail(err, WK_IN_FILE(path), "not a mod: it has no mod.ini (`welkin new` makes one)");
    ok = ok && wk_ini_read(ini, read_entry, folder, err);
    ok = ok && (*folder->name || wk_fail(err, WK_IN_FILE(ini), "the mod needs a line \"name = ...\""));
    free(ini);
    if (!ok)
        wk_mod_folder_free(folder);
    return ok;
}

void wk_mod_folder_free(wk_mod_folder *folder) {
    free(folder->path);
    free(folder->name);
    free(folder->map);
    free(folder->library);
    *folder = (wk_mod_folder){};
}

static char *find_map_in(const char *folder, const char *subfolder, const char *name) {
    char *path =
        folder ? wk_format("%s/%s%s%s", folder, subfolder, name, wk_ends_with(name, ".map") ? "" : ".map") : nullptr;
    if (path && wk_is_file(path))
        return path;
    free(path);
    return nullptr;
}

char *wk_find_map(const char *name, const char *beside, const char *game, const char *mod, wk_error *err) {
    if (wk_is_file(name) || wk_path_name(name) != name)
        return wk_copy_text(name);
    char *stock = wk_stock_path("maps"), *path = nullptr;
    const char *const folders[] = {beside, game, mod, stock};
    for (size_t i = 0; !path && i < 2 * WK_COUNT(folders); i++)
        path = find_map_in(folders[i / 2], i % 2 ? "" : "maps/", name);
    free(stock);
    if (!path)
        wk_fail(err, WK_NOWHERE, "there is no file or map named \"%s\"", name);
    return path;
}

char *wk_mod_library_path(const wk_mod_folder *folder) {
    // The engine's own build makes the libraries of the stock mods.
    char *stock_mod = stock_mod_path(folder->name);
    char *stock_library = wk_format(WK_LIBRARIES_FROM_PROGRAMS "/welkin/mods/%s.so", folder->library);
    char *places[] = {wk_format("%s/build/%s.so", folder->path, folder->library),
                      wk_format("%s/%s.so", folder->path, folder->library),
                      wk_is_folder(stock_mod) ? wk_program_path(stock_library) : wk_copy_text("")};
    size_t found = 0;
    while (found < WK_COUNT(places) && !wk_is_file(places[found]))
        found++;
    char *path = wk_copy_text(places[found % WK_COUNT(places)]);
    for (size_t i = 0; i < WK_COUNT(places); i++)
        free(places[i]);
    free(stock_mod);
    free(stock_library);
    return path;
}

char *wk_sdk_package_path(void) {
    return wk_program_path(WK_LIBRARIES_FROM_PROGRAMS "/cmake/Welkin");
}

static void add_scripts(const char *root, const char *subfolder, int depth, wk_script_files *files) {
    char *folder = wk_format("%s/%s", root, subfolder);
    wk_names names = wk_list_folder(folder);
    WK_EACH (name, names) {
        // Editors keep their swap and lock files under hidden names.
        if (**name == '.' || files->count > WK_MOD_MAX_SCRIPTS)
            continue;
        const wk_script_file file = {wk_format("%s/%s", subfolder, *name), wk_format("%s/%s", folder, *name)};
        if (wk_ends_with(*name, ".lua") && wk_is_file(file.path)) {
            WK_PUSH(*files, file);
            continue;
        }
        if (depth < DEEPEST_FOLDER)
            add_scripts(root, file.name, depth + 1, files);
        free(file.name);
        free(file.path);
    }
    wk_names_free(&names);
    free(folder);
}

void wk_mod_add_scripts(const wk_mod_folder *folder, const char *subfolder, wk_script_files *files) {
    add_scripts(folder->path, subfolder, 1, files);
}

wk_script_files wk_mod_scripts(const wk_mod_folder *folder, wk_side side) {
    wk_script_files files = {};
    wk_mod_add_scripts(folder, "shared", &files);
    wk_mod_add_scripts(folder, side == WK_SIDE_SERVER ? "server" : "client", &files);
    return files;
}

void wk_script_files_free(wk_script_files *files) {
    WK_EACH (file, *files) {
        free(file->name);
        free(file->path);
    }
    WK_RELEASE(*files);
}

static uint64_t code_stamp(const wk_mod_folder *folder) {
    char *library = wk_mod_library_path(folder);
    uint64_t stamp = *folder->library ? wk_file_stamp(library) : 0;
    free(library);
    wk_script_files files = wk_mod_scripts(folder, WK_SIDE_SERVER);
    wk_mod_add_scripts(folder, "client", &files);
    WK_EACH (file, files)
        stamp = wk_checksum(file->name, strlen(file->name), stamp ^ wk_file_stamp(file->path));
    wk_script_files_free(&files);
    return stamp;
}

wk_mod_watch wk_mod_watch_start(const wk_mod_folder *folder) {
    const uint64_t stamp = code_stamp(folder);
    return (wk_mod_watch){.loaded = stamp, .seen = stamp};
}

bool wk_mod_watch_changed(wk_mod_watch *watch, const wk_mod_folder *folder, int64_t now) {
    if (now < watch->next_look)
        return false;
    watch->next_look = now + LOOK_INTERVAL;
    const uint64_t before = watch->seen;
    watch->seen = code_stamp(folder);
    if (watch->seen != before || watch->seen == watch->loaded)
        return false;
    watch->loaded = watch->seen;
    return true;
}
