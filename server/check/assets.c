// Assets are loaded, not just found, so a damaged one is reported too.
#include "assets/map_textures.h"
#include "base/text.h"
#include "check/checker.h"

static void warn(wk_checker *checker, int line, const char *cause) {
    wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, line), "%s", cause);
}

static void load(wk_checker *checker, const char *name, int line) {
    wk_error err;
    wk_asset *asset = wk_load_asset(checker->stage.loader, name, &err);
    if (!asset)
        warn(checker, line, err.text);
    else if (asset->warning[0])
        wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, line), "%s: %s", name, asset->warning);
    free(asset);
}

static void check_sky(wk_checker *checker, const char *sky, int line) {
    static const char *const faces[] = {"rt", "lf", "bk", "ft", "up", "dn"};
    wk_buffer missing = {};
    for (size_t i = 0; i < WK_COUNT(faces); i++) {
        char name[WK_ASSET_NAME_SIZE];
        if (wk_search_find_sky_face(checker->stage.search, sky, faces[i], name))
            load(checker, name, line);
        else
            wk_print(&missing, "%s gfx/env/%s%s", missing.size ? "," : "", sky, faces[i]);
    }
    if (missing.size)
        wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, line), "sky \"%s\" is missing faces:%s", sky,
                wk_buffer_text(&missing));
    wk_buffer_free(&missing);
}

static bool exists(const wk_checker *checker, const char *before, const char *name, const char *after) {
    char path[WK_ASSET_PATH_SIZE], *whole = wk_format("%s%s%s", before, name, after);
    const bool found = wk_search_find(checker->stage.search, whole, path);
    free(whole);
    return found;
}

void wk_check_asset(wk_checker *checker, wk_kind kind, const char *name, int line) {
    if (kind == WK_KIND_TEXT || !*name || *name == '*')
        return;
    char *key = wk_format("%d %s", kind, name);
    const bool tried = wk_table_insert(&checker->assets, key)->number++;
    free(key);
    if (tried)
        return;
    const wk_where where = wk_checker_at(checker, line);
    if (kind == WK_KIND_MODEL || kind == WK_KIND_SPRITE || kind == WK_KIND_IMAGE)
        load(checker, name, line);
    else if (kind == WK_KIND_SKY)
        check_sky(checker, name, line);
    else if (kind == WK_KIND_SOUND && !exists(checker, "", name, "") && !exists(checker, "sound/", name, ""))
        wk_note(&checker->report, WK_WARNING, where, "cannot find the sound \"%s\"", name);
    else if (kind == WK_KIND_MAP && !exists(checker, "", name, ".map"))
        wk_note(&checker->report, WK_WARNING, where, "cannot find the map \"%s\"", name);
}

static void check_wads(wk_checker *checker, const wk_map_pair *pair) {
    char *list = wk_copy_text(pair->value), *rest = list, path[WK_ASSET_PATH_SIZE];
    for (char *entry; (entry = strsep(&rest, ";"));)
        if (*(entry = wk_trim(entry)) && !wk_search_find_wad(checker->stage.search, entry, path))
            wk_note(&checker->report, WK_WARNING, wk_checker_at(checker, pair->line), "cannot find the WAD \"%s\"",
                    entry);
    free(list);
}

void wk_check_textures(wk_checker *checker) {
    const wk_level *level = checker->stage.level;
    const wk_map_pair *wads = wk_map_find(level->map->entities, "_wad");
    if (wads || (wads = wk_map_find(level->map->entities, "wad")))
        check_wads(checker, wads);
    wk_map_textures *textures =
        wk_map_textures_open(checker->stage.search, checker->stage.loader, wads ? wads->value : nullptr);
    for (const wk_level_texture *texture = level->textures; texture < level->textures + level->texture_count;
         texture++) {
        if (wk_starts_with(texture->name, "sky"))
            continue;
        wk_error err;
        wk_image *image = wk_map_textures_load(textures, texture->name, &err);
        if (!image)
            warn(checker, texture->line, err.text);
        wk_image_free(image);
    }
    wk_map_textures_close(textures);
}
