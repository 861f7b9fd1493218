#include "assets/search.h"

#include "base/files.h"
#include "base/table.h"
#include "base/text.h"

#include <pthread.h>
#include <stdio.h>

/// The names in one folder, kept until the folder changes: listing it for every miss would be quadratic.
typedef struct {
    uint64_t stamp;
    wk_table names;
} folder_listing;

/// What changes while the search is in use.
typedef struct {
    pthread_mutex_t lock;
    wk_table downloads; // Name to path.
    wk_table listings;  // Folder to folder_listing.
} search_memory;

struct wk_search {
    wk_names roots;   // Absolute, with no links or trailing slash.
    char *map_folder; // nullptr unless the user named the map.
    char *mod;
    search_memory *memory;
};

/// Returns the length of `path` once its last part is dropped.
static size_t without_last_part(const char *path, size_t length) {
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length > 0 ? length - 1 : 0;
}

static bool ends_in_parent(const char *path, size_t length) {
    return length >= 2 && memcmp(path + length - 2, "..", 2) == 0 && (length == 2 || path[length - 3] == '/');
}

bool wk_asset_name_tidy(const char *name, char tidy[WK_ASSET_NAME_SIZE]) {
    size_t length = 0;
    while (*name) {
        const size_t part = strcspn(name, "/\\");
        if (part == 2 && strncmp(name, "..", 2) == 0 && length > 0 && !ends_in_parent(tidy, length)) {
            length = without_last_part(tidy, length);
        } else if (part > 1 || (part == 1 && *name != '.')) {
            if (length + 1 + part >= WK_ASSET_NAME_SIZE)
                return false;
            if (length > 0)
                tidy[length++] = '/';
            memcpy(tidy + length, name, part);
            length += part;
        }
        name += part + (name[part] != '\0');
    }
    tidy[length] = '\0';
    return length > 0;
}

bool wk_asset_name_beside(const char *owner, const char *reference, char name[WK_ASSET_NAME_SIZE]) {
    char *joined = wk_format("%.*s%s", (int)(wk_path_name(owner) - owner), owner, reference);
    const bool fits = wk_asset_name_tidy(joined, name);
    free(joined);
    return fits;
}

static void add_root(wk_search *search, const char *folder, const char *inside) {
    char *path = wk_format("%s/%s", folder, inside);
    char *root = realpath(path, nullptr);
    free(path);
    if (!root)
        return;
    if (strcmp(root, "/") == 0)
        root[0] = '\0';
    WK_PUSH(search->roots, root);
}

wk_search *wk_search_new(const wk_search_folders *folders) {
    wk_search *search = WK_NEW(wk_search, 1);
    search->memory = WK_NEW(search_memory, 1);
    search->memory->downloads.ignore_case = true;
    pthread_mutex_init(&search->memory->lock, nullptr);
    if (folders->map) {
        char *folder = wk_path_folder(folders->map);
        search->map_folder = realpath(folder, nullptr);
        add_root(search, folder, ".");
        add_root(search, folder, "..");
        free(folder);
    }
    search->mod = folders->mod && *folders->mod ? wk_copy_text(folders->mod) : nullptr;
    const char *const others[] = {folders->game, folders->mod, folders->stock};
    for (size_t i = 0; i < WK_COUNT(others); i++) {
        if (others[i] && *others[i]) {
            add_root(search, others[i], ".");
            add_root(search, others[i], "maps");
        }
    }
    return search;
}

static void free_table_and_values(wk_table *table) {
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].name)
            free(table->slots[i].pointer);
    wk_table_free(table);
}

void wk_search_free(wk_search *search) {
    if (!search)
        return;
    wk_table *listings = &search->memory->listings;
    for (size_t i = 0; i < listings->capacity; i++)
        if (listings->slots[i].name)
            wk_table_free(&((folder_listing *)listings->slots[i].pointer)->names);
    free_table_and_values(listings);
    free_table_and_values(&search->memory->downloads);
    pthread_mutex_destroy(&search->memory->lock);
    free(search->memory);
    wk_names_free(&search->roots);
    free(search->map_folder);
    free(search->mod);
    free(search);
}

const char *wk_search_mod(const wk_search *search) {
    return search->mod;
}

void wk_search_add_download(wk_search *search, const char *name, const char *path) {
    char tidy[WK_ASSET_NAME_SIZE];
    if (!wk_asset_name_tidy(name, tidy))
        return;
    pthread_mutex_lock(&search->memory->lock);
    wk_table_entry *entry = wk_table_insert(&search->memory->downloads, tidy);
    free(entry->pointer);
    entry->pointer = wk_copy_text(path);
    pthread_mutex_unlock(&search->memory->lock);
}

static bool find_download(const wk_search *search, const char *tidy, char *path) {
    pthread_mutex_lock(&search->memory->lock);
    const char *stored = wk_table_get(&search->memory->downloads, tidy);
    if (stored)
        wk_set_text(path, WK_ASSET_PATH_SIZE, stored);
    pthread_mutex_unlock(&search->memory->lock);
    return stored != nullptr;
}

static const wk_table *names_in(search_memory *memory, const char *folder) {
    wk_table_entry *entry = wk_table_insert(&memory->listings, folder);
    if (!entry->pointer)
        entry->pointer = WK_NEW(folder_listing, 1);
    folder_listing *listing = entry->pointer;
    const uint64_t stamp = wk_file_stamp(folder);
    if (stamp != listing->stamp) {
        wk_table_free(&listing->names);
        *listing = (folder_listing){.stamp = stamp, .names = {.ignore_case = true}};
        wk_names names = wk_list_folder(folder);
        WK_EACH (name, names)
            wk_table_insert(&listing->names, *name);
        wk_names_free(&names);
    }
    return &listing->names;
}

