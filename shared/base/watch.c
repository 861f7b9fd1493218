#include "base/watch.h"

#include "base/clock.h"
#include "base/files.h"

#define SETTLE_TIME (80 * WK_MILLISECOND)

wk_watch wk_watch_start(const char *path) {
    const uint64_t stamp = wk_file_stamp(path);
    return (wk_watch){.path = wk_copy_text(path), .reported = stamp, .seen = stamp};
}

bool wk_watch_changed(wk_watch *watch, int64_t now) {
    const uint64_t stamp = wk_file_stamp(watch->path);
    if (stamp != watch->seen) {
        watch->seen = stamp;
        watch->seen_at = now;
    }
    // A file that is gone is being replaced, or leaves nothing to load.
    if (stamp == 0 || stamp == watch->reported || now - watch->seen_at < SETTLE_TIME)
        return false;
    watch->reported = stamp;
    return true;
}

void wk_watch_free(wk_watch *watch) {
    free(watch->path);
    *watch = (wk_watch){};
}
