// Results that are slow to make, kept on disk by key. The cache can always be deleted, and every failure is a miss:
// a damaged entry, a full disk and a second process all do no harm.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/hash.h"

#define WK_CACHE_DEFAULT_LIMIT (UINT64_C(2) << 30)

/// The cache of converted assets, and of large files' hashes.
#define WK_ASSET_CACHE "assets"

/// For one thread at a time.
typedef struct {
    char *folder;
    uint64_t limit;   // In bytes. Past it, the entries that were used longest ago go.
    uint64_t written; // Since the folder was last measured.
    bool measured, warned;
} wk_cache;

/// Opens the folder of that name in the user's cache. Nothing is created until the first entry is.
wk_cache wk_cache_open(const char *name);
void wk_cache_close(wk_cache *cache);

/// Replaces the buffer's contents with the entry, if there is a sound one.
bool wk_cache_get(const wk_cache *cache, const wk_hash *key, wk_buffer *entry);
/// Stores the buffer's contents, which are left as they were.
void wk_cache_put(wk_cache *cache, const wk_hash *key, wk_buffer *entry);

/// Deletes files, those used longest ago first, until the folder is within its limit. Storing does this when it is due.
void wk_cache_trim(const wk_cache *cache);

/// Gives a file's hash by whichever of the next two is quicker.
bool wk_cache_hash_file(wk_cache *cache, const char *path, wk_hash *hash, wk_error *err);
/// Reads and hashes a file. The hash of a large one is noted for wk_cache_recall_hash.
bool wk_cache_read_source(wk_cache *cache, const char *path, wk_buffer *contents, wk_hash *hash, wk_error *err);
/// Gives a file's hash without reading it, if it was noted and the file has not been touched since.
bool wk_cache_recall_hash(const wk_cache *cache, const char *path, wk_hash *hash);
