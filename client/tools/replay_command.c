#include "app/client.h"
#include "tools/session.h"

static int run(const wk_arguments *arguments, wk_settings *settings) {
    return wk_run_session(arguments, settings, WK_START_BY_REPLAYING);
}

const wk_command wk_replay_command = {
    .name = "replay",
    .usage = "FILE",
    .help = "Play a recording, with pause, seek and a free camera",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS(WK_SESSION_OPTIONS),
    .user_config = WK_CLIENT_CONFIG,
    .run = run,
};
