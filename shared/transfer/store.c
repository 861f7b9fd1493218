#include "transfer/store.h"

#include "assets/asset.h"
#include "base/files.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define STORE_LIMIT (UINT64_C(4) << 30)

wk_store wk_store_open(void) {
    wk_store store = {wk_cache_open("downloads"), wk_cache_open(WK_ASSET_CACHE)};
    store.files.limit = STORE_LIMIT;
    wk_cache_trim(&store.files);
    return store;
}

void wk_store_close(wk_store *store) {
    wk_cache_close(&store->files);
    wk_cache_close(&store->hashes);
}

char *wk_store_path(const wk_store *store, const wk_hash *hash) {
    return wk_format("%s/%s", store->files.folder, wk_hash_to_hex(hash).text);
}

bool wk_store_matches(wk_store *store, const char *path, const wk_hash *hash) {
    wk_hash found;
    return wk_cache_hash_file(&store->hashes, path, &found, nullptr) && wk_hash_equal(&found, hash);
}

void wk_partial_close(wk_partial *partial) {
    if (partial->path && partial->file >= 0)
        close(partial->file);
    if (partial->path && partial->is_private)
        unlink(partial->path);
    free(partial->path);
    *partial = (wk_partial){};
}

static bool fail_and_close(wk_partial *partial, wk_error *err) {
    wk_fail(err, WK_IN_FILE(partial->path), "%s", strerror(errno));
    wk_partial_close(partial);
    return false;
}

/// The path is looked at again because the last holder may have moved the file into the store meanwhile.
static bool take_shared(const wk_partial *partial) {
    struct stat opened, named;
    return flock(partial->file, LOCK_EX | LOCK_NB) == 0 && fstat(partial->file, &opened) == 0 &&
           stat(partial->path, &named) == 0 && opened.st_ino == named.st_ino;
}

bool wk_partial_open(wk_partial *partial, const wk_store *store, const wk_hash *hash, uint32_t keep, wk_error *err) {
    if (!wk_make_folders(store->files.folder, err))
        return false;
    *partial = (wk_partial){.path = wk_format("%s/%s.part", store->files.folder, wk_hash_to_hex(hash).text)};
    partial->file = open(partial->path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (partial->file >= 0 && !take_shared(partial)) {
        wk_partial_close(partial);
        *partial = (wk_partial){.path = wk_format("%s/part.XXXXXX", store->files.folder), .is_private = true};
        partial->file = mkostemp(partial->path, O_CLOEXEC);
    }
    const off_t size = partial->file < 0 ? -1 : lseek(partial->file, 0, SEEK_END);
    partial->size = size < keep ? (uint32_t)size : keep;
    return (size >= 0 && ftruncate(partial->file, partial->size) == 0) || fail_and_close(partial, err);
}

bool wk_partial_append(wk_partial *partial, const void *bytes, size_t size, wk_error *err) {
    errno = ENOSPC; // What a short write means.
    if (pwrite(partial->file, bytes, size, partial->size) != (ssize_t)size)
        return fail_and_close(partial, err);
    partial->size += (uint32_t)size;
    return true;
}

bool wk_partial_finish(wk_partial *partial, const wk_store *store, const wk_hash *hash, wk_error *err) {
    wk_buffer contents = {};
    bool stored = wk_read_file(partial->path, WK_ASSET_MAX_FILE_SIZE, &contents, err);
    const wk_hash found = wk_hash_of(contents.data, contents.size);
    wk_buffer_free(&contents);
    char *path = wk_store_path(store, hash);
    stored =
        stored && (wk_hash_equal(&found, hash) || wk_fail(err, WK_NOWHERE, "what arrived does not match its hash"));
    stored = stored && (rename(partial->path, path) == 0 || wk_fail(err, WK_IN_FILE(path), "%s", strerror(errno)));
    free(path);
    partial->is_private = !stored;
    wk_partial_close(partial);
    return stored;
}
