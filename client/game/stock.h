// The stock game's client side. Like a mod, it sees only the public API.
#pragma once

#include <welkin/client.h>

/// The parts, in drawing order, then NULL.
extern const wk_client_hooks *const wk_stock_hud[];

extern const wk_client_hooks wk_crosshair_hooks, wk_orders_hooks;
