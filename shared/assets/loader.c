#include "assets/loader.h"

#include "assets/cache.h"
#include "assets/converter.h"
#include "assets/progress.h"
#include "base/files.h"
#include "base/table.h"
#include "base/text.h"
#include "mod/mod.h"

#include <stdio.h>

enum { MAX_COMPANIONS = 1024 };
static constexpr double QUIET_SECONDS = 0.1;

struct wk_loader {
    const wk_search *search;
    wk_cache cache;
    wk_converter converter;
    uint64_t library; // The stamp of the mod's library when the converter started.
    wk_table warned;  // Warnings that have been logged.
};

/// A file that the converter asked for. A cache entry holds good while each of these is as it was.
typedef struct {
    char reference[WK_ASSET_NAME_SIZE];
    wk_hash hash; // If it was read.
    uint8_t found, read;
} companion;

/// One load. A cache entry is the packed asset, its companions, their count and the stamp of the mod's library.
typedef struct {
    wk_loader *loader;
    char name[WK_ASSET_NAME_SIZE];
    char path[WK_ASSET_PATH_SIZE];
    WK_ARRAY(companion) companions;
} asset_load;

static void draw_bar(void *, const char *name, double seconds) {
    if (seconds < QUIET_SECONDS)
        return;
    char *label = wk_format("converting %s", name);
    wk_progress_draw(label, -1);
    free(label);
}

wk_loader *wk_loader_new(const wk_search *search) {
    wk_loader *loader = WK_NEW(wk_loader, 1);
    *loader = (wk_loader){.search = search,
                          .cache = wk_cache_open(WK_ASSET_CACHE),
                          .converter = {.mod = wk_search_mod(search), .progress = draw_bar}};
    return loader;
}

void wk_loader_free(wk_loader *loader) {
    if (!loader)
        return;
    wk_converter_stop(&loader->converter);
    wk_cache_close(&loader->cache);
    wk_table_free(&loader->warned);
    free(loader);
}

void wk_loader_on_progress(wk_loader *loader, wk_loader_progress *progress, void *context) {
    loader->converter.progress = progress;
    loader->converter.progress_context = context;
}

/// Changes when the mod's interpreters may have. Zero without a C mod.
static uint64_t library_stamp(const wk_loader *loader) {
    wk_mod_folder folder;
    if (!loader->converter.mod || !wk_mod_folder_read(&folder, loader->converter.mod, nullptr))
        return 0;
    char *path = wk_mod_library_path(&folder);
    const uint64_t stamp = *folder.library ? wk_file_stamp(path) : 0;
    free(path);
    wk_mod_folder_free(&folder);
    return stamp;
}

/// Looks beside the asset, then from the top of the asset folders, then beside the asset without the reference's
/// folders, which are often those of its author's disk.
static bool find_reference(const asset_load *load, const char *reference, char *name, char *path) {
    const wk_search *search = load->loader->search;
    return (wk_asset_name_beside(load->name, reference, name) && wk_search_find(search, name, path)) ||
           (wk_asset_name_tidy(reference, name) && wk_search_find(search, name, path)) ||
           (wk_asset_name_beside(load->name, wk_path_name(reference), name) && wk_search_find(search, name, path));
}

static void warn_once(const asset_load *load, const char *warning) {
    char *line = wk_format("%s: %s", load->name, warning);
    if (wk_table_insert(&load->loader->warned, line)->number++ == 0)
        wk_note(nullptr, WK_WARNING, WK_IN_FILE(load->name), "%s", warning);
    free(line);
}

