/// The files that a client needs in order to join: the only ones that a server serves.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/table.h"

enum { WK_MANIFEST_MAX_FILES = 8192 };

typedef struct {
    const char *name; ///< An asset name, or a script's inside its mod. It is never used as a path.
    wk_hash hash;
    uint32_t size;
    bool is_script;     ///< Client Lua, to be run in the manifest's order.
    bool is_extract;    ///< It is the needed part of a larger file, and a client that has that file lacks nothing.
    wk_hash whole_hash; ///< Of that file.
    // Only on the server.
    const char *path;
    uint64_t stamp;
    const uint8_t *data; ///< In the manifest's memory, in place of a path.
    bool replaced;       ///< The file with that stamp has other contents.
} wk_manifest_file;

/// Zeroed is empty.
typedef struct {
    WK_ARRAY(wk_manifest_file) files;
    wk_table by_hash; ///< To one more than the index.
    wk_arena memory;
} wk_manifest;

/// Copies the file's strings and data.
void wk_manifest_add(wk_manifest *manifest, wk_manifest_file file);
/// The first file with that content, or nullptr.
wk_manifest_file *wk_manifest_find(const wk_manifest *manifest, const wk_hash *hash);
void wk_manifest_free(wk_manifest *manifest);

/// Appends what a client is told, which is at most 330 bytes a file.
void wk_manifest_write(const wk_manifest *manifest, wk_buffer *buffer);
/// Fills an empty manifest from untrusted bytes. On failure there is nothing to free.
bool wk_manifest_read(wk_manifest *manifest, wk_reader *reader, wk_error *err);
