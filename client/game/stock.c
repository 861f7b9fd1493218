#include "hud/stock.h"

const wk_client_hooks *const wk_stock_hud[] = {&wk_orders_hooks, &wk_crosshair_hooks, NULL};
