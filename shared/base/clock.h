/// Time as whole nanoseconds, which stays exact however long a server runs.
#pragma once

#include <stdint.h>

#define WK_MILLISECOND INT64_C(1000000)
#define WK_SECOND INT64_C(1000000000)

/// Monotonic, from an arbitrary start.
int64_t wk_now(void);
/// Processor time that the calling thread has used.
int64_t wk_thread_time(void);
/// Returns early when a signal arrives.
void wk_sleep(int64_t duration);

static inline double wk_milliseconds(int64_t duration) {
    return (double)duration / 1e6;
}
static inline double wk_seconds(int64_t duration) {
    return (double)duration / 1e9;
}
