/// The console that drops down over the game.
#pragma once

#include "app/client.h"

typedef struct wk_terminal wk_terminal;

/// Adds the command `console` to the client. Both arguments must outlive it.
wk_terminal *wk_terminal_create(wk_client *client, const wk_settings *settings);
void wk_terminal_destroy(wk_terminal *terminal);
/// Whether an event is of the key that opens and closes it.
bool wk_is_console_key(const wk_client *client, const wk_event *event);
