/// What `connect`, `play` and the menu share: a client, perhaps a window, perhaps a server, and the loop that runs
/// them.
#pragma once

#include "base/command.h"

// clang-format off
#define WK_SESSION_OPTIONS                                                             \
    {"headless", NULL, "Open no window; draw only when the console asks"},             \
    {"seconds", "S", "Leave this long after joining"},                                 \
    {"screenshot", "FILE", "Save the picture as a PNG before leaving"},                \
    WK_OPTION_SIZE, WK_OPTION_MOD, WK_OPTION_GAME, WK_OPTION_CONFIG
// clang-format on

/// Joins `address`, or else hosts `map` on loopback and joins that. Returns the exit code.
int wk_run_session(const wk_arguments *arguments, wk_settings *settings, const char *address, const char *map);
