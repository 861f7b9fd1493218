// Warnings from a running world. A fault that repeats every tick must not fill the log.
#include "base/text.h"
#include "sim/state.h"
#include <stdarg.h>
#include <stdio.h>

enum { MAX_REMEMBERED = 4096 };

bool wk_first_time(wk_world *world, const char *text) {
    if (wk_table_find(&world->warned, text))
        return false;
    if (world->warned.count == MAX_REMEMBERED)
        wk_table_free(&world->warned);
    wk_table_insert(&world->warned, text);
    return true;
}

void wk_warn(wk_world *world, const wk_entity *entity, const char *format, ...) {
    char cause[800];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const int line = entity ? entity->map_line : 0;
    const char *classname = entity ? entity->cls->name : "";
    char *key = wk_format("%d %s %s", line, classname, cause);
    if (wk_first_time(world, key))
        wk_note(world->report, WK_WARNING, (wk_where){line ? world->stage.path : nullptr, line}, "%s%s%s", classname,
                entity ? ": " : "", cause);
    free(key);
}

void wk_entity_warning(const wk_entity *self, const char *text) {
    wk_warn(self->world, self, "%s", text);
}
