// `welkin editor`: what TrenchBroom needs.
#include "base/command.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "editor/install.h"
#include "editor/terrain.h"

static bool install(const wk_arguments *arguments, const wk_catalog *catalog, wk_error *err) {
    const char *named = wk_option_value(arguments, "to"), *home = getenv("HOME");
    if (!named && !(home && *home))
        return wk_fail(err, WK_NOWHERE, "HOME is not set; name TrenchBroom's folder with --to");
    char *user_data = named ? wk_copy_text(named) : wk_format("%s/.TrenchBroom", home);
    const bool ok = wk_editor_install(user_data, catalog->classes, catalog->mod, err);
    free(user_data);
    return ok;
}

static bool export_terrain(const char *name, const wk_catalog *catalog, wk_error *err) {
    char *map = wk_find_map(name, nullptr, catalog->folders.game, catalog->folders.mod, err);
    const bool ok = map && wk_export_terrain(map, catalog->folders, err);
    free(map);
    return ok;
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    const char *map = wk_operand(arguments, 1);
    const bool understood = strcmp(wk_operand(arguments, 0), map ? "terrain" : "install") == 0 ||
                            wk_fail(&err, WK_NOWHERE, "expected `install` or `terrain MAP`");
    if (!understood || !wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    wk_catalog catalog;
    if (!wk_catalog_open(&catalog, wk_option_value(arguments, "mod"), wk_option_value(arguments, "game"), &err))
        return wk_exit_failure(&err);
    const bool ok = map ? export_terrain(map, &catalog, &err) : install(arguments, &catalog, &err);
    wk_catalog_close(&catalog);
    return ok ? WK_EXIT_OK : wk_exit_failure(&err);
}

const wk_command wk_editor_command = {
    .name = "editor",
    .usage = "install | terrain MAP",
    .help = "Set up TrenchBroom, or export a map's terrain for it to show",
    .min_operands = 1,
    .max_operands = 2,
    .options = WK_OPTIONS(WK_OPTION_MOD, WK_OPTION_GAME,
                          {"to", "DIR", "TrenchBroom's user folder; ~/.TrenchBroom by default"}),
    .run = run,
};
