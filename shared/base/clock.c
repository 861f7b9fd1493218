#include "base/clock.h"

#include <time.h>

static int64_t read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * WK_SECOND + time.tv_nsec;
}

int64_t wk_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

int64_t wk_thread_time(void) {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void wk_sleep(int64_t duration) {
    if (duration > 0)
        nanosleep(&(struct timespec){.tv_sec = duration / WK_SECOND, .tv_nsec = duration % WK_SECOND}, nullptr);
}
