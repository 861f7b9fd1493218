// `welkin check`: lists what is wrong with a map.
#include "base/command.h"
#include "catalog/catalog.h"
#include "check/check.h"

#include <stdio.h>

static void print_finding(void *, wk_severity, wk_where, const char *line) {
    puts(line);
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    if (!wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    wk_catalog catalog;
    if (!wk_catalog_open(&catalog, wk_option_value(arguments, "mod"), wk_option_value(arguments, "game"), &err))
        return wk_exit_failure(&err);
    const wk_report report = {print_finding};
    const char *fgd_path = wk_option_value(arguments, "fgd");
    wk_fgd *fgd = fgd_path ? wk_fgd_read(fgd_path, nullptr, &err) : nullptr;
    char *map = fgd || !fgd_path
                    ? wk_find_map(wk_operand(arguments, 0), nullptr, catalog.folders.game, catalog.folders.mod, &err)
                    : nullptr;
    if (!map)
        wk_note_error(&report, WK_ERROR, &err);
    const bool passed = map && wk_check_map(map, &(wk_check_options){catalog.folders, catalog.classes, fgd}, &report);
    free(map);
    wk_fgd_free(fgd);
    wk_catalog_close(&catalog);
    return passed ? WK_EXIT_OK : WK_EXIT_FAILURE;
}

const wk_command wk_check_command = {
    .name = "check",
    .usage = "MAP",
    .help = "List a map's errors and warnings, by line",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS({"fgd", "FILE", "Check against this FGD, of any game, instead of Welkin's classes"},
                          WK_OPTION_MOD, WK_OPTION_GAME),
    .run = run,
};
