#include "hud/stock.h"

const wk_client_hooks *const wk_stock_hud[] = {
    &wk_sounds_hooks,    &wk_outpost_effects_hooks, &wk_vitals_hooks, &wk_orders_hooks,
    &wk_outpost_hooks,   &wk_crosshair_hooks,       &wk_titles_hooks, &wk_chat_hooks,
    &wk_inspector_hooks, &wk_scoreboard_hooks,      nullptr,
};
