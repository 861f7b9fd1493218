#include "app/client.h"
#include "tools/session.h"

static int run(const wk_arguments *arguments, wk_settings *settings) {
    return wk_run_session(arguments, settings, WK_START_BY_HOSTING);
}

const wk_command wk_play_command = {
    .name = "play",
    .usage = "[MAP]",
    .help = "Host a map on this machine and join it; saved changes show at once",
    .max_operands = 1,
    .options = WK_OPTIONS(WK_SESSION_OPTIONS),
    .user_config = WK_CLIENT_CONFIG,
    .run = run,
};
