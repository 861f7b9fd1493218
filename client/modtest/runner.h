/// Runs the Lua tests in a mod's tests/ folder.
#pragma once

#include "base/command.h"
#include "mod/mod.h"

typedef struct {
    int passed, failed;
} wk_test_totals;

/// Prints a line for each test. Heeds --only, --game and --set. Fails if there is no test to run.
bool wk_run_mod_tests(const wk_mod_folder *folder, const wk_arguments *arguments, wk_test_totals *totals,
                      wk_error *err);
