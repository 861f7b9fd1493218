/// Downloaded files, each named by its hash and nothing else: a server can neither choose a path nor replace a file.
#pragma once

#include "assets/cache.h"

typedef struct {
    wk_cache files, hashes;
} wk_store;

/// Also deletes the files that were used longest ago, if there are over 4 GB of them.
wk_store wk_store_open(void);
void wk_store_close(wk_store *store);

/// Where the file is or will be. The caller frees it.
char *wk_store_path(const wk_store *store, const wk_hash *hash);
/// Whether the file at any path has this content.
bool wk_store_matches(wk_store *store, const char *path, const wk_hash *hash);

/// A file on its way in. What has arrived stays on disk when a download is broken off. Zeroed is closed.
typedef struct {
    char *path;
    int file;
    uint32_t size;   ///< So far.
    bool is_private; ///< Deleted when it is closed.
} wk_partial;

/// Opens what is there of a file, keeping at most `keep` bytes. If another client has it open, starts a private one.
bool wk_partial_open(wk_partial *partial, const wk_store *store, const wk_hash *hash, uint32_t keep, wk_error *err);
bool wk_partial_append(wk_partial *partial, const void *bytes, size_t size, wk_error *err);
/// Moves it into the store if it has the hash, and otherwise deletes it. Either way it is closed.
bool wk_partial_finish(wk_partial *partial, const wk_store *store, const wk_hash *hash, wk_error *err);
void wk_partial_close(wk_partial *partial);
