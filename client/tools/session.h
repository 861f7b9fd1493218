/// What `connect`, `play`, `replay` and `menu` share: a client, perhaps a window, and the loop that runs them.
#pragma once

#include "base/command.h"

// clang-format off
#define WK_SESSION_OPTIONS                                                             \
    {"headless", nullptr, "Open no window; draw only when the console asks"},             \
    {"seconds", "S", "Leave this long after joining"},                                 \
    {"screenshot", "FILE", "Save the picture as a PNG before leaving"},                \
    WK_OPTION_SIZE, WK_OPTION_MOD, WK_OPTION_GAME, WK_OPTION_CONFIG
// clang-format on

typedef enum { WK_START_IN_MENU, WK_START_BY_JOINING, WK_START_BY_HOSTING, WK_START_BY_REPLAYING } wk_session_start;

/// The first operand is the address, the map or the recording. Returns the exit code.
int wk_run_session(const wk_arguments *arguments, wk_settings *settings, wk_session_start start);
