// The stock game's client side. Like a mod, it sees only the public API.
#pragma once

#include <welkin/client.h>

/// The parts, in drawing order, then nullptr.
extern const wk_client_hooks *const wk_stock_hud[];

extern const wk_client_hooks wk_chat_hooks, wk_crosshair_hooks, wk_inspector_hooks, wk_orders_hooks, wk_outpost_hooks,
    wk_outpost_effects_hooks, wk_scoreboard_hooks, wk_sounds_hooks, wk_titles_hooks, wk_vitals_hooks;
