#include "game/stock.h"

#include "game/classes.h"

#define ADDRESS_OF(name) &wk_##name##_class,

const wk_mod wk_stock_game = {.abi = WK_ABI_VERSION,
                              .classes = (const wk_class *const[]){WK_STOCK_CLASSES(ADDRESS_OF) nullptr}};
