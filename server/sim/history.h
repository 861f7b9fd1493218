/// Where hitboxes were during the last ticks, for lag compensation. Each tick appends the ones that moved to one
/// array, and each entry links to the entity's entry before, so still entities cost nothing.
#pragma once

#include "sim/record.h"

#define WK_HISTORY_TICKS 64
/// Nobody is hit where they were longer ago than this.
#define WK_MAX_REWIND 0.5

typedef struct {
    wk_vec3 origin; ///< Before the tick
    uint32_t earlier, earlier_tick;
} wk_footprint;

typedef struct {
    double start, end;
    WK_ARRAY(wk_footprint) footprints;
} wk_history_tick;

/// Zeroed is empty.
typedef struct {
    wk_history_tick ticks[WK_HISTORY_TICKS];
    uint32_t tick, oldest;
    bool recording;
} wk_history;

/// Starts the record of the tick that ends at `now`.
void wk_history_begin(wk_history *history, double now, bool recording);
void wk_history_note(wk_history *history, wk_entity *entity);
/// Where the entity was at that time, as far back as the history goes.
wk_vec3 wk_history_origin(const wk_history *history, const wk_entity *entity, double time);
void wk_history_free(wk_history *history);
