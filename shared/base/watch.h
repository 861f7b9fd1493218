/// Noticing that a file has been saved.
#pragma once

#include <welkin/core.h>

typedef struct {
    char *path;
    uint64_t reported, seen;
    int64_t seen_at;
} wk_watch;

/// Takes the file as it is now, present or not, for unchanged. Start before reading it.
wk_watch wk_watch_start(const char *path);
/// True once for each save, when the file has stopped changing: editors write in place.
/// Cheap enough to call every tick.
bool wk_watch_changed(wk_watch *watch, int64_t now);
void wk_watch_free(wk_watch *watch);
