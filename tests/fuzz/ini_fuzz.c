/// Typed text, as a settings file and as console lines.
#include "base/console.h"
#include "base/ini.h"
#include "base/memory.h"
#include "fuzz.h"

static bool store(void *settings, const wk_ini_entry *entry, wk_error *err) {
    return wk_settings_set(settings, entry->name, entry->value, entry->where, err);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const wk_setting_def defs[] = {{"rate", WK_SETTING_INTEGER, "1"},
                                          {"on", WK_SETTING_BOOL, "0"},
                                          {"r_filter", WK_SETTING_CHOICE, "nearest", .choices = "bilinear|nearest"}};
    char *text = wk_copy(data, size), *rest = text;
    wk_settings *settings = wk_settings_create();
    wk_error err;
    wk_ini_parse(text, "fuzz.ini", store, settings, &err);
    wk_settings_declare(settings, defs, WK_COUNT(defs));
    wk_settings_check(settings, nullptr, &err);

    wk_console *console = wk_console_create(settings);
    wk_buffer answer = {};
    while (rest)
        wk_console_run(console, strsep(&rest, "\n"), &answer, &err);
    wk_buffer_free(&answer);
    wk_console_destroy(console);
    wk_settings_destroy(settings);
    free(text);
    return 0;
}
