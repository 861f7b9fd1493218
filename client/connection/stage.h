/// One world that a server has welcomed the client to, from its download to its entities.
#pragma once

#include "assets/search.h"
#include "connection/gaze.h"
#include "net/protocol.h"
#include "net/replica.h"
#include "transfer/download.h"

typedef struct {
    wk_buffer packet; ///< The welcome, which its strings point into.
    wk_welcome welcome;
    wk_classes *classes;
    wk_replica *replica;

    wk_buffer map_text;
    bool wants_map;
    wk_reader manifest; ///< Into `packet` or `later_manifest`.
    wk_buffer later_manifest;
    bool manifest_grew;    ///< Since the download began.
    wk_download *download; ///< nullptr when none is under way.
    bool loaded;
    wk_level *level;
    wk_search *search;
    wk_script_files scripts;

    uint32_t frame; ///< The newest.
    wk_buffer held; ///< Messages that came before the world was whole, each after its size.
    wk_gaze gaze;
} wk_client_stage;

/// From an untrusted WK_PACKET_WELCOME. nullptr with the cause if it is wrong.
wk_client_stage *wk_client_stage_open(wk_reader packet, wk_error *err);
void wk_client_stage_close(wk_client_stage *stage);

/// Starts to fetch what the client lacks of the manifest, in place of any earlier download.
bool wk_client_stage_download(wk_client_stage *stage, const wk_search_folders *folders, uint64_t limit, wk_error *err);
/// Ends the download, and builds the level.
bool wk_client_stage_load(wk_client_stage *stage, const wk_search_folders *folders, wk_error *err);
/// Ends a download that followed the loading. If some name now leads elsewhere, replaces the search and returns the old
/// one, for the caller to free.
wk_search *wk_client_stage_extend(wk_client_stage *stage, const wk_search_folders *folders);

/// The length of a frame, and the server's time at one, in nanoseconds.
int64_t wk_frame_length(const wk_client_stage *stage);
int64_t wk_frame_time(const wk_client_stage *stage, uint32_t frame);
uint64_t wk_frame_tick(const wk_client_stage *stage, uint32_t frame);
