#include "assets/map_textures.h"

#include "base/files.h"
#include "base/table.h"
#include "base/text.h"

#include <stdio.h>

enum { MAX_WADS = 256, PALETTE_BYTES = 3 * WK_PALETTE_COLORS };

typedef struct {
    wk_wad wad;
    char name[WK_ASSET_NAME_SIZE]; // As the map lists it.
    wk_table entries;              // Texture name to wk_wad_entry.
} listed_wad;

struct wk_map_textures {
    const wk_search *search;
    wk_loader *loader;
    WK_ARRAY(listed_wad) wads;
    uint32_t palette[WK_PALETTE_COLORS];
    char palette_path[WK_ASSET_PATH_SIZE]; // "" unless the palette is a file of its own.
};

static void add_wad(wk_map_textures *textures, const char *name) {
    char path[WK_ASSET_PATH_SIZE];
    listed_wad listed = {.entries = {.ignore_case = true}};
    wk_error err;
    if (!wk_search_find_wad(textures->search, name, path) || !wk_asset_name_tidy(name, listed.name)) {
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(name), "WAD not found");
    } else if (!wk_wad_open(&listed.wad, path, &err)) {
        wk_note_error(nullptr, WK_WARNING, &err);
    } else {
        // Backwards, so that the first of two textures with one name wins.
        for (size_t i = listed.wad.textures.count; i-- > 0;)
            wk_table_insert(&listed.entries, listed.wad.textures.items[i].name)->pointer =
                &listed.wad.textures.items[i];
        WK_PUSH(textures->wads, listed);
    }
}

static bool read_palette_file(wk_map_textures *textures) {
    wk_buffer rgb = {};
    const bool read = wk_search_find_palette(textures->search, textures->palette_path) &&
                      wk_read_file(textures->palette_path, (size_t)2 * PALETTE_BYTES, &rgb, nullptr) &&
                      rgb.size >= PALETTE_BYTES;
    if (read)
        wk_palette_from_rgb(textures->palette, rgb.data, WK_PALETTE_COLORS);
    else
        textures->palette_path[0] = '\0';
    wk_buffer_free(&rgb);
    return read;
}

static void choose_palette(wk_map_textures *textures) {
    const listed_wad *needy = nullptr;
    WK_EACH (listed, textures->wads)
        if (!listed->wad.has_palettes && !needy)
            needy = listed;
    if (!needy || read_palette_file(textures))
        return;
    WK_EACH (listed, textures->wads)
        if (wk_wad_read_palette(&listed->wad, textures->palette))
            return;
    wk_note(nullptr, WK_WARNING, WK_IN_FILE(needy->name),
            "a WAD2 needs " WK_PALETTE_NAME "; without it textures are grey");
    // Quake's palette is rows of sixteen shades, the first half rising and the second falling.
    for (uint32_t i = 0; i < WK_PALETTE_COLORS; i++) {
        const uint32_t grey = 12 * (i < WK_PALETTE_COLORS / 2 ? i % 16 : 15 - i % 16);
        textures->palette[i] = wk_rgba(grey, grey, grey, 255);
    }
}

wk_map_textures *wk_map_textures_open(const wk_search *search, wk_loader *loader, const char *wad_key) {
    wk_map_textures *textures = WK_NEW(wk_map_textures, 1);
    textures->search = search;
    textures->loader = loader;
    char *list = wk_copy_text(wad_key), *rest = list;
    for (int i = 0; rest && i < MAX_WADS; i++) {
        const char *name = wk_trim(strsep(&rest, ";"));
        if (*name)
            add_wad(textures, name);
    }
    if (rest)
        wk_log(WK_WARNING, "the map lists more than %d WADs; the rest are skipped", MAX_WADS);
    free(list);
    choose_palette(textures);
    return textures;
}

void wk_map_textures_close(wk_map_textures *textures) {
    if (!textures)
        return;
    WK_EACH (listed, textures->wads) {
        wk_wad_close(&listed->wad);
        wk_table_free(&listed->entries);
    }
    WK_RELEASE(textures->wads);
    free(textures);
}

const wk_wad *wk_map_textures_wad_at(const wk_map_textures *textures, size_t index, const char **name) {
    if (index >= textures->wads.count)
        return nullptr;
    *name = textures->wads.items[index].name;
    return &textures->wads.items[index].wad;
}

static const listed_wad *wad_holding(const wk_map_textures *textures, const char *name) {
    WK_EACH (listed, textures->wads)
        if (wk_table_find(&listed->entries, name))
            return listed;
    return nullptr;
}

/// A liquid's `*` cannot be in a file name on Windows, so loose files have `#` for it.
static bool find_loose(const wk_map_textures *textures, const char *name, char file[WK_ASSET_NAME_SIZE]) {
    char stem[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
    (void)snprintf(stem, sizeof stem, "textures/%s", name);
    if (wk_search_find_image(textures->search, stem, file))
        return true;
    char *star = strchr(stem, '*');
    if (star) {
        *star = '#';
        return wk_search_find_image(textures->search, stem, file);
    }
    wk_set_text(file, WK_ASSET_NAME_SIZE, stem);
    return wk_search_find(textures->search, file, path);
}

bool wk_map_textures_has(const wk_map_textures *textures, const char *name) {
    char file[WK_ASSET_NAME_SIZE];
    return wad_holding(textures, name) || find_loose(textures, name, file);
}

wk_image *wk_map_textures_load(wk_map_textures *textures, const char *name, wk_error *err) {
    const listed_wad *listed = wad_holding(textures, name);
    if (listed)
        return wk_wad_read_texture(&listed->wad, wk_table_get(&listed->entries, name), textures->palette, err);
    char file[WK_ASSET_NAME_SIZE];
    if (find_loose(textures, name, file))
        return wk_load_image(textures->loader, file, err);
    wk_fail(err, WK_NOWHERE, "texture \"%s\" is in neither the map's WADs nor textures/", name);
    return nullptr;
}

void wk_map_textures_visit_files(wk_map_textures *textures, const char *name, wk_asset_file_visitor *visit,
                                 void *context) {
    const listed_wad *listed = wad_holding(textures, name);
    char file[WK_ASSET_NAME_SIZE];
    if (!listed) {
        if (find_loose(textures, name, file))
            wk_loader_visit_files(textures->loader, file, visit, context, nullptr);
        return;
    }
    visit(context, listed->name, listed->wad.path);
    if (listed->wad.has_palettes)
        return;
    if (textures->palette_path[0])
        visit(context, WK_PALETTE_NAME, textures->palette_path);
    WK_EACH (other, textures->wads)
        if (!textures->palette_path[0] && other->wad.palette.size)
            visit(context, other->name, other->wad.path);
}
