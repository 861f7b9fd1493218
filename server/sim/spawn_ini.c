// Entities from the sections of an INI file.
#include "base/ini.h"
#include "sim/state.h"

#include <welkin/data.h>

typedef struct {
    wk_world *world;
    const char *classname;
    wk_entity_list made;
} reader;

static void set_key(wk_entity *entity, const wk_ini_entry *entry) {
    const wk_report *report = entity->world->report;
    const wk_field *field = wk_field_find(entity->cls->fields, entry->name);
    if (!field) {
        wk_note(report, WK_WARNING, entry->where, "%s has no key \"%s\"", entity->cls->name, entry->name);
    } else if (!wk_field_parse(entity, field, entry->value, &entity->world->strings)) {
        wk_buffer expected = {};
        wk_print_expected(&expected, field);
        wk_note(report, WK_WARNING, entry->where, "%s: expected %s, got \"%s\"", field->name, wk_buffer_text(&expected),
                entry->value);
        wk_buffer_free(&expected);
    }
}

static bool read_entry(void *context, const wk_ini_entry *entry, wk_error *err) {
    reader *r = context;
    if (!*entry->section)
        return wk_fail(err, entry->where, "\"%s\" comes before any [section]", entry->name);
    if (!r->made.count || strcmp(r->made.items[r->made.count - 1]->targetname, entry->section) != 0) {
        wk_entity *entity = wk_create(r->world, r->classname, wk_vec(0, 0, 0));
        if (!entity)
            return wk_fail(err, entry->where, "cannot make a %s", r->classname);
        entity->targetname = wk_string(r->world, entry->section);
        WK_PUSH(r->made, entity);
    }
    set_key(r->made.items[r->made.count - 1], entry);
    return true;
}

wk_entities wk_spawn_from_ini(wk_world *world, const char *file, const char *classname) {
    reader r = {world, classname ? classname : ""};
    char path[WK_ASSET_PATH_SIZE];
    wk_error err;
    if (!file || !wk_search_find(world->stage.search, file, path))
        wk_warn(world, nullptr, "cannot find \"%s\" among the assets", file ? file : "");
    else if (!wk_ini_read(path, read_entry, &r, &err))
        wk_note_error(world->report, WK_WARNING, &err);
    WK_EACH (entity, r.made)
        wk_start(*entity);
    wk_entity_list *list = wk_take_list(world);
    WK_EACH (entity, r.made)
        WK_PUSH(*list, *entity);
    WK_RELEASE(r.made);
    return (wk_entities){list->items, list->count};
}
