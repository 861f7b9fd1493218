#include "app/client.h"
#include "tools/session.h"

static int run(const wk_arguments *arguments, wk_settings *settings) {
    return wk_run_session(arguments, settings, WK_START_BY_JOINING);
}

const wk_command wk_connect_command = {
    .name = "connect",
    .usage = "HOST[:PORT]",
    .help = "Join a server",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS(WK_SESSION_OPTIONS),
    .user_config = WK_CLIENT_CONFIG,
    .run = run,
};
