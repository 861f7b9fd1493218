/// The game's classes without a world, for tools that describe them.
#pragma once

#include "entity/classes.h"

typedef struct {
    wk_classes *classes;
} wk_catalog;

/// On failure there is nothing to close.
bool wk_catalog_open(wk_catalog *catalog, wk_error *err);
void wk_catalog_close(wk_catalog *catalog);
