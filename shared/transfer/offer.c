#include "transfer/offer.h"

#include "assets/cache.h"
#include "assets/map_textures.h"
#include "base/clock.h"
#include "base/text.h"
#include "base/watch.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

enum { MAX_NAMES = 8 * WK_MANIFEST_MAX_FILES, MAX_CODE_BYTES = 64 << 20 };

#define LOOK_INTERVAL (100 * WK_MILLISECOND)

typedef enum { PLAIN = 1, CONVERTED = 2, COMPANION = 4 } file_kind;

/// PLAIN files name no others. CONVERTED ones may, and are offered only if they load.
static const struct {
    const char *extension;
    file_kind kind;
} extensions[] = {
    {".png", PLAIN},     {".tga", PLAIN},     {".jpg", PLAIN},     {".jpeg", PLAIN},    {".dds", PLAIN},
    {".spr", PLAIN},     {".wav", PLAIN},     {".ogg", PLAIN},     {".obj", CONVERTED}, {".gltf", CONVERTED},
    {".glb", CONVERTED}, {".mdl", CONVERTED}, {".m3", CONVERTED},  {".m3d", CONVERTED}, {".a3d", CONVERTED},
    {".lua", CONVERTED}, {".mtl", COMPANION}, {".bin", COMPANION}, {".wad", COMPANION}, {".lmp", COMPANION},
};

struct wk_offer {
    wk_offer_sources sources;
    wk_manifest manifest;
    wk_cache cache;
    wk_table asked;       // What has been looked for, by kind and name.
    wk_table offered;     // Asset names.
    wk_table watched;     // Paths.
    wk_table server_code; // Real paths.
    WK_ARRAY(wk_watch) watches;
    int64_t next_look;
};

static file_kind kind_of(const char *name) {
    for (size_t i = 0; i < WK_COUNT(extensions); i++)
        if (wk_ends_with(name, extensions[i].extension))
            return extensions[i].kind;
    return 0;
}

static bool is_new(wk_table *table, const char *name) {
    return wk_table_insert(table, name)->number++ == 0;
}

static void watch(wk_offer *offer, const char *path) {
    if (is_new(&offer->watched, path))
        WK_PUSH(offer->watches, wk_watch_start(path));
}

static void add_file(wk_offer *offer, const char *name, const char *path, bool is_script) {
    wk_manifest_file file = {.name = name, .path = path, .is_script = is_script, .stamp = wk_file_stamp(path)};
    struct stat status;
    wk_error err;
    if (offer->manifest.files.count >= WK_MANIFEST_MAX_FILES || strlen(name) >= WK_ASSET_NAME_SIZE) {
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(path), "not offered: the limits are %d files and %d bytes in a name",
                WK_MANIFEST_MAX_FILES, WK_ASSET_NAME_SIZE - 1);
    } else if (!wk_cache_hash_file(&offer->cache, path, &file.hash, &err)) {
        wk_note_error(nullptr, WK_WARNING, &err);
    } else if (stat(path, &status) == 0) {
        file.size = (uint32_t)status.st_size;
        wk_manifest_add(&offer->manifest, file);
    }
}

static bool is_server_code(const wk_offer *offer, const char *path) {
    char real[WK_ASSET_PATH_SIZE];
    return !realpath(path, real) || wk_table_find(&offer->server_code, real);
}

static void add_loaded_file(wk_offer *offer, const char *name, const char *path) {
    watch(offer, path);
    if (!is_server_code(offer, path) && is_new(&offer->offered, name))
        add_file(offer, name, path, false);
}

/// A model can name any file at all, so one of an unknown kind is offered only if it is an asset itself, as a
/// script for a mod's interpreter is.
static void add_needed_file(void *context, const char *name, const char *path) {
    wk_offer *offer = context;
    wk_asset *asset = kind_of(name) ? nullptr : wk_load_asset(offer->sources.loader, name, nullptr);
    if (kind_of(name) || asset)
        add_loaded_file(offer, name, path);
    free(asset);
}

static void watch_file(void *context, const char *, const char *path) {
    watch(context, path);
}

