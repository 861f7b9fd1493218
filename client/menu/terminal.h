/// The console that drops down over the game.
#pragma once

#include "app/client.h"

typedef struct wk_terminal wk_terminal;

/// Adds the command `console` to the client. Both arguments must outlive it.
wk_terminal *wk_terminal_create(wk_client *client, const wk_settings *settings);
void wk_terminal_destroy(wk_terminal *terminal);
