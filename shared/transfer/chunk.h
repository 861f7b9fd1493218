/// What a download and an upload say to each other, over a reliable, ordered link. The client asks for one chunk at a
/// time and keeps only a few unanswered, so no queue grows.
#pragma once

#include "base/hash.h"

enum {
    WK_CHUNK_BYTES = 16384,
    WK_CHUNK_WINDOW = 32, ///< Requests that a download leaves unanswered.
};

/// A request is this alone. Its reply starts with it, then has a wk_chunk_form and the chunk.
typedef struct {
    wk_hash hash;
    uint32_t offset;
} wk_chunk_request;

typedef enum {
    WK_CHUNK_PLAIN,
    WK_CHUNK_DEFLATED,
    WK_CHUNK_GONE, ///< The file is not on offer, or has changed since it was.
} wk_chunk_form;

#define WK_CHUNK_MAX_REPLY (sizeof(wk_chunk_request) + 1 + WK_CHUNK_BYTES)

/// `offset` must not be past `size`.
static inline uint32_t wk_chunk_size(uint32_t size, uint32_t offset) {
    return size - offset < WK_CHUNK_BYTES ? size - offset : WK_CHUNK_BYTES;
}
