/// Thinks and delayed firings, in a heap ordered by time and then by the order of asking.
#pragma once

#include "sim/record.h"

typedef struct {
    double time;
    uint64_t serial;
    wk_entity *thinker; ///< nullptr for a firing, which the rest describes
    const char *target, *killtarget, *fired_by;
    wk_id activator, caller;
    wk_use_mode mode;
} wk_timer;

/// Zeroed is empty.
typedef struct {
    WK_ARRAY(wk_timer) heap;
    uint64_t serial;
    size_t firings;
} wk_timers;

/// A thinker must not have a timer already.
void wk_timers_add(wk_timers *timers, wk_timer timer);
void wk_timers_cancel(wk_timers *timers, wk_entity *thinker);
/// Takes out the earliest timer, if it is due and was added before `timers->serial` was `serial`.
bool wk_timers_take(wk_timers *timers, double now, uint64_t serial, wk_timer *due);
/// Drops every delayed firing.
void wk_timers_drop_firings(wk_timers *timers);
