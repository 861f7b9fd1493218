/// A loaded map, with the means to find its assets.
#pragma once

#include "assets/loader.h"
#include "assets/search.h"
#include "base/bytes.h"
#include "world/level.h"
#include <welkin/class.h>

typedef struct {
    char *path;
    wk_buffer text;
    wk_search *search;
    wk_loader *loader;
    wk_level *level;
    struct wk_paths *paths;
    WK_ARRAY(wk_id) spawned; ///< What each of the map's entities became; zero for nothing
} wk_stage;

/// Reads the file, unless `text` is given. On failure there is nothing to free.
bool wk_stage_load(wk_stage *stage, const char *path, const char *text, wk_search_folders folders,
                   const wk_report *report, wk_error *err);
void wk_stage_free(wk_stage *stage);
