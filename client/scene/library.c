#include "scene/library.h"

#include "base/clock.h"
#include "base/hash.h"
#include "base/table.h"
#include "base/text.h"

#include <stdatomic.h>

// How often each asset's files are looked at, and how often one with no file is looked for.
static const int64_t WATCH_PERIOD = 200 * WK_MILLISECOND, SEARCH_PERIOD = WK_SECOND;

typedef struct {
    wk_resource asset;
    wk_art_kind kind;
    const char *name; // The table's own copy.
    wk_watches files;
    uint64_t fingerprint; // Of the files when they were last read; 0 if they never were.
    uint64_t last_frame;
    int64_t next_search;
    bool in_flight;
    bool surveyed; // `files` has all that a model reads, not only its own.
    bool saved;    // One of them has changed.
} record;

struct wk_library {
    wk_worker *worker;
    wk_art_source source;
    wk_table names[WK_ART_KINDS];
    WK_ARRAY(record *) records;
    WK_ARRAY(wk_art) retired; // The last frame may still show it.
    wk_art placeholder;
    wk_resource refused;
    bool has_refused;
    uint64_t frame;
    uint32_t serial, revision;
    size_t bytes;                 // Of all the art that is held.
    size_t asked_bytes;           // Of what this frame has asked for.
    atomic_size_t budget, in_use; // For the worker: `in_use` is as of the last frame.
    atomic_size_t arriving;       // Loaded, but not yet taken in.
    size_t watch_cursor;
    int64_t watched_at;
    uint64_t open_wads; // The stamp of the last file whose change had the WADs opened again.
};

typedef struct {
    wk_task task;
    wk_library *library;
    record *record;
    wk_watches files;
    uint64_t fingerprint;
    bool reopen_wads, loaded;
    wk_art art;
    wk_error err;
} load_task;

wk_library *wk_library_create(wk_worker *worker) {
    wk_library *library = WK_NEW(wk_library, 1);
    library->worker = worker;
    library->placeholder = wk_art_placeholder();
    library->refused = (wk_resource){.state = WK_RESOURCE_MISSING, .current = true};
    library->frame = 1;
    library->budget = SIZE_MAX;
    for (int kind = 0; kind < WK_ART_KINDS; kind++)
        library->names[kind].ignore_case = true;
    return library;
}

static void forget(wk_library *library, size_t index) {
    record *gone = library->records.items[index];
    WK_SWAP_REMOVE(library->records, index);
    wk_table_remove(&library->names[gone->kind], gone->name);
    library->bytes -= gone->asset.art.bytes;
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
    wk_library_set_source(library, nullptr, nullptr);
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
    source->map_textures = nullptr;
}

