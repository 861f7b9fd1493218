#include "catalog/catalog.h"

#include "game/stock.h"

bool wk_catalog_open(wk_catalog *catalog, wk_error *err) {
    const wk_mod *const mods[] = {&wk_stock_game};
    *catalog = (wk_catalog){.classes = wk_classes_build(mods, WK_COUNT(mods), err)};
    return catalog->classes != NULL;
}

void wk_catalog_close(wk_catalog *catalog) {
    wk_classes_destroy(catalog->classes);
}