/// Respells `part`, the last part of `path`, as it is on disk.
static bool match_case(const wk_search *search, char *path, char *part) {
    if (wk_file_stamp(path) != 0)
        return true;
    part[-1] = '\0';
    pthread_mutex_lock(&search->memory->lock);
    const wk_table_entry *entry = wk_table_find(names_in(search->memory, path), part);
    if (entry)
        memcpy(part, entry->name, strlen(part));
    pthread_mutex_unlock(&search->memory->lock);
    part[-1] = '/';
    return entry != nullptr;
}

/// Finds a tidy name from an absolute folder, wherever that leads.
static bool find_from(const wk_search *search, const char *folder, const char *tidy, char *path) {
    size_t length = strlen(folder);
    for (; strncmp(tidy, "../", 3) == 0; tidy += 3)
        length = without_last_part(folder, length);
    if (snprintf(path, WK_ASSET_PATH_SIZE, "%.*s/%s", (int)length, folder, tidy) >= WK_ASSET_PATH_SIZE)
        return false;
    if (wk_is_file(path))
        return true;
    for (char *part = path + length + 1;;) {
        char *end = part + strcspn(part, "/");
        const bool last = *end == '\0';
        *end = '\0';
        if (!match_case(search, path, part))
            return false;
        if (last)
            return wk_is_file(path);
        *end = '/';
        part = end + 1;
    }
}

static bool is_inside_roots(const wk_search *search, const char *path) {
    WK_EACH (root, search->roots) {
        const size_t length = strlen(*root);
        if (strncmp(path, *root, length) == 0 && path[length] == '/')
            return true;
    }
    return false;
}

bool wk_search_find(const wk_search *search, const char *name, char path[WK_ASSET_PATH_SIZE]) {
    char tidy[WK_ASSET_NAME_SIZE];
    if (!wk_asset_name_tidy(name, tidy))
        return false;
    if (find_download(search, tidy, path))
        return true;
    WK_EACH (root, search->roots)
        if (find_from(search, *root, tidy, path) && is_inside_roots(search, path))
            return true;
    return false;
}

bool wk_search_find_image(const wk_search *search, const char *stem, char name[WK_ASSET_NAME_SIZE]) {
    static const char *const extensions[] = {".png", ".tga", ".jpg", ".jpeg", ".dds", ".lua"};
    char path[WK_ASSET_PATH_SIZE];
    for (size_t i = 0; i < WK_COUNT(extensions); i++)
        if (snprintf(name, WK_ASSET_NAME_SIZE, "%s%s", stem, extensions[i]) < WK_ASSET_NAME_SIZE &&
            wk_search_find(search, name, path))
            return true;
    return false;
}

bool wk_search_find_sky_face(const wk_search *search, const char *sky, const char *face,
                             char name[WK_ASSET_NAME_SIZE]) {
    char joined[WK_ASSET_NAME_SIZE], separated[WK_ASSET_NAME_SIZE];
    (void)snprintf(joined, sizeof joined, "gfx/env/%s%s", sky, face);
    (void)snprintf(separated, sizeof separated, "gfx/env/%s_%s", sky, face);
    return wk_search_find_image(search, joined, name) || wk_search_find_image(search, separated, name);
}

bool wk_search_find_wad(const wk_search *search, const char *entry, char path[WK_ASSET_PATH_SIZE]) {
    char tidy[WK_ASSET_NAME_SIZE];
    if (!wk_asset_name_tidy(entry, tidy))
        return false;
    if (search->map_folder) {
        const bool absolute = *entry == '/' || *entry == '\\';
        if (find_from(search, absolute ? "" : search->map_folder, tidy, path))
            return true;
    }
    for (const char *tail = tidy; tail; tail = strchr(tail + 1, '/'))
        if (wk_search_find(search, tail, path))
            return true;
    return false;
}

static bool find_palette_above(const wk_search *search, char *path) {
    char folder[WK_ASSET_PATH_SIZE];
    wk_set_text(folder, sizeof folder, search->map_folder);
    for (size_t length = strlen(folder); length > 0; length = without_last_part(folder, length)) {
        folder[length] = '\0';
        if (find_from(search, folder, WK_PALETTE_NAME, path))
            return true;
    }
    return false;
}

/// Quake's layout keeps the palette in a game's folder below the base one.
static bool find_palette_below(const wk_search *search, const char *root, char *path) {
    wk_names games = wk_list_folder(root);
    bool found = false;
    for (size_t i = 0; i < games.count && !found; i++) {
        char *game = wk_format("%s/%s", root, games.items[i]);
        found = wk_is_folder(game) && find_from(search, game, WK_PALETTE_NAME, path);
        free(game);
    }
    wk_names_free(&games);
    return found;
}

bool wk_search_find_palette(const wk_search *search, char path[WK_ASSET_PATH_SIZE]) {
    if ((search->map_folder && find_palette_above(search, path)) || wk_search_find(search, WK_PALETTE_NAME, path))
        return true;
    WK_EACH (root, search->roots)
        if (find_palette_below(search, *root, path))
            return true;
    return false;
}
