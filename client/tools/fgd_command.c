// `welkin fgd`: describes the classes to a level editor.
#include "base/command.h"
#include "base/text.h"
#include "catalog/catalog.h"
#include "entity/fgd_write.h"
#include "entity/reference_write.h"

#include <stdio.h>

static bool choose_dialect(const char *name, wk_fgd_dialect *dialect, wk_error *err) {
    *dialect = name && wk_same(name, "hammer") ? WK_FGD_HAMMER : WK_FGD_TRENCHBROOM;
    return !name || *dialect == WK_FGD_HAMMER || wk_same(name, "trenchbroom") ||
           wk_fail(err, WK_NOWHERE, "--dialect: expected trenchbroom or hammer, got \"%s\"", name);
}

static int run(const wk_arguments *arguments, wk_settings *settings) {
    wk_error err;
    wk_fgd_dialect dialect;
    if (!choose_dialect(wk_option_value(arguments, "dialect"), &dialect, &err) ||
        !wk_settings_check(settings, nullptr, &err))
        return wk_usage_error(arguments, &err);
    wk_catalog catalog;
    if (!wk_catalog_open(&catalog, wk_option_value(arguments, "mod"), nullptr, &err))
        return wk_exit_failure(&err);
    wk_buffer text = {};
    if (wk_option_value(arguments, "reference"))
        wk_reference_write(catalog.classes, &text);
    else
        wk_fgd_write(catalog.classes, dialect, &text);
    const bool written = (fputs(wk_buffer_text(&text), stdout) >= 0 && fflush(stdout) == 0) ||
                         wk_fail(&err, WK_NOWHERE, "cannot write to standard output");
    wk_buffer_free(&text);
    wk_catalog_close(&catalog);
    return written ? WK_EXIT_OK : wk_exit_failure(&err);
}

const wk_command wk_fgd_command = {
    .name = "fgd",
    .usage = "",
    .help = "Print the entity definitions that level editors read",
    .options =
        WK_OPTIONS(WK_OPTION_MOD, {"dialect", "NAME", "trenchbroom (the default), or hammer for Hammer and J.A.C.K."},
                   {"reference", nullptr, "Print the entity reference, in Markdown, instead"}),
    .run = run,
};
