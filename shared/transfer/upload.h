/// The server's side of one client's downloads.
#pragma once

#include "transfer/chunk.h"
#include "transfer/manifest.h"

enum { WK_UPLOAD_MAX_WAITING = 8 * WK_CHUNK_WINDOW };

/// Zeroed is idle. It holds no file open and nothing of the manifest, which may change between calls.
typedef struct {
    wk_buffer waiting; ///< wk_chunk_request after wk_chunk_request.
    int64_t free_at;   ///< When the bytes sent so far have been paid for.
} wk_upload;

void wk_upload_free(wk_upload *upload);

/// Queues one message from wk_download_request. False if it is none, or too many wait: drop the client.
bool wk_upload_receive(wk_upload *upload, const void *message, size_t size);

/// Appends the next reply, for wk_download_receive. False if none is waiting or the rate (bytes a second; 0 is no cap)
/// says not yet. A reply takes under a millisecond: ask only while the link's queue is short and the tick has time
/// left.
bool wk_upload_reply(wk_upload *upload, wk_manifest *manifest, int64_t now, int64_t rate, wk_buffer *reply);
