/// Seeded random numbers (SplitMix64), the same on every machine. Not for secrets.
#pragma once

#include <stdint.h>

/// Any value is a good seed: `wk_rng rng = {seed};`
typedef struct {
    uint64_t state;
} wk_rng;

static inline uint64_t wk_rng_next(wk_rng *rng) {
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}
/// From 0 to `limit` - 1.
static inline uint32_t wk_rng_below(wk_rng *rng, uint32_t limit) {
    return (uint32_t)((wk_rng_next(rng) >> 32) * limit >> 32);
}
static inline float wk_rng_between(wk_rng *rng, float low, float high) {
    return low + (high - low) * ((float)(wk_rng_next(rng) >> 40) * 0x1p-24f);
}
