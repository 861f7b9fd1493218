// `welkin build`: compiles a C mod. A server that runs with --watch then reloads it.
#include "base/command.h"
#include "mod/build.h"

static int run(const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    wk_mod_folder folder;
    if (!wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    const bool built = wk_mod_folder_read(&folder, wk_operand(arguments, 0), &err) && wk_mod_build(&folder, &err);
    wk_mod_folder_free(&folder);
    return built ? WK_EXIT_OK : wk_exit_failure(&err);
}

const wk_command wk_build_command = {
    .name = "build",
    .usage = "DIR",
    .help = "Build a mod's C library",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};
