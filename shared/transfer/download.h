/// The client's side: fetches whatever it lacks of one manifest. For a new manifest, start another download.
/// A file that cannot be had costs one warning and is left out, as a missing asset would be.
#pragma once

#include "assets/search.h"
#include "mod/mod.h"
#include "transfer/manifest.h"

#define WK_DEFAULT_DOWNLOAD_LIMIT (UINT64_C(1) << 30)

typedef struct wk_download wk_download;

/// Reads what wk_manifest_write wrote, and looks for each file in the store and in `own`, which holds the client's
/// folders and no downloads. nullptr if the bytes are wrong, or more than `limit` bytes would have to be fetched.
wk_download *wk_download_start(wk_reader *manifest, const wk_search *own, uint64_t limit, wk_error *err);
/// What has arrived is kept, and a later download goes on from there.
void wk_download_free(wk_download *download);

/// Appends the next message for wk_upload_receive. Call it until it returns false, after starting and after each reply.
bool wk_download_request(wk_download *download, wk_buffer *request);
/// Takes a message from wk_upload_reply, and ignores one meant for an earlier download. False if it is malformed.
bool wk_download_receive(wk_download *download, const void *reply, size_t size);

typedef struct {
    bool done;
    const char *file;            ///< The one that is arriving, or "".
    uint64_t received, expected; ///< Bytes before compression, with those of an earlier try.
} wk_download_progress;

wk_download_progress wk_download_state(const wk_download *download);

/// When it is done: gives the downloaded assets their names in a search that has had no others.
void wk_download_apply(const wk_download *download, wk_search *search);
/// When it is done: the client's scripts in order, for wk_script_files_free. None, unless all of them arrived.
wk_script_files wk_download_scripts(const wk_download *download);
