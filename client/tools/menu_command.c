#include "app/client.h"
#include "tools/session.h"

static int run(const wk_arguments *arguments, wk_settings *settings) {
    return wk_run_session(arguments, settings, WK_START_IN_MENU);
}

const wk_command wk_menu_command = {
    .name = "menu",
    .usage = "",
    .help = "Open the menu: play, host, join and options",
    .options = WK_OPTIONS(WK_SESSION_OPTIONS),
    .user_config = WK_CLIENT_CONFIG,
    .run = run,
};
