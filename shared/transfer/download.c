#include "transfer/download.h"

#include "base/text.h"
#include "transfer/chunk.h"
#include "transfer/store.h"

#include <zlib.h>

typedef enum { FETCH_WAITING, FETCH_ASKING, FETCH_ASKED, FETCH_OVER } fetch_phase;

/// One content to get.
typedef struct {
    const wk_manifest_file *file;
    fetch_phase phase;
    wk_partial partial;
    uint32_t asked; // Up to this offset.
    bool resumed, afresh;
} fetch;

typedef struct {
    size_t fetch;
    uint32_t offset;
} pending_chunk;

struct wk_download {
    wk_manifest manifest;
    wk_store store;
    bool *is_own;    // By file: its name already leads to this content.
    bool *is_stored; // By the first file with each content.
    WK_ARRAY(fetch) fetches;
    size_t next_fetch;
    pending_chunk pending[WK_CHUNK_WINDOW]; // A ring.
    size_t requested, answered;
    uint64_t received, expected;
};

static bool *stored_flag(const wk_download *download, const wk_manifest_file *file) {
    return &download->is_stored[wk_manifest_find(&download->manifest, &file->hash) - download->manifest.files.items];
}

static bool has_own(wk_download *download, const wk_search *own, const wk_manifest_file *file) {
    char path[WK_ASSET_PATH_SIZE];
    const bool found = wk_ends_with(file->name, ".wad")       ? wk_search_find_wad(own, file->name, path)
                       : wk_same(file->name, WK_PALETTE_NAME) ? wk_search_find_palette(own, path)
                                                              : wk_search_find(own, file->name, path);
    return found && wk_store_matches(&download->store, path, file->is_extract ? &file->whole_hash : &file->hash);
}

static void plan(wk_download *download, const wk_search *own) {
    const wk_manifest *manifest = &download->manifest;
    bool *planned = WK_NEW(bool, manifest->files.count);
    download->is_own = WK_NEW(bool, manifest->files.count);
    download->is_stored = WK_NEW(bool, manifest->files.count);
    WK_EACH (file, manifest->files) {
        const size_t first = (size_t)(wk_manifest_find(manifest, &file->hash) - manifest->files.items);
        const bool is_own = !file->is_script && has_own(download, own, file);
        download->is_own[file - manifest->files.items] = is_own;
        if (is_own || planned[first])
            continue;
        planned[first] = true;
        char *path = wk_store_path(&download->store, &file->hash);
        download->is_stored[first] = wk_store_matches(&download->store, path, &file->hash);
        free(path);
        if (!download->is_stored[first]) {
            WK_PUSH(download->fetches, (fetch){file});
            download->expected += file->size;
        }
    }
    free(planned);
}

wk_download *wk_download_start(wk_reader *manifest, const wk_search *own, uint64_t limit, wk_error *err) {
    wk_download *download = WK_NEW(wk_download, 1);
    download->store = wk_store_open();
    if (wk_manifest_read(&download->manifest, manifest, err)) {
        plan(download, own);
        if (download->expected <= limit)
            return download;
        wk_fail(err, WK_NOWHERE, "the server's files come to %.1f MB, over this client's limit of %.1f MB",
                (double)download->expected / (1 << 20), (double)limit / (1 << 20));
    }
    wk_download_free(download);
    return nullptr;
}

void wk_download_free(wk_download *download) {
    if (!download)
        return;
    WK_EACH (each, download->fetches)
        wk_partial_close(&each->partial);
    WK_RELEASE(download->fetches);
    free(download->is_own);
    free(download->is_stored);
    wk_store_close(&download->store);
    wk_manifest_free(&download->manifest);
    free(download);
}

/// `done` is how much of it has been counted as received.
static void give_up(wk_download *download, fetch *failed, uint32_t done, const char *cause) {
    wk_note(nullptr, WK_WARNING, WK_IN_FILE(failed->file->name), "not downloaded: %s", cause);
    download->received += failed->file->size - done;
    wk_partial_close(&failed->partial);
    failed->phase = FETCH_OVER;
}

static void begin(wk_download *download, fetch *next) {
    const uint32_t size = next->file->size;
    wk_error err;
    // The last byte is always asked for, so that every file is finished by a reply.
    if (!wk_partial_open(&next->partial, &download->store, &next->file->hash, size && !next->afresh ? size - 1 : 0,
                         &err)) {
        give_up(download, next, 0, err.text);
        return;
    }
    next->phase = FETCH_ASKING;
    next->asked = next->partial.size;
    next->resumed = next->asked > 0;
    download->received += next->asked;
}