void wk_library_set_source(wk_library *library, const wk_search *search, const char *wads) {
    close_wads(&library->source);
    if (library->source.loader)
        wk_loader_free(library->source.loader);
    library->source =
        (wk_art_source){.search = search, .loader = search ? wk_loader_new(search) : nullptr, .wads = wads};
    if (search)
        wk_loader_on_progress(library->source.loader, nullptr, nullptr); // The scenery reports on all files at once.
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

static void load_within_budget(wk_library *library, load_task *load) {
    load->loaded = wk_art_load(&library->source, load->record->kind, load->record->name, &load->art, &load->err);
    const size_t budget = library->budget, taken = library->in_use + library->arriving;
    wk_art_shrink(&load->art, budget > taken ? budget - taken : 0);
    library->arriving += load->art.bytes;
}

// A record's name, kind, fingerprint and `saved` do not change while it is in flight.
static bool is_outdated(const load_task *load) {
    return load->record->saved || load->fingerprint != load->record->fingerprint;
}

static void run_load(wk_task *task) {
    load_task *load = (load_task *)task;
    if (load->reopen_wads)
        close_wads(&load->library->source);
    load->files = wk_art_files(&load->library->source, load->record->kind, load->record->name);
    load->fingerprint = fingerprint_of(&load->files);
    if (is_outdated(load))
        load_within_budget(load->library, load);
}

static void adopt(wk_library *library, const load_task *load) {
    wk_resource *asset = &load->record->asset;
    if (!load->loaded)
        wk_note_error(nullptr, WK_WARNING, &load->err);
    if (!load->loaded && load->record->saved)
        return; // A broken edit leaves the old art.
    if (asset->state == WK_RESOURCE_READY)
        WK_PUSH(library->retired, asset->art);
    library->revision += asset->state != WK_RESOURCE_LOADING;
    library->bytes += load->art.bytes - asset->art.bytes;
    library->in_use += load->art.bytes;
    library->arriving -= load->art.bytes;
    asset->art = load->art;
    asset->state = load->loaded ? WK_RESOURCE_READY : WK_RESOURCE_MISSING;
    asset->serial = ++library->serial;
}

static void end_task(load_task *load) {
    load->record->in_flight = false;
    wk_watches_free(&load->files);
    free(load);
}

static void finish_load(wk_task *task, bool ran) {
    load_task *load = (load_task *)task;
    record *loaded = load->record;
    if (ran && is_outdated(load)) {
        adopt(load->library, load);
        wk_watches_free(&loaded->files);
        loaded->files = load->files;
        load->files = (wk_watches){};
        loaded->fingerprint = load->fingerprint;
        loaded->surveyed = !load->loaded && !loaded->saved;
        loaded->saved = false;
    }
    loaded->asset.current |= ran;
    end_task(load);
}

// Nothing else looks at a record's files while it is in flight.
static void run_survey(wk_task *task) {
    load_task *load = (load_task *)task;
    wk_art_add_model_files(&load->library->source, load->record->name, &load->record->files);
}

static void finish_survey(wk_task *task, bool ran) {
    load_task *load = (load_task *)task;

    load->record->surveyed = ran;
    end_task(load);
}

static void start_task(wk_library *library, record *wanted, wk_task task, bool reopen_wads) {
    load_task *load = WK_NEW(load_task, 1);
    load->task = task;
    load->task.label = wanted->name;
    load->library = library;
    load->record = wanted;
    load->reopen_wads = reopen_wads;
    wanted->in_flight = true;
    wk_worker_submit(library->worker, &load->task);
}

static void start_load(wk_library *library, record *wanted, bool reopen_wads) {
    // An asset that is current is only being looked for again.
    const wk_task task = {.run = run_load, .finish = finish_load, .unawaited = wanted->asset.current};
    start_task(library, wanted, task, reopen_wads);
}

static bool is_idle(const wk_library *library, const record *candidate) {
    return !candidate->in_flight && candidate->last_frame + 1 < library->frame;
}

void wk_library_next_frame(wk_library *library) {
    free_retired(library);
    library->in_use = library->asked_bytes;
    library->asked_bytes = 0;
    wk_worker_collect(library->worker);
    library->frame++;
    if (library->records.count >= WK_LIBRARY_MAX_ASSETS)
        for (size_t i = library->records.count; i-- > 0;)
            if (is_idle(library, library->records.items[i]))
                forget(library, i);
}

static int latest_first(const void *left, const void *right) {
    const record *a = *(record *const *)left, *b = *(record *const *)right;
    return (a->last_frame < b->last_frame) - (a->last_frame > b->last_frame);
}

void wk_library_keep_within(wk_library *library, size_t bytes) {
    library->budget = bytes;
    if (library->bytes <= bytes || library->bytes <= library->in_use)
        return;
    qsort((void *)library->records.items, library->records.count, sizeof(record *), latest_first);
    for (size_t i = library->records.count; i-- > 0 && library->bytes > bytes;)
        if (is_idle(library, library->records.items[i]) && library->records.items[i]->asset.art.bytes > 0)
            forget(library, i);
}

static void watch_record(wk_library *library, record *watched, int64_t now) {
    bool reopen_wads = false;
    WK_EACH (file, watched->files) {
        if (!wk_watch_changed(file, now))
            continue;
        watched->saved = true;
        if ((wk_ends_with(file->path, ".wad") || wk_ends_with(file->path, ".lmp")) &&
            library->open_wads != file->reported) {
            library->open_wads = file->reported;
            reopen_wads = true;
        }
    }
    if (watched->saved) {
        watched->asset.current = false;
        start_load(library, watched, reopen_wads);
    } else if (watched->asset.state == WK_RESOURCE_MISSING && now >= watched->next_search) {
        watched->next_search = now + SEARCH_PERIOD;
        start_load(library, watched, false);
    } else if (watched->kind == WK_ART_MODEL && !watched->surveyed && wk_worker_pending(library->worker) == 0) {
        start_task(library, watched, (wk_task){.run = run_survey, .finish = finish_survey, .unawaited = true}, false);
    }
}

void wk_library_watch(wk_library *library, int64_t now) {
    const size_t count = library->records.count;
    const size_t due = (size_t)(WK_MIN(now - library->watched_at, WATCH_PERIOD) * (int64_t)count / WATCH_PERIOD);
    if (due == 0 || !library->source.search)
        return;
    library->watched_at = now;
    for (size_t i = 0; i < due; i++) {
        record *next = library->records.items[library->watch_cursor++ % count];
        if (next->asset.current && !next->in_flight && !is_idle(library, next))
            watch_record(library, next, now);
    }
}

uint32_t wk_library_revision(const wk_library *library) {
    return library->revision;
}

static record *add_record(wk_library *library, wk_art_kind kind, const char *name) {
    wk_table_entry *entry = wk_table_insert(&library->names[kind], name);
    record *added = entry->pointer = WK_NEW(record, 1);
    added->kind = kind;
    added->name = entry->name;
    WK_PUSH(library->records, added);
    return added;
}

static wk_resource *refuse(wk_library *library, const char *name) {
    if (!library->has_refused)
        wk_log(WK_WARNING, "%.80s is not loaded: a client keeps up to %d assets, with names of up to %d bytes", name,
               WK_LIBRARY_MAX_ASSETS, WK_ASSET_NAME_SIZE - 1);
    library->has_refused = true;
    return &library->refused;
}

wk_resource *wk_library_get(wk_library *library, wk_art_kind kind, const char *name) {
    record *found = wk_table_get(&library->names[kind], name);
    if (!found && (library->records.count >= WK_LIBRARY_MAX_ASSETS || strlen(name) >= WK_ASSET_NAME_SIZE))
        return refuse(library, name);
    if (!found)
        found = add_record(library, kind, name);
    if (found->last_frame != library->frame) {
        found->asset.note = nullptr;
        library->asked_bytes += found->asset.art.bytes;
    }
    found->last_frame = library->frame;
    if (!found->asset.current && !found->in_flight && library->source.search)
        start_load(library, found, false);
    return &found->asset;
}

const wk_art *wk_library_placeholder(const wk_library *library) {
    return &library->placeholder;
}

const wk_texture *wk_library_texture(wk_library *library, wk_art_kind kind, const char *name) {
    const wk_resource *asset = wk_library_get(library, kind, name);
    if (asset->state == WK_RESOURCE_LOADING)
        return nullptr;
    return (asset->state == WK_RESOURCE_READY ? &asset->art : &library->placeholder)->textures[0];
}
