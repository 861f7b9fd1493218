// `welkin test`: builds a mod if need be, and runs its tests.
#include "base/command.h"
#include "mod/build.h"
#include "modtest/runner.h"

#include <stdio.h>

static int run(const wk_arguments *arguments, wk_settings *settings) {
    (void)settings; // Each server and client of each test gets its own, from the same --set options.
    wk_error err;
    wk_mod_folder folder;
    wk_test_totals totals = {};
    const bool ran = wk_mod_folder_read(&folder, wk_operand(arguments, 0), &err) && wk_mod_build(&folder, &err) &&
                     wk_run_mod_tests(&folder, arguments, &totals, &err);
    wk_mod_folder_free(&folder);
    if (!ran)
        return wk_exit_failure(&err);
    printf("%d passed, %d failed\n", totals.passed, totals.failed);
    return totals.failed ? WK_EXIT_FAILURE : WK_EXIT_OK;
}

const wk_command wk_test_command = {
    .name = "test",
    .usage = "DIR",
    .help = "Build a mod if need be, and run its tests with a real server and clients",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS({"only", "TEXT", "Run only the tests whose names contain this"}, WK_OPTION_GAME),
    .run = run,
};