bool wk_download_request(wk_download *download, wk_buffer *request) {
    for (; download->next_fetch < download->fetches.count; download->next_fetch++) {
        fetch *next = &download->fetches.items[download->next_fetch];
        if (download->requested - download->answered == WK_CHUNK_WINDOW)
            return false;
        if (next->phase == FETCH_WAITING)
            begin(download, next);
        if (next->phase != FETCH_ASKING)
            continue;
        wk_put(request, &(wk_chunk_request){next->file->hash, next->asked}, sizeof(wk_chunk_request));
        download->pending[download->requested++ % WK_CHUNK_WINDOW] = (pending_chunk){download->next_fetch, next->asked};
        next->asked += wk_chunk_size(next->file->size, next->asked);
        if (next->asked == next->file->size)
            next->phase = FETCH_ASKED;
        return true;
    }
    return false;
}

/// What an earlier try left may have been damaged, so a resumed file gets a second try from its start.
static void finish(wk_download *download, fetch *whole) {
    const wk_manifest_file *file = whole->file;
    wk_error err;
    whole->phase = FETCH_OVER;
    if (wk_partial_finish(&whole->partial, &download->store, &file->hash, &err)) {
        *stored_flag(download, file) = true;
    } else if (whole->resumed) {
        download->received -= file->size;
        WK_PUSH(download->fetches, (fetch){file, .afresh = true});
    } else {
        give_up(download, whole, file->size, err.text);
    }
}

static bool unpack(wk_chunk_form form, wk_reader *reply, uint8_t *chunk, size_t size) {
    if (form == WK_CHUNK_PLAIN) {
        wk_take_into(reply, chunk, size);
        return !reply->failed && wk_remaining(reply) == 0;
    }
    uLongf unpacked = size;
    return form == WK_CHUNK_DEFLATED &&
           uncompress(chunk, &unpacked, reply->data + reply->position, wk_remaining(reply)) == Z_OK && unpacked == size;
}

static bool take_chunk(wk_download *download, fetch *wanted, uint32_t offset, wk_chunk_form form, wk_reader *reply) {
    uint8_t chunk[WK_CHUNK_BYTES];
    const uint32_t size = wk_chunk_size(wanted->file->size, offset);
    const bool sound = form == WK_CHUNK_GONE || unpack(form, reply, chunk, size);
    wk_error err;
    if (form == WK_CHUNK_GONE || !sound) {
        give_up(download, wanted, offset, sound ? "it has changed on the server" : "the server sent nonsense");
    } else if (!wk_partial_append(&wanted->partial, chunk, size, &err)) {
        give_up(download, wanted, offset, err.text);
    } else {
        download->received += size;
        if (offset + size == wanted->file->size)
            finish(download, wanted);
    }
    return sound;
}

bool wk_download_receive(wk_download *download, const void *reply, size_t size) {
    wk_reader reader = wk_reader_of(reply, size);
    wk_chunk_request echo;
    wk_take_into(&reader, &echo, sizeof echo);
    const wk_chunk_form form = wk_take_u8(&reader);
    if (reader.failed || download->answered == download->requested)
        return !reader.failed;
    const pending_chunk *oldest = &download->pending[download->answered % WK_CHUNK_WINDOW];
    fetch *wanted = &download->fetches.items[oldest->fetch];
    if (echo.offset != oldest->offset || !wk_hash_equal(&echo.hash, &wanted->file->hash))
        return true;
    download->answered++;
    return wanted->phase == FETCH_OVER || take_chunk(download, wanted, echo.offset, form, &reader);
}

wk_download_progress wk_download_state(const wk_download *download) {
    const bool waiting = download->answered < download->requested;
    size_t current = waiting ? download->pending[download->answered % WK_CHUNK_WINDOW].fetch : download->next_fetch;
    while (current < download->fetches.count && download->fetches.items[current].phase == FETCH_OVER)
        current++;
    const bool done = current == download->fetches.count;
    return (wk_download_progress){done, done ? "" : download->fetches.items[current].file->name, download->received,
                                  download->expected};
}

void wk_download_apply(const wk_download *download, wk_search *search) {
    WK_EACH (file, download->manifest.files) {
        if (file->is_script || download->is_own[file - download->manifest.files.items] || !*stored_flag(download, file))
            continue;
        char *path = wk_store_path(&download->store, &file->hash);
        wk_search_add_download(search, file->name, path);
        free(path);
    }
}

wk_script_files wk_download_scripts(const wk_download *download) {
    wk_script_files scripts = {};
    WK_EACH (file, download->manifest.files) {
        if (!file->is_script)
            continue;
        if (!*stored_flag(download, file) || scripts.count == WK_MOD_MAX_SCRIPTS) {
            wk_script_files_free(&scripts);
            return (wk_script_files){};
        }
        WK_PUSH(scripts, (wk_script_file){wk_copy_text(file->name), wk_store_path(&download->store, &file->hash)});
    }
    return scripts;
}
