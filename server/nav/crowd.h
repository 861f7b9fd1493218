/// Finding which of many discs overlap, and how to part them.
#pragma once

#include "base/memory.h"

#include <welkin/math.h>

typedef struct {
    wk_vec3 center;
    float radius;
    float push_x, push_y; ///< Set by wk_crowd_part: the move that would clear its share of each overlap.
    int32_t next;
} wk_disc;

/// Zeroed is empty. Keep it between ticks, and it stops allocating.
typedef struct {
    WK_ARRAY(wk_disc) discs;
    WK_ARRAY(int32_t) cells;
} wk_crowd;

void wk_crowd_part(wk_crowd *crowd);
void wk_crowd_free(wk_crowd *crowd);
