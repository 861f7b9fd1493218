#include "assets/cache.h"

#include "assets/asset.h"
#include "base/clock.h"
#include "base/files.h"
#include "base/text.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { LARGE_FILE = 128 << 10, HUGE_PAGE = 2 << 20, MAX_ENTRY = 1 << 30, MEASURES_PER_FILLING = 8 };

typedef struct {
    char *path;
    uint64_t size;
    time_t used;
} cache_file;

wk_cache wk_cache_open(const char *name) {
    return (wk_cache){.folder = wk_user_path(WK_USER_CACHE, name), .limit = WK_CACHE_DEFAULT_LIMIT};
}

void wk_cache_close(wk_cache *cache) {
    free(cache->folder);
    cache->folder = nullptr;
}

static char *entry_path(const wk_cache *cache, const wk_hash *key) {
    return wk_format("%s/%s", cache->folder, wk_hash_to_hex(key).text);
}

/// Covers the key too, so that an entry under the wrong name counts as damaged.
static uint64_t entry_checksum(const wk_hash *key, const uint8_t *data, size_t size) {
    return wk_checksum(data, size, wk_checksum(key, sizeof *key, 0));
}

/// Most of the time of reading a large entry would go on faulting in small pages.
static void reserve_huge_pages(const char *path, wk_buffer *entry) {
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size < HUGE_PAGE || status.st_size > MAX_ENTRY)
        return;
    wk_buffer_truncate(entry, 0);
    const uintptr_t start = (uintptr_t)wk_buffer_extend(entry, (size_t)status.st_size + 1);
    madvise((void *)(start - start % (uintptr_t)getpagesize()), (size_t)status.st_size, MADV_HUGEPAGE);
}

bool wk_cache_get(const wk_cache *cache, const wk_hash *key, wk_buffer *entry) {
    char *path = entry_path(cache, key);
    reserve_huge_pages(path, entry);
    uint64_t stored;
    const bool read = wk_read_file(path, MAX_ENTRY, entry, nullptr) && entry->size >= sizeof stored;
    free(path);
    if (!read)
        return false;
    memcpy(&stored, entry->data + entry->size - sizeof stored, sizeof stored);
    wk_buffer_truncate(entry, entry->size - sizeof stored);
    return stored == entry_checksum(key, entry->data, entry->size);
}

static int latest_first(const void *a, const void *b) {
    const time_t first = ((const cache_file *)a)->used, second = ((const cache_file *)b)->used;
    return (first < second) - (first > second);
}

void wk_cache_trim(const wk_cache *cache) {
    wk_names names = wk_list_folder(cache->folder);
    cache_file *files = WK_NEW(cache_file, names.count);
    for (size_t i = 0; i < names.count; i++) {
        struct stat status = {};
        files[i].path = wk_format("%s/%s", cache->folder, names.items[i]);
        stat(files[i].path, &status);
        files[i].size = (uint64_t)status.st_size;
        files[i].used = status.st_atime;
    }
    qsort(files, names.count, sizeof *files, latest_first);
    uint64_t total = 0;
    for (size_t i = 0; i < names.count; i++) {
        total += files[i].size;
        if (total > cache->limit)
            unlink(files[i].path);
        free(files[i].path);
    }
    free(files);
    wk_names_free(&names);
}

void wk_cache_put(wk_cache *cache, const wk_hash *key, wk_buffer *entry) {
    if (!cache->measured || cache->written > cache->limit / MEASURES_PER_FILLING) {
        wk_cache_trim(cache);
        cache->measured = true;
        cache->written = 0;
    }
    const size_t size = entry->size;
    wk_put_u64(entry, entry_checksum(key, entry->data, size));
    char *path = entry_path(cache, key);
    wk_error err;
    if (!wk_write_file(path, entry->data, entry->size, 0, &err) && !cache->warned) {
        wk_log(WK_WARNING, "%s; going on without the cache", err.text);
        cache->warned = true;
    }
    free(path);
    cache->written += size;
    wk_buffer_truncate(entry, size);
}

static wk_hash note_key(const char *path, uint64_t stamp) {
    char *text = wk_format("hash of %s at %" PRIx64, path, stamp);
    const wk_hash key = wk_hash_of(text, strlen(text));
    free(text);
    return key;
}

/// File times move in steps, so a file that has just been written could change again and keep its stamp.
static bool has_settled(const char *path) {
    struct stat status;
    struct timespec now;
    if (stat(path, &status) != 0 || clock_gettime(CLOCK_REALTIME, &now) != 0)
        return false;
    return (now.tv_sec - status.st_ctim.tv_sec) * WK_SECOND + now.tv_nsec - status.st_ctim.tv_nsec >
           20 * WK_MILLISECOND;
}

bool wk_cache_read_source(wk_cache *cache, const char *path, wk_buffer *contents, wk_hash *hash, wk_error *err) {
    const uint64_t stamp = wk_file_stamp(path);
    const bool settled = has_settled(path);
    if (!wk_read_file(path, WK_ASSET_MAX_FILE_SIZE, contents, err))
        return false;
    *hash = wk_hash_of(contents->data, contents->size);
    if (contents->size >= LARGE_FILE && settled) {
        const wk_hash key = note_key(path, stamp);
        wk_buffer note = {};
        wk_put(&note, hash, sizeof *hash);
        wk_cache_put(cache, &key, &note);
        wk_buffer_free(&note);
    }
    return true;
}

bool wk_cache_recall_hash(const wk_cache *cache, const char *path, wk_hash *hash) {
    const wk_hash key = note_key(path, wk_file_stamp(path));
    wk_buffer note = {};
    const bool noted = wk_cache_get(cache, &key, &note) && note.size == sizeof *hash;
    if (noted)
        memcpy(hash, note.data, sizeof *hash);
    wk_buffer_free(&note);
    return noted;
}

bool wk_cache_hash_file(wk_cache *cache, const char *path, wk_hash *hash, wk_error *err) {
    wk_buffer contents = {};
    const bool hashed =
        wk_cache_recall_hash(cache, path, hash) || wk_cache_read_source(cache, path, &contents, hash, err);
    wk_buffer_free(&contents);
    return hashed;
}
