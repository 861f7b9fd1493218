#include "scene/library.h"

#include "base/hash.h"
#include "base/table.h"

typedef struct {
    wk_resource asset;
    wk_art_kind kind;
    const char *name; // The table's own copy.
    wk_watches files;
    uint64_t fingerprint; // Of the files when they were last read; 0 if they never were.
    uint64_t last_frame;
    bool in_flight;
} record;

struct wk_library {
    wk_worker *worker;
    wk_art_source source;
    wk_table names[WK_ART_KINDS];
    WK_ARRAY(record *) records;
    WK_ARRAY(wk_art) retired; // The last frame may still show it.
    wk_art placeholder;
    wk_resource refused;
    uint64_t frame;
    uint32_t serial;
};

typedef struct {
    wk_task task;
    wk_library *library;
    record *record;
    wk_watches files;
    uint64_t fingerprint;
    bool loaded;
    wk_art art;
    wk_error err;
} load_task;

wk_library *wk_library_create(wk_worker *worker) {
    wk_library *library = WK_NEW(wk_library, 1);
    library->worker = worker;
    library->placeholder = wk_art_placeholder();
    library->refused = (wk_resource){.state = WK_RESOURCE_MISSING, .current = true};
    library->frame = 1;
    for (int kind = 0; kind < WK_ART_KINDS; kind++)
        library->names[kind].ignore_case = true;
    return library;
}

static void forget(wk_library *library, size_t index) {
    record *gone = library->records.items[index];
    WK_SWAP_REMOVE(library->records, index);
    wk_table_remove(&library->names[gone->kind], gone->name);
    wk_art_free(&gone->asset.art);
    wk_watches_free(&gone->files);
    free(gone);
}

static void free_retired(wk_library *library) {
    WK_EACH (art, library->retired)
        wk_art_free(art);
    library->retired.count = 0;
}

void wk_library_destroy(wk_library *library) {
    wk_library_set_source(library, NULL, NULL);
    while (library->records.count > 0)
        forget(library, 0);
    for (int kind = 0; kind < WK_ART_KINDS; kind++)
        wk_table_free(&library->names[kind]);
    free_retired(library);
    WK_RELEASE(library->retired);
    WK_RELEASE(library->records);
    wk_art_free(&library->placeholder);
    free(library);
}

static void close_wads(wk_art_source *source) {
    if (source->map_textures)
        wk_map_textures_close(source->map_textures);
    source->map_textures = NULL;
}

void wk_library_set_source(wk_library *library, const wk_search *search, const char *wads) {
    close_wads(&library->source);
    if (library->source.loader)
        wk_loader_free(library->source.loader);
    library->source = (wk_art_source){.search = search, .loader = search ? wk_loader_new(search) : NULL, .wads = wads};
    WK_EACH (each, library->records)
        (*each)->asset.current = false;
}

wk_art_source *wk_library_source(wk_library *library) {
    return &library->source;
}

static uint64_t fingerprint_of(const wk_watches *files) {
    uint64_t sum = 1;
    WK_EACH (file, *files)
        sum = wk_checksum(file->path, strlen(file->path), sum + file->reported);
    return sum;
}

// A record's name, kind and fingerprint do not change while it is in flight.
static void run_load(wk_task *task) {
    load_task *load = (load_task *)task;
    const record *wanted = load->record;
    load->files = wk_art_files(&load->library->source, wanted->kind, wanted->name);
    load->fingerprint = fingerprint_of(&load->files);
    if (load->fingerprint != wanted->fingerprint)
        load->loaded = wk_art_load(&load->library->source, wanted->kind, wanted->name, &load->art, &load->err);
}

static void adopt(load_task *load) {
    wk_resource *asset = &load->record->asset;
    if (!load->loaded)
        wk_note_error(NULL, WK_WARNING, &load->err);
    if (asset->state == WK_RESOURCE_READY)
        WK_PUSH(load->library->retired, asset->art);
    asset->art = load->art;
    asset->state = load->loaded ? WK_RESOURCE_READY : WK_RESOURCE_MISSING;
    asset->serial = ++load->library->serial;
}

static void finish_load(wk_task *task, bool ran) {
    load_task *load = (load_task *)task;
    record *loaded = load->record;
    loaded->in_flight = false;
    if (ran) {
        if (load->fingerprint != loaded->fingerprint)
            adopt(load);
        wk_watches_free(&loaded->files);
        loaded->files = load->files;
        loaded->fingerprint = load->fingerprint;
        loaded->asset.current = true;
    }
    free(load);
}

static void start_load(wk_library *library, record *wanted) {
    load_task *load = WK_NEW(load_task, 1);
    load->task = (wk_task){.label = wanted->name, .run = run_load, .finish = finish_load};
    load->library = library;
    load->record = wanted;
    wanted->in_flight = true;
    wk_worker_submit(library->worker, &load->task);
}

static bool is_idle(const wk_library *library, const record *candidate) {
    return !candidate->in_flight && candidate->last_frame + 1 < library->frame;
}

void wk_library_next_frame(wk_library *library) {
    free_retired(library);
    wk_worker_collect(library->worker);
    library->frame++;
    if (library->records.count >= WK_LIBRARY_MAX_ASSETS)
        for (size_t i = library->records.count; i-- > 0;)
            if (is_idle(library, library->records.items[i]))
                forget(library, i);
}

static record *add_record(wk_library *library, wk_art_kind kind, const char *name) {
    wk_table_entry *entry = wk_table_insert(&library->names[kind], name);
    record *added = entry->pointer = WK_NEW(record, 1);
    added->kind = kind;
    added->name = entry->name;
    WK_PUSH(library->records, added);
    return added;
}

wk_resource *wk_library_get(wk_library *library, wk_art_kind kind, const char *name) {
    record *found = wk_table_get(&library->names[kind], name);
    if (!found && (library->records.count >= WK_LIBRARY_MAX_ASSETS || strlen(name) >= WK_ASSET_NAME_SIZE))
        return &library->refused;
    if (!found)
        found = add_record(library, kind, name);
    if (found->last_frame != library->frame)
        found->asset.note = NULL;
    found->last_frame = library->frame;
    if (!found->asset.current && !found->in_flight && library->source.search)
        start_load(library, found);
    return &found->asset;
}

const wk_art *wk_library_placeholder(const wk_library *library) {
    return &library->placeholder;
}

const wk_texture *wk_library_texture(wk_library *library, wk_art_kind kind, const char *name) {
    const wk_resource *asset = wk_library_get(library, kind, name);
    if (asset->state == WK_RESOURCE_LOADING)
        return NULL;
    return (asset->state == WK_RESOURCE_READY ? &asset->art : &library->placeholder)->textures[0];
}
