#include "catalog/catalog.h"

#include "game/stock.h"
#include "server_mod/server_mod.h"

bool wk_catalog_open(wk_catalog *catalog, const char *mod, const char *game, wk_error *err) {
    *catalog = (wk_catalog){.code = wk_server_mod_open(mod, &wk_stock_game, err)};
    if (!catalog->code)
        return false;
    size_t count = 0;
    const wk_mod *const *mods = wk_server_mod_list(catalog->code, &count);
    catalog->classes = wk_classes_build(mods, count, err);
    if (!catalog->classes) {
        wk_server_mod_close(catalog->code);
        return false;
    }
    catalog->mod = wk_server_mod_folder(catalog->code);
    catalog->folders = (wk_search_folders){
        .game = game, .mod = catalog->mod ? catalog->mod->path : nullptr, .stock = wk_stock_path("maps")};
    return true;
}

void wk_catalog_close(wk_catalog *catalog) {
    wk_classes_destroy(catalog->classes);
    wk_server_mod_close(catalog->code);
    free((char *)catalog->folders.stock);
}
