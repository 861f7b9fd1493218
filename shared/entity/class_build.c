// Adding mods' classes to a table, each after the class that it extends.
#include "base/text.h"
#include "entity/class_table.h"
#include "entity/keys.h"

static bool add_class(wk_classes *classes, const wk_class *cls, wk_error *err) {
    const wk_class_info *base = cls->extends ? wk_class_find(classes, cls->extends) : nullptr;
    const wk_class_info *info = wk_classes_add(classes, cls, base, err);
    if (!info)
        return false;
    for (const wk_message *const *message = cls->messages; message && *message; message++)
        if (!wk_classes_add_message(classes, *message, info, err))
            return false;
    return true;
}

static bool fail_on_base(const wk_classes *classes, const wk_class *cls, const wk_table *waiting, wk_error *err) {
    if (!wk_same(cls->name, cls->extends) && wk_table_find(waiting, cls->extends))
        return wk_fail(err, WK_NOWHERE, "%s: extends %s, which cannot be made: do they extend each other?", cls->name,
                       cls->extends);
    const char *nearest = wk_nearest_class(classes, cls->extends);
    return wk_fail(err, WK_NOWHERE, "%s: extends the unknown class \"%s\"%s%s", cls->name, cls->extends,
                   nearest ? "; the nearest is " : "", nearest ? nearest : "");
}

static bool base_is_ready(const wk_classes *classes, const wk_class *cls, const wk_table *waiting) {
    return !cls->extends || (wk_class_find(classes, cls->extends) &&
                             (wk_same(cls->name, cls->extends) || !wk_table_find(waiting, cls->extends)));
}

static bool list_waiting(const wk_mod *mod, wk_table *waiting, wk_error *err) {
    for (const wk_class *const *cls = mod->classes; cls && *cls; cls++) {
        if (!(*cls)->name)
            return wk_fail(err, WK_NOWHERE, "class number %td of a mod has no name", cls - mod->classes + 1);
        if (wk_table_find(waiting, (*cls)->name))
            return wk_fail(err, WK_NOWHERE, "%s: declared twice in one mod", (*cls)->name);
        wk_table_insert(waiting, (*cls)->name);
    }
    return true;
}

// A mod may list a class before the one that it extends, so go round until all are added.
static bool add_waiting(wk_classes *classes, const wk_mod *mod, wk_table *waiting, wk_error *err) {
    while (waiting->count) {
        const size_t before = waiting->count;
        const wk_class *held = nullptr;
        for (const wk_class *const *cls = mod->classes; *cls; cls++) {
            if (!wk_table_find(waiting, (*cls)->name))
                continue;
            if (!base_is_ready(classes, *cls, waiting))
                held = held && !wk_table_find(waiting, held->extends) ? held : *cls;
            else if (add_class(classes, *cls, err))
                wk_table_remove(waiting, (*cls)->name);
            else
                return false;
        }
        if (held && waiting->count == before)
            return fail_on_base(classes, held, waiting, err);
    }
    return true;
}

static bool add_mod(wk_classes *classes, const wk_mod *mod, wk_error *err) {
    if (mod->abi != WK_ABI_VERSION)
        return wk_fail(err, WK_NOWHERE, "the mod was built for version %u of the API, and this is version %d", mod->abi,
                       WK_ABI_VERSION);
    wk_table waiting = {.ignore_case = true};
    const bool added = list_waiting(mod, &waiting, err) && add_waiting(classes, mod, &waiting, err);
    wk_table_free(&waiting);
    return added;
}

wk_classes *wk_classes_build(const wk_mod *const *mods, size_t count, wk_error *err) {
    wk_classes *classes = wk_classes_new();
    for (size_t i = 0; i < count; i++)
        if (!add_mod(classes, mods[i], err)) {
            wk_classes_destroy(classes);
            return nullptr;
        }
    return classes;
}
