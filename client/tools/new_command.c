// `welkin new`: starts a mod from the templates.
#include "base/command.h"
#include "base/text.h"
#include "mod/mod.h"
#include "mod/template.h"

#include <stdio.h>
#include <welkin/class.h>

enum { LONGEST_NAME = 48 };

/// The folder's own name, made safe for mod.ini, CMake and file names.
static char *name_for(const char *folder) {
    char *real = realpath(folder, nullptr), *name = wk_format("%.*s", LONGEST_NAME, wk_path_name(real ? real : folder));
    free(real);
    for (char *c = name; *c; c++)
        if (!wk_is_mod_name((const char[]){*c, 0}))
            *c = '_';
    return name;
}

static bool copy_file(const char *from, const char *to, const wk_substitution *substitutions, wk_error *err) {
    wk_buffer text = {};
    const bool ok =
        wk_fill_template(from, substitutions, &text, err) && wk_write_file(to, text.data, text.size, WK_WRITE_NEW, err);
    wk_buffer_free(&text);
    return ok;
}

static bool copy_tree(const char *from, const char *to, const wk_substitution *substitutions, wk_error *err) {
    if (!wk_is_folder(from))
        return copy_file(from, to, substitutions, err);
    wk_names names = wk_list_folder(from);
    bool ok = true;
    WK_EACH (name, names) {
        char *source = wk_format("%s/%s", from, *name), *destination = wk_format("%s/%s", to, *name);
        ok = ok && copy_tree(source, destination, substitutions, err);
        free(source);
        free(destination);
    }
    wk_names_free(&names);
    return ok;
}

static bool fill_folder(const char *folder, const char *language, wk_error *err) {
    const wk_substitution substitutions[] = {{"@NAME@", name_for(folder)},
                                             {"@API@", wk_format("%d", WK_ABI_VERSION)},
                                             {"@ANNOTATIONS@", wk_path_to_json(wk_stock_path("sdk/welkin.lua"))},
                                             {"@TEST_LIBRARY@", wk_path_to_json(wk_stock_path("mods/sdk/testing.lua"))},
                                             {}};
    char *templates = wk_stock_path("mods/sdk/templates");
    char *common = wk_format("%s/common", templates), *own = wk_format("%s/%s", templates, language);
    const bool ok = copy_tree(common, folder, substitutions, err) && copy_tree(own, folder, substitutions, err);
    wk_substitutions_free(substitutions);
    free(templates);
    free(common);
    free(own);
    return ok;
}

/// A new Git repository counts as empty.
static bool make_empty_folder(const char *folder, wk_error *err) {
    wk_names names = wk_list_folder(folder);
    const bool empty = names.count == 0 || (names.count == 1 && strcmp(names.items[0], ".git") == 0);
    wk_names_free(&names);
    if (!empty || wk_is_file(folder))
        return wk_fail(err, WK_IN_FILE(folder), "it exists already; name a new or empty folder");
    return wk_make_folders(folder, err);
}

/// Templates cannot hold empty folders.
static bool make_script_folders(const char *folder, wk_error *err) {
    char *server = wk_format("%s/server", folder), *client = wk_format("%s/client", folder);
    const bool ok = wk_make_folders(server, err) && wk_make_folders(client, err);
    free(server);
    free(client);
    return ok;
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    const char *folder = wk_operand(arguments, 0), *asked = wk_option_value(arguments, "lang");
    const char *language = !asked || wk_same(asked, "lua") ? "lua" : wk_same(asked, "c") ? "c" : nullptr;
    wk_error err;
    if (!language)
        wk_fail(&err, WK_NOWHERE, "--lang: expected lua or c, got \"%s\"", asked);
    if (!language || !wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    if (!make_empty_folder(folder, &err) || !fill_folder(folder, language, &err) ||
        (wk_same(language, "lua") && !make_script_folders(folder, &err)))
        return wk_exit_failure(&err);
    printf("made a mod in %s\n", folder);
    wk_log(WK_INFO, "in that folder, try `welkin test .` and then `welkin play --mod .`");
    return WK_EXIT_OK;
}

const wk_command wk_new_command = {
    .name = "new",
    .usage = "DIR",
    .help = "Start a mod, with a class, messages, a map and tests",
    .min_operands = 1,
    .max_operands = 1,
    .options = WK_OPTIONS({"lang", "LANGUAGE", "lua (the default) or c"}),
    .run = run,
};
