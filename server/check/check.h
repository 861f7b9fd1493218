/// Finds what is wrong with a map, without running it.
#pragma once

#include "assets/search.h"
#include "entity/classes.h"
#include "fgd/fgd.h"

typedef struct {
    wk_search_folders folders;
    const wk_classes *classes; ///< What the map is checked against, unless there is an `fgd`.
    const wk_fgd *fgd;
} wk_check_options;

/// Gives `report` the findings in order of line. False if any is an error.
bool wk_check_map(const char *path, const wk_check_options *options, const wk_report *report);
