/// The game's classes and folders without a world, for tools that describe them.
#pragma once

#include "assets/search.h"
#include "entity/classes.h"
#include "mod/mod.h"

typedef struct {
    wk_classes *classes;
    const wk_mod_folder *mod; ///< nullptr for the stock game.
    wk_search_folders folders;
    struct wk_server_mod *code;
} wk_catalog;

/// `mod` and `game` are the options of those names, or nullptr; `game` must outlive the catalog. This loads the mod's
/// code, but spawns nothing. On failure there is nothing to close.
bool wk_catalog_open(wk_catalog *catalog, const char *mod, const char *game, wk_error *err);
void wk_catalog_close(wk_catalog *catalog);
