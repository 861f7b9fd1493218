#include "connection/playback.h"

#include <stdlib.h>
#include <welkin/math.h>

// Beyond this the clocks are set afresh: the server or the link has stalled.
#define MAX_DRIFT (WK_SECOND / 2)

void wk_playback_arrival(wk_playback *playback, int64_t now, int64_t server_time, int64_t interval, float loss) {
    const int64_t surprise = server_time - now - playback->offset;
    const bool afresh = !playback->started || llabs(surprise) > MAX_DRIFT;
    playback->offset += afresh ? surprise : surprise / 16;
    playback->jitter += afresh ? 0 : (llabs(surprise) - playback->jitter) / 16;
    const int64_t spare = (loss > 0.005f) + (loss > 0.1f);
    playback->delay = interval * (1 + spare) + interval / 4 + WK_MIN(3 * playback->jitter, MAX_DRIFT / 2);
    if (afresh) {
        playback->shown_offset = playback->offset - playback->delay;
        playback->shown_at = now;
    }
    playback->started = true;
}

int64_t wk_playback_time(wk_playback *playback, int64_t now) {
    const int64_t elapsed = WK_CLAMP(now - playback->shown_at, 0, WK_SECOND);
    const int64_t gap = playback->offset - playback->delay - playback->shown_offset;
    // In proportion to the gap, and never by more than an eighth of the pace.
    playback->shown_offset += WK_CLAMP(gap / 1000 * (elapsed / 1000) / 1000, -elapsed / 8, elapsed / 8);
    playback->shown_at = WK_MAX(now, playback->shown_at);
    return now + playback->shown_offset;
}
