/// One world that a server has welcomed the client to, from its download to its entities.
#pragma once

#include "assets/search.h"
#include "net/protocol.h"
#include "net/replica.h"

typedef struct {
    wk_buffer packet; ///< The welcome, which its strings point into.
    wk_welcome welcome;
    wk_classes *classes;
    wk_replica *replica;

    wk_buffer map_text;
    uint64_t received, expected;
    bool loaded;
    wk_level *level;
    wk_search *search;

    uint32_t frame; ///< The newest.
    wk_buffer held; ///< Messages that came before the world was whole, each after its size.
} wk_client_stage;

/// From an untrusted WK_PACKET_WELCOME. NULL with the cause if it is wrong.
wk_client_stage *wk_client_stage_open(wk_reader packet, wk_error *err);
void wk_client_stage_close(wk_client_stage *stage);

/// Takes what it can from the stage before, which may be NULL, and appends a WK_PACKET_FETCH's body for the rest.
void wk_client_stage_request(wk_client_stage *stage, const wk_client_stage *previous, wk_buffer *request);
/// Takes an untrusted WK_PACKET_CHUNK.
bool wk_client_stage_receive(wk_client_stage *stage, wk_reader packet, wk_error *err);
/// When everything has been received, builds the level.
bool wk_client_stage_load(wk_client_stage *stage, const wk_search_folders *folders, wk_error *err);

/// The length of a frame, and the server's time at one, in nanoseconds.
int64_t wk_frame_length(const wk_client_stage *stage);
int64_t wk_frame_time(const wk_client_stage *stage, uint32_t frame);
uint64_t wk_frame_tick(const wk_client_stage *stage, uint32_t frame);
