/// The files that a world needs, and sending them to the clients that ask.
#pragma once

#include "net/protocol.h"
#include "sim/sim.h"

/// Zeroed is empty.
typedef struct {
    wk_manifest files;
    const wk_buffer *map_text;
} wk_content;

/// Good until the world's map is loaded again.
void wk_content_gather(wk_content *content, wk_world *world, const char *map_name);
void wk_content_free(wk_content *content);

/// What one client has asked for. Zeroed is nothing; release `wanted` when done.
typedef struct {
    WK_ARRAY(wk_chunk) wanted; ///< Where each file goes on from.
    size_t next;
} wk_downloads;

/// Takes an untrusted WK_PACKET_FETCH, in place of any earlier one.
void wk_downloads_request(wk_downloads *downloads, const wk_content *content, wk_reader packet);
/// Appends the next chunk. False if there is none.
bool wk_downloads_next(wk_downloads *downloads, const wk_content *content, wk_buffer *packet);