/// False if there is no such file.
static bool add_asset(wk_offer *offer, const char *name) {
    char tidy[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
    if (!wk_asset_name_tidy(name, tidy) || !wk_search_find(offer->sources.search, tidy, path))
        return false;
    if (kind_of(name) == PLAIN)
        add_loaded_file(offer, tidy, path);
    else if (!is_server_code(offer, path) &&
             wk_loader_visit_files(offer->sources.loader, tidy, watch_file, offer, nullptr))
        wk_loader_visit_files(offer->sources.loader, tidy, add_needed_file, offer, nullptr);
    return true;
}

static bool add_sky(wk_offer *offer, const char *sky) {
    static const char *const faces[] = {"rt", "lf", "bk", "ft", "up", "dn"};
    char name[WK_ASSET_NAME_SIZE];
    bool any = false;
    for (size_t i = 0; i < WK_COUNT(faces); i++)
        any |= wk_search_find_sky_face(offer->sources.search, sky, faces[i], name) && add_asset(offer, name);
    return any;
}

/// With its numbered frames, if it has any.
static void add_animated_sky(wk_offer *offer, const char *sky) {
    char frame[WK_ASSET_NAME_SIZE];
    add_sky(offer, sky);
    for (int i = 0; i < WK_MANIFEST_MAX_FILES; i++) {
        (void)snprintf(frame, sizeof frame, "%s%d", sky, i);
        if (!add_sky(offer, frame))
            break;
    }
}

/// Looks wherever a client would look for an asset of this kind.
static void add_named(wk_offer *offer, wk_kind kind, const char *name) {
    const size_t length = strnlen(name, WK_ASSET_NAME_SIZE);
    if (length == 0 || length == WK_ASSET_NAME_SIZE || *name == '*' || offer->asked.count >= MAX_NAMES)
        return;
    char other[WK_ASSET_NAME_SIZE + 8] = {(char)('a' + kind)};
    memcpy(other + 1, name, length);
    if (!is_new(&offer->asked, other))
        return;
    (void)snprintf(other, sizeof other, "sound/%s", name);
    if (kind == WK_KIND_SKY)
        add_animated_sky(offer, name);
    else if (!add_asset(offer, name) && !(kind_of(name) == PLAIN && add_asset(offer, other)) &&
             wk_search_find_image(offer->sources.search, name, other))
        add_asset(offer, other);
}

bool wk_offer_add_fields(wk_offer *offer, const wk_field *fields, const void *base) {
    const size_t before = offer->manifest.files.count;
    for (const wk_field *field = fields; field && field->name; field++)
        if (field->type == WK_TYPE_STRING && field->kind >= WK_KIND_MODEL && field->kind <= WK_KIND_SOUND)
            add_named(offer, field->kind, wk_field_get(base, field).string);
    return offer->manifest.files.count > before;
}

/// "+0name" brings every other frame of its animations.
static void want_texture(wk_table *wanted, const char *name) {
    char *frame = wk_copy_text(name), *mark = frame + (wk_path_name(name) - name);
    wk_table_insert(wanted, name);
    for (const char *step = "0123456789abcdefghij"; mark[0] == '+' && mark[1] && *step; step++) {
        mark[1] = *step;
        wk_table_insert(wanted, frame);
    }
    free(frame);
}

/// A map uses a small part of its WADs, so only that part is offered.
static void add_wad(wk_offer *offer, const char *name, const wk_wad *wad, const wk_table *wanted) {
    wk_manifest_file file = {.name = name};
    watch(offer, wad->path);
    if (offer->manifest.files.count >= WK_MANIFEST_MAX_FILES || !is_new(&offer->offered, name))
        return;
    file.is_extract = wk_cache_hash_file(&offer->cache, wad->path, &file.whole_hash, nullptr);
    wk_buffer extract = {};
    wk_wad_extract(wad, wanted, &extract);
    file.data = extract.data;
    file.size = (uint32_t)extract.size;
    file.hash = wk_hash_of(extract.data, extract.size);
    wk_manifest_add(&offer->manifest, file);
    wk_buffer_free(&extract);
}

static void add_brush_textures(wk_offer *offer, const wk_level *level, wk_map_textures *textures) {
    wk_table wanted = {.ignore_case = true};
    for (int i = 0; i < level->texture_count; i++)
        want_texture(&wanted, level->textures[i].name);
    const char *name;
    const wk_wad *wad;
    for (size_t i = 0; (wad = wk_map_textures_wad_at(textures, i, &name)); i++)
        add_wad(offer, name, wad, &wanted);
    for (size_t i = 0; i < wanted.capacity; i++)
        if (wanted.slots[i].name)
            wk_map_textures_visit_files(textures, wanted.slots[i].name, add_needed_file, offer);
    wk_table_free(&wanted);
}

static void add_level(wk_offer *offer, const wk_level *level) {
    static const char *const sky_keys[] = {"skyname", "sky", "_sky", "_skybox"};
    const wk_map_entity *world = level->map->entities;
    const char *wads = wk_map_value(world, *wk_map_value(world, "_wad") ? "_wad" : "wad");
    wk_map_textures *textures = wk_map_textures_open(offer->sources.search, offer->sources.loader, wads);
    add_brush_textures(offer, level, textures);
    wk_map_textures_close(textures);
    for (size_t i = 0; i < WK_COUNT(sky_keys); i++)
        add_named(offer, WK_KIND_SKY, wk_map_value(world, sky_keys[i]));
}

static bool ends_word(char c) {
    return !isalnum((unsigned char)c) && (unsigned char)c < 0x80 && (!c || !strchr("/._-+!#", c));
}

static bool ends_double_quotes(char c) {
    return !c || c == '"' || c == '\n';
}

static bool ends_single_quotes(char c) {
    return !c || c == '\'' || c == '\n';
}

/// Offers each piece that is the name of an asset: with an extension, or a word that names an image in a folder.
static void add_pieces(wk_offer *offer, const wk_buffer *code, bool (*ends_piece)(char)) {
    for (size_t start = 0, end = 0; start < code->size; start = ++end) {
        while (end < code->size && !ends_piece((char)code->data[end]))
            end++;
        char piece[WK_ASSET_NAME_SIZE];
        if (end == start || end - start >= sizeof piece)
            continue;
        memcpy(piece, code->data + start, end - start);
        piece[end - start] = '\0';
        if (kind_of(piece) & (PLAIN | CONVERTED) ||
            (ends_piece == ends_word && strchr(piece, '/') && !strchr(piece, '.')))
            add_named(offer, WK_KIND_IMAGE, piece);
    }
}

/// In a script or a library. Only a whole string can be a name with spaces or backslashes.
static void add_mentions(wk_offer *offer, const char *path) {
    wk_buffer code = {};
    wk_read_file(path, MAX_CODE_BYTES, &code, nullptr);
    add_pieces(offer, &code, ends_word);
    add_pieces(offer, &code, ends_double_quotes);
    add_pieces(offer, &code, ends_single_quotes);
    wk_buffer_free(&code);
}

static void add_mod(wk_offer *offer, const wk_mod_folder *mod) {
    const wk_script_files public = offer->sources.scripts ? *offer->sources.scripts : (wk_script_files){};
    wk_script_files private = {};
    wk_mod_add_scripts(mod, "server", &private);
    const size_t run_by_server = private.count;
    wk_mod_add_scripts(mod, "tests", &private);
    char real[WK_ASSET_PATH_SIZE];
    WK_EACH (script, private)
        if (realpath(script->path, real))
            wk_table_insert(&offer->server_code, real);
    WK_EACH (script, public) {
        add_file(offer, script->name, script->path, true);
        add_mentions(offer, script->path);
    }
    for (size_t i = 0; i < run_by_server; i++)
        add_mentions(offer, private.items[i].path);
    char *library = wk_mod_library_path(mod);
    if (*mod->library)
        add_mentions(offer, library);
    free(library);
    wk_script_files_free(&private);
}

wk_offer *wk_offer_create(const wk_offer_sources *sources) {
    wk_offer *offer = WK_NEW(wk_offer, 1);
    *offer = (wk_offer){.sources = *sources, .cache = wk_cache_open(WK_ASSET_CACHE), .offered.ignore_case = true};
    wk_mod_folder mod;
    if (wk_search_mod(sources->search) && wk_mod_folder_read(&mod, wk_search_mod(sources->search), nullptr)) {
        add_mod(offer, &mod); // First, so that the server's scripts are known before any name can lead to one.
        wk_mod_folder_free(&mod);
    }
    add_level(offer, sources->level);
    return offer;
}

void wk_offer_destroy(wk_offer *offer) {
    if (!offer)
        return;
    wk_table *const tables[] = {&offer->asked, &offer->offered, &offer->watched, &offer->server_code};
    for (size_t i = 0; i < WK_COUNT(tables); i++)
        wk_table_free(tables[i]);
    WK_EACH (each, offer->watches)
        wk_watch_free(each);
    WK_RELEASE(offer->watches);
    wk_cache_close(&offer->cache);
    wk_manifest_free(&offer->manifest);
    free(offer);
}

wk_manifest *wk_offer_manifest(wk_offer *offer) {
    return &offer->manifest;
}

bool wk_offer_is_stale(wk_offer *offer, int64_t now) {
    if (now < offer->next_look)
        return false;
    offer->next_look = now + LOOK_INTERVAL;
    bool stale = false;
    WK_EACH (each, offer->watches)
        stale |= wk_watch_changed(each, now);
    return stale;
}
