/// Which moment of the server's world to draw: far enough behind the snapshots that the next one has usually come.
#pragma once

#include "base/clock.h"

/// Zeroed is ready. Times are in nanoseconds.
typedef struct {
    bool started;
    int64_t offset; ///< The server's clock less ours, as snapshots usually arrive.
    int64_t jitter;
    int64_t delay;
    int64_t shown_offset; ///< Follows `offset` less `delay`, slowly enough not to be seen.
    int64_t shown_at;
} wk_playback;

/// Notes the arrival of the snapshot of `server_time`. They come each `interval`, and the share `loss` never does.
void wk_playback_arrival(wk_playback *playback, int64_t now, int64_t server_time, int64_t interval, float loss);
/// The moment to draw, on the server's clock.
int64_t wk_playback_time(wk_playback *playback, int64_t now);