static bool supply_companion(void *context, const char *reference, wk_buffer *contents) {
    asset_load *load = context;
    if (load->companions.count >= MAX_COMPANIONS) {
        char *warning =
            wk_format("it names over the limit of %d other files; the rest count as missing", MAX_COMPANIONS);
        warn_once(load, warning);
        free(warning);
        return false;
    }
    char name[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
    companion asked = {.read = contents != nullptr};
    wk_set_text(asked.reference, sizeof asked.reference, reference);
    asked.found = find_reference(load, asked.reference, name, path) &&
                  (!contents || wk_cache_read_source(&load->loader->cache, path, contents, &asked.hash, nullptr));
    WK_PUSH(load->companions, asked);
    return asked.found;
}

static bool is_unchanged(const asset_load *load, const companion *asked) {
    char name[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
    const bool found = find_reference(load, asked->reference, name, path);
    if (!found || !asked->read)
        return found == asked->found;
    wk_hash hash;
    return wk_cache_hash_file(&load->loader->cache, path, &hash, nullptr) && wk_hash_equal(&hash, &asked->hash);
}

/// The file's own name counts too: its extension can choose the reader, and its stem a companion.
static wk_hash cache_key(const asset_load *load, const wk_hash *content) {
    char *text = wk_format("asset %d %s %s", WK_ASSET_VERSION, wk_hash_to_hex(content).text, wk_path_name(load->name));
    const wk_hash key = wk_hash_of(text, strlen(text));
    free(text);
    return key;
}

static bool take_companions(asset_load *load, const wk_buffer *entry, uint64_t *library) {
    const size_t end = entry->size - sizeof(uint32_t) - sizeof *library;
    wk_reader reader = wk_reader_of(entry->data, entry->size);
    wk_seek(&reader, end);
    const uint32_t count = wk_take_u32(&reader);
    *library = wk_take_u64(&reader);
    wk_seek(&reader, end - count * sizeof(companion));
    load->companions.count = 0;
    for (uint32_t i = 0; i < count && !reader.failed; i++) {
        companion asked;
        wk_take_into(&reader, &asked, sizeof asked);
        asked.reference[sizeof asked.reference - 1] = '\0';
        if (!is_unchanged(load, &asked))
            return false;
        WK_PUSH(load->companions, asked);
    }
    return !reader.failed;
}

static wk_asset *load_cached(asset_load *load, const wk_hash *content) {
    const wk_hash key = cache_key(load, content);
    wk_buffer entry = {};
    uint64_t library = 0;
    const bool found = wk_cache_get(&load->loader->cache, &key, &entry) && take_companions(load, &entry, &library);
    wk_asset *asset = found ? wk_asset_unpack(&entry) : nullptr;
    wk_buffer_free(&entry);
    if (!asset || !asset->scripted || library == library_stamp(load->loader))
        return asset;
    free(asset);
    return nullptr;
}

static wk_asset *convert(asset_load *load, const wk_buffer *source, const wk_hash *content, wk_error *err) {
    const wk_conversion job = {load->name, source->data, source->size, supply_companion, load};
    wk_buffer entry = {};
    load->companions.count = 0;
    const uint64_t library = library_stamp(load->loader);
    if (library != load->loader->library)
        wk_converter_stop(&load->loader->converter);
    load->loader->library = library;
    const bool converted = wk_converter_run(&load->loader->converter, &job, &entry, err);
    if (load->loader->converter.progress == draw_bar)
        wk_progress_erase();
    if (!converted) {
        wk_buffer_free(&entry);
        return nullptr;
    }
    WK_EACH (asked, load->companions)
        wk_put(&entry, asked, sizeof *asked);
    wk_put_u32(&entry, (uint32_t)load->companions.count);
    wk_put_u64(&entry, library);
    const wk_hash key = cache_key(load, content);
    wk_cache_put(&load->loader->cache, &key, &entry);
    wk_asset *asset = wk_asset_unpack(&entry);
    if (!asset)
        wk_fail(err, WK_IN_FILE(load->name), "the converter's result is unsound");
    return asset;
}

static wk_asset *load_or_convert(asset_load *load, wk_error *err) {
    wk_cache *cache = &load->loader->cache;
    wk_hash content;
    wk_asset *asset = wk_cache_recall_hash(cache, load->path, &content) ? load_cached(load, &content) : nullptr;
    wk_buffer source = {};
    if (!asset && wk_cache_read_source(cache, load->path, &source, &content, err)) {
        asset = load_cached(load, &content);
        if (!asset)
            asset = convert(load, &source, &content, err);
    }
    wk_buffer_free(&source);
    return asset;
}

/// The cache holds textures as the file spells them; where that leads depends on where the file lies today.
static void name_textures(const asset_load *load, wk_model *model) {
    for (uint32_t i = 0; i < model->texture_count; i++) {
        wk_model_texture *texture = &model->textures[i];
        char name[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
        if (texture->image.pixels)
            (void)snprintf(texture->name, sizeof texture->name, "%s#%u", load->name, i);
        else if (find_reference(load, texture->name, name, path) ||
                 wk_asset_name_beside(load->name, texture->name, name))
            wk_set_text(texture->name, sizeof texture->name, name);
    }
}

/// Leaves the companions for the caller to release.
static wk_asset *run_load(asset_load *load, const char *name, wk_error *err) {
    if (!wk_asset_name_tidy(name, load->name) || !wk_search_find(load->loader->search, name, load->path)) {
        wk_fail(err, WK_IN_FILE(name), "not found in the asset folders");
        return nullptr;
    }
    wk_asset *asset = load_or_convert(load, err);
    if (asset && asset->kind == WK_ASSET_MODEL)
        name_textures(load, &asset->model);
    if (asset && asset->warning[0])
        warn_once(load, asset->warning);
    return asset;
}

wk_asset *wk_load_asset(wk_loader *loader, const char *name, wk_error *err) {
    asset_load load = {.loader = loader};
    wk_asset *asset = run_load(&load, name, err);
    WK_RELEASE(load.companions);
    return asset;
}

/// Takes "model#N" apart. Returns -1, with the whole name, for any other.
static int64_t split_texture_number(const char *name, char file[WK_ASSET_NAME_SIZE]) {
    wk_set_text(file, WK_ASSET_NAME_SIZE, name);
    char *mark = strrchr(file, '#');
    int64_t number;
    if (!mark || !wk_parse_integer(mark + 1, &number) || number < 0)
        return -1;
    *mark = '\0';
    return number;
}

wk_image *wk_load_image(wk_loader *loader, const char *name, wk_error *err) {
    char file[WK_ASSET_NAME_SIZE];
    const int64_t number = split_texture_number(name, file);
    wk_asset *asset = wk_load_asset(loader, file, err);
    if (!asset || asset->kind == WK_ASSET_IMAGE)
        return (wk_image *)asset;
    const wk_model *model = &asset->model;
    const int64_t texture = number < 0 && model->frame_count ? model->frames[0].texture : number;
    wk_image *image = nullptr;
    if (texture >= 0 && texture < model->texture_count && model->textures[texture].image.pixels)
        image = wk_image_copy(&model->textures[texture].image);
    else
        wk_fail(err, WK_IN_FILE(name), "expected an image, got a model");
    free(asset);
    return image;
}

static wk_model *sprite_of(const char *name, const wk_image *image) {
    wk_model_texture texture = {.image = *image};
    wk_set_text(texture.name, sizeof texture.name, name);
    wk_model_frame frame = {.left = (float)image->width / -2, .top = (float)image->height / 2};
    wk_asset sprite = {.kind = WK_ASSET_MODEL,
                       .model = {.textures = &texture,
                                 .texture_count = 1,
                                 .frames = &frame,
                                 .frame_count = 1,
                                 .sprite_alpha = WK_ALPHA_CUTOUT}};
    wk_model_measure(&sprite.model);
    wk_buffer packed = {};
    wk_asset_pack(&sprite, &packed);
    return (wk_model *)wk_asset_unpack(&packed);
}

wk_model *wk_load_model(wk_loader *loader, const char *name, wk_error *err) {
    wk_asset *asset = wk_load_asset(loader, name, err);
    if (!asset || asset->kind == WK_ASSET_MODEL)
        return (wk_model *)asset;
    wk_model *sprite = sprite_of(name, &asset->image);
    free(asset);
    return sprite;
}

/// Visits the file and its companions, even if they fail to load: mending one of them is what a watcher waits for.
static wk_asset *visit_sources(wk_loader *loader, const char *name, wk_asset_file_visitor *visit, void *context,
                               wk_error *err) {
    char file[WK_ASSET_NAME_SIZE], path[WK_ASSET_PATH_SIZE];
    split_texture_number(name, file);
    asset_load load = {.loader = loader};
    wk_asset *asset = run_load(&load, file, err);
    if (wk_search_find(loader->search, file, path))
        visit(context, load.name, path);
    WK_EACH (asked, load.companions)
        if (find_reference(&load, asked->reference, file, path))
            visit(context, file, path);
    WK_RELEASE(load.companions);
    return asset;
}

bool wk_loader_visit_files(wk_loader *loader, const char *name, wk_asset_file_visitor *visit, void *context,
                           wk_error *err) {
    wk_asset *asset = visit_sources(loader, name, visit, context, err);
    if (!asset)
        return false;
    for (uint32_t i = 0; asset->kind == WK_ASSET_MODEL && i < asset->model.texture_count; i++)
        if (!asset->model.textures[i].image.pixels)
            free(visit_sources(loader, asset->model.textures[i].name, visit, context, nullptr));
    free(asset);
    return true;
}
