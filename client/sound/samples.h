/// Sounds by asset name, decoded on first use. Private to this folder.
#pragma once

#include "assets/search.h"
#include "base/table.h"
#include "platform/audio.h"

/// Zeroed, with `audio`, is empty.
typedef struct {
    wk_audio *audio;
    const wk_search *search;
    wk_table by_name;
    size_t bytes;
} wk_samples;

/// nullptr, after one warning, if it cannot be played. `pitch` is in per cent.
wk_sample *wk_samples_get(wk_samples *samples, const char *name, int pitch);
/// Stops the voices that play them.
void wk_samples_clear(wk_samples *samples);
