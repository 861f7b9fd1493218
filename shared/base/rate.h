/// A limit on how often something may happen.
#pragma once

#include <stdint.h>

/// Zeroed, it has its whole burst to spend.
typedef struct {
    int64_t rested_at; ///< When everything spent so far will have been earned back.
} wk_rate;

/// Whether one more may happen, when one is earned each `interval` and `burst` can be saved up.
static inline bool wk_rate_allows(const wk_rate *rate, int64_t now, int64_t interval, int burst) {
    return rate->rested_at <= now + interval * (burst - 1);
}
/// As wk_rate_allows, and counts it if so.
static inline bool wk_rate_spend(wk_rate *rate, int64_t now, int64_t interval, int burst) {
    if (!wk_rate_allows(rate, now, interval, burst))
        return false;
    rate->rested_at = (rate->rested_at > now ? rate->rested_at : now) + interval;
    return true;
}
