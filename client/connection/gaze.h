/// Where the player of a recording looked. Snapshots do not say, so the client that records adds it.
#pragma once

#include "base/bytes.h"
#include "world/player.h"

/// Zeroed, it knows nothing.
typedef struct {
    struct {
        uint32_t frame;
        wk_angles view;
    } recent[64]; ///< By frame.
    uint32_t latest;
} wk_gaze;

/// `command` is the last that the server had run in that frame.
void wk_put_gaze(wk_buffer *packet, uint32_t frame, const wk_move_command *command);
void wk_gaze_learn(wk_gaze *gaze, wk_reader packet);
/// Interpolates. False if nothing is known.
bool wk_gaze_at(const wk_gaze *gaze, double frame, wk_angles *view);
